import type { Site } from '../harness/site';
import type { FileEdit, GuardEdit } from '../model/fix';
import { isJsonArray, isJsonObject, type Json, tryParseJson } from '../model/json';
import { below } from '../model/paths';
import { withoutByteOrderMark } from '../syntax/source';

const SCRIPTS = import.meta.glob<string>('./kit/*.sh', { query: '?raw', import: 'default', eager: true });
export const KIT_FOLDER = 'hooks/kit';

/** The file in which hooks are registered. */
export function registryOf({ agent }: Site): string {
  return agent === 'codex' ? 'hooks.json' : 'settings.json';
}

/** The edits that put a guard in the harness. One that is already registered for the event gets a wider matcher. */
export function installing({ name, event, matcher, args }: GuardEdit, site: Site, registry: string): FileEdit[] {
  const [file, script] = [registryOf(site), `${KIT_FOLDER}/${name}.sh`];
  // Started through bash, a script needs no executable bit, which a plain patch cannot set.
  const command = `bash "${folderInShell(site)}/${script}"${args ? ` ${args}` : ''}`;
  const copying: FileEdit = { kind: 'create', file: script, text: SCRIPTS[`./kit/${name}.sh`] ?? '' };
  const groups = field(field(tryParseJson(withoutByteOrderMark(registry)), 'hooks'), event);
  const listed = isJsonArray(groups) ? groups : [];
  const index = listed.findIndex((group) => JSON.stringify(group).includes(JSON.stringify(command)));
  if (index < 0) {
    const handler = { type: 'command', command, ...(event === 'PreToolUse' && { onFailure: 'block' }) };
    const group = { ...(matcher && { matcher }), hooks: [handler] };
    return [copying, { kind: 'add', file, path: ['hooks', event], values: [group] }];
  }
  const old = field(listed[index], 'matcher');
  if (typeof old !== 'string' || !matcher) return [copying];
  const value = [...new Set(`${old}|${matcher}`.split('|'))].join('|');
  return [copying, { kind: 'set', file, path: ['hooks', event, index, 'matcher'], value }];
}

function field(value: Json | undefined, key: string): Json | undefined {
  return isJsonObject(value) ? value[key] : undefined;
}

/** The harness's folder as `sh` finds it from any working directory, between double quotes. */
function folderInShell({ agent, scope, folder, home }: Site): string {
  if (scope === 'project')
    return agent === 'codex'
      ? '$(git rev-parse --show-toplevel 2>/dev/null || pwd)/.codex'
      : '$CLAUDE_PROJECT_DIR/.claude';
  if (folder === `${home}/.claude`) return '${CLAUDE_CONFIG_DIR:-$HOME/.claude}';
  if (folder === `${home}/.codex`) return '${CODEX_HOME:-$HOME/.codex}';
  const inHome = below(folder, home);
  const quoted = (inHome ?? folder).replace(/["$`\\]/g, '\\$&');
  return inHome === undefined ? quoted : `$HOME/${quoted}`;
}
