import type { Target } from '../../core/harness/target';
import { listServers } from '../../core/mcp/listing';
import type { Machine } from '../../core/model/machine';
import type { ServerListing } from '../../core/model/mcp';

export interface McpJobs {
  listServers(target: Target): ServerListing;
}

export function mcpJobsOn(machine: Machine): McpJobs {
  return { listServers: (target) => listServers(machine, target) };
}
