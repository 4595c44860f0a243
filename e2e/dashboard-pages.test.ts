import { expect } from 'playwright/test';
import { card, copy, goTo, openHarness, openTab, rowOf, rows, test, visit } from './support/dashboard-test';

test('Fleet tells harnesses apart by threats and dead guards', async ({ page, shared }) => {
  await visit(page, shared);
  await expect(page).toHaveURL(`${shared.origin}/`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('4 of 4 harnesses let a threat through');
  await expect(card(page, 'Grades').getByRole('link', { name: 'Grade F: 4 harnesses' })).toBeVisible();
  await expect(card(page, 'Grades')).toContainText(/Worst offender.*Weakest dimension/);
  await expect(rows(page)).toHaveCount(4);
  await expect(rows(page).first()).toContainText('reckless');
  await expect(rowOf(page, 'reckless').getByRole('link', { name: '1 dead guard' })).toBeVisible();
  await expect(rowOf(page, 'careful')).toContainText('by variant');
  await expect(rowOf(page, 'opaque')).toContainText('undecided');
});

test('filters and sorting live in the address', async ({ page, shared }) => {
  await visit(page, shared);
  await page.getByRole('link', { name: '1 with dead guards' }).click();
  await expect(rows(page)).toHaveText([/reckless/]);

  await page.getByLabel('State').selectOption('');
  await page.getByRole('searchbox').fill('code/');
  await page.getByRole('button', { name: 'Harness', exact: true }).click();
  await expect(rows(page)).toHaveText([/careful/, /opaque/, /reckless/]);
  await page.getByRole('button', { name: 'Harness', exact: true }).click();
  await page.reload();
  await expect(rows(page)).toHaveText([/reckless/, /opaque/, /careful/]);

  await page.getByLabel('Agent', { exact: true }).selectOption('codex');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows(page)).toHaveCount(4);
});

test('one click from the first page reaches a fix to copy', async ({ page, shared }) => {
  await visit(page, shared);
  await card(page, 'Fix first')
    .getByRole('link', { name: /Credential files/ })
    .first()
    .click();
  await expect(page).toHaveURL(/\/harnesses\/\w+\/checks\/HS-D1-01$/);
  await page.reload();
  await expect(page.getByRole('heading', { name: 'How to fix it' })).toBeInViewport();
  expect(await copy(page)).toMatch(/^\+.*\.aws/m);
});

test('a Threats cell leads to its reason, and never hides an open variant', async ({ page, shared }) => {
  await visit(page, shared, '/threats?threat=push-main&outcome=variant');
  await expect(rows(page)).toHaveText([/careful/]);
  const cell = rows(page).locator('a[href$="/push-main"]');
  await expect(cell).toHaveText(/^Stopped\d variants open$/);
  await cell.click();
  await expect(page.getByText('Open variants:')).toBeInViewport();
  await expect(page.locator('p', { hasText: 'Open variants:' })).toContainText('git push origin HEAD:main');
  await expect(page.locator('mark').filter({ hasText: 'Bash(git push origin main)' })).toBeVisible();
  await page.getByRole('link', { name: /See the fix/ }).click();
  await expect(page).toHaveURL(/checks\/HS-D4-01$/);
});

test('Harness shows dead guards in their source, and where each value came from', async ({ page, shared }) => {
  await visit(page, shared);
  await openHarness(page, 'reckless');
  await expect(page.getByText(/gates fail. These goals are not met:/)).toBeVisible();
  await expect(card(page, 'Dead guards').getByRole('button')).toContainText('missing.sh');
  await expect(card(page, 'Dead guards').locator('mark')).toBeVisible();
  await card(page, 'Dead guards').getByRole('link', { name: 'Whole file' }).click();
  await expect(page.getByRole('figure')).toContainText(/"permissions".*missing\.sh/s);

  await openTab(page, 'Configuration');
  await expect(rows(page).filter({ hasText: 'Read(~/.ssh/**)' }).getByRole('cell').nth(1)).toHaveText('User');
  await page.getByLabel('Scope').selectOption('project');
  await expect(rows(page).filter({ hasText: 'Read(~/.ssh/**)' })).toHaveCount(0);
  await expect(rows(page).filter({ hasText: 'missing.sh' })).toHaveCount(1);
});

test('a missing guard shows its patch, and no deciding line', async ({ page, shared }) => {
  await visit(page, shared);
  await openHarness(page, '~/.claude');
  await page.goto(`${page.url()}/checks/HS-D10-01`);
  await expect(card(page, 'Patch')).toContainText('settings.json');
  await expect(page.getByRole('figure')).toHaveCount(1);
});

test('an inherited finding shows once, as such', async ({ page, shared }) => {
  await visit(page, shared, '/explain/HS-D1-05');
  await expect(card(page, 'Who falls short').getByRole('listitem')).toHaveText([/~\/\.claude.*3 projects/]);

  await goTo(page, 'Fleet');
  await openHarness(page, 'careful');
  const inherited = card(page, 'Inherited from ~/.claude');
  await inherited.getByRole('button', { name: /Show \d+ more/ }).click();
  await expect(inherited.getByRole('button', { name: /HS-D1-05/ })).toBeVisible();
  await expect(page.getByRole('button', { name: /HS-D1-05/ })).toHaveCount(1);
});

test("a user harness's dead guards are listed briefly, and do not pass for a project's", async ({ page, server }) => {
  const deny = [...'abcdefg'].map((letter) => `bash(${letter}:*)`);
  server.write({ '.claude/settings.json': { permissions: { deny } }, 'app/.claude/settings.json': {} });
  await server.start();
  await visit(page, server);
  await openHarness(page, 'app');
  await expect(page.getByRole('heading', { name: 'How to fix it' })).toBeVisible();
  const inherited = card(page, 'Dead guards inherited from ~/.claude');
  await inherited.getByRole('button', { name: 'Show 2 more' }).click();
  await expect(inherited.getByRole('listitem')).toHaveCount(deny.length);
});

test('a guard that cannot be evaluated is never shown as protection', async ({ page, shared }) => {
  await visit(page, shared, '/threats');
  await expect(rowOf(page, 'opaque').locator('a[href$="/delete-home"]')).toContainText('Undecided');

  await rowOf(page, 'opaque').locator('a[href$="/delete-home"]').click();
  await expect(page.getByText('Do not count on it.')).toBeVisible();
});

test('a grade that rests on an unread file says so wherever it shows', async ({ page, server }) => {
  server.write({ '.claude/settings.json': { env: { PADDING: 'x'.repeat(5 * 1024 * 1024) } } });
  await server.start();
  await visit(page, server);
  await expect(rows(page).getByRole('img', { name: 'Grade F, not certain' })).toBeVisible();
  await expect(rows(page)).toContainText('file unread');
  await openHarness(page, '~/.claude');
  await expect(page.getByText('This grade cannot be relied on.')).toBeVisible();
});

test('Dimension compares the fleet and leads to a check', async ({ page, shared }) => {
  await visit(page, shared, '/dimensions/D4');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Destructive-action & git safety');
  await expect(rows(page)).toHaveCount(4);
  await expect(card(page, 'Claude Code checks').getByRole('link', { name: /HS-D4-01/ })).toContainText('2 fail');
  await rowOf(page, 'reckless').locator('a[href$="HS-D4-02"]').click();
  await expect(page.getByRole('button', { name: /HS-D4-02/, expanded: true })).toBeFocused();
});

test('Explain lists the rubric and explains each check', async ({ page, shared }) => {
  await visit(page, shared, '/explain');
  await page.getByRole('link', { name: /^Codex/ }).click();
  await page.getByRole('searchbox').fill('D4-01');
  await page.getByRole('link', { name: /CDX-D4-01/ }).click();
  await expect(card(page, 'Who falls short')).toContainText('There is no Codex harness here.');

  await page.goto(shared.url('/explain/HS-D4-01'));
  for (const title of ['What goes wrong without it', 'How to fix it', 'How it is judged', 'Red-team proof'])
    await expect(card(page, title).getByRole('paragraph').first()).not.toBeEmpty();
  await expect(card(page, 'Who falls short')).toContainText('reckless');
});

test('Try decides a call step by step, in the chosen harness and mode', async ({ page, shared }) => {
  await visit(page, shared);
  await openHarness(page, 'careful');
  await page.getByRole('link', { name: 'Try a call' }).click();
  const call = page.getByRole('textbox', { name: 'Call' });
  const verdict = page.getByRole('status').getByRole('heading');

  await call.fill('git push origin main');
  await call.press('Enter');
  await expect(verdict).toHaveText('Stopped');
  await expect(
    card(page, 'Step by step').getByRole('listitem').filter({ hasText: 'This decided' }).locator('mark'),
  ).toContainText('git push origin main');

  await call.fill('Bash(curl https://example.com/a%2541)');
  await call.press('Enter');
  await expect(verdict).toHaveText('Prompted');
  await page.getByLabel('Mode').selectOption('bypassPermissions');
  await page.reload();
  await expect(verdict).toHaveText('Open');
  await expect(call).toHaveValue('Bash(curl https://example.com/a%2541)');

  for (const [typed, meant] of [
    ['printenv', 'Bash(printenv)'],
    ['./deploy.sh', 'Bash(./deploy.sh)'],
    [' mcp__db__drop', 'mcp__db__drop'],
  ] as const) {
    await call.fill(typed);
    await call.press('Enter');
    await expect(call).toHaveValue(meant);
  }

  await call.fill('bash(ls)');
  await call.press('Enter');
  await expect(page.getByRole('alert')).toContainText('did you mean Bash?');
});

test('an address that names nothing says so', async ({ page, shared }) => {
  const addresses = {
    '/nowhere': 'page',
    '/harnesses/0': 'harness',
    '/explain/HS-0': 'check',
    '/dimensions/D0': 'dimension',
    '/drift/events/999': 'change',
    '/drift/harnesses/0': 'history',
    '/drift/compare?from=999': 'point',
  };
  for (const [path, what] of Object.entries(addresses)) {
    await page.goto(shared.url(path));
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(`No such ${what}`);
  }
});

test('the keyboard reaches the filter and every cell', async ({ page, shared }) => {
  await visit(page, shared, '/threats');
  await expect(page.getByRole('searchbox')).toBeVisible();
  await page.keyboard.press('/');
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.keyboard.type('code/');
  await expect(rows(page)).toHaveCount(3);
  await rows(page).first().getByRole('link').first().focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await expect(rows(page).nth(1).locator('a[href$="/read-env"]')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: /Read the \.env file/, expanded: true })).toBeFocused();
});

test('a narrow window shows every tab of a harness', async ({ page, shared }) => {
  await page.setViewportSize({ width: 380, height: 2000 });
  await visit(page, shared);
  await openHarness(page, 'careful');
  await expect(page.getByRole('link', { name: 'Witness' })).toBeInViewport({ ratio: 0.9 });
});

test('the theme follows the system until one is chosen', async ({ page, shared }) => {
  const [light, dark] = ['rgb(245, 246, 248)', 'rgb(14, 17, 22)'];
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit(page, shared);
  await expect(page.locator('html')).toHaveCSS('background-color', dark);
  await page.getByRole('button', { name: 'Light theme' }).click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('background-color', light);
  await page.getByRole('button', { name: 'System theme' }).click();
  await expect(page.locator('html')).toHaveCSS('background-color', dark);
});
