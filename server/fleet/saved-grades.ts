import type { Target } from '../../core/harness/target';
import { harnessId, isPresent } from '../files/discovery-places';
import type { GradeCache, SavedGrade } from '../store/grade-cache';
import type { Footprints } from '../watch/footprints';
import type { Harness, Monitor, MonitorOptions } from './monitor';

/** So few are confirmed before the first answer. */
const FEW = 50;
/** Confirming, finding and watching more than a few would hold up every request of the first page. */
const FIRST_PAGE_MILLISECONDS = 700;
/** The whole file is rewritten, so it waits for this share of the fleet to change. A kill loses no more than that. */
const UNSAVED_SHARE = 0.1;

interface Host extends Pick<MonitorOptions, 'machine' | 'watcher'> {
  readonly harnesses: Map<string, Harness>;
  readonly footprints: Footprints;
  drop(id: string): void;
}

/** Puts the harnesses of an earlier run in a fleet. To stay, each must be found unchanged, and found by the search. */
export class SavedGrades {
  /** Those whose verdict is shown, and is not yet known to hold. */
  readonly unconfirmed = new Set<string>();
  private readonly undiscovered = new Set<string>();

  constructor(private readonly host: Host) {}

  recall(saved: readonly SavedGrade[]): void {
    const { harnesses, footprints, watcher } = this.host;
    for (const { id, target, sources, summary, report, day, snapshot, milliseconds } of saved) {
      const verdict = { summary, report };
      const provenance = { day, snapshot };
      harnesses.set(id, { id, target, sources: new Set(sources), verdict, provenance, milliseconds });
      this.unconfirmed.add(id);
      this.undiscovered.add(id);
    }
    if (saved.length > FEW) watcher.pauseFor(FIRST_PAGE_MILLISECONDS);
    footprints.recall(new Map(saved.map((grade) => [grade.id, grade.footprints])));
    if (saved.length <= FEW) for (const id of this.unconfirmed) footprints.confirm(id);
  }

  /** A verdict of an earlier run is not shown once it is known to be out of date. Returns whether there was one. */
  withdraw(harness: Harness): boolean {
    const { machine, drop } = this.host;
    const { id, target } = harness;
    if (!this.unconfirmed.delete(id)) return false;
    harness.verdict = undefined;
    if (this.undiscovered.has(id) && (!isPresent(machine, target) || harnessId(machine, target) !== id)) drop(id);
    return true;
  }

  noteFound(id: string, target: Target): void {
    const recalled = this.undiscovered.delete(id) ? this.host.harnesses.get(id) : undefined;
    recalled?.sources.clear();
    // Reached by another path, it has another report.
    if (recalled && JSON.stringify(recalled.target) !== JSON.stringify(target)) this.host.drop(id);
  }

  dropUndiscovered(): void {
    for (const id of this.undiscovered) this.host.drop(id);
  }

  forget(id: string): void {
    this.unconfirmed.delete(id);
    this.undiscovered.delete(id);
  }

  /** What a later run may start from. */
  current(): SavedGrade[] {
    return [...this.host.harnesses.values()].flatMap(({ id, target, sources, verdict, provenance, milliseconds }) => {
      if (!verdict || !provenance || 'failure' in verdict) return [];
      const footprints = this.host.footprints.partsOf(id);
      return { id, target, sources: [...sources], footprints, milliseconds, ...verdict, ...provenance };
    });
  }
}

/** Saves a monitor's grades whenever it comes to rest with enough that is new. Returns what saves the remainder. */
export function keepSaving(monitor: Monitor, cache: GradeCache): () => void {
  const unsaved = new Set<string>();
  const save = (): void => {
    if (unsaved.size > 0) cache.save(monitor.saved.current());
    unsaved.clear();
  };
  monitor.on('harness', (id) => unsaved.add(id));
  monitor.on('update', () => {
    if (!monitor.isBusy && unsaved.size >= UNSAVED_SHARE * monitor.harnesses.size) save();
  });
  return save;
}
