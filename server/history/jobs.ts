import { capture } from '../../core/drift/capture';
import { type EarlierFile, rewound } from '../../core/drift/rewind';
import type { Target } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { memoize } from '../../core/model/memo';
import { gitFiles } from '../files/git-files';
import { GitObjects } from '../files/git-objects';
import { type Packed, pack } from './packing';

export interface Revision {
  readonly root: string;
  /** Null for the time before the first commit. */
  readonly commit: string | null;
  readonly head: string;
  /** The date by which waivers expire: that of the commit, in UTC. */
  readonly day: string;
}

/** Scans of how a harness once was. They run where the other scans do. */
export interface PastJobs {
  /** Undefined where the clone lacks something that the scan needs. */
  gradeRevision(target: Target, revision: Revision): Packed | undefined;
  gradeEarlier(target: Target, earlier: readonly EarlierFile[]): Packed;
}

export function pastJobsOn(machine: Machine): PastJobs {
  const objectsOf = memoize((root) => new GitObjects({ root, home: machine.home }), 1);
  const packed = (then: Machine, target: Target): Packed => pack(capture(then, target, { effective: true }).snapshot);
  return {
    gradeRevision(target, { root, commit, head, day }) {
      const files = gitFiles(machine.files, objectsOf(root), commit, head);
      const state = packed({ ...machine, files, today: () => day }, target);
      return files.lacksObjects() ? undefined : state;
    },
    gradeEarlier: (target, earlier) => packed(rewound(machine, target, earlier), target),
  };
}
