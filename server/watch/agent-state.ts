import { dirname } from 'pathe';
import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../core/model/json';
import { memoize } from '../../core/model/memo';
import { words } from '../../core/model/words';
import { withoutByteOrderMark } from '../../core/syntax/source';

/** The keys of `~/.claude.json`, at its top and under a project, that can bear on a grade. The rest are caches. */
const USED_KEYS = words(`
  hasTrustDialogAccepted mcpServers enabledMcpjsonServers disabledMcpjsonServers disabledMcpServers
  enableAllProjectMcpServers permissions allowedTools ignorePatterns hooks env`);

const parseState = memoize((text) => tryParseJson(withoutByteOrderMark(text)), 1);

/** The part of Claude Code's state file that can change the report of a project, given by each of its paths. */
export function usedState(text: string, projectPaths: readonly string[]): string {
  const state = parseState(text);
  if (!isJsonObject(state)) return 'damaged';
  const projects = isJsonObject(state.projects) ? state.projects : {};
  const entries = projectPaths.flatMap(withAncestors).map((path) => usedValues(projects[path]));
  return JSON.stringify([usedValues(state), ...entries.map((entry, at) => [at, entry]).filter(([, entry]) => entry)]);
}

/** Whether the text is whole, and not a rewrite caught halfway. */
export function isWholeState(text: string): boolean {
  return isJsonObject(parseState(text));
}

function withAncestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...withAncestors(dirname(path))];
}

/** The agent fills a new entry with empty values, which say no more than no entry does. */
function usedValues(entry: Json | undefined): JsonObject | null {
  if (!isJsonObject(entry)) return null;
  const used = USED_KEYS.flatMap((key) => (saysSomething(entry[key]) ? [[key, entry[key]]] : []));
  return used.length > 0 ? Object.fromEntries(used) : null;
}

function saysSomething(value: Json | undefined): boolean {
  return Boolean(value) && (typeof value !== 'object' || Object.keys(value ?? {}).length > 0);
}
