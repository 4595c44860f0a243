import { findTargets, type Target, workplace } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import { AGENTS, type Agent, type Machine } from '../../core/model/machine';
import { redact } from '../../core/redact';
import { plain } from '../../core/report/terminal';
import { discover } from '../files/discovery';
import { projectTargets } from '../files/discovery-places';
import { requestFor } from '../files/machine';
import type { Preferences } from '../store/preferences';

export function tell(notice: string, { home }: Machine): void {
  process.stderr.write(`note: ${plain(redact(notice, home))}\n`);
}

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
  roots: readonly string[],
  { folders, hidden }: Preferences,
): Promise<Target[]> {
  const given = [
    ...projectTargets(machine, requestFor('.', machine).path),
    ...folders.flatMap((path) => findTargets(machine, { path, label: path })),
  ];
  const { targets, notices } = await discover(machine, [...new Set([machine.home, ...roots, ...folders])], given);
  for (const notice of notices) tell(notice, machine);
  return [...targets].flatMap(([id, target]) => (hidden.some((one) => one.id === id) ? [] : target));
}
