import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { policyChanges } from '../drift/policy-changes';
import { POLICY_FILE, type PolicyEntry } from '../model/policy';
import type { Report } from '../model/report';
import { bypassing, hook } from '../testing/claude';
import { checkOf, scanHarness } from '../testing/machine';
import { executable, type Tree } from '../testing/memory-files';
import { codeLines } from './comments';

const withPolicy = (text: string, files = bypassing()): Report => scanHarness({ ...files, [POLICY_FILE]: text });
const until = (expires: string): string => `[[waiver]]\ncheck = "HS-D4-01"\nexpires = ${expires}`;
const running = (command: string, files: Tree = {}, more: object = {}): Tree =>
  bypassing({}, { hooks: { ...hook('PreToolUse', command, 'Bash'), ...more } }, files);
const finds = (files: Tree): string[] =>
  scanHarness(files).policy_entries.map(
    ({ check, file, line }) => `${check} ${file.replace('/dotfiles/', '')}:${line}`,
  );

describe('a policy file', () => {
  it.each([
    ['2026-06-15', true],
    ['2026-06-14', false],
    ['"2028-02-29"', true],
    ['2026-06-15T08:00:00Z', true],
  ])('on 15 June 2026, a waiver until %s holds: %s', (expires, holds) => {
    expect(checkOf(withPolicy(until(expires)), 'HS-D4-01').waived).toBe(holds);
  });

  it.each([
    ...['"soon"', '2027-02-30', '"2027-02-29"', '"31/01/2027"', '20270131', '07:00:00'].map((day) => [
      until(day),
      '`waiver[0].expires` must be a date',
    ]),
    ['[waiver]\ncheck = "HS-D4-01"', '`waiver` must be a list of tables'],
    ['waiver = ["HS-D4-01"]', '`waiver[0]` must be a table'],
    ['\n[[waiver]]\nreason = "x"', ':2: `waiver[0].check` must be the id of a check'],
    ['[[waiver]]\ncheck = " "', '`waiver[0].check` must be'],
    ['dispatcher = true', '`dispatcher` must be a table'],
    ['[dispatcher]\ncredits = "HS-D4-01"', '`dispatcher.credits` must be a list'],
    ['[dispatcher]\ncredits = [4]', '`dispatcher.credits[0]` must be the id'],
  ])('refuses %j', (text, message) => {
    expect(() => withPolicy(text)).toThrow(message);
  });

  it('changes no threat, nor what the harness earns without it, and its credits never lower the score', () => {
    const files = running('acme-guard');
    const plain = scanHarness(files);
    const ids = fc.subarray(plain.dimensions.flatMap(({ checks }) => checks.map(({ id }) => id)));
    const property = fc.property(ids, ids, (waived, credited) => {
      const credits = `[dispatcher]\ncredits = ${JSON.stringify(credited)}`;
      const report = withPolicy(waived.map((id) => `[[waiver]]\ncheck = "${id}"\n`).join('') + credits, files);
      const { grade, overall_score } = report.without_policy ?? report;
      expect([grade, overall_score, report.threats]).toEqual([plain.grade, plain.overall_score, plain.threats]);
      expect(withPolicy(credits, files).overall_score).toBeGreaterThanOrEqual(plain.overall_score);
    });
    fc.assert(property, { seed: 6, numRuns: 15 });
  });
});

describe('detection', () => {
  const RESET = 'git reset --hard';
  const DISPATCH = 'python3 ~/.claude/hooks/dispatch.py';
  const dispatcher = { 'hooks/dispatch.py': 'import sys, acme\nsys.exit(acme.run(sys.stdin.read()))\n' };

  it('reads a script in a language that we do not evaluate, and an inline command', () => {
    const ruby = { 'hooks/guard.rb': `# drop table\nexit 2 if STDIN.read.include?('${RESET}')\n` };
    expect(finds(running('ruby ~/.claude/hooks/guard.rb', ruby))).toEqual(['HS-D4-05 hooks/guard.rb:2']);
    expect(finds(running(`acme-guard --refuse '${RESET}'`))).toEqual([expect.stringMatching(/^HS-D4-05 settings/)]);
  });

  it("reads the modules beside a Python dispatcher, but not tests or another hook's script", () => {
    const others = { 'hooks/test_sql.py': 'SQL = "drop table t"\n', 'hooks/log.py': 'print("rm -rf")\n' };
    const files = { ...dispatcher, ...others, 'hooks/git.py': `BAD = "${RESET}"\n` };
    const log = hook('Notification', 'python3 ~/.claude/hooks/log.py');
    expect(finds(running(DISPATCH, files, log))).toEqual(['HS-D4-05 hooks/git.py:1']);
  });

  it('leaves alone a hook that was decided, and one that the calls never reach', () => {
    const decided = { 'hooks/guard.sh': executable(`#!/bin/sh\necho "${RESET}" > /dev/null\n`) };
    const elsewhere = hook('Stop', `acme-guard '${RESET}'`);
    expect(finds(running('~/.claude/hooks/guard.sh', decided, elsewhere))).toEqual([]);
  });

  it.each([
    ['a.py', 'def f():\n    """no\n    no"""\n    return "#yes"  # no'],
    ['a.py', "def f():\n    'no'\n    x = '''\nyes'''  # it's no"],
    ['a.js', "/* no\n no */ const a = /['/]/; // it's no\nconst b = 'http://yes';"],
    ['a.sh', 'echo $# "#yes" # no\n: <<EOF\nno\nEOF\n  # no'],
    ['guard', '#!/usr/bin/env python3\r\n"""\r\nno\r\n"""\r\nx = "yes"#no\r\n'],
  ])('keeps only the code of %s, on its own lines', (file, text) => {
    const lines = codeLines(file, text);
    expect(lines.join('\n')).not.toMatch(/\bno\b/);
    expect(lines.findIndex((line) => line.includes('yes'))).toBe(
      text.split('\n').findIndex((line) => line.includes('yes')),
    );
  });

  it.each(['a.py', 'a.js', 'a.sh'])('gets through a %s in which nothing is closed', (file) => {
    const lines = codeLines(file, `${': <<EOF /* \\` "\n'.repeat(100_000)}${'\\"'.repeat(500_000)}`);
    expect(lines).toHaveLength(100_001);
  });
});

describe('a change of policy', () => {
  const base = { kind: 'waiver', check: 'HS-D4-01', reason: 'x', file: POLICY_FILE, line: 1 } as const;
  const entry = (more: Partial<PolicyEntry>): PolicyEntry => ({
    ...base,
    expires: '2027-01-31',
    state: 'applied',
    ...more,
  });

  it.each<[Partial<PolicyEntry>, string[]]>([
    [{ expires: '2027-12-31' }, ['weaker']],
    [{ expires: null }, ['weaker']],
    [{ expires: '2027-01-01' }, ['stronger']],
    [{ state: 'expired' }, ['neutral']],
    [{ reason: 'y' }, ['neutral']],
    [{ line: 9, state: 'stale' }, []],
    [{ check: 'HS-D4-02', state: 'stale' }, ['weaker', 'stronger']],
  ])('to %j is %j', (more, directions) => {
    expect(policyChanges([entry({})], [entry(more)]).map(({ direction }) => direction)).toEqual(directions);
  });
});
