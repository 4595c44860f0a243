import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { CLI, test } from './support/computer';
import { LOOSE, textAt, withPolicy } from './support/outputs';

const SETTINGS = 'app/.claude/settings.json';
const ALL = ['--json', 'r.json', '--html', 'r.html', '--sarif', 'r.sarif', '--badge', 'r.svg', '--summary', 'r.md'];

/** In the script, `cli` is the product. */
function inShell({ env, home }: { env: NodeJS.ProcessEnv; home: string }, script: string): SpawnSyncReturns<string> {
  return spawnSync('bash', ['-c', `set -o pipefail; cli() { "$NODE" "$CLI" "$@"; }; ${script}`], {
    env: { ...env, PATH: process.env.PATH, NODE: process.execPath, CLI },
    cwd: home,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

function refused(cause: string): object {
  return { status: 2, stdout: '', stderr: expect.stringMatching(new RegExp(`^error: .*${cause}.*\\n$`)) };
}

test.beforeEach(({ computer }) => computer.write({ [SETTINGS]: LOOSE }));

test('scan writes every file whatever the grade; the summary appends and the rest overwrite', ({ computer }) => {
  const read = (): string[] => ['json', 'html', 'sarif', 'svg', 'md'].map((type) => textAt(computer, `r.${type}`));
  expect(computer.run('scan', 'app', ...ALL)).toMatchObject({ status: 1, stdout: expect.stringMatching(/^GRADE: F/) });
  const [json, html, sarif, badge, summary = ''] = read();
  computer.run('scan', 'app', ...ALL);
  expect(read()).toEqual([json, html, sarif, badge, `${summary}\n${summary}`]);
  expect(badge).toMatch(/^<svg [^>]*height="20".*#cf222e.*>harness<.*>F</s);
  expect(summary).toMatch(/^## .*Grade F\n/);
  expect(summary).toMatch(/### Caveats\n\n- .*\| HS-D4-01 \| [^|]+ \| C \|/s);
  expect(summary).toMatch(/\*\*HS-D4-01: .*\n\n- Found: .*settings\.json:5.*\n- Why: .+\n- Fix: .+/);
});

test('the page and the summary show waivers, credits, notes and the grade without them', ({ computer }) => {
  computer.write(withPolicy('aided'));
  computer.run('scan', 'aided', ...ALL);
  computer.run('fleet', 'aided', '--html', 'fleet.html');
  for (const file of ['r.html', 'r.md', 'fleet.html'])
    for (const text of ['We mirror the registry', '(dispatcher-credited)', 'HS-D4-99', 'Without its policy'])
      expect(textAt(computer, file), file).toContain(text);
  expect(textAt(computer, 'r.md')).not.toContain('**HS-D4-04');
});

test('no file passes off a grade that an unreadable config has left in doubt', ({ computer }) => {
  computer.write({ 'app/.claude/settings.local.json/folder': '' });
  expect(computer.run('scan', 'app', '--min-grade', 'F', ...ALL).status).toBe(2);
  for (const file of ['r.html', 'r.md', 'r.sarif'])
    expect(textAt(computer, file)).toContain('do not rely on this grade');
  expect(textAt(computer, 'r.svg')).toContain('>unknown<');
});

test('a file that cannot be written is exit 2 with the cause, and no other is written', ({ computer }) => {
  symlinkSync('loop', join(computer.home, 'loop'));
  const causes = {
    'gone/r.html': 'its folder does not exist',
    app: 'it is a folder',
    [`${SETTINGS}/r.html`]: 'is not a folder',
    loop: 'its links form a loop',
    './r.json': 'another output goes to the same file',
    '': 'is empty',
  };
  for (const [file, cause] of Object.entries(causes))
    for (const command of ['scan', 'fleet'])
      expect(computer.run(command, 'app', '--json', 'r.json', '--html', file)).toMatchObject(refused(cause));
  expect(readdirSync(computer.home)).toEqual(['app', 'loop']);
});

test('a write that fails halfway leaves the old file whole, and nothing beside it', ({ computer }) => {
  computer.write({ 'out/old': 'old' });
  for (const flag of ['--html', '--summary']) {
    expect(inShell(computer, `ulimit -f 2; cli scan app ${flag} out/old`)).toMatchObject(refused('limit on file size'));
    expect([readdirSync(join(computer.home, 'out')), textAt(computer, 'out/old')]).toEqual([['old'], 'old']);
  }
});

test('an output never replaces what the scan read or looked for, under any name', ({ computer }) => {
  computer.write({ 'policy.toml': '' });
  symlinkSync(SETTINGS, join(computer.home, 'soft'));
  symlinkSync('app/.claude', join(computer.home, 'folder'));
  linkSync(join(computer.home, SETTINGS), join(computer.home, 'hard'));
  for (const args of [
    ['scan', 'app', '--json', SETTINGS],
    ['scan', 'app', '--html', 'soft'],
    ['scan', 'app', '--summary', 'hard'],
    ['scan', 'app', '--badge', 'folder/settings.local.json'],
    ['scan', 'app', '--policy', 'policy.toml', '--sarif', 'policy.toml'],
    ['fleet', 'app', '--json', 'folder/settings.json'],
  ])
    expect(computer.run(...args), args.join(' ')).toMatchObject(refused('files that this command reads'));
  expect([textAt(computer, SETTINGS), readdirSync(join(computer.home, 'folder'))]).toEqual([LOOSE, ['settings.json']]);
});

test("a report saved among the harness's files can be refreshed", ({ computer }) => {
  const save = (): number | null => computer.run('scan', 'app', '--json', 'app/.claude/baseline.json').status;
  expect([save(), save()]).toEqual([1, 1]);
});

test('an output keeps its permissions, and a link to one stays a link', ({ computer }) => {
  computer.write({ 'private.json': '' });
  chmodSync(join(computer.home, 'private.json'), 0o600);
  symlinkSync('new.svg', join(computer.home, 'link'));
  computer.run('scan', 'app', '--json', 'private.json', '--badge', 'link');
  expect(statSync(join(computer.home, 'private.json')).mode & 0o777).toBe(0o600);
  expect([lstatSync(join(computer.home, 'link')).isSymbolicLink(), textAt(computer, 'new.svg')]).toEqual([
    true,
    expect.stringMatching(/^<svg/),
  ]);
});

test('an output may be stdout, a pipe or /dev/null', ({ computer }) => {
  const both = /^<svg.*<\/svg>\nGRADE: F/s;
  expect(computer.run('scan', 'app', '--badge', '/dev/stdout').stdout).toMatch(both);
  expect(inShell(computer, 'cli scan app --badge /dev/stdout > both; cat both').stdout).toMatch(both);
  const piped = inShell(
    computer,
    'cli scan app --json /dev/fd/3 --html /dev/null --sarif /dev/null 3>&1 >/dev/null | cat',
  );
  expect([piped.status, JSON.parse(piped.stdout).grade]).toEqual([1, 'F']);
});

test("output larger than a pipe's buffer arrives whole", ({ computer }) => {
  const { status, stdout } = inShell(computer, 'cli scan app --format json --json r.json | cat');
  expect(stdout.length).toBeGreaterThan(2 ** 16);
  expect([status, stdout]).toEqual([1, `${textAt(computer, 'r.json')}\n`]);
});

test("a closed pipe ends quietly, with the grade's exit code and the files written", ({ computer }) => {
  computer.write({ 'app/.codex/config.toml': '' });
  for (const [script, status] of [
    ['cli scan app --type claude-code --format json --badge r.svg | head -c 1', 1],
    ['cli scan app --format json --min-grade F 2>&1 | true', 0],
    ['cli fleet app --min-grade F --html /dev/stdout | true', 0],
  ] as const)
    expect(inShell(computer, script), script).toMatchObject({ status, stderr: '' });
  expect(textAt(computer, 'r.svg')).toMatch(/^<svg/);
});

test('a full stdout is exit 2 with the cause', ({ computer }) => {
  test.skip(!existsSync('/dev/full'), 'only Linux has /dev/full');
  expect(inShell(computer, 'cli scan app > /dev/full')).toMatchObject(refused('no space left'));
});

test("the fleet's table counts a threat that is open in another spelling", ({ computer }) => {
  const permissions = {
    allow: ['Bash(git push *)'],
    deny: ['Read(.env*)', 'Bash(*.env*)', 'Bash(git push origin main)'],
  };
  computer.write({ 'app/.claude/settings.json': JSON.stringify({ permissions }) });
  const [{ threats }] = JSON.parse(computer.run('fleet', 'app', '--format', 'json').stdout).harnesses;
  expect([threats['push-main'].outcome, threats['force-push'].outcome]).toEqual(['stopped', 'open']);
  expect(computer.run('fleet', 'app').stdout).toMatch(/^F +0\.\d\d +2 /m);
});
