import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { expectAccessible } from './support/dashboard-axe';
import { card, copy, openHarness, openTab, test, visit } from './support/dashboard-test';

test('a failing check leads to its diff, a choice of fixes, and a patch that gives the previewed grade', async ({
  page,
  server,
}) => {
  test.slow();
  server.write({
    '.claude/settings.json': { permissions: { defaultMode: 'bypassPermissions' } },
    'code/api/.claude/settings.json': {},
    'code/web/.claude/settings.json': {},
  });
  await server.start();
  await visit(page, server);
  const first = card(page, 'Fix first')
    .getByRole('listitem')
    .filter({ hasText: 'Credential files are unreadable' })
    .first();
  await expect(first).toContainText('one fix to ~/.claude mends 2 projects');
  await first.getByRole('link').first().click();

  await expect(
    page.getByRole('region', { name: 'Patch' }).getByRole('insertion').filter({ hasText: '~/.ssh' }),
  ).toBeVisible();
  expect(await copy(page)).toMatch(/^--- a\/settings\.json\n/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Choose fixes' }).click();
  const preview = card(page, 'With the ticked fixes');
  await expect(preview.getByRole('img', { name: 'Grade A' })).toBeVisible();

  const command = preview.getByText(/^git .* apply /);
  const commandForAll = await command.innerText();

  await page.getByRole('button', { name: 'Untick all' }).click();
  await expect(preview.getByRole('button', { name: 'Download patch' })).toHaveCount(0);
  await page.getByRole('checkbox', { name: /HS-D1-01/ }).check();
  await page.getByRole('checkbox', { name: /HS-D8-01/ }).check();
  await expect(preview).toContainText('checkpoint.sh');
  await expectAccessible(page);
  const score = await preview.locator('.number').last().innerText();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    preview.getByRole('button', { name: 'Download patch' }).click(),
  ]);

  expect(await command.innerText()).toBe(`git -C ~/.claude apply ~/Downloads/${download.suggestedFilename()}`);
  expect(commandForAll).not.toContain(download.suggestedFilename());

  const folder = join(server.home, '.claude');
  execFileSync('git', ['apply', await download.path()], { cwd: folder });
  expect(readFileSync(join(folder, 'settings.json'), 'utf8')).not.toContain('git push');
  await expect(page.locator('.crumbs .standing .number')).toHaveText(score);
  await expect(page.getByRole('checkbox', { name: /HS-D1-01/ })).toHaveCount(0);
});

test('a harness that falls short with no patch to offer is not shown as sound', async ({ page, shared }) => {
  const shortfall = { check: 'HS-D1-07', title: 'No secret is stored', status: 'fail', reason: 'Move it.', steps: [] };
  await page.route('**/api/harnesses/*/fixes', (route) =>
    route.fulfill({ json: { fixes: [], steps: [], remaining: [shortfall], patch: '' } }),
  );
  await visit(page, shared);
  await openHarness(page, 'reckless');
  await openTab(page, 'Fixes');
  await expect(page.locator('.empty-state.tone-warn')).toContainText('No patch can be proven');
  await expect(card(page, 'What remains after every fix')).toContainText('Move it.');
});
