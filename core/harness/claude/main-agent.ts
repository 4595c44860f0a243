import type { Loader } from '../loader';
import type { Layered } from '../skills';
import { type HookEntry, readHookTable } from './hook-config';
import type { Settings } from './settings';
import { offered, type Subagent } from './subagents';

/** The subagent as which the `agent` setting starts a session. A project's outranks the user's. */
export function mainAgentOf(settings: Settings, all: readonly Layered<Subagent>[]): Layered<Subagent> | undefined {
  const wanted = settings.leftToPlugins('agents') ? undefined : settings.get('agent')?.string;
  const named = all.filter(({ name }) => name === wanted);
  return offered(named.filter(({ layer }) => layer === 'project'))[0] ?? offered(named)[0];
}

/** Its hooks act on the whole session, subagents included. Its limits on tools do not, so they earn nothing. */
export function mainAgentHooks(loader: Loader, { header, layer }: Layered<Subagent>): readonly HookEntry[] {
  const { entries, malformed } = readHookTable(header.get('hooks'), layer);
  const ruin = malformed.find(({ dropsFile }) => dropsFile);
  if (ruin) loader.fault('hook-dropped', `No hook of this file is loaded: ${ruin.problem}. ${ruin.cure}`, ruin.node);
  return ruin ? [] : entries;
}
