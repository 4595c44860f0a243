import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from 'playwright/test';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/** Undefined leaves the choice to Playwright, which then uses the browser that it installed. */
function browserPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const candidates = folders.flatMap((folder) => BROWSER_NAMES.map((name) => join(folder, name)));
  return process.env.CHROMIUM || candidates.find((path) => existsSync(path));
}

export default defineConfig({
  testMatch: '*.test.ts',
  testIgnore: 'install/**',
  outputDir: '../.cache/playwright',
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: {
      executablePath: browserPath(),
      // The browser itself must not reach out either.
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-domain-reliability',
        '--disable-sync',
        '--no-pings',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    },
  },
});
