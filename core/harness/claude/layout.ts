import { isJsonObject, tryParseJson } from '../../model/json';
import { withoutByteOrderMark } from '../../syntax/source';
import type { Layout } from '../layout';

const CONFIG_FILES = ['settings.json', 'settings.local.json'];

/** The agent's own record of projects and their trust. It moves into the config folder when that is relocated. */
export function stateFile(home: string, userFolder: string): string {
  return `${userFolder === `${home}/.claude` ? home : userFolder}/.claude.json`;
}

export const CLAUDE_LAYOUT: Layout = {
  folderName: '.claude',
  mainFile: 'settings.json',
  configFiles: CONFIG_FILES,
  projectFiles: ['CLAUDE.md', '.mcp.json'],
  holdsConfig: (files, folder) => CONFIG_FILES.some((name) => files.stat(`${folder}/${name}`)),
  recordedProjects({ files, home, userFolders }) {
    const content = files.read(stateFile(home, userFolders['claude-code']));
    const state = content.kind === 'text' ? tryParseJson(withoutByteOrderMark(content.text)) : undefined;
    return isJsonObject(state) && isJsonObject(state.projects) ? Object.keys(state.projects) : [];
  },
};
