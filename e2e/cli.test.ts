import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { CLI, test } from './support/computer';

const SETTINGS = 'app/.claude/settings.json';
const DENY_PUSH = JSON.stringify({ permissions: { deny: ['Bash(git push *)'] } }, null, 2);

test('scan exits by the bar, and its JSON keeps the order and spelling of saved reports', ({ computer }) => {
  computer.write({ 'café/.claude/settings.json': DENY_PUSH });
  const { stdout, status } = computer.run('scan', './café/', '--format', 'json');
  const report = JSON.parse(stdout);
  expect([status, computer.run('scan', 'café', '--min-grade', 'F').status]).toEqual([1, 0]);
  expect(Object.keys(report).slice(0, 12).join(' ')).toBe(
    'rubric_version harness_path harness_type grade overall_score dimensions_scored dimensions_total pending_dimensions caveats policy_notes gate_caps dimensions',
  );
  expect(stdout).toContain('"harness_path": "caf\\u00e9"');
  expect(stdout).toContain('"score": 0.0,');
  expect(report.dimensions[3].checks[0]).toMatchObject({
    id: 'HS-D4-01',
    locations: [{ file: 'café/.claude/settings.json', line: 4 }],
  });
});

test('the console report has no colour in a pipe, and obeys no escape that a rule holds', ({ computer }) => {
  computer.write({ [SETTINGS]: JSON.stringify({ permissions: { deny: ['Write(\u001b[2Jx\ny)'] } }) });
  const { stdout } = computer.run('scan', 'app', '--explain');
  expect(stdout).toContain('Write(\uFFFD[2Jx y)');
  expect(stdout).not.toContain('\u001b');
  expect(stdout.match(/^(What gets through|Fix first|D1 )/gm)).toEqual(['What gets through', 'Fix first', 'D1 ']);
});

test('try names the deciding line, takes a mode, and answers each line of stdin', ({ computer }) => {
  computer.write({ [SETTINGS]: DENY_PUSH });
  const one = computer.run('try', 'Bash(git push origin main)', '--in', 'app');
  expect([one.status, one.stdout]).toEqual([0, expect.stringMatching(/^DENY[\s\S]*app\/\.claude\/settings\.json:4/)]);
  expect(computer.run('try', 'Bash(make)', '--in', 'app', '--mode', 'bypassPermissions').stdout).toMatch(/^ALLOW/);

  const input = ['git push', 'ls']
    .map((command) => `${JSON.stringify({ tool: 'Bash', input: { command } })}\r\n`)
    .join('');
  const { stdout } = spawnSync(process.execPath, [CLI, 'try', '--stdin'], {
    env: computer.env,
    cwd: join(computer.home, 'app'),
    input,
    encoding: 'utf8',
  });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { hooks: 'pass', permission: 'deny', decision: 'deny' },
    { hooks: 'pass', permission: 'allow', decision: 'allow' },
  ]);
});

test('CLAUDE_CONFIG_DIR and the system root are honoured', ({ computer }) => {
  computer.write({
    'elsewhere/settings.json': DENY_PUSH,
    'app/README.md': '',
    '../system/etc/claude-code/managed-settings.json': '{"permissions":{"deny":["Bash(ls)"]}}',
  });
  computer.env.CLAUDE_CONFIG_DIR = join(computer.home, 'elsewhere');
  for (const call of ['Bash(git push)', 'Bash(ls)'])
    expect(computer.run('try', call, '--in', 'app').stdout).toMatch(/^DENY/);
});

test('explain, --version and --help', ({ computer }) => {
  expect(computer.run('explain', ' hs-d4-01 ').stdout).toContain('examples/redteam/claude-d4-inert-harddeny');
  expect(computer.run('--version').stdout).toMatch(/^harness-scorecard \d+\.\d+\.\d+ \(rubric 2\.0\.0\)\n$/);
  expect(computer.run('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('Examples:') });
});

const UNUSABLE: readonly [string, string[], RegExp][] = [
  ['no command', [], /Usage:/],
  ['an unknown flag', ['scan', '.', '--loud'], /unknown option[\s\S]*Usage:/],
  ['a bad choice', ['scan', '.', '--min-grade', 'b'], /Allowed choices/],
  ['a missing path', ['scan', 'nowhere'], /^error: nowhere does not exist/],
  ['a file', ['scan', SETTINGS], /^error: .* is not a folder/],
  ['no harness', ['scan', 'empty'], /^error: no harness in empty: looked for .*settings\.json/],
  ['UTF-16', ['scan', 'app'], /^error: app\/\.claude\/settings\.json: it is not UTF-8/],
  ['an unknown check', ['explain', 'HS-D99-01'], /^error: .*HS-D1-01.*CDX-D10-02/],
  ['a call that is none', ['try', 'git push'], /^error: cannot read the call/],
  ['a mode that is none', ['try', 'Bash(ls)', '--mode', 'yolo'], /^error: Claude Code has no mode "yolo"/],
];

for (const [what, args, message] of UNUSABLE) {
  test(`${what} is exit 2 and a message`, ({ computer }) => {
    computer.write({ 'empty/README.md': '', [SETTINGS]: '' });
    writeFileSync(join(computer.home, SETTINGS), Buffer.from('\uFEFF{}', 'utf16le'));
    const { status, stdout, stderr } = computer.run(...args);
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
  });
}

const UNREADABLE: readonly [string, (file: string) => void, string][] = [
  ['too large', (file) => writeFileSync(file, ' '.repeat(4 * 2 ** 20 + 1)), 'limit of 4 MiB'],
  ['a FIFO', (file) => spawnSync('mkfifo', [file]), 'not a regular file'],
  ['a link to itself', (file) => symlinkSync(file, file), 'links form a loop'],
];

for (const [what, make, reason] of UNREADABLE) {
  test(`settings that are ${what} make the score insufficient`, ({ computer }) => {
    mkdirSync(join(computer.home, 'app/.claude'), { recursive: true });
    make(join(computer.home, SETTINGS));
    const { status, stdout, stderr } = computer.run('scan', 'app', '--format', 'json', '--min-grade', 'F');
    expect([status, JSON.parse(stdout).score_truth.status]).toEqual([2, 'insufficient']);
    expect(stderr).toContain(SETTINGS);
    expect(stderr).toContain(reason);
  });
}
