import type { GradeCache } from '../store/grade-cache';
import type { Monitor } from './monitor';

/** The whole file is rewritten, so it waits for this share of the fleet to change. A kill loses no more than that. */
const UNSAVED_SHARE = 0.1;

/** Saves a monitor's grades whenever it comes to rest with enough that is new. Returns what saves the remainder. */
export function keepSaving(monitor: Monitor, cache: GradeCache): () => void {
  const unsaved = new Set<string>();
  const save = (): void => {
    if (unsaved.size > 0) cache.save(monitor.savedGrades());
    unsaved.clear();
  };
  monitor.on('harness', (id) => unsaved.add(id));
  monitor.on('update', () => {
    if (!monitor.isBusy && unsaved.size >= UNSAVED_SHARE * monitor.harnesses.size) save();
  });
  return save;
}
