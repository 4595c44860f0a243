import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { hookOnBash, smallFleet, trusting } from './support/dashboard-homes';
import { card, goTo, openHarness, openTab, rowOf, rows, test, visit } from './support/dashboard-test';

test('a saved edit reaches the fleet and an open report', async ({ page, server }) => {
  server.write(smallFleet(server.home));
  await server.start();
  await visit(page, server, '/threats');
  const cell = rowOf(page, 'reckless').locator('a[href$="/push-main"]');
  await expect(cell).toContainText('Open');

  // The project inherits this rule.
  server.write({ '.claude/settings.json': { permissions: { deny: ['Bash(git:*)'] } } });
  await expect(cell).toHaveText('Stopped');

  await goTo(page, 'Fleet');
  await openHarness(page, 'reckless');
  await expect(card(page, 'Dead guards')).toContainText('missing.sh');
  server.write({ 'code/reckless/.claude/settings.json': { permissions: { allow: ['Bash'] } } });
  await expect(card(page, 'Dead guards')).toHaveCount(0);
});

test('an answer in Try follows an edit that no check notices', async ({ page, server }) => {
  server.write({ '.claude/settings.json': { permissions: { deny: ['Bash(make clean)'] } } });
  await server.start();
  await visit(page, server, '/try?call=Bash(make+deploy)');
  const verdict = page.getByRole('status').getByRole('heading');
  await expect(verdict).toHaveText('Prompted');
  server.write({ '.claude/settings.json': { permissions: { deny: ['Bash(make deploy)'] } } });
  await expect(verdict).toHaveText('Stopped');
});

test('an empty home says so, and a new harness appears in it', async ({ page, server }) => {
  await server.start();
  await visit(page, server);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('No harnesses found');
  const barren = join(server.folder, 'barren');
  server.write({ 'notes.txt': '' }, barren);
  await page.getByRole('textbox', { name: 'Folder to add' }).fill(barren);
  await page.getByRole('button', { name: 'Add folder' }).click();
  await expect(page.getByRole('main')).toContainText(`We looked in your home folder and ${barren}.`);

  server.write({ 'fresh/.claude/settings.json': { permissions: { allow: ['Bash'] } } });
  await expect(rowOf(page, 'fresh')).toBeVisible();
});

test('hiding a harness and adding a folder last over a restart, and can be undone', async ({ page, server }) => {
  const elsewhere = join(server.folder, 'elsewhere');
  server.write(smallFleet(server.home));
  server.write({ 'outlier/.claude/settings.json': {} }, elsewhere);
  await server.start();
  await visit(page, server);

  await page.getByRole('button', { name: 'Hide opaque' }).click();
  await expect(rowOf(page, 'opaque')).toHaveCount(0);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(rowOf(page, 'opaque')).toBeVisible();
  await openHarness(page, 'careful');
  await page.getByRole('button', { name: 'Hide', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('careful is hidden');

  await goTo(page, 'Folders');
  const folder = page.getByRole('textbox', { name: 'Folder to add' });
  await folder.fill(join(server.folder, 'nowhere'));
  await folder.press('Enter');
  await expect(page.getByRole('alert')).toContainText('does not exist');
  await folder.fill(elsewhere);
  await folder.press('Enter');
  await expect(card(page, 'Where we look')).toContainText(elsewhere);

  await server.restart();
  await visit(page, server, '/?sort=name');
  await expect(rows(page)).toHaveText([/~\/\.claude/, /opaque/, /outlier/, /reckless/]);

  await goTo(page, 'Folders');
  await page.getByRole('button', { name: /^Show again/ }).click();
  await page.getByRole('button', { name: /^Remove/ }).click();
  await goTo(page, 'Fleet');
  await expect(rowOf(page, 'careful')).toBeVisible();
  await expect(rowOf(page, 'outlier')).toHaveCount(0);
});

test('markup in a folder name, a rule and a script stays text', async ({ page, server }) => {
  const name = '<img src=x class=planted>';
  const rule = 'Bash(echo <b class=planted>rule)';
  const remark = '<script class=planted>document.title = 1</script>';
  server.write({
    ...trusting(server.home, [name]),
    [`${name}/.claude/settings.json`]: {
      permissions: { deny: [rule, '<i class=planted>'] },
      hooks: hookOnBash('guard.sh'),
    },
    [`${name}/.claude/hooks/guard.sh`]: `#!/bin/bash\nif grep -q 'git push'; then exit 2; fi # ${remark}\n`,
  });
  await server.start();
  await visit(page, server);
  const staysText = async (text: string): Promise<void> => {
    await expect(page.getByRole('main')).toContainText(text);
    await expect(page.locator('.planted')).toHaveCount(0);
  };

  await staysText(name);
  await openHarness(page, name);
  await staysText('<i class=planted>');
  await openTab(page, 'Configuration');
  await staysText(rule);
  await page.getByRole('link', { name: 'Try a call' }).click();
  await page.getByRole('button', { name: 'Bash(git push origin main)' }).click();
  await staysText(remark);
});

test('a broken or vanishing harness is one row with its cause', async ({ page, server }) => {
  server.write({ ...smallFleet(server.home), '.codex/config.toml': 'sandbox_mode = = "read-only"\n' });
  await server.start();
  await visit(page, server);
  await expect(rows(page)).toHaveCount(5);
  await expect(rowOf(page, '~/.codex')).toContainText(/Not graded.*config\.toml/);

  server.write({ '.codex/config.toml': 'sandbox_mode = "read-only"\n' });
  await expect(rowOf(page, '~/.codex').getByRole('img', { name: /^Grade/ })).toBeVisible();

  rmSync(join(server.home, 'code/careful'), { recursive: true });
  await expect(rowOf(page, 'careful')).toContainText('Not graded');
  await expect(rows(page)).toHaveCount(5);
});

test('a lost server is plain to see, and a new one asks for its address', async ({ page, server }) => {
  server.write(smallFleet(server.home));
  await server.start();
  await visit(page, server);

  await server.stop();
  await expect(page.getByRole('alert')).toContainText('What you see may be out of date.');
  await expect(page.getByRole('banner')).toContainText('Disconnected');
  await expect(rows(page)).toHaveCount(4);

  await server.restart();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Open the address printed in your terminal');

  // Opening that address in another tab sets the cookie for this one too.
  await page.request.get(server.address);
  await expect(rows(page)).toHaveCount(4);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a large fleet is paged', async ({ page, server }) => {
  for (let number = 1; number <= 52; number++) server.write({ [`code/app-${number}/.claude/settings.json`]: {} });
  await server.start();
  await visit(page, server, '/?sort=name');
  await expect(rows(page)).toHaveCount(50);
  await page.getByRole('button', { name: 'Next', exact: true }).click();
  await page.reload();
  await expect(rows(page)).toHaveText([/app-51/, /app-52/]);
});
