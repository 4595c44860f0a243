import type { Machine } from '../../core/model/machine';

export type ExtensionJobs = Record<never, never>;

export function extensionJobsOn(_machine: Machine): ExtensionJobs {
  return {};
}
