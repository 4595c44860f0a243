import { whyNotText } from '../../model/files';
import { isJsonObject, type Json, type JsonObject } from '../../model/json';
import { memoize } from '../../model/memo';
import { words } from '../../model/words';
import { ConfigNode, type KeyPath } from '../../syntax/config-node';
import type { Site } from '../site';
import { olderStateFile, stateFile } from './layout';
import { parseClaudeJson, whyUnparsed } from './settings-file';

const SERVER_KEYS = words(
  'mcpServers enabledMcpjsonServers disabledMcpjsonServers disabledMcpServers enableAllProjectMcpServers',
);

/** What Claude Code's state file says that bears on a harness. It says nothing if it is missing or unreadable. */
export interface State {
  /** Only `env`, and the keys about MCP servers. */
  readonly root: ConfigNode;
  readonly trustedProjects: ReadonlySet<string>;
  /** Why it could not be read. */
  readonly problem: string | undefined;
}

/** Undefined where the user's layer does not count. */
export function stateOf(site: Site): State | undefined {
  if (!site.loadsUserLayer) return undefined;
  const file = stateFileAt(site);
  const content = site.files.read(file);
  if (content.kind === 'text') return stateIn(file)(content.text);
  return emptyState(file, content.kind === 'missing' ? undefined : whyNotText(content));
}

function emptyState(file: string, problem: string | undefined): State {
  return { root: new ConfigNode(undefined, { file, lineOf: () => 1 }), trustedProjects: new Set(), problem };
}

/** A copy of a user harness is judged by its own files, never by this machine's state. */
export function stateFileAt({ files, isInPlace, isRelocated, home, userFolder }: Site): string {
  const older = olderStateFile(userFolder);
  return files.stat(older) ? older : stateFile(home, userFolder, isRelocated || !isInPlace);
}

const stateIn = memoize((file) => memoize((text) => parseState(file, text), 1), 1);

/** The file is large, shared by every project and holds sign-in state, so only a few keys and their lines are kept. */
function parseState(file: string, text: string): State {
  const parsed = parseClaudeJson(file, text);
  if (parsed.kind !== 'parsed') return emptyState(file, whyUnparsed(parsed));
  const projects = parsed.root.get('projects').entries();
  const trusted = projects.filter(([, entry]) => entry.get('hasTrustDialogAccepted').value === true);
  const withServers = projects
    .map(([path, { value }]) => [path, picked(value, SERVER_KEYS)] as const)
    .filter(([, entry]) => Object.keys(entry).length > 0);
  const value = {
    ...picked(parsed.root.value, ['env', ...SERVER_KEYS]),
    ...(withServers[0] && { projects: Object.fromEntries(withServers) }),
  };
  const kept = parsed.root.withValue(value).descendants();
  const lines = new Map(kept.map((at) => [at.path.join(), at.line]));
  const lineOf = (path: KeyPath): number => lines.get(path.join()) ?? 1;
  return {
    root: new ConfigNode(value, { file, lineOf }),
    trustedProjects: new Set(trusted.map(([path]) => path)),
    problem: undefined,
  };
}

function picked(entry: Json | undefined, keys: readonly string[]): JsonObject {
  const said = (value: Json | undefined): boolean => value === true || Object.keys(value ?? {}).length > 0;
  return Object.fromEntries(
    Object.entries(isJsonObject(entry) ? entry : {}).filter(([key, value]) => keys.includes(key) && said(value)),
  );
}
