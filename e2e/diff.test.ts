import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'playwright/test';
import { test } from './support/computer';
import { bypass, credits, dispatching, onBash, POLICY, waiver } from './support/policy-homes';

const JSON_FLAGS = ['--format', 'json'];
const pair = (side: string): string =>
  fileURLToPath(new URL(`../examples/redteam/codex-d4-full-access/${side}`, import.meta.url));

function told(stdout: string): string[] {
  return JSON.parse(stdout).changes.map((one: Record<string, string>) => `${one.direction}: ${one.summary}`);
}

/** A report with no more than the Python tool asks of one. */
function pythonReport(grade: string, check: object = {}): string {
  const checks = [{ id: 'HS-D4-01', title: 'Push', status: 'pass', weight: 5, ...check }];
  const dimensions = [{ id: 'D4', name: 'Git', weight: 5, score: 1, checks }];
  const head = { rubric_version: '1.0.0', harness_path: '~/.claude', harness_type: 'claude-code' };
  return JSON.stringify({ ...head, grade, overall_score: 1, dimensions, unheard_of: true });
}

test('diff exits by the letter, and its JSON has the keys and order of the Python tool', ({ computer }) => {
  const { status, stdout } = computer.run('diff', pair('guarded'), pair('vulnerable'), ...JSON_FLAGS);
  const diff = JSON.parse(stdout);
  expect([status, diff.grade_regressed, diff.grade_improved, diff.weakened]).toEqual([1, true, false, true]);
  expect(Object.keys(diff).slice(0, 11).join(' ')).toBe(
    'old_grade new_grade grade_regressed grade_improved old_overall new_overall old_harness_type new_harness_type checks_changed dimensions_moved gates_changed',
  );
  const keys = (list: object[], count: number): string =>
    Object.keys(list[0] ?? {})
      .slice(0, count)
      .join(' ');
  expect(keys(diff.checks_changed, 5)).toBe('id dimension title old_status new_status');
  expect(keys(diff.dimensions_moved, 4)).toBe('id name old_score new_score');
  expect(keys(diff.gates_changed, 5)).toBe('id title cap old_tripped new_tripped');
  expect(diff.gates_changed).toContainEqual(
    expect.objectContaining({ id: 'CDX-D4-01', cap: 'C', old_tripped: false, new_tripped: true }),
  );

  const better = computer.run('diff', pair('vulnerable'), pair('guarded'));
  expect([better.status, better.stdout]).toEqual([0, expect.stringMatching(/^GRADE: . -> . \(improved\)/)]);
  expect(better.stdout).toMatch(/D4 +0\.\d{4} -> \d\.\d{4}/);
});

test('--fail-on weaker fails on a lost rule that moves no letter, and not on a gain', ({ computer }) => {
  computer.write({
    'old/settings.json': bypass(['Read(.env)', 'Bash(terraform destroy:*)']),
    'new/settings.json': bypass(['Read(.env)']),
  });
  computer.write({ 'old.json': computer.run('scan', 'old', ...JSON_FLAGS).stdout });
  const { status, stdout } = computer.run('diff', 'old.json', 'new', '--fail-on', 'weaker', ...JSON_FLAGS);
  expect([status, told(stdout)]).toEqual([1, ['weaker: deny rule `Bash(terraform destroy:*)` removed']]);
  expect(JSON.parse(stdout)).toMatchObject({ changes_complete: true, changes: [{ file: 'new/settings.json' }] });
  expect(computer.run('diff', 'old', 'new', ...JSON_FLAGS).stdout).toBe(stdout);
  expect(computer.run('diff', 'old.json', 'new').status).toBe(0);
  expect(computer.run('diff', 'new', '~/old.json', '--fail-on', 'weaker').status).toBe(0);
});

test('a baseline from another checkout shows only what really changed', ({ computer }) => {
  const guard = (pattern: string): string => `jq -r .tool_input.command | grep -q '${pattern}' && exit 2\nexit 0\n`;
  const stop = { Stop: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/gone.sh' }] }] };
  const { hooks } = onBash('bash "$CLAUDE_PROJECT_DIR"/scripts/guard.sh') as { hooks: object };
  computer.write({
    'main/.claude/settings.json': JSON.stringify({ hooks: { ...hooks, ...stop }, permissions: { deny: ['Write(x)'] } }),
    'main/scripts/guard.sh': guard('push.* main'),
    [`main/${POLICY}`]: waiver('HS-D1-05'),
  });
  computer.write({ 'base.json': computer.run('scan', 'main', '--json', 'saved.json', ...JSON_FLAGS).stdout });
  cpSync(join(computer.home, 'main'), join(computer.folder, 'ci/pull 7'), { recursive: true });
  const same = computer.run('diff', 'saved.json', '../ci/pull 7/.claude', '--fail-on', 'weaker');
  expect([same.status, same.stderr, same.stdout]).toEqual([0, '', expect.stringContaining('No changes.')]);

  computer.write({ '../ci/pull 7/scripts/guard.sh': guard('push.* trunk') });
  const { stdout } = computer.run('diff', 'base.json', '../ci/pull 7', ...JSON_FLAGS);
  expect(told(stdout)).toContain('weaker: guard.sh no longer blocks a push to main');
});

test('a new waiver or credit is a weakening, and is never shown as protection', ({ computer }) => {
  computer.write({ ...dispatching('old'), ...dispatching('new') });
  computer.write({ [`new/${POLICY}`]: waiver('HS-D1-01', '') + credits('HS-D4-01') });
  const { status, stdout } = computer.run('diff', 'old', 'new', '--fail-on', 'weaker', ...JSON_FLAGS);
  expect([status, told(stdout)]).toEqual([
    1,
    ['weaker: credit for HS-D4-01 added', 'weaker: waiver for HS-D1-01 added, with no reason given'],
  ]);
  const lifted = { old_tripped: true, new_tripped: false, lifted_by_policy: true };
  expect(JSON.parse(stdout)).toMatchObject({ threats_changed: [], gates_changed: [lifted, lifted] });
  expect(computer.run('diff', 'old', 'new').stdout).toMatch(/Without the policy: [\s\S]*the policy lifts its cap at D/);
  expect(computer.run('diff', 'old', 'new', '--fail-on', 'weaker', '--no-policy').status).toBe(0);
});

test('emptying a guard that we could not decide is a weakening', ({ computer }) => {
  computer.write({ ...dispatching('old'), ...dispatching('new'), 'new/hooks/dispatch.py': 'pass\n' });
  const { status, stdout } = computer.run('diff', 'old', 'new', '--fail-on', 'weaker', ...JSON_FLAGS);
  expect([status, JSON.parse(stdout).checks_changed]).toEqual([1, []]);
  expect(told(stdout)).toContain('weaker: "Push to main" went from undecided to open');
});

test("the Python tool's baseline exits by the letter, with a warning and the way to refresh it", ({ computer }) => {
  computer.write({ 'h/settings.json': bypass(), 'a.json': pythonReport('A'), 'f.json': pythonReport('F') });
  const { status, stdout, stderr } = computer.run('diff', 'a.json', 'h', ...JSON_FLAGS);
  const diff = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^warning: The rubric versions differ .* not comparable.*scan PATH --json BASELINE/);
  expect(stdout).toContain('"old_overall": 1.0,');
  expect(diff).toMatchObject({ changes: [], changes_complete: false });
  expect(diff.checks_changed.slice(0, 2)).toMatchObject([
    { id: 'HS-D4-01', dimension: 'D4', old_status: 'pass', new_status: 'fail' },
    { id: 'HS-D1-01', old_status: null },
  ]);
  expect(diff.dimensions_moved.slice(0, 2)).toMatchObject([{ id: 'D4' }, { id: 'D1', old_score: null }]);
  expect(computer.run('diff', 'f.json', 'h', '--fail-on', 'weaker').status).toBe(0);

  // Its report tells of a waiver only where the check fell short.
  computer.write({ [`h/${POLICY}`]: waiver('HS-D4-01'), 'short.json': pythonReport('F', { status: 'fail' }) });
  computer.write({ 'waived.json': pythonReport('F', { status: 'fail', waived: true, waiver_reason: 'Accepted' }) });
  const exits = ['f', 'waived', 'short'].map((name) =>
    computer.run('diff', `${name}.json`, 'h', '--fail-on', 'weaker'),
  );
  expect(exits.map((exit) => exit.status)).toEqual([0, 0, 1]);
});

test('differing harness types add a note, and a folder with both is compared like with like', ({ computer }) => {
  computer.write({ 'app/.claude/settings.json': '{}', 'app/.codex/config.toml': '', 'c/settings.json': '{}' });
  computer.write({ 'codex.json': computer.run('scan', 'app', '--type', 'codex', ...JSON_FLAGS).stdout });
  expect(computer.run('diff', 'codex.json', 'app').stdout).toContain('No changes.');
  expect(computer.run('diff', 'c', 'codex.json').stdout).toContain('the harness types differ: Claude Code -> Codex');
});

test('a report is read as people save it, and its text is inert and redacted', ({ computer }) => {
  const report = pythonReport('F', { id: 'X\u001b[2J', title: `AKIA${'B7'.repeat(8)} in ${computer.home}/x` });
  computer.write({ 'h/settings.json': bypass(), 'bom.json': `\uFEFF${report}\r\n` });
  writeFileSync(join(computer.home, 'wide.json'), Buffer.from(`\uFEFF${report}`, 'utf16le'));
  const { status, stdout } = computer.run('diff', 'bom.json', 'h');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/X\uFFFD\[2J .*\[redacted-secret\] in ~\/x/)]);
  expect(computer.run('diff', 'wide.json', 'h').stdout).toBe(stdout);
});

test('an unusable side is exit 2 with the cause, and nothing on stdout', ({ computer }) => {
  const causes = {
    'empty.json': ['', 'it is empty'],
    'cut.json': ['{\n"grade": "A",\n', 'not valid JSON'],
    'list.json': ['[]', 'not a JSON object'],
    'fleet.json': ['{"harness_count": 1}', 'it lacks `rubric_version`'],
    'status.json': [pythonReport('A', { status: 'great' }), '`dimensions[0].checks[0].status`'],
    'severity.json': [pythonReport('A', { severity: 'dire' }), '.severity`'],
    'weightless.json': [pythonReport('A', { weight: undefined }), 'it lacks `dimensions[0].checks[0].weight`'],
    'auth.json': [pythonReport('A'), 'credential file'],
  };
  computer.write({ 'h/settings.json': '{}', 'bare/README': '', 'unread/settings.json/x': '' });
  computer.write(Object.fromEntries(Object.entries(causes).map(([name, [text = '']]) => [name, text])));
  const folders = [
    ['missing', 'does not exist'],
    ['bare', 'no harness'],
    ['unread', 'could not be read'],
  ];
  for (const [name = '', cause = ''] of [...Object.entries(causes).map(([file, [, why]]) => [file, why]), ...folders]) {
    const { status, stdout, stderr } = computer.run('diff', name, 'h');
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(`^error: .*${name}`)]);
    expect(stderr).toContain(cause);
  }
  expect(computer.run('diff', 'h', 'cut.json').status).toBe(2);
});
