import { createHash } from 'node:crypto';
import { isAbsolute, resolve } from 'pathe';
import { stateFileOn } from '../../core/harness/claude/layout';
import { LAYOUTS } from '../../core/harness/layouts';
import { findTargets, isSameFolder, type Target } from '../../core/harness/target';
import type { HarnessName } from '../../core/model/drift';
import { throughLinks, whyNotText } from '../../core/model/files';
import { AGENTS, type Agent, type Machine } from '../../core/model/machine';
import { isInside } from '../../core/model/paths';
import { redact } from '../../core/redact';

const ID_LENGTH = 12;

/** The names whose presence may make a folder a project harness. */
export const MARKERS: ReadonlySet<string> = new Set(
  Object.values(LAYOUTS).flatMap((layout) => [layout.folderName, ...layout.projectFiles]),
);

export function idOf(...parts: readonly string[]): string {
  return createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, ID_LENGTH);
}

/** The same for every path that leads to the harness. */
export function harnessId({ files }: Machine, target: Target): string {
  const place = target.project ?? target.folder;
  return idOf(target.agent, throughLinks(files, place));
}

export function harnessNameOf(machine: Machine, target: Target, harness_id = harnessId(machine, target)): HarnessName {
  return { harness_id, path: redact(target.label, machine.home), harness_type: target.agent, scope: target.scope };
}

export function userTarget({ userFolders }: Machine, agent: Agent): Target {
  const path = userFolders[agent];
  return { path, label: path, agent, scope: 'user', folder: path, project: undefined };
}

export function userTargets(machine: Machine): Target[] {
  return AGENTS.map((agent) => userTarget(machine, agent)).filter((target) => isPresent(machine, target));
}

/**
 * The project harnesses in a folder. Unlike a path given to `scan`, a folder that was only come across is never
 * taken for a user harness: many programs have a `settings.json` or a `config.toml`.
 */
export function projectTargets(machine: Machine, path: string, { isRecorded = false } = {}): Target[] {
  const { files, home } = machine;
  if (isSameFolder(files, path, home)) return [];
  const instructionsCount = isRecorded || files.stat(`${path}/.git`) !== undefined;
  return AGENTS.flatMap((agent): Target[] => {
    const { folderName, projectFiles } = LAYOUTS[agent];
    const folder = `${path}/${folderName}`;
    const marks = projectFiles.filter((name) => instructionsCount || !name.endsWith('.md'));
    const isMarked = files.stat(folder)?.kind === 'directory' || marks.some((name) => files.stat(`${path}/${name}`));
    if (!isMarked || backsUserHarness(machine, agent, folder) || isSameFolder(files, path, machine.userFolders[agent]))
      return [];
    return [{ path, label: path, agent, scope: 'project', folder, project: path }];
  });
}

/** The folders that either agent has on record. They may be gone. */
export function recordedFolders(machine: Machine): string[] {
  const paths = AGENTS.flatMap((agent) => LAYOUTS[agent].recordedProjects(machine));
  return [...new Set(paths.filter((path) => isAbsolute(path) && !path.includes('\0')).map((path) => resolve(path)))];
}

/** Why Claude Code's record of projects is of no use, if it is there and cannot be read. */
export function recordNotices(machine: Machine): string[] {
  const file = stateFileOn(machine);
  const content = machine.files.read(file);
  if (content.kind === 'text' || content.kind === 'missing') return [];
  return [`The projects recorded in ${file} were not looked up: ${whyNotText(content)}.`];
}

export function isPresent(machine: Machine, { path, label, agent, folder, project }: Target): boolean {
  const { files } = machine;
  if (project === undefined) return findTargets(machine, { path, label, agent }).length > 0;
  if (files.stat(folder)?.kind === 'directory') return true;
  return LAYOUTS[agent].projectFiles.some((name) => files.stat(`${project}/${name}`));
}

/** Dotfile managers keep the user harness in a repository, and link to the folder or to each of its files. */
function backsUserHarness({ files, userFolders }: Machine, agent: Agent, folder: string): boolean {
  const real = files.stat(folder)?.realPath;
  const own = userFolders[agent];
  if (real === undefined) return false;
  return (
    real === files.stat(own)?.realPath ||
    isInside(files.stat(`${own}/${LAYOUTS[agent].mainFile}`)?.realPath ?? '', real)
  );
}
