import type { Machine } from '../../core/model/machine';

export type McpJobs = Record<never, never>;

export function mcpJobsOn(_machine: Machine): McpJobs {
  return {};
}
