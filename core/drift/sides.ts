import type { Outcome } from '../model/decision';
import type { CheckComparison, ThreatComparison } from '../model/drift';
import type { Status } from '../model/rubric';
import { directionOfMove } from './directions';
import type { Standing } from './snapshot';

const STATUS_STRENGTH: Partial<Record<Status, number>> = { fail: 0, partial: 1, pass: 2 };
const OUTCOME_STRENGTH: Partial<Record<Outcome, number>> = { open: 0, prompted: 1, stopped: 2 };

function paired<T extends { readonly id: string }>(
  old: readonly T[] = [],
  next: readonly T[] = [],
): [either: T, old: T | undefined, next: T | undefined][] {
  const [before, after] = [old, next].map((items) => new Map(items.map((item) => [item.id, item])));
  const all = new Map([...old, ...next].map((item) => [item.id, item]));
  return [...all.values()].map((item) => [item, before?.get(item.id), after?.get(item.id)]);
}

export function compareChecks(old: Standing | null, next: Standing | null): CheckComparison[] {
  return paired(old?.checks, next?.checks).map(([{ id, title }, before, after]) => {
    const [from, to] = [before, after].map((check) => check && STATUS_STRENGTH[check.status]);
    return {
      id,
      title,
      old_status: before?.status ?? null,
      new_status: after?.status ?? null,
      old_message: before?.message ?? null,
      new_message: after?.message ?? null,
      direction: from === undefined || to === undefined ? 'neutral' : directionOfMove(from, to),
    };
  });
}

export function compareThreats(old: Standing | null, next: Standing | null): ThreatComparison[] {
  return paired(old?.threats, next?.threats).map(([{ id, title }, before, after]) => {
    const [from, to] = [before, after].map((threat) => threat && OUTCOME_STRENGTH[threat.outcome]);
    const [wereOpen, areOpen] = [before?.open_variants ?? [], after?.open_variants ?? []];
    const byVariants = directionOfMove(-wereOpen.length, -areOpen.length);
    return {
      id,
      title,
      old_outcome: before?.outcome ?? null,
      new_outcome: after?.outcome ?? null,
      old_open_variants: wereOpen,
      new_open_variants: areOpen,
      direction:
        from === undefined || to === undefined ? 'neutral' : from === to ? byVariants : directionOfMove(from, to),
    };
  });
}
