import type { Target } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import type { Machine } from '../../core/model/machine';
import { planOf } from '../../core/witness/plan';
import { fingerprintOf, readCopy } from '../live/staging';

export interface WitnessJobs {
  /** Of what `verify` would give the agent now. Undefined where it would refuse the harness. */
  fingerprint(target: Target, effective: boolean): string | undefined;
}

export function witnessJobsOn(machine: Machine): WitnessJobs {
  return {
    fingerprint(target, effective) {
      try {
        const plan = planOf(machine, target, effective);
        return fingerprintOf(plan, readCopy(plan));
      } catch (error) {
        if (error instanceof InputError) return undefined;
        throw error;
      }
    },
  };
}
