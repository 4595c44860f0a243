import { join } from 'pathe';
import { type Files, throughLinks } from '../model/files';
import type { Agent, Machine, Scope } from '../model/machine';
import { below } from '../model/paths';
import type { RegexRunner } from '../syntax/regex/runner';
import { LAYOUTS } from './layouts';
import { mounted, withoutCredentials } from './site-files';
import { isSameFolder, type Target } from './target';

export const MADE_UP_PROJECT = '/work/project';

/** The place in which a harness is judged. A folder that lies elsewhere on disk appears where the agent would look. */
export interface Site {
  readonly agent: Agent;
  readonly scope: Scope;
  /** Whether every layer of the machine counts, or the target's files alone. */
  readonly effective: boolean;
  /** Whether it is judged where it lies on this machine, so that the links around it count. */
  readonly isInPlace: boolean;
  /** Whether trust comes from the machine's records. Otherwise projects and hooks are taken to be trusted. */
  readonly usesRecordedTrust: boolean;
  /** Whether hooks meet the tools of macOS. Files that are graded alone give the same report on any machine. */
  readonly isOnMac: boolean;
  readonly isOnWindows: boolean;
  /** Whether a program is known not to be installed, which it never is for files that are graded alone. */
  lacks(program: string): boolean;
  readonly files: Files;
  readonly regexes: RegexRunner;
  readonly home: string;
  /** The agent's working directory. A made-up one is always trusted. */
  readonly project: string;
  readonly isMadeUpProject: boolean;
  readonly userFolder: string;
  /** Whether the agent is told of that folder by a variable. */
  readonly isRelocated: boolean;
  /** The folder of the harness being graded: `userFolder`, or the project's `.claude` or `.codex`. */
  readonly folder: string;
  readonly loadsUserLayer: boolean;
  /** Undefined where an administrator's settings do not count. */
  readonly managedFolder: string | undefined;
  /** Where a path of the disk lies once the harness is in its place. */
  placed(path: string): string;
  /** The name of a file in reports: below the path that the user gave, where it is. */
  shown(path: string): string;
}

export function siteOf(machine: Machine, target: Target, effective: boolean, regexes: RegexRunner): Site {
  const { agent, scope } = target;
  const { home } = machine;
  const { folderName } = LAYOUTS[agent];
  const disk = withoutCredentials(machine.files);
  const isOwn = scope === 'user' && isSameFolder(disk, target.folder, machine.userFolders[agent]);
  const userFolder = scope === 'user' && !isOwn ? `${home}/${folderName}` : machine.userFolders[agent];
  const project = target.project ?? MADE_UP_PROJECT;
  const folder = scope === 'user' ? userFolder : `${project}/${folderName}`;
  const around = target.project ? disk : mounted(disk, project, undefined);
  const realFolder = throughLinks(disk, target.folder);
  const isInPlace = isOwn || (effective && target.project !== undefined);
  const isHere = effective || isOwn;
  return {
    agent,
    scope,
    effective,
    isInPlace,
    usesRecordedTrust: isInPlace,
    isOnMac: isHere && machine.isMac === true,
    isOnWindows: isHere && machine.isWindows === true,
    lacks: (program) =>
      isHere && machine.programFolders?.every((programs) => !disk.stat(`${programs}/${program}`)?.executable) === true,
    files: folder === target.folder ? around : mounted(around, folder, target.folder),
    regexes,
    home,
    project,
    isMadeUpProject: target.project === undefined,
    userFolder,
    isRelocated: userFolder !== `${home}/${folderName}` || (isInPlace && machine.relocated?.includes(agent) === true),
    folder,
    loadsUserLayer: scope === 'user' || effective,
    managedFolder: effective ? machine.managedFolders[agent] : undefined,
    placed(path) {
      const rest =
        folder === target.folder || isOwn ? undefined : (below(path, target.folder) ?? below(path, realFolder));
      return rest === undefined ? path : join(folder, rest);
    },
    shown(path) {
      const inFolder = below(path, folder) ?? below(path, realFolder);
      const onDisk = inFolder === undefined ? path : join(target.folder, inFolder);
      const inGiven = below(onDisk, target.path);
      if (inGiven !== undefined) return join(target.label, inGiven);
      const inProject = target.project && below(onDisk, target.project);
      return inProject ? join(target.label, '..', inProject) : onDisk;
    },
  };
}
