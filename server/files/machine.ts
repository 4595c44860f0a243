import { homedir } from 'node:os';
import { join, resolve } from 'pathe';
import type { TargetRequest } from '../../core/harness/target';
import { AGENTS, type Agent, type Machine } from '../../core/model/machine';
import { expandHome } from '../../core/model/paths';
import { deadline } from './deadline';
import { diskFiles } from './disk';

const UNIX_MANAGED_FOLDERS = { 'claude-code': '/etc/claude-code', codex: '/etc/codex' };
const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, Machine['managedFolders']>> = {
  darwin: { ...UNIX_MANAGED_FOLDERS, 'claude-code': '/Library/Application Support/ClaudeCode' },
  win32: { 'claude-code': 'C:/Program Files/ClaudeCode', codex: 'C:/ProgramData/OpenAI/Codex' },
};

function managedFolders(systemRoot: string | undefined): Machine['managedFolders'] {
  if (!systemRoot) return MANAGED_FOLDERS[process.platform] ?? UNIX_MANAGED_FOLDERS;
  const under = (folder: string): string => join(resolve(systemRoot), folder);
  return { 'claude-code': under(UNIX_MANAGED_FOLDERS['claude-code']), codex: under(UNIX_MANAGED_FOLDERS.codex) };
}

/** The usual folder comes first, since a `PATH` can be long and lead to slow disks. */
function programFolders(path = ''): string[] {
  return [...new Set(['/usr/bin', ...path.split(':').filter((folder) => folder.startsWith('/'))])].map((folder) =>
    resolve(folder),
  );
}

export function thisMachine(env: NodeJS.ProcessEnv = process.env): Machine {
  const home = resolve(env.HOME || homedir());
  const named = { 'claude-code': env.CLAUDE_CONFIG_DIR, codex: env.CODEX_HOME };
  const folderOf = (agent: Agent, usual: string): string => resolve(expandHome(named[agent] || usual, home));
  return {
    files: diskFiles,
    home,
    userFolders: { 'claude-code': folderOf('claude-code', '~/.claude'), codex: folderOf('codex', '~/.codex') },
    relocated: AGENTS.filter((agent) => named[agent]),
    managedFolders: managedFolders(env.HARNESS_SCORECARD_SYSTEM_ROOT),
    isMac: process.platform === 'darwin',
    isWindows: process.platform === 'win32',
    programFolders: process.platform === 'linux' ? programFolders(env.PATH) : undefined,
    deadline,
    today: () => new Date().toISOString().slice(0, 10),
  };
}

/** A path as its user typed it. */
export function requestFor(typed: string, { home }: Machine): TargetRequest {
  const expanded = expandHome(typed, home);
  return { path: resolve(expanded), label: join(expanded).replace(/(?<=.)\/$/, '') };
}
