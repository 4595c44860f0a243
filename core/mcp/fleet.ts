import type { FleetServer, ServerState, UsedServer, VerificationSummary } from '../model/mcp';
import type { McpTarget } from '../model/mcp-report';
import { canStart } from './inventory';

/** The most active first. */
const STATES: readonly ServerState[] = ['enabled', 'pending', 'blocked', 'disabled', 'shadowed', 'invalid'];
const MOST_USERS_NAMED = 3;

export interface LastVerification {
  readonly target: McpTarget;
  readonly summary: VerificationSummary;
}

/** One row for each server that an entry names or that was verified. Those that need a look come first. */
export function fleetServersOf(
  entries: readonly UsedServer[],
  verified: ReadonlyMap<string, LastVerification>,
): FleetServer[] {
  const groups = new Map<string, UsedServer[]>(Array.from(verified.keys(), (id) => [id, []]));
  for (const entry of entries) groups.get(entry.id)?.push(entry) ?? groups.set(entry.id, [entry]);
  return Array.from(groups, ([id, group]) => rowOf(id, group, verified.get(id))).sort(
    (one, other) =>
      urgencyOf(other) - urgencyOf(one) ||
      other.used_by_count - one.used_by_count ||
      `${one.names}`.localeCompare(`${other.names}`),
  );
}

function urgencyOf({ verification, risks, used_by_count }: FleetServer): number {
  if (used_by_count === 0) return 0;
  if (verification?.has_changed || verification?.status === 'fail') return 3;
  return risks.length > 0 ? 2 : 1;
}

function rowOf(id: string, entries: readonly UsedServer[], last: LastVerification | undefined): FleetServer {
  const ranked = entries.toSorted((one, other) => STATES.indexOf(one.state) - STATES.indexOf(other.state));
  const [first] = ranked;
  const starting = ranked.filter(canStart);
  const users = [
    ...new Map(starting.flatMap(({ used_by }) => used_by).map((user) => [user.harness_id, user])).values(),
  ];
  return {
    id,
    names: first ? [...new Set(ranked.map(({ name }) => name))] : [last?.target.meta.name ?? id],
    transport: first ? first.transport : last?.target.transport === 'stdio' ? 'stdio' : 'http',
    target: first?.target ?? last?.target.ref ?? '',
    state: first?.state ?? null,
    risks: [...new Set(starting.flatMap(({ risks }) => risks.map(({ kind }) => kind)))],
    used_by: users.slice(0, MOST_USERS_NAMED),
    used_by_count: users.length,
    verification: last?.summary ?? null,
  };
}
