import { findTargets, type Target } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { discover } from '../files/discovery';
import type { PreferenceStore } from '../store/preferences';
import { note } from './notices';

/** By id, the harnesses that the dashboard would find, hidden ones too. It says what kept it from finding more. */
export async function everyHarness(
  machine: Machine,
  { current: { folders }, notice }: PreferenceStore,
  roots: readonly string[] = [],
  given: readonly Target[] = [],
): Promise<ReadonlyMap<string, Target>> {
  const added = folders.flatMap((path) => findTargets(machine, { path, label: path }));
  const { targets, notices } = await discover(
    machine,
    [...new Set([machine.home, ...roots, ...folders])],
    [...given, ...added],
  );
  for (const text of notice ? [notice, ...notices] : notices) note(text, machine.home);
  return targets;
}
