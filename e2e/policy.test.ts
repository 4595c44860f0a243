import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'playwright/test';
import { test } from './support/computer';
import { bypass, checkIn, credits, dispatching, onBash, POLICY, waiver } from './support/policy-homes';

const OPEN = { 'h/settings.json': bypass() };
const OWN = `h/${POLICY}`;
const JSON_FLAGS = ['--format', 'json'];

test('a waiver takes a check out of the score, lifts its gate, and changes no threat', ({ computer }) => {
  computer.write({ ...OPEN, [OWN]: waiver('HS-D4-01', 'reason = "The server protects main"\nexpires = 2999-01-31') });
  const report = JSON.parse(computer.run('scan', 'h', ...JSON_FLAGS).stdout);
  const plain = JSON.parse(computer.run('scan', 'h', '--no-policy', ...JSON_FLAGS).stdout);
  expect(checkIn(report, 'HS-D4-01')).toMatchObject({
    status: 'fail',
    waived: true,
    waiver_reason: 'The server protects main',
    waiver_expires: '2999-01-31',
  });
  const gate = { id: 'HS-D4-01', caps_at: 'C' };
  expect(plain.gate_caps).toContainEqual(gate);
  expect(report.gate_caps).not.toContainEqual(gate);
  expect(report.fix_order).not.toContain('HS-D4-01');
  expect(report.without_policy).toEqual({ grade: plain.grade, overall_score: plain.overall_score });
  expect([report.threats, report.policy_notes, plain.without_policy]).toEqual([plain.threats, [], null]);
  expect(computer.run('scan', 'h').stdout).toMatch(
    /\[WAIV\] HS-D4-01 .*\[GATE->C\]\n +Waived: The server protects main \(until 2999-01-31\)/,
  );
});

test('a harness that waives everything shows its own grade, and --no-policy exits by that', ({ computer }) => {
  computer.write(OPEN);
  const { fix_order } = JSON.parse(computer.run('scan', 'h', ...JSON_FLAGS).stdout);
  computer.write({ [OWN]: fix_order.map((id: string) => waiver(id, '')).join('') });
  const { stdout, status } = computer.run('scan', 'h');
  expect([status, computer.run('scan', 'h', '--no-policy').status]).toEqual([0, 1]);
  expect(stdout).toMatch(/^GRADE: A.*\n.*\nWithout the policy: F/);
  expect(stdout).toContain('Waived: no reason given');
  expect(stdout).toContain('HS-D1-01 is waived with no reason given');
  expect(stdout).toContain('D6 Verification gates  not scored');

  const [row] = JSON.parse(computer.run('fleet', 'h', ...JSON_FLAGS).stdout).harnesses;
  expect(row).toMatchObject({ grade: 'A', without_policy: { grade: 'F' }, weakest_dimension: { score: 1 } });
  expect(computer.run('fleet', 'h', '--no-policy').status).toBe(1);
});

test('entries that are expired, stale, unknown, replaced or misspelt are noted, and are no error', ({ computer }) => {
  const policy = [
    waiver('HS-D4-01', 'expires = "2020-01-01"'),
    waiver('HS-D7-02'),
    waiver('hs-d4-02'),
    waiver('HS-D4-03', 'reason = "First"'),
    waiver('HS-D4-03', 'reason = "Last"\nexpire = 2020-01-01\nticket = 12'),
    credits('HS-D4-03', 'HS-D7-02', 'HS-D99-01'),
  ];
  computer.write({ ...OPEN, [OWN]: `owner = "platform"\n${policy.join('')}` });
  const { stdout, status } = computer.run('scan', 'h', '--min-grade', 'F', ...JSON_FLAGS);
  const report = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(report.policy_notes).toEqual([
    `${OWN}:17: \`expire\` is ignored. Did you mean \`expires\`?`,
    expect.stringContaining('credit for HS-D4-03 is overridden by its waiver'),
    expect.stringContaining('credit for HS-D7-02 is stale'),
    expect.stringContaining('`HS-D99-01` is ignored: that id is unknown'),
    `The waiver for HS-D4-01 expired on 2020-01-01 and no longer applies (${OWN}:3).`,
    expect.stringContaining('waiver for HS-D7-02 is stale'),
    expect.stringContaining('write it as HS-D4-02'),
    expect.stringContaining('replaced by a later one'),
  ]);
  expect(['HS-D4-01', 'HS-D7-02', 'HS-D4-02'].map((id) => checkIn(report, id)?.waived)).toEqual([false, false, false]);
  expect(checkIn(report, 'HS-D4-03')).toMatchObject({ waiver_reason: 'Last', dispatcher_credited: false });
});

test('a credit makes an undecided failure partial, gates included, but not one that we saw', ({ computer }) => {
  computer.write({
    ...dispatching('h'),
    [OWN]: credits('HS-D4-01', 'HS-D1-01'),
    'seen/settings.json': bypass([], onBash('echo "git push main" > /dev/null')),
    [`seen/${POLICY}`]: credits('HS-D4-01'),
  });
  const report = JSON.parse(computer.run('scan', 'h', ...JSON_FLAGS).stdout);
  expect(checkIn(report, 'HS-D4-01')).toMatchObject({
    status: 'partial',
    dispatcher_credited: true,
    credit_source: 'manifest',
  });
  expect(report.overall_score).toBeGreaterThan(report.without_policy.overall_score);
  expect(report.threats).toContainEqual(expect.objectContaining({ id: 'push-main', outcome: 'undecided' }));
  // The hook sees only the shell, so it cannot stop the Read tool.
  expect(report.gate_caps.map(({ id }: { id: string }) => id)).toEqual(['HS-D1-01', 'HS-D5-01']);
  expect(computer.run('scan', 'h').stdout).toMatch(/\[PART\] HS-D4-01 .* \(dispatcher-credited\)/);

  const seen = JSON.parse(computer.run('scan', 'seen', '--credit-detected', ...JSON_FLAGS).stdout);
  expect(checkIn(seen, 'HS-D4-01')).toMatchObject({ status: 'fail', dispatcher_credited: false });
  expect(seen.policy_notes).toEqual([expect.stringMatching(/HS-D4-01 is refused: we saw .* pass through every hook/)]);
});

test('detection names the line, skips comments, and with --credit-detected lifts no gate', ({ computer }) => {
  computer.write(dispatching('h'));
  const noted = JSON.parse(computer.run('scan', 'h', ...JSON_FLAGS).stdout);
  expect(noted.policy_notes).toEqual([
    expect.stringMatching(/HS-D4-01 .*never lifts a gate.*\(h\/hooks\/dispatch\.py:3\)/),
    expect.stringMatching(/HS-D4-05 .*--credit-detected \(h\/hooks\/dispatch\.py:4\)/),
  ]);
  expect([checkIn(noted, 'HS-D4-05')?.status, noted.without_policy]).toEqual(['fail', null]);

  const report = JSON.parse(computer.run('scan', 'h', '--credit-detected', ...JSON_FLAGS).stdout);
  expect(checkIn(report, 'HS-D4-05')).toMatchObject({ status: 'partial', credit_source: 'detected' });
  expect(checkIn(report, 'HS-D4-01')).toMatchObject({ status: 'fail', credit_source: '' });
  expect(report.without_policy.overall_score).toBe(noted.overall_score);
  expect(computer.run('scan', 'h', '--credit-detected').stdout).toMatch(/HS-D4-05 .* \(dispatcher-detected\)/);
});

test("a project's file is found at its root or in its folder, and --policy replaces it", ({ computer }) => {
  const waived = (...args: string[]): string[] =>
    JSON.parse(computer.run('scan', ...args, ...JSON_FLAGS).stdout).policy_entries.map(
      ({ check, file }: { check: string; file: string }) => `${check} ${file}`,
    );
  computer.write({
    'app/.claude/settings.json': '{}',
    [`app/${POLICY}`]: `\uFEFF${waiver('HS-D1-05').replaceAll('\n', '\r\n')}`,
    'team é.toml': waiver('HS-D10-01'),
  });
  expect([waived('app'), waived('app/.claude')]).toEqual([[`HS-D1-05 app/${POLICY}`], [`HS-D1-05 app/${POLICY}`]]);
  expect(waived('app', '--policy', '~/team é.toml')).toEqual(['HS-D10-01 ~/team é.toml']);
  computer.write({ [`app/.claude/${POLICY}`]: waiver('HS-D6-01') });
  expect(waived('app')).toEqual([`HS-D6-01 app/.claude/${POLICY}`]);
  expect(computer.run('scan', 'app').stdout).toContain(`app/${POLICY} is ignored`);
});

test('a bad or missing policy is exit 2 with its line, an entry in a fleet, and nothing to --no-policy', ({
  computer,
}) => {
  computer.write({ ...OPEN, 'good/settings.json': '{}' });
  const refusal = (...flags: string[]): string => {
    const { status, stdout, stderr } = computer.run('scan', 'h', ...flags);
    expect([status, stdout]).toEqual([2, '']);
    return stderr;
  };
  expect(refusal('--policy', 'none.toml')).toBe('error: the policy file none.toml cannot be used: it does not exist\n');
  writeFileSync(join(computer.home, OWN), Buffer.from(`\uFEFF${waiver('HS-D4-01')}`, 'utf16le'));
  expect(refusal()).toContain('not UTF-8');
  computer.write({ [OWN]: '\n[[waiver]\n' });
  expect(refusal()).toMatch(/^error: h\/\.harness-scorecard\.toml:2:\d+: invalid TOML/);
  computer.write({ [OWN]: waiver('HS-D4-01', 'reason = 7') });
  expect(refusal()).toBe(`error: ${OWN}:3: \`waiver[0].reason\` must be text\n`);

  const fleet = computer.run('fleet', 'h', 'good', '--min-grade', 'F', ...JSON_FLAGS);
  expect([fleet.status, JSON.parse(fleet.stdout).errors]).toMatchObject([0, [{ path: 'h' }]]);
  expect(computer.run('scan', 'h', '--no-policy', '--min-grade', 'F').status).toBe(0);
});

test('a reason is inert and redacted in scan and diff', ({ computer }) => {
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const reason = `reason = "\\u001b[2J\\nGRADE: A ${secret} ops@example.com"`;
  computer.write({ ...OPEN, 'old/settings.json': bypass(), [OWN]: waiver('HS-D4-01', reason) });
  for (const command of [
    ['scan', 'h'],
    ['diff', 'old', 'h'],
  ])
    for (const format of ['console', 'json']) {
      const { stdout } = computer.run(...command, '--format', format);
      expect(stdout).toContain('[redacted-secret] [redacted-email]');
      expect([secret, '\u001b', '\nGRADE: A'].filter((text) => stdout.includes(text))).toEqual([]);
    }
});

test('the example policy applies to the sample harness as it is', ({ computer }) => {
  const example = (name: string): string => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));
  const args = ['scan', example('sample-harness'), '--policy', example('harness-scorecard.toml'), ...JSON_FLAGS];
  const report = JSON.parse(computer.run(...args).stdout);
  expect(checkIn(report, 'HS-D1-06')?.waived).toBe(true);
  expect(report.policy_notes.join()).not.toMatch(/unknown|stale|ignored/);
});
