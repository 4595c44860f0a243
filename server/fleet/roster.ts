import { type HarnessSummary, rowOf } from '../../core/grade/fleet';
import type { Target } from '../../core/harness/target';
import type { FleetError, FleetHarness } from '../../core/model/fleet';
import { AGENTS, type Machine } from '../../core/model/machine';
import { redact } from '../../core/redact';
import { harnessId, userTarget } from '../files/discovery-places';

interface Member {
  readonly id: string;
  readonly target: Target;
  /** Undefined until it has been graded. */
  readonly verdict?: { readonly summary: HarnessSummary } | { readonly failure: string };
}

interface Roster {
  readonly harnesses: FleetHarness[];
  readonly errors: FleetError[];
}

/** The same summaries give the same row object, so that what is derived from a row can be cached by it. */
const rows = new WeakMap<HarnessSummary, { readonly user: HarnessSummary | undefined; readonly row: FleetHarness }>();

/** The rows of discovered harnesses: user harnesses first, then by path. Projects inherit from hidden ones too. */
export function rosterOf(machine: Machine, members: ReadonlyMap<string, Member>, hidden: ReadonlySet<string>): Roster {
  const users = new Map(
    AGENTS.map((agent) => [agent, summaryOf(members.get(harnessId(machine, userTarget(machine, agent))))]),
  );
  const roster: Roster = { harnesses: [], errors: [] };
  for (const { id, target, verdict } of [...members.values()].sort(inListedOrder)) {
    if (!verdict || hidden.has(id)) continue;
    if ('failure' in verdict) {
      roster.errors.push({ id, path: redact(target.label, machine.home), message: verdict.failure });
      continue;
    }
    const user = target.scope === 'project' ? users.get(target.agent) : undefined;
    const known = rows.get(verdict.summary);
    const row = known && known.user === user ? known.row : rowOf(verdict.summary, user);
    if (row !== known?.row) rows.set(verdict.summary, { user, row });
    roster.harnesses.push(row);
  }
  return roster;
}

function summaryOf(member: Member | undefined): HarnessSummary | undefined {
  return member?.verdict && 'summary' in member.verdict ? member.verdict.summary : undefined;
}

function inListedOrder({ target: one }: Member, { target: other }: Member): number {
  if (one.scope !== other.scope) return one.scope === 'user' ? -1 : 1;
  if (one.path !== other.path) return one.path < other.path ? -1 : 1;
  return AGENTS.indexOf(one.agent) - AGENTS.indexOf(other.agent);
}
