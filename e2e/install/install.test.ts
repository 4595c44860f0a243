import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, type Page } from 'playwright/test';
import { type Computer, test } from '../support/computer';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SETTINGS = 'app/.claude/settings.json';

/** npm keeps its own settings, such as the registry. The product still sees only the throwaway home. */
function letNpmRun(computer: Computer): void {
  const userconfig = execFileSync('npm', ['config', 'get', 'userconfig'], { encoding: 'utf8' }).trim();
  const own = { npm_config_userconfig: userconfig, npm_config_cache: join(computer.folder, 'npm-cache') };
  const settings = Object.entries(process.env).filter(([name]) =>
    /^(?:PATH$|NODE_EXTRA|npm_config_)|_proxy$/i.test(name),
  );
  Object.assign(computer.env, Object.fromEntries(settings), own);
}

async function doADaysWork(computer: Computer, page: Page): Promise<void> {
  cpSync(join(ROOT, 'examples/polyglot-project'), join(computer.home, 'app'), { recursive: true });
  const scan = computer.run('scan', 'app', '--format', 'json');
  expect(scan.status, scan.stderr).toBe(1);
  expect(JSON.parse(scan.stdout).threats).toContainEqual(
    expect.objectContaining({ id: 'drop-table', outcome: 'stopped' }),
  );
  expect(computer.run('harden', 'app', '--patch', 'fixes.patch').stdout).toContain('proven fixes');

  const server = await computer.serve();
  await server.settled();
  await page.goto(server.address.href);
  await expect(page.locator('tbody tr')).toContainText(['app']);
  computer.write({ [SETTINGS]: '{}' });
  await page.getByRole('link', { name: 'Drift', exact: true }).click();
  await expect(page.getByText('hooks removed').first()).toBeVisible();
}

test('a tarball, installed outside the checkout, scans and serves with history', async ({ computer, page }) => {
  letNpmRun(computer);
  const npm = (cwd: string, ...args: string[]): void => {
    const { status, stderr } = spawnSync('npm', args, { cwd, env: computer.env, encoding: 'utf8' });
    expect(status, stderr).toBe(0);
  };
  const prefix = join(computer.folder, 'prefix');
  npm(ROOT, 'pack', '--pack-destination', computer.tmp);
  const tarball = readdirSync(computer.tmp).find((name) => name.endsWith('.tgz')) ?? '';
  npm(computer.tmp, 'install', '--global', '--prefix', prefix, `./${tarball}`);
  computer.command = [join(prefix, 'bin/harness-scorecard')];
  await doADaysWork(computer, page);
});

test('npx on the git repository scans and serves with history', async ({ computer, page }) => {
  letNpmRun(computer);
  computer.command = ['npx', '--yes', '--allow-git=all', `git+${pathToFileURL(ROOT)}`];
  const [program = '', ...args] = computer.command;
  const first = spawnSync(program, [...args, '--version'], { cwd: computer.home, env: computer.env, encoding: 'utf8' });
  expect(first.stdout, first.stderr).toContain('rubric');
  await doADaysWork(computer, page);
});
