import { join } from 'node:path';
import { expect, type Locator, type Page } from 'playwright/test';
import type { Fleet } from './support/computer';
import { expectAccessible } from './support/dashboard-axe';
import { smallFleet, trusting } from './support/dashboard-homes';
import { card, copy, goTo, openHarness, rowOf, rows, startRecording, test, visit } from './support/dashboard-test';

const SETTINGS = 'code/shop/.claude/settings.json';
const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;
const ENV_RULES = ['Read(**/.env)', 'Read(**/.env.*)'];

function denying(...rules: string[]): object {
  return { env: { GITHUB_TOKEN: TOKEN }, permissions: { deny: ['Read(~/.ssh/**)', ...rules] } };
}

function entries(page: Page): Locator {
  return card(page, 'Changes').getByRole('article');
}

async function review(page: Page, note: string): Promise<void> {
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await expect(page.getByRole('textbox', { name: 'Note' })).toBeFocused();
  await page.keyboard.type(note);
  await page.getByRole('button', { name: 'Mark reviewed' }).click();
  await expect(page.getByRole('button', { name: 'Edit note' })).toBeFocused();
}

test('a weakening is seen, compared and reviewed, and the review outlasts a restart', async ({ page, server }) => {
  server.write({ ...trusting(server.home, ['code/shop']), [SETTINGS]: denying(...ENV_RULES) });
  await startRecording(page, server, 1);

  server.write({ [SETTINGS]: denying() });
  await expect(rowOf(page, 'shop')).toContainText('1 to review');
  await page.getByRole('link', { name: '1 weakening to review' }).click();
  await expect(entries(page)).toHaveText([/Weaker.*shop.*Read\(\*\*\/\.env\)/]);

  await entries(page).getByRole('link', { name: 'Compare' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('shop got weaker');
  await expect(card(page, 'Files').getByRole('deletion').filter({ hasText: 'Read(**/.env)' })).toBeVisible();
  await expect(card(page, 'Threats').getByRole('row', { name: /Read the \.env file/ })).toContainText(
    /Stopped.*Open.*Weaker/,
  );
  await expect(card(page, 'Checks').getByRole('row', { name: /HS-D1-01/ })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(TOKEN);
  await review(page, 'Moved to the vault in ops/secrets');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Last good version' }).click();
  await expect(page.getByText('A secret was left out of line 3.')).toBeVisible();
  const copied = await copy(page);
  expect(JSON.parse(copied).permissions.deny).toEqual(expect.arrayContaining(ENV_RULES));
  expect(copied).not.toContain(TOKEN);
  await expectAccessible(page);

  await server.restart();
  await visit(page, server, '/drift?q=vault');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('No weakening to review');
  await expect(entries(page)).toHaveText([/Reviewed.*Moved to the vault in ops\/secrets/]);

  await page.getByRole('button', { name: 'Edit note' }).click();
  await page.getByRole('button', { name: 'Mark not reviewed' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('1 weakening to review');
});

test('a history is read by keyboard, and any two of its points are compared', async ({ page, server }) => {
  server.write({ ...trusting(server.home, ['code/shop']), [SETTINGS]: denying(...ENV_RULES) });
  await startRecording(page, server, 1);
  await openHarness(page, 'shop');
  await page.getByRole('link', { name: 'History' }).click();
  await expect(card(page, 'Changes')).toContainText('No changes yet');

  server.write({ [SETTINGS]: denying() });
  await expect(entries(page)).toHaveCount(1);
  server.write({ [SETTINGS]: denying('Bash(curl:*)') });
  await expect(entries(page)).toHaveText([/Stronger/, /Weaker/]);
  await expectAccessible(page);
  await page.getByLabel('Direction').selectOption('stronger');
  await page.reload();
  await expect(entries(page)).toHaveText([/curl/]);

  const chart = page.getByRole('slider', { name: 'Point in time' });
  await chart.press('Home');
  await chart.press('ArrowRight');
  await expect(chart).toHaveAttribute('aria-valuetext', /^Grade F, score \d+ .* down \d+$/);
  await chart.press('Enter');
  await expect(card(page, 'What changed')).toContainText('Read(**/.env)');
  await expect(card(page, 'What changed')).not.toContainText('curl');

  await expect(page.getByLabel('Point after').getByRole('option')).toHaveCount(3);
  await page.getByLabel('Point after').selectOption({ index: 0 });
  await page.reload();
  await expect(card(page, 'Files').getByRole('insertion').filter({ hasText: 'curl' })).toBeVisible();
  await page.getByRole('button', { name: 'Swap the sides' }).click();
  await expect(card(page, 'Files').getByRole('deletion').filter({ hasText: 'curl' })).toBeVisible();
  await expectAccessible(page);
});

test('an edit to the user harness is one entry, however often it comes back', async ({ page, server }) => {
  const deny = (...rules: string[]): void =>
    server.write({ '.claude/settings.json': { permissions: { deny: rules } } });
  const pending = async (): Promise<number> => (await server.ask<Fleet>('/fleet')).status.pending;
  server.write(smallFleet(server.home));
  await startRecording(page, server, 4);
  await goTo(page, 'Drift');

  deny();
  await expect(entries(page)).toHaveText([/~\/\.claude.*Reached 3 projects/]);
  for (const times of [2, 3]) {
    deny('Read(~/.ssh/**)');
    await expect(entries(page)).toHaveText([/^Stronger.*Reached 3 projects/, /^Weaker/]);
    // The entry shows before every project has been regraded, and a late one would skip this state.
    await expect.poll(pending).toBe(0);
    deny();
    await expect(entries(page).first()).toHaveText(new RegExp(`^Weaker.*${times} times`));
    await expect.poll(pending).toBe(0);
  }
  await expect(entries(page)).toHaveText([/Undone 2 times, then made again/]);

  await entries(page).getByRole('link', { name: 'careful' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('History of careful');
  await expect(entries(page)).toHaveText([/~\/\.claude.*for careful/]);
});

test('a long feed is paged', async ({ page, server }) => {
  const names = Array.from({ length: 27 }, (_, number) => `code/app-${number}/.claude/settings.json`);
  server.write(Object.fromEntries(names.map((name) => [name, denying()])));
  await startRecording(page, server, names.length);
  await goTo(page, 'Drift');
  server.write(Object.fromEntries(names.map((name) => [name, {}])));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('27 weakenings to review');
  await page.reload();
  await page.getByRole('button', { name: 'Older' }).click();
  await page.reload();
  await expect(entries(page)).toHaveCount(2);
  await page.getByRole('button', { name: 'Newer' }).click();
  await expect(entries(page)).toHaveCount(25);
});

test('markup in a rule and in a note stays text', async ({ page, server }) => {
  const rule = 'Bash(echo <b class=planted>rule)';
  const note = '<img src=x class=planted></textarea>';
  server.write({ [SETTINGS]: denying(rule) });
  await startRecording(page, server, 1);
  await goTo(page, 'Drift');
  server.write({ [SETTINGS]: denying() });
  await review(page, note);
  await expect(entries(page)).toContainText(rule);
  await expect(entries(page)).toContainText(note);
  await expect(page.locator('.planted')).toHaveCount(0);
  await expectAccessible(page);

  await entries(page).getByRole('link', { name: 'Compare' }).click();
  await expect(card(page, 'Files')).toContainText(rule);
  await expect(card(page, 'Summary')).toContainText(note);
  await expect(page.locator('.planted')).toHaveCount(0);
});

test('without history the page gives the cause and the remedy, and grades stay live', async ({ page, server }) => {
  const data = join(server.folder, 'data');
  server.write({ [SETTINGS]: denying(...ENV_RULES) });
  server.write({ 'history.db': 'This is not a database. '.repeat(100) }, data);
  await server.start(['--port', '0', '--data-dir', data]);
  await visit(page, server);
  await expect(rows(page)).toHaveCount(1);
  server.write({ 'code/fresh/.claude/settings.json': {} });
  await expect(rowOf(page, 'fresh').getByRole('img', { name: /^Grade/ })).toBeVisible();

  await page.getByRole('link', { name: 'See why' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('History is off');
  await expect(page.getByRole('definition')).toHaveText([/history\.db is damaged/, /Move it away/]);
  await expectAccessible(page);
});

test("the demo's harnesses all have a past, so none seems to have joined today", async ({ page, server }) => {
  test.slow();
  await server.start(['--port', '0', '--demo']);
  await visit(page, server, '/drift');
  await expect(entries(page).filter({ hasText: 'search_docs' })).toBeVisible({ timeout: 180_000 });
  const chart = card(page, 'Mean score over time');
  await expect(chart).toContainText('mean of 20 harnesses');
  await expect(chart).not.toContainText('joined');
});
