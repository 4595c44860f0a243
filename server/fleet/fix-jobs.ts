import type { Machine } from '../../core/model/machine';

export type FixJobs = Record<never, never>;

export function fixJobsOn(_machine: Machine): FixJobs {
  return {};
}
