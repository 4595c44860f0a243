import { harden } from '../../core/fix/harden';
import type { Target } from '../../core/harness/target';
import type { PlanWithPatch } from '../../core/model/fix';
import type { Machine } from '../../core/model/machine';

export interface FixJobs {
  /** Graded with every layer of the machine, as the dashboard grades. The patch is for the target's own files. */
  planFixes(target: Target, only: readonly string[] | undefined): PlanWithPatch;
}

export function fixJobsOn(machine: Machine): FixJobs {
  return {
    planFixes(target, only) {
      const { plan, patch } = harden(machine, target, { effective: true, only });
      return { ...plan, patch };
    },
  };
}
