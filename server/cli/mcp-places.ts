import { findTargets, type Target, workplace } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import { AGENTS, type Agent, type Machine } from '../../core/model/machine';
import { projectTargets } from '../files/discovery-places';
import { requestFor } from '../files/machine';
import type { PreferenceStore } from '../store/preferences';
import { everyHarness } from './every-harness';

/** The user harness at a path; or else each agent as it would work there, with or without a harness of the folder's own. */
export function targetsAt(typed: string, agent: Agent | undefined, machine: Machine): Target[] {
  const { path, label } = requestFor(typed, machine);
  if (machine.files.stat(path)?.kind !== 'directory') throw new InputError(`${label} is not a folder`);
  const agents = agent ? [agent] : AGENTS;
  const found = findTargets(machine, { path, label: path, agent });
  const root = found.find(({ project }) => project)?.project ?? path;
  const working = agents.map((one) => workplace(machine, { path: root, label: root, agent: one }));
  const users = path === machine.home ? found : working.filter(({ scope }) => scope === 'user');
  // A project's stray `settings.json` does not make it a user harness.
  const isProject = users.length === 0 || projectTargets(machine, path).length > 0;
  return isProject
    ? working.map((one) => (one.project ? one : workplace(machine, { ...one, scope: 'project' })))
    : users.map((one) => ({ ...one, path: one.folder, label: one.folder }));
}

/** Those that the dashboard would show, and those of the working directory. */
export async function everyTarget(
  machine: Machine,
  store: PreferenceStore,
  roots: readonly string[] = [],
): Promise<Target[]> {
  const targets = await everyHarness(machine, store, roots, projectTargets(machine, requestFor('.', machine).path));
  const { hiddenIds } = store;
  return [...targets].flatMap(([id, target]) => (hiddenIds.has(id) ? [] : target));
}
