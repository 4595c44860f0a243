import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from 'playwright/test';
import type { Log, Result } from 'sarif';
import { CLI, test } from './support/computer';
import { LOOSE, placeOf, resultsOf, textAt, withPolicy } from './support/outputs';

const filled = expect.stringMatching(/\S/);

/** The required properties and the limits in GitHub's "SARIF support for code scanning". */
function expectFitForCodeScanning(sarif: string, checkout: string): void {
  const log: Log = JSON.parse(sarif);
  expect(log).toMatchObject({
    version: '2.1.0',
    $schema: filled,
    runs: [{ tool: { driver: { name: 'harness-scorecard' } } }],
  });
  const rules = log.runs[0]?.tool.driver.rules ?? [];
  const ids = rules.map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  for (const rule of rules)
    expect(rule).toMatchObject({
      name: expect.stringMatching(/^[A-Z]\w{0,254}$/),
      shortDescription: { text: expect.stringMatching(/^.{1,1000}$/) },
      fullDescription: { text: expect.stringMatching(/^.{1,1000}$/) },
      help: { text: filled },
      properties: { tags: ['security'], 'security-severity': expect.stringMatching(/^[9741]\.0$/) },
    });
  const results = resultsOf(sarif);
  expect(new Set(results.map(alertOf)).size).toBe(results.length);
  expect(results.length).toBeGreaterThan(0);
  for (const { ruleId, message, locations = [], relatedLocations = [] } of results) {
    expect([ids.includes(ruleId ?? ''), message.text, locations.length]).toEqual([true, filled, 1]);
    for (const { physicalLocation } of [...locations, ...relatedLocations]) {
      const { uri = '' } = physicalLocation?.artifactLocation ?? {};
      const { startLine = 0, startColumn = 0, endLine = 0, endColumn = 0 } = physicalLocation?.region ?? {};
      expect([/^(?![/~])[\w%./-]+$/.test(uri), existsSync(join(checkout, decodeURIComponent(uri)))], uri).toEqual([
        true,
        true,
      ]);
      expect(startLine >= 1 && startColumn >= 1 && endLine >= startLine && endColumn >= startColumn).toBe(true);
    }
  }
}

function alertOf({ partialFingerprints }: Result): string | undefined {
  return partialFingerprints?.primaryLocationLineHash;
}

function pushOf(sarif: string): Result | undefined {
  return resultsOf(sarif).find(({ ruleId }) => ruleId === 'HS-D4-01');
}

function sarifFrom(computer: { env: NodeJS.ProcessEnv; home: string }, folder: string, ...args: string[]): string {
  const { status, stderr } = spawnSync(process.execPath, [CLI, ...args, '--min-grade', 'F', '--sarif', '~/out.sarif'], {
    env: computer.env,
    cwd: join(computer.home, folder),
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  return textAt(computer, 'out.sarif');
}

test('has a rule for each check and a result for each shortfall, at the levels that users know', ({ computer }) => {
  computer.write({ 'app/.claude/settings.json': LOOSE });
  const sarif = sarifFrom(computer, '.', 'scan', 'app', '--json', 'r.json');
  expectFitForCodeScanning(sarif, computer.home);
  const report = JSON.parse(textAt(computer, 'r.json'));
  const checks: Record<string, string>[] = report.dimensions.flatMap(({ checks }: { checks: object[] }) => checks);
  const { grade, overall_score, harness_type, rubric_version, caveats, policy_notes } = report;
  const rules = checks.map(({ id, title, remediation, severity = '' }) => ({
    id,
    fullDescription: { text: title },
    help: { text: remediation },
    helpUri: filled,
    properties: {
      severity,
      'security-severity': { critical: '9.0', high: '7.0', medium: '4.0', low: '1.0' }[severity],
    },
  }));
  const levels: Record<string, Record<string, string>> = {
    fail: { critical: 'error', high: 'error', medium: 'warning', low: 'note' },
    partial: { critical: 'warning', high: 'warning', medium: 'note', low: 'note' },
  };
  expect(JSON.parse(sarif).runs[0]).toMatchObject({
    tool: { driver: { version: rubric_version, rules } },
    properties: { grade, overall_score, harness_type, rubric_version, caveats, policy_notes },
    results: checks.flatMap(({ id, status = '', severity = '', message, remediation }) =>
      levels[status]
        ? { ruleId: id, level: levels[status][severity], message: { text: `${message} ${remediation}` } }
        : [],
    ),
  });
  expect(pushOf(sarif)).toMatchObject({
    locations: [{ physicalLocation: { region: { startLine: 5, startColumn: 7, endColumn: 20 } } }],
    partialFingerprints: {
      harnessScorecardStableId: createHash('sha256').update('HS-D4-01\0claude-code').digest('hex'),
    },
    properties: { dimension: 'D4', status: 'fail', severity: 'critical', is_gate: true, caps_grade_at: 'C' },
  });
});

test('paths and fingerprints are the same from any folder, spelling, link or checkout', ({ computer }) => {
  const random = '0b9f6c1e-7a52-4d3b-9c88-5e1f2a3b4c5d';
  for (const checkout of ['repo', random])
    computer.write({
      [`${checkout}/.git`]: '',
      [`${checkout}/customer-billing-service-v2/é #1/.claude/settings.json`]: LOOSE,
    });
  symlinkSync('repo/customer-billing-service-v2', join(computer.home, 'link'));
  const project = 'customer-billing-service-v2/é #1';
  const first = sarifFrom(computer, 'repo', 'scan', project);
  expectFitForCodeScanning(first, join(computer.home, 'repo'));
  expect(placeOf(pushOf(first))).toBe('customer-billing-service-v2/%C3%A9%20%231/.claude/settings.json:5');
  for (const [folder = '', command = '', path = ''] of [
    [`repo/${project}`, 'scan', '.'],
    [`repo/${project}`, 'scan', '.claude'],
    ['..', 'scan', `~/repo/${project}/`],
    ['.', 'scan', 'link/é #1'],
    ['.', 'scan', join(computer.home, random, project)],
    ['.', 'fleet', `repo/${project}`],
  ]) {
    const push = pushOf(sarifFrom(computer, folder, command, path));
    expect([placeOf(push), push?.partialFingerprints], path).toEqual([
      placeOf(pushOf(first)),
      pushOf(first)?.partialFingerprints,
    ]);
  }
});

test('an alert outlives an edit that moves its line', ({ computer }) => {
  computer.write({ 'app/.claude/settings.json': LOOSE });
  const before = pushOf(sarifFrom(computer, '.', 'scan', '~/app'));
  computer.write({ 'app/.claude/settings.json': `\r\n\r\n${LOOSE}` });
  const after = pushOf(sarifFrom(computer, '.', 'scan', '~/app'));
  expect([placeOf(before), placeOf(after)]).toEqual(['app/.claude/settings.json:5', 'app/.claude/settings.json:7']);
  expect(after?.partialFingerprints).toEqual(before?.partialFingerprints);
});

test('a path never spells out the home folder', ({ computer }) => {
  computer.write({ '.claude/settings.json': LOOSE });
  const sarif = sarifFrom(computer, relative(computer.home, '/usr'), 'scan', '~/.claude');
  expect(sarif).not.toContain(computer.home);
  expect(pushOf(sarif)?.locations?.[0]?.physicalLocation?.artifactLocation).toEqual({
    uri: '.claude/settings.json',
    uriBaseId: 'HOME',
  });
});

test('a harness with no settings file points at a file that it has', ({ computer }) => {
  computer.write({ 'app/.claude/settings.local.json': '{}', 'lib/AGENTS.md': '# Notes\n' });
  for (const path of ['app', 'lib']) expectFitForCodeScanning(sarifFrom(computer, '.', 'scan', path), computer.home);
});

test('a waived result stays, suppressed, and a credited one says so', ({ computer }) => {
  computer.write(withPolicy('app'));
  const sarif = sarifFrom(computer, '.', 'scan', 'app');
  expect(resultsOf(sarif).filter(({ suppressions }) => suppressions)).toMatchObject([
    { ruleId: 'HS-D4-04', suppressions: [{ kind: 'external', justification: 'We mirror the registry' }] },
  ]);
  expect(pushOf(sarif)).toMatchObject({
    level: 'warning',
    message: { text: expect.stringContaining('(dispatcher-credited)') },
    properties: { dispatcher_credited: true },
  });
});

test('a fleet is one run, whose harnesses stay apart even across repositories', ({ computer }) => {
  for (const name of ['a', 'b']) computer.write({ [`${name}/.git`]: '', [`${name}/.claude/settings.json`]: LOOSE });
  computer.write({ 'c/.codex/config.toml': '' });
  const sarif = sarifFrom(computer, '.', 'fleet', 'a', 'b', './a', 'c', 'gone');
  expectFitForCodeScanning(sarif, computer.home);
  const results = resultsOf(sarif);
  expect(results.filter(({ ruleId }) => ruleId === 'HS-D4-01').map(placeOf)).toEqual([
    'a/.claude/settings.json:5',
    'b/.claude/settings.json:5',
  ]);
  expect(results.map(placeOf)).toContain('c/.codex/config.toml:1');
  expect(sarif).toContain('Not graded: gone does not exist');
});
