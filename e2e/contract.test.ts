// What scripts written for the Python tool rely on, for `scan`, `fleet` and `explain`.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { type Fleet, test } from './support/computer';
import { LOOSE, REPOSITORY, textAt, withPolicy } from './support/outputs';

const GUARDED = join(REPOSITORY, 'examples/redteam/claude-d4-inert-harddeny/guarded');
const UNUSABLE = { status: 2, stdout: '', stderr: expect.stringMatching(/^error: /) };

function expectKeysFirst(value: object, keys: string): void {
  expect(Object.keys(value).slice(0, keys.split(' ').length).join(' ')).toBe(keys);
}

test.beforeEach(({ computer }) => {
  computer.write({ 'app/.claude/settings.json': LOOSE, 'lib/.codex/config.toml': '', 'empty/notes.txt': '' });
});

test.describe('scan', () => {
  test('exits 0 at or above the bar, which is B unless given, and 1 below it', ({ computer }) => {
    const { status, stdout } = computer.run('scan', GUARDED, '--format', 'json');
    const rank = 'ABCDF'.indexOf(JSON.parse(stdout).grade);
    const codes = [...'ABCDF'].map((bar) => computer.run('scan', GUARDED, '--min-grade', bar).status);
    expect(codes).toEqual([0, 1, 2, 3, 4].map((bar) => Number(rank > bar)));
    expect([status, computer.run('scan', 'app').status]).toEqual([codes[1], 1]);
  });

  test('exits 2 for no harness, a missing or bad policy, and config that is not UTF-8', ({ computer }) => {
    computer.write({ 'bad.toml': '[[waiver' });
    for (const args of [
      ['empty'],
      ['gone'],
      ['app', '--type', 'codex'],
      ['app', '--policy', 'gone.toml'],
      ['app', '--policy', 'bad.toml'],
    ])
      expect(computer.run('scan', ...args), args.join(' ')).toMatchObject(UNUSABLE);
    writeFileSync(join(computer.home, 'app/.claude/settings.json'), Buffer.from('\uFEFF{}', 'utf16le'));
    expect(computer.run('scan', 'app')).toMatchObject({ ...UNUSABLE, stderr: expect.stringContaining('not UTF-8') });
  });

  test('gives its usage and 2 for a bad flag or choice', ({ computer }) => {
    for (const args of [
      [],
      ['app', '--nope'],
      ['app', '--min-grade', 'b'],
      ['app', '--format', 'JSON'],
      ['app', '--html'],
    ])
      expect(computer.run('scan', ...args)).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining('Usage:'),
      });
  });

  test('prints the same JSON that it saves, in the shape of a saved report', ({ computer }) => {
    const { stdout } = computer.run('scan', '~/app', '--format', 'json', '--json', '~/r.json', '--explain');
    expect(stdout).toBe(`${textAt(computer, 'r.json')}\n`);
    expect(stdout).toBe(computer.run('scan', '~/app', '--format', 'json').stdout);
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ harness_path: '~/app', harness_type: 'claude-code', dimensions_total: 10 });
    expect(report.gate_caps).toContainEqual({ id: 'HS-D4-01', caps_at: 'C' });
    expectKeysFirst(report.dimensions[0], 'id name weight score checks');
    expectKeysFirst(
      report.dimensions[0].checks[0],
      'id title status weight severity detectability is_gate gate_cap message evidence remediation waived waiver_reason dispatcher_credited credit_source',
    );
  });

  test('heads the console report with the grade, and tags checks and gates', ({ computer }) => {
    const { stdout } = computer.run('scan', 'app');
    expect(stdout).toMatch(/^GRADE: F/);
    expect(stdout).toMatch(/\[FAIL\] HS-D4-01 .* \[GATE->C\]/);
    for (const tag of ['[PASS]', '[PART]', '[N/A ]']) expect(stdout).toContain(tag);
  });
});

test.describe('fleet', () => {
  const pathsOf = ({ stdout }: { stdout: string }): string[][] => {
    const { harnesses, errors }: Fleet = JSON.parse(stdout);
    return [harnesses, errors].map((rows) => rows.map(({ path }) => path));
  };

  test('exits by the harnesses that it could grade', ({ computer }) => {
    expect(computer.run('fleet', 'app', 'gone', '--min-grade', 'F').status).toBe(0);
    expect(computer.run('fleet', 'app', 'gone').status).toBe(1);
    expect(computer.run('fleet', 'empty', 'gone')).toMatchObject(UNUSABLE);
  });

  test('prints and saves JSON in the shape that scripts know', ({ computer }) => {
    const { stdout } = computer.run('fleet', 'lib', 'app', 'gone', '--format', 'json', '--json', 'f.json');
    expect(stdout).toBe(`${textAt(computer, 'f.json')}\n`);
    const fleet = JSON.parse(stdout);
    expectKeysFirst(fleet, 'harness_count grades weakest_dimension worst_offender harnesses errors');
    expectKeysFirst(fleet.grades, 'A B C D F');
    expectKeysFirst(fleet.weakest_dimension, 'id name avg_score');
    expectKeysFirst(fleet.worst_offender, 'path grade overall_score');
    expectKeysFirst(fleet.harnesses[0], 'path harness_type grade overall_score weakest_dimension');
    expectKeysFirst(fleet.harnesses[0].weakest_dimension, 'id score');
    expectKeysFirst(fleet.errors[0], 'path message');
    expect(fleet).toMatchObject({ harness_count: 2, grades: { A: 0 }, worst_offender: { path: 'app' } });
  });

  test('lists a bad policy, unreadable config and another agent under errors, and goes on', ({ computer }) => {
    computer.write({
      'a/settings.json': '{}',
      'a/.harness-scorecard.toml': 'waiver = 3',
      'b/settings.json': '',
      'c/.claude/settings.json/folder': '',
    });
    writeFileSync(join(computer.home, 'b/settings.json'), Buffer.from('\uFEFF{}', 'utf16le'));
    const run = computer.run('fleet', 'a', 'b', 'c', 'lib', 'app', '--type', 'claude-code', '--format', 'json');
    expect(pathsOf(run)).toEqual([['app'], ['a', 'b', 'c', 'lib']]);
  });

  test("uses each folder's own policy, and shows the grade without it", ({ computer }) => {
    computer.write(withPolicy('aided'));
    expect(computer.run('fleet', 'app', 'aided').stdout).toMatch(/ app\n.* aided {2}\(F without its policy\)/);
    expect(computer.run('fleet', 'aided', '--no-policy').stdout).not.toContain('without its policy');
  });

  test('expands quoted globs as a shell would, and takes a folder of that very name first', ({ computer }) => {
    computer.write({
      'code/b/.claude/settings.json': '{}',
      'code/a (old)/.claude/settings.json': '{}',
      'code/b/node_modules/dep/.claude/settings.json': '{}',
      'code/README.md': '',
      '[al]*/settings.json': '{}',
    });
    symlinkSync('../app', join(computer.home, 'code/linked'));
    const fleet = (...globs: string[]): string[][] => pathsOf(computer.run('fleet', ...globs, '--format', 'json'));
    expect(fleet('lib', 'code/*', 'none/*')).toEqual([['lib', 'code/a (old)', 'code/b', 'code/linked'], ['none/*']]);
    expect(fleet('~/code/*/.claude')[0]).toEqual([
      '~/code/a (old)/.claude',
      '~/code/b/.claude',
      '~/code/linked/.claude',
    ]);
    expect(fleet('code/b/**/.claude', '{app,lib}/')[0]).toEqual(['code/b/.claude', 'app', 'lib']);
    expect(fleet('../home/ap?', '[al]*')[0]).toEqual(['app', '[al]*']);
  });
});

test.describe('explain', () => {
  test('finds a check however its id is spaced and cased, and gives the JSON that scripts know', ({ computer }) => {
    const { status, stdout } = computer.run('explain', ' hs-d4-01 ', '--format', 'json');
    const explanation = JSON.parse(stdout);
    expectKeysFirst(
      explanation,
      'id title dimension weight severity detectability is_gate gate_cap failure_mode remediation redteam_proof',
    );
    expect([status, explanation]).toMatchObject([
      0,
      { id: 'HS-D4-01', dimension: { id: 'D4' }, gate_cap: 'C', redteam_proof: expect.stringMatching(/^examples\//) },
    ]);
    const plain = JSON.parse(computer.run('explain', 'CDX-D2-01', '--format', 'json').stdout);
    expect(plain).toMatchObject({ is_gate: false, gate_cap: null, redteam_proof: null });
  });

  test('exits 2 for an unknown id, and lists those of both agents', ({ computer }) => {
    const run = computer.run('explain', 'HS-D4-99');
    expect(run).toMatchObject(UNUSABLE);
    expect(run.stderr).toMatch(/HS-D1-01.*HS-D10-02.*CDX-D1-01.*CDX-D10-02/);
  });
});
