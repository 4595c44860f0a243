import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { test } from './support/computer';

const BYPASS = '{ "permissions": { "defaultMode": "bypassPermissions", "allow": ["Bash(*)"] } }\n';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

function git(cwd: string, ...args: string[]): void {
  execFileSync('git', args, { cwd, env: { PATH: process.env.PATH }, stdio: 'pipe' });
}

function contentsOf(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

const STARTS: Record<string, Record<string, string>> = {
  'an empty file': { 'settings.json': '{}' },
  'bypass with a shell grant': { 'settings.json': BYPASS },
  'Codex with full access': { 'config.toml': 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n' },
  'a damaged project saved on Windows': {
    '.claude/settings.json': '\uFEFF{\r\n\t"permissions": {\r\n\t\t"deny": ["Write(.env)",]\r\n\t}\r\n}',
    'package.json': '{ "scripts": { "test": "vitest" } }',
  },
  'a Codex project': { '.codex/config.toml': '# Ours\n[sandbox_workspace_write]\nnetwork_access = true' },
};

for (const [name, files] of Object.entries(STARTS))
  test(`a patch takes ${name} to the promised A, and leaves nothing to add`, ({ computer }) => {
    // In a subfolder of a repository, git would skip the files of a patch with its own headers.
    const path = 'repository/mon projet é';
    const folder = join(computer.home, path);
    computer.write(Object.fromEntries(Object.entries(files).map(([file, text]) => [`${path}/${file}`, text])));
    git(join(folder, '..'), 'init');

    const { status, stdout } = computer.run('harden', path, '--patch', 'fix.patch', '--format', 'json');
    const plan = JSON.parse(stdout);
    expect([status, plan.before.grade, plan.after.grade]).toEqual([0, 'F', 'A']);
    expect(contentsOf(folder)).toEqual(files);

    git(folder, 'apply', join(computer.home, 'fix.patch'));
    expect(JSON.parse(computer.run('scan', path, '--format', 'json').stdout)).toMatchObject(plan.after);
    expect(computer.run('harden', path, '--patch', 'fix.patch').stdout).toContain('nothing to add');
    expect(readFileSync(join(computer.home, 'fix.patch'), 'utf8')).toBe('');
  });

test('the flags narrow the plan', ({ computer }) => {
  computer.write({ 'h/settings.json': BYPASS });
  const planWith = (...flags: string[]) => JSON.parse(computer.run('harden', 'h', '--format', 'json', ...flags).stdout);
  const checksOf = (plan: { fixes: { check: string }[] }): string[] => plan.fixes.map(({ check }) => check);
  expect(checksOf(planWith('--only', 'hs-d1-05, HS-D2-01'))).toEqual(['HS-D2-01', 'HS-D1-05']);

  const { fixes } = planWith('--target-grade', 'D');
  expect(fixes.slice(-2).map(({ grade }: { grade: string }) => grade)).toEqual(['F', 'D']);

  const rules = computer.run('harden', 'h', '--rules-only', '--target-grade', 'A', '--patch', '-');
  expect(rules.status).toBe(1);
  expect(rules.stdout).toMatch(/^--- a\/settings\.json\n/);
  expect(rules.stdout).not.toContain('.sh');
  expect(rules.stderr).toContain('needs a script');
  expect(computer.run('harden', 'h', '--only', 'CDX-D1-01')).toMatchObject({ status: 2, stdout: '' });
});

test('a patch carries no secret, not even as context', ({ computer }) => {
  const settings = {
    env: { GITHUB_TOKEN: TOKEN },
    permissions: { allow: ['WebFetch', 'Bash(PGPASSWORD=hunter2 psql)'] },
  };
  computer.write({ 'h/settings.json': JSON.stringify(settings, null, 2) });
  const { stdout, stderr } = computer.run('harden', 'h', '--rules-only', '--patch', 'fix.patch');
  expect(stdout + stderr + readFileSync(join(computer.home, 'fix.patch'), 'utf8')).not.toMatch(/a1B2|hunter2/);
  expect(stdout).toMatch(/h\/settings\.json:3: Turn off telemetry.*by hand/);

  git(join(computer.home, 'h'), 'apply', '../fix.patch');
  expect(JSON.parse(contentsOf(join(computer.home, 'h'))['settings.json'] ?? '')).toMatchObject({
    ...settings,
    permissions: { deny: expect.arrayContaining(['Read(~/.ssh/**)']) },
  });
});

test('a secret on the last line of a config keeps no table from being added after it', ({ computer }) => {
  const config = `model = "a"\n\n[mcp_servers.github]\ncommand = "server"\nenv = { GITHUB_TOKEN = "${TOKEN}" }\n`;
  computer.write({ 'h/config.toml': config });
  computer.run('harden', 'h', '--only', 'CDX-D7-01', '--patch', 'fix.patch');
  expect(readFileSync(join(computer.home, 'fix.patch'), 'utf8')).not.toContain('a1B2');
  git(join(computer.home, 'h'), 'apply', '../fix.patch');
  expect(contentsOf(join(computer.home, 'h'))).toEqual({ 'config.toml': `${config}\n[agents]\nmax_threads = 3\n` });
});

test('a patch follows a link into a dotfiles folder, and says where to apply it', ({ computer }) => {
  computer.write({ 'dotfiles/claude.json': '{}\n' });
  mkdirSync(join(computer.home, '.claude'));
  symlinkSync('../dotfiles/claude.json', join(computer.home, '.claude/settings.json'));
  const { stderr } = computer.run('harden', '.claude', '--only', 'HS-D1-01,HS-D8-01', '--patch', 'fix.patch');
  expect(stderr).toContain('git -C ~ apply ~/fix.patch');
  git(computer.home, 'apply', 'fix.patch');
  expect(computer.run('harden', '.claude', '--only', 'HS-D1-01,HS-D8-01').stdout).toContain('nothing to add');
});

test('a copy is private, has the promised grade, and holds no credential or transcript', ({ computer }) => {
  computer.write({
    '.claude/settings.json': '{}',
    '.claude/CLAUDE.md': 'Be brief.',
    '.claude/hooks/data/words.txt': 'a',
    '.claude/hooks/.env': TOKEN,
    '.claude/.credentials.json': TOKEN,
    '.claude/history.jsonl': TOKEN,
    '.claude/projects/app/session.jsonl': TOKEN,
  });
  const plan = JSON.parse(computer.run('harden', '.claude', '--out', 'copy', '--format', 'json').stdout);
  const copy = join(computer.home, 'copy');
  expect(contentsOf(copy)).toMatchObject({ 'CLAUDE.md': 'Be brief.', 'hooks/data/words.txt': 'a' });
  expect(JSON.stringify(contentsOf(copy))).not.toContain(TOKEN);
  const names = ['', ...readdirSync(copy, { recursive: true, encoding: 'utf8' })];
  expect(names.filter((name) => statSync(join(copy, name)).mode & 0o077)).toEqual([]);
  expect(JSON.parse(computer.run('scan', 'copy', '--format', 'json').stdout)).toMatchObject(plan.after);
  expect(computer.run('harden', '.claude', '--out', 'copy').stderr).toContain('not an empty folder');
});

test('an output inside the harness is refused, by any road', ({ computer }) => {
  computer.write({ 'app/.claude/settings.json': '{}' });
  symlinkSync('app/.claude', join(computer.home, 'door'));
  symlinkSync('app/.claude/new.patch', join(computer.home, 'trap.patch'));
  for (const flags of [
    ['--patch', 'app/fix.patch'],
    ['--patch', 'door/settings.json'],
    ['--patch', 'trap.patch'],
    ['--out', 'app'],
    ['--out', 'door/new/copy', '--patch', 'fix.patch'],
  ])
    expect(computer.run('harden', 'app', ...flags)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('inside the harness'),
    });
  expect(contentsOf(join(computer.home, 'app'))).toEqual({ '.claude/settings.json': '{}' });
  expect(existsSync(join(computer.home, 'fix.patch'))).toBe(false);
});
