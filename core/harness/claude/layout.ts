import { isJsonObject, tryParseJson } from '../../model/json';
import type { Machine } from '../../model/machine';
import { withoutByteOrderMark } from '../../syntax/source';
import type { Layout } from '../layout';

const CONFIG_FILES = ['settings.json', 'settings.local.json'];

/** The agent's own record of projects and their trust. It moves into the config folder when that is relocated. */
export function stateFile(home: string, userFolder: string, isRelocated = false): string {
  return `${isRelocated || userFolder !== `${home}/.claude` ? userFolder : home}/.claude.json`;
}

/** While this one exists, the agent keeps its state there instead. */
export function olderStateFile(userFolder: string): string {
  return `${userFolder}/.config.json`;
}

export function stateFilesOn({ home, userFolders, relocated }: Machine): [older: string, usual: string] {
  const userFolder = userFolders['claude-code'];
  return [olderStateFile(userFolder), stateFile(home, userFolder, relocated?.includes('claude-code'))];
}

export function stateFileOn(machine: Machine): string {
  const [older, usual] = stateFilesOn(machine);
  return machine.files.stat(older) ? older : usual;
}

/** A state file, or a backup of one. They hold sign-in state and prompts, so none is shown, stored, copied or patched. */
export function isStateFile(path: string): boolean {
  return /\/\.(?:claude|config)\.json[^/]*$/.test(path);
}

export const CLAUDE_LAYOUT: Layout = {
  folderName: '.claude',
  mainFile: 'settings.json',
  configFiles: CONFIG_FILES,
  projectFiles: ['CLAUDE.md', '.mcp.json'],
  holdsConfig: (files, folder) => CONFIG_FILES.some((name) => files.stat(`${folder}/${name}`)),
  recordedProjects(machine) {
    const content = machine.files.read(stateFileOn(machine));
    const state = content.kind === 'text' ? tryParseJson(withoutByteOrderMark(content.text)) : undefined;
    return isJsonObject(state) && isJsonObject(state.projects) ? Object.keys(state.projects) : [];
  },
};
