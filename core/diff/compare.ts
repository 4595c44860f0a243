import { compareThreats } from '../drift/sides';
import { standingOf } from '../drift/snapshot';
import { rounded } from '../grade/score';
import type { CheckChange, Diff, DimensionMove, GateChange, SavedCheck, SavedReport } from '../model/diff';
import type { ThreatComparison } from '../model/drift';
import { InputError } from '../model/errors';
import { isWorse } from '../model/rubric';
import { publish } from '../redact';
import { changesOf } from './changes';
import { warningsAbout } from './warnings';

type Pair<T> = readonly [either: T, old: T | undefined, next: T | undefined];

/** Grades and scores are taken as saved. Throws `InputError` for a report whose scan could not read its harness. */
export function compareReports(old: SavedReport, next: SavedReport, home: string): Diff {
  for (const { score_truth } of [old, next])
    if (score_truth?.status === 'insufficient') throw new InputError(score_truth.reasons.join(' '));
  // A saved report may come from anywhere.
  return publish(compared(old, next), { home, shown: (file) => file });
}

function compared(old: SavedReport, next: SavedReport): Diff {
  const checks = paired(checksOf(old), checksOf(next));
  const isComparable = old.rubric_version === next.rubric_version && old.harness_type === next.harness_type;
  const threats = isComparable ? threatMoves(old, next) : [];
  const changes = changesOf(old, next, threats);
  return {
    old_grade: old.grade,
    new_grade: next.grade,
    grade_regressed: isWorse(next.grade, old.grade),
    grade_improved: isWorse(old.grade, next.grade),
    old_overall: rounded(old.overall_score),
    new_overall: rounded(next.overall_score),
    old_harness_type: old.harness_type,
    new_harness_type: next.harness_type,
    checks_changed: checks.flatMap(checkChange),
    dimensions_moved: paired(old.dimensions, next.dimensions).flatMap(dimensionMove),
    gates_changed: checks.flatMap(gateChange),
    old_harness_path: old.harness_path,
    new_harness_path: next.harness_path,
    old_rubric_version: old.rubric_version,
    new_rubric_version: next.rubric_version,
    old_without_policy: old.without_policy,
    new_without_policy: next.without_policy,
    threats_changed: threats,
    changes,
    changes_complete: isComparable && old.inventory !== undefined && next.inventory !== undefined,
    weakened: changes.some(({ direction }) => direction === 'weaker'),
    warnings: warningsAbout(old, next),
  };
}

function threatMoves(old: SavedReport, next: SavedReport): ThreatComparison[] {
  return compareThreats(standingOf(old), standingOf(next)).flatMap((threat) => {
    const { old_outcome: from, new_outcome: to, direction } = threat;
    if (from === null || to === null || (from === to && direction === 'neutral')) return [];
    // Emptying a guard that we could not decide moves no check, and must not pass for harmless.
    const isLost = from === 'undecided' ? to !== 'stopped' : from === 'stopped' && to === 'undecided';
    return isLost ? { ...threat, direction: 'weaker' } : threat;
  });
}

function checksOf({ dimensions }: SavedReport): (SavedCheck & { readonly dimension: string })[] {
  return dimensions.flatMap(({ id, checks }) => checks.map((check) => ({ ...check, dimension: id })));
}

/** In the baseline's order, with new ids last. */
function paired<T extends { readonly id: string }>(old: readonly T[], next: readonly T[]): Pair<T>[] {
  const [before, after, all] = [old, next, [...old, ...next]].map(
    (items) => new Map(items.map((one) => [one.id, one])),
  );
  return [...(all?.values() ?? [])].map((item) => [item, before?.get(item.id), after?.get(item.id)]);
}

function checkChange([{ id, dimension, title }, old, next]: Pair<SavedCheck & { dimension: string }>): CheckChange[] {
  if (old?.status === next?.status) return [];
  const { waived = false, credit_source = '' } = next ?? {};
  return [
    { id, dimension, title, old_status: old?.status ?? null, new_status: next?.status ?? null, waived, credit_source },
  ];
}

function dimensionMove([{ id, name }, old, next]: Pair<SavedReport['dimensions'][number]>): DimensionMove[] {
  const [old_score = null, new_score = null] = [old, next].map((dimension) => dimension && rounded(dimension.score));
  return old_score === new_score ? [] : [{ id, name, old_score, new_score }];
}

function gateChange([{ id, title }, old, next]: Pair<SavedCheck>): GateChange[] {
  const capOf = (check: SavedCheck | undefined): GateChange['cap'] | null =>
    check?.is_gate && check.status === 'fail' && !check.waived ? check.gate_cap : null;
  const [before, after] = [capOf(old), capOf(next)];
  const cap = after ?? before;
  if (!cap || (before && after)) return [];
  const lifted_by_policy = next !== undefined && (next.dispatcher_credited || (next.waived && next.status === 'fail'));
  return [{ id, title, cap, old_tripped: before !== null, new_tripped: after !== null, lifted_by_policy }];
}
