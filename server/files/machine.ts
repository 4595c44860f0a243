import { homedir } from 'node:os';
import { join, resolve } from 'pathe';
import type { TargetRequest } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { expandHome } from '../../core/model/paths';
import { deadline } from './deadline';
import { diskFiles } from './disk';

const CLAUDE_MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

export function thisMachine(env: NodeJS.ProcessEnv = process.env): Machine {
  const home = resolve(env.HOME || homedir());
  const systemRoot = env.HARNESS_SCORECARD_SYSTEM_ROOT;
  const system = (folder: string): string => (systemRoot ? join(resolve(systemRoot), folder) : folder);
  const relocated = (folder: string | undefined, usual: string): string => resolve(expandHome(folder || usual, home));
  return {
    files: diskFiles,
    home,
    userFolders: {
      'claude-code': relocated(env.CLAUDE_CONFIG_DIR, '~/.claude'),
      codex: relocated(env.CODEX_HOME, '~/.codex'),
    },
    managedFolders: {
      'claude-code': (systemRoot ? undefined : CLAUDE_MANAGED_FOLDERS[process.platform]) ?? system('/etc/claude-code'),
      codex: system('/etc/codex'),
    },
    deadline,
    today: () => new Date().toISOString().slice(0, 10),
  };
}

/** A path as its user typed it. */
export function requestFor(typed: string, { home }: Machine): TargetRequest {
  const expanded = expandHome(typed, home);
  return { path: resolve(expanded), label: join(expanded).replace(/(?<=.)\/$/, '') };
}
