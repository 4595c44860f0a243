import type { Machine } from '../../core/model/machine';

export type WitnessJobs = Record<never, never>;

export function witnessJobsOn(_machine: Machine): WitnessJobs {
  return {};
}
