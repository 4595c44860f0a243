import { describe, expect, it } from 'vitest';
import { explainAll } from '../explain';
import type { FleetHarness } from '../model/fleet';
import { HOME, PROJECT, scanAt } from '../testing/machine';
import type { Tree } from '../testing/memory-files';
import { fleetOf, type HarnessSummary, harnessesBelow, rowOf, summarise } from './fleet';

const CHECKS = { 'claude-code': explainAll('claude-code'), codex: explainAll('codex') };

const settings = (permissions: object): string => JSON.stringify({ permissions });
const summaryAt = (tree: Tree, path: string): HarnessSummary => summarise(path, scanAt(tree, path, true));
const projectRow = (tree: Tree): FleetHarness => rowOf(summaryAt(tree, PROJECT), summaryAt(tree, `${HOME}/.claude`));

function rowWith(id: string, fields: Partial<FleetHarness>): FleetHarness {
  const row = rowOf(summaryAt({ '.claude/settings.json': '{}' }, PROJECT));
  return { ...row, id, path: id, failing: [], partial: [], ...fields };
}

describe('a row', () => {
  const trusted = { '~/.claude.json': JSON.stringify({ projects: { [PROJECT]: { hasTrustDialogAccepted: true } } }) };

  it('inherits a finding that a line of the user harness causes', () => {
    const row = projectRow({
      '~/.claude/settings.json': settings({ allow: ['Bash(git:*)'] }),
      '.claude/settings.json': '{}',
    });
    expect(row.inherits_from).toBe(`${HOME}/.claude`);
    expect(row.inherited).toEqual(expect.arrayContaining(['HS-D4-01', 'HS-D1-05', 'HS-D6-01']));
  });

  it('owns a finding that the project causes', () => {
    const row = projectRow({
      ...trusted,
      '~/.claude/settings.json': '{}',
      '.claude/settings.json': settings({ allow: ['Bash(git:*)'] }),
    });
    expect(row.failing).toContain('HS-D4-01');
    expect(row.inherited).not.toContain('HS-D4-01');
  });

  it('counts only the dead guards in its own files', () => {
    const tree = {
      '~/.claude/settings.json': settings({ deny: ['bash(one:*)', 'bash(two:*)'] }),
      '.claude/settings.json': settings({ deny: ['bash(three:*)'] }),
    };
    expect([summaryAt(tree, `${HOME}/.claude`).row.dead_guards, projectRow(tree).dead_guards]).toEqual([2, 1]);
  });

  it('leaves out a dimension where no check applies', () => {
    const report = scanAt({ '.claude/settings.json': '{}' }, PROJECT);
    const dimensions = report.dimensions.map((dimension) =>
      dimension.id === 'D1' ? { ...dimension, score: 0, checks: [] } : { ...dimension, score: 0.5 },
    );
    const { row } = summarise('id', { ...report, dimensions });
    expect([row.dimensions.D1, row.weakest_dimension]).toEqual([null, { id: 'D2', score: 0.5 }]);
  });
});

describe('a fleet', () => {
  it('may be empty', () => {
    expect(fleetOf([], [], CHECKS)).toMatchObject({
      grades: { A: 0, B: 0, C: 0, D: 0, F: 0 },
      weakest_dimension: null,
      worst_offender: null,
      fixes: [],
    });
  });

  it('takes as worst the lowest letter, then the lowest score, then the first', () => {
    const rows = [
      rowWith('low score', { grade: 'C', overall_score: 0.7 }),
      rowWith('capped', { grade: 'D', overall_score: 0.9 }),
      rowWith('first', { grade: 'D', overall_score: 0.8 }),
      rowWith('second', { grade: 'D', overall_score: 0.8 }),
    ];
    const fleet = fleetOf(rows, [], CHECKS);
    expect(fleet).toMatchObject({ grades: { C: 1, D: 3 }, worst_offender: { path: 'first' } });
    expect([harnessesBelow(fleet, 'C').length, harnessesBelow(fleet, 'D').length]).toEqual([3, 0]);
  });

  it('averages a dimension over the harnesses that it applies to, rounding a tie to the even digit', () => {
    const rows = [
      rowWith('one', { dimensions: { D1: 0.25, D2: 0.3125, D3: 0.3125 } }),
      rowWith('other', { dimensions: { D1: null, D2: 0, D3: 0 } }),
    ];
    expect(fleetOf(rows, [], CHECKS).weakest_dimension).toMatchObject({ id: 'D2', avg_score: 0.1562 });
  });

  it('ranks fixes by weight and reach, and names the user harness that would mend them', () => {
    const rows = [
      rowWith('user', { failing: ['HS-D9-02', 'HS-D4-01'] }),
      rowWith('heir', { failing: ['HS-D9-02', 'HS-D4-01'], inherited: ['HS-D4-01'], inherits_from: 'user' }),
      rowWith('third', { failing: ['HS-D9-02'], partial: ['HS-D9-01'] }),
    ];
    expect(fleetOf(rows, [], CHECKS).fixes).toMatchObject([
      { id: 'HS-D4-01', is_gate: true, harness_count: 2, inherited_count: 1, user_harness_id: 'user' },
      { id: 'HS-D9-02', harness_count: 3, inherited_count: 0, user_harness_id: null },
      { id: 'HS-D9-01', harness_count: 1 },
    ]);
  });
});
