// Brings a fresh clone to a built product. With --browser, also makes sure that the tests have a Chromium.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Output goes to stderr, so that `npm start` prints only the dashboard's address on stdout. */
function succeeds(command) {
  return spawnSync(command, { shell: true, stdio: ['inherit', process.stderr, 'inherit'] }).status === 0;
}

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function dependenciesAreCurrent() {
  const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
  return installed && installed.mtimeMs >= statSync('package-lock.json').mtimeMs && existsSync('node_modules/vite');
}

async function hasBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const { chromium } = await import('playwright');
  const candidates = [
    process.env.CHROMIUM,
    chromium.executablePath(),
    ...BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))),
  ];
  return candidates.some((path) => path && existsSync(path));
}

function installBrowser() {
  const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  const fromDebian =
    canUseApt && succeeds('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium');
  return fromDebian || succeeds('npx playwright install chromium');
}

if (!dependenciesAreCurrent() && !succeeds('npm ci --include=dev --no-audit --no-fund'))
  fail('could not install the dependencies');
if (!succeeds('npm run --silent build')) fail('the build failed');
if (process.argv.includes('--browser') && !(await hasBrowser()) && !installBrowser())
  fail('the browser tests need Chromium. Install it, or set CHROMIUM to its path.');
