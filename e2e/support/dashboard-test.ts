import { test as base, expect, type Locator, type Page } from 'playwright/test';
import { smallFleet } from './dashboard-homes';
import { DashboardServer } from './dashboard-server';

interface TestFixtures {
  /** Not started, and with an empty home. */
  server: DashboardServer;
}

interface WorkerFixtures {
  /** Serves `smallFleet` to the tests that change nothing. */
  shared: DashboardServer;
  /** One for all of a worker's tests: a fresh browser context costs more than most tests do. */
  tab: Page;
}

/** Every test also fails on a script error, a breach of the CSP, or a request to another origin. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  tab: [
    async ({ browser }, use) => {
      const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
      await use(await context.newPage());
      await context.close();
    },
    { scope: 'worker' },
  ],
  page: async ({ tab: page }, use) => {
    await page.setViewportSize({ width: 1400, height: 900 });
    await page.emulateMedia({ colorScheme: 'light' });
    const faults: string[] = [];
    let origin: string | undefined;
    page.on('request', (request) => {
      origin ??= new URL(request.url()).origin;
      if (new URL(request.url()).origin !== origin) faults.push(`request to ${request.url()}`);
    });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    await use(page);
    await page.goto('about:blank');
    await page.unrouteAll();
    for (const event of ['request', 'pageerror', 'console']) page.removeAllListeners(event);
    expect(faults).toEqual([]);
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = new DashboardServer();
    await use(server);
    await server.remove();
  },
  shared: [
    // biome-ignore lint/correctness/noEmptyPattern: as above.
    async ({}, use) => {
      const server = new DashboardServer();
      server.write(smallFleet(server.home));
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: 'worker' },
  ],
});

/** Opens a page and waits until every harness is graded. */
export async function visit(page: Page, server: DashboardServer, path = '/'): Promise<void> {
  await page.goto(server.url(path));
  await expect(page.getByRole('banner').getByText(/^(?:Live|Polling)$/)).toBeVisible();
}

/** Starts the server and opens the fleet. An edit is a change only once the state before it is on record. */
export async function startRecording(page: Page, server: DashboardServer, harnesses: number): Promise<void> {
  await server.start();
  await visit(page, server);
  await expect(rows(page).getByRole('img', { name: /^Score steady/ })).toHaveCount(harnesses);
}

/** Presses the page's one Copy button. Its "Copied" does not last, so this waits on the clipboard. */
export async function copy(page: Page): Promise<string> {
  const read = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(read).not.toBe('');
  return read();
}

export function rows(page: Page): Locator {
  return page.locator('tbody tr');
}

export function rowOf(page: Page, name: string): Locator {
  return rows(page).filter({ has: page.getByRole('rowheader').getByRole('link', { name, exact: true }) });
}

export function card(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

/** From any table of harnesses. */
export async function openHarness(page: Page, name: string): Promise<void> {
  await rowOf(page, name).getByRole('rowheader').getByRole('link').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText(name);
}

export async function goTo(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Pages', exact: true }).getByRole('link', { name }).click();
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Parts of the report' }).getByRole('link', { name }).click();
}
