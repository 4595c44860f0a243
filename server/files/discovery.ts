import type { Target } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { harnessId, MARKERS, projectTargets, recordedFolders, recordNotices, userTargets } from './discovery-places';
import { MAX_FOLDERS, rootSpot, walk } from './discovery-walk';

interface Discovery {
  /** By harness id. */
  readonly targets: ReadonlyMap<string, Target>;
  readonly notices: readonly string[];
}

/** Every harness on the machine, in one pass. `server/fleet/scout.ts` does the same, and keeps looking. */
export async function discover(
  machine: Machine,
  roots: readonly string[],
  given: readonly Target[] = [],
): Promise<Discovery> {
  const targets = new Map<string, Target>();
  const notices = recordNotices(machine);
  const add = (found: readonly Target[]): void => {
    for (const target of found) {
      const id = harnessId(machine, target);
      if (!targets.has(id)) targets.set(id, target);
    }
  };
  add([...userTargets(machine), ...given]);
  for (const folder of recordedFolders(machine)) add(projectTargets(machine, folder, { isRecorded: true }));
  for (const root of roots) {
    const start = await rootSpot(root);
    if (!start) notices.push(missingRootNotice(root));
    else {
      const isWhole = await walk(start, {
        home: machine.home,
        visit: ({ path }, names) => add(names.some((name) => MARKERS.has(name)) ? projectTargets(machine, path) : []),
      });
      if (!isWhole) notices.push(boundNotice(root));
    }
  }
  return { targets, notices };
}

export function missingRootNotice(root: string): string {
  return `${root} does not exist, so it was not searched.`;
}

export function boundNotice(root: string): string {
  return `The search of ${root} stopped after ${MAX_FOLDERS.toLocaleString('en')} folders. Add a deeper folder, or give it as --root, to search it too.`;
}
