import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Browser, expect, type Page } from 'playwright/test';
import { expectAccessible } from './support/dashboard-axe';
import { smallFleet } from './support/dashboard-homes';
import { openHarness, test, visit } from './support/dashboard-test';
import { placeOf, resultsOf } from './support/outputs';

async function download(page: Page, format: string, name: string): Promise<string> {
  await page.getByRole('button', { name: 'Export' }).click();
  const started = page.waitForEvent('download');
  await page
    .getByRole('list', { name: 'Export formats' })
    .getByRole('link', { name: new RegExp(`^${format}`) })
    .click();
  const file = await started;
  expect(file.suggestedFilename()).toBe(name);
  await file.saveAs(test.info().outputPath(name));
  return readFileSync(test.info().outputPath(name), 'utf8');
}

/** The saved page asks for nothing but itself, leads nowhere else, passes axe and prints. */
async function expectOffline(browser: Browser, name: string, texts: readonly string[]): Promise<void> {
  const context = await browser.newContext({ offline: true });
  const page = await context.newPage();
  const address = pathToFileURL(test.info().outputPath(name)).href;
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(address);
  for (const text of texts) await expect(page.getByRole('main')).toContainText(text);
  await expect(page.locator('script')).toHaveCount(0);
  await expect(page.locator('.grade').first()).toHaveCSS('font-weight', '700');
  const deadLinks = await page.evaluate(() =>
    [...document.links].filter(({ hash }) => !document.getElementById(hash.slice(1))).map(({ href }) => href),
  );
  expect([requests, deadLinks]).toEqual([[address], []]);
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print', colorScheme: 'dark' });
  await page.setViewportSize({ width: 688, height: 1000 });
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(688);
  await context.close();
}

test('a harness exports each format, and its page opens offline', async ({ page, shared, browser }) => {
  test.slow();
  await visit(page, shared);
  await openHarness(page, 'careful');
  const name = 'scorecard-careful-claude-code';
  const report = JSON.parse(await download(page, 'JSON', `${name}.json`));
  expect(report).toMatchObject({ harness_path: '~/code/careful', effective: true });
  expect(report.inventory.settings).toContainEqual(expect.objectContaining({ key: 'permissions.deny' }));
  expect(await download(page, 'Badge', `${name}.svg`)).toContain(`harness: ${report.grade}`);
  expect(await download(page, 'Markdown', `${name}.md`)).toContain(`Grade ${report.grade}`);
  const results = resultsOf(await download(page, 'SARIF', `${name}.sarif`));
  expect(placeOf(results.find(({ ruleId }) => ruleId === 'HS-D4-01'))).toBe('code/careful/.claude/settings.json:4');
  await download(page, 'HTML', `${name}.html`);
  await expectOffline(browser, `${name}.html`, [
    '~/code/careful',
    'Variant open',
    'Bash(git push origin master)',
    '.claude/settings.json:4',
  ]);
});

test('the fleet exports each format, and its page opens offline', async ({ page, shared, browser }) => {
  await visit(page, shared);
  const fleet = JSON.parse(await download(page, 'JSON', 'scorecard-fleet.json'));
  expect([fleet.harness_count, fleet.status]).toEqual([4, undefined]);
  const results = resultsOf(await download(page, 'SARIF', 'scorecard-fleet.sarif'));
  expect(new Set(results.map(({ properties }) => properties?.harness)).size).toBe(4);
  await download(page, 'HTML', 'scorecard-fleet.html');
  await expectOffline(browser, 'scorecard-fleet.html', ['Fleet of 4 harnesses', '~/code/reckless', '~/code/opaque']);
});

test('the menu works from the keyboard, and closes on Escape or a click elsewhere', async ({ page, shared }) => {
  await visit(page, shared);
  const [button, list] = [
    page.getByRole('button', { name: 'Export' }),
    page.getByRole('list', { name: 'Export formats' }),
  ];
  await button.press('Enter');
  await expectAccessible(page);
  await button.press('Tab');
  await expect(list.getByRole('link').first()).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(list).toBeHidden();
  await expect(button).toBeFocused();
  await button.click();
  await page.getByRole('heading', { level: 1 }).click();
  await expect(list).toBeHidden();
});

test('an export waits for the whole fleet, leaves out what is hidden, and needs the token', async ({ server }) => {
  server.write(smallFleet(server.home));
  await server.start();
  const headers = { authorization: `Bearer ${new URL(server.address).searchParams.get('token')}` };
  const ask = (path: string, method = 'GET'): Promise<Response> =>
    fetch(`${server.origin}/api/${path}`, { method, headers });
  const { harnesses } = await (await ask('fleet/export/json')).json();
  expect(harnesses).toHaveLength(4);
  await ask(`hidden/${harnesses[1].id}`, 'PUT');
  for (const format of ['json', 'html', 'sarif']) {
    const text = await (await ask(`fleet/export/${format}`)).text();
    expect([text.includes('code/careful'), text.includes('code/opaque')], format).toEqual([false, true]);
  }
  const refusals = [
    ask('fleet/export/badge'),
    ask('fleet/export/toString'),
    ask('harnesses/none/export/html'),
    fetch(`${server.origin}/api/fleet/export/html`),
  ];
  expect((await Promise.all(refusals)).map(({ status }) => status)).toEqual([404, 404, 404, 401]);
});
