import { basename, dirname } from 'pathe';
import { InputError } from '../model/errors';
import { type Files, throughLinks } from '../model/files';
import { AGENT_NAMES, AGENTS, type Agent, type Machine, type Scope } from '../model/machine';
import { listOf } from '../model/words';
import { LAYOUTS } from './layouts';
import { withoutCredentials } from './site-files';

export interface TargetRequest {
  /** Absolute. */
  readonly path: string;
  /** The path as its user typed it, for reports. */
  readonly label: string;
  readonly agent?: Agent;
  readonly scope?: Scope;
}

/** A harness on disk. */
export interface Target extends TargetRequest {
  readonly agent: Agent;
  readonly scope: Scope;
  /** The folder that holds its config files. */
  readonly folder: string;
  /** Undefined where the harness is graded in a made-up project. */
  readonly project: string | undefined;
}

export function isSameFolder(files: Files, one: string, other: string): boolean {
  return throughLinks(files, one) === throughLinks(files, other);
}

/** One target for each agent that has a harness at the path. Those with settings come before those with only notes. */
export function findTargets(given: Machine, request: TargetRequest): Target[] {
  const machine = { ...given, files: withoutCredentials(given.files) };
  const agents = request.agent ? [request.agent] : AGENTS;
  const configured = agents.flatMap((agent) => configuredTarget(machine, request, agent) ?? []);
  const unconfigured = agents.filter((agent) => !configured.some((target) => target.agent === agent));
  return [...configured, ...unconfigured.flatMap((agent) => instructedTarget(machine, request, agent) ?? [])];
}

/** As `findTargets`, but no harness at all is an error that says what was looked for. */
export function requireTargets(machine: Machine, request: TargetRequest): [Target, ...Target[]] {
  const kind = machine.files.stat(request.path)?.kind;
  if (!kind) throw new InputError(`${request.label} does not exist, or its folder may not be read`);
  if (kind !== 'directory') throw new InputError(`${request.label} is not a folder; give the folder that holds it`);
  const [first, ...rest] = findTargets(machine, request);
  if (first) return [first, ...rest];
  const sought = (request.agent ? [request.agent] : AGENTS).map((agent) => {
    const { folderName, configFiles, projectFiles } = LAYOUTS[agent];
    return `${listOf([`${folderName}/`, ...configFiles, ...projectFiles])} (${AGENT_NAMES[agent]})`;
  });
  throw new InputError(`no harness in ${request.label}: looked for ${sought.join(', and for ')}`);
}

/** Where an agent started in the folder would work, whether or not the folder has a harness of its own. */
export function workplace(machine: Machine, request: TargetRequest): Target {
  const [found] = findTargets(machine, request);
  const hasUserHarness = (agent: Agent): boolean => machine.files.list(machine.userFolders[agent]).length > 0;
  const agent = found?.agent ?? request.agent ?? AGENTS.find(hasUserHarness) ?? AGENTS[0];
  // The agent does not read config files that lie loose in a repository's root.
  const isWorkingDirectory =
    isSameFolder(machine.files, request.path, machine.home) ||
    (machine.files.stat(`${request.path}/.git`) &&
      !isSameFolder(machine.files, request.path, machine.userFolders[agent]));
  return found && !isWorkingDirectory ? found : projectAt(request, agent, request.path);
}

function projectAt(request: TargetRequest, agent: Agent, project: string): Target {
  return { ...request, agent, scope: 'project', folder: `${project}/${LAYOUTS[agent].folderName}`, project };
}

function configuredTarget(machine: Machine, request: TargetRequest, agent: Agent): Target | undefined {
  const { path, scope } = request;
  const { files } = machine;
  const { folderName, mainFile, holdsConfig } = LAYOUTS[agent];
  const isFolder = (candidate: string): boolean => files.stat(candidate)?.kind === 'directory';
  const loose = (folder: string): Target => ({ ...request, agent, scope: scope ?? 'user', folder, project: undefined });
  const inProject = (project: string): Target =>
    scope === 'user' ? loose(`${project}/${folderName}`) : projectAt(request, agent, project);
  const own = machine.userFolders[agent];

  if (isSameFolder(files, path, machine.home) && scope !== 'project') return isFolder(own) ? loose(own) : undefined;
  if (isSameFolder(files, path, own)) return isFolder(own) ? loose(path) : undefined;
  if (basename(path) === folderName && isFolder(path))
    return isSameFolder(files, dirname(path), machine.home) ? loose(path) : inProject(dirname(path));
  if (files.stat(`${path}/${folderName}/${mainFile}`)) return inProject(path);
  if (holdsConfig(files, path)) return loose(path);
  return isFolder(`${path}/${folderName}`) ? inProject(path) : undefined;
}

function instructedTarget({ files, home }: Machine, request: TargetRequest, agent: Agent): Target | undefined {
  const { path, scope } = request;
  const isAgentFolder = AGENTS.some((other) => LAYOUTS[other].folderName === basename(path));
  if (isAgentFolder || isSameFolder(files, path, home)) return undefined;
  if (!LAYOUTS[agent].projectFiles.some((name) => files.stat(`${path}/${name}`))) return undefined;
  return scope === 'user'
    ? { ...request, agent, scope, folder: path, project: undefined }
    : projectAt(request, agent, path);
}
