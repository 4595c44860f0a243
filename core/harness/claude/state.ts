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

interface Kept extends Partial<Omit<State, 'root'>> {
  readonly value?: Json;
  readonly lines?: ReadonlyMap<string, number>;
}

export function stateOf(site: Site): State {
  const file = stateFileAt(site);
  const content = site.files.read(file);
  const known: Kept =
    content.kind === 'text' ? kept(content.text) : content.kind === 'missing' ? {} : { problem: whyNotText(content) };
  const { value, lines, trustedProjects = new Set(), problem } = known;
  const lineOf = (path: KeyPath): number => lines?.get(path.join()) ?? 1;
  return { root: new ConfigNode(value, { file, lineOf }), trustedProjects, problem };
}

/** A copy of a user harness is judged by its own files, never by this machine's state. */
function stateFileAt({ files, isInPlace, isRelocated, home, userFolder }: Site): string {
  const older = olderStateFile(userFolder);
  return files.stat(older) ? older : stateFile(home, userFolder, isRelocated || !isInPlace);
}

/** The file is large, shared by every project and holds sign-in state, so only a few keys and their lines are kept. */
const kept = memoize((text): Kept => {
  const parsed = parseClaudeJson('', text);
  if (parsed.kind !== 'parsed') return { problem: whyUnparsed(parsed) };
  const projects = parsed.root.get('projects').entries();
  const trusted = projects.filter(([, entry]) => entry.get('hasTrustDialogAccepted').value === true);
  const withServers = projects
    .map(([path, { value }]) => [path, picked(value, SERVER_KEYS)] as const)
    .filter(([, entry]) => Object.keys(entry).length > 0);
  const value = {
    ...picked(parsed.root.value, ['env', ...SERVER_KEYS]),
    ...(withServers[0] && { projects: Object.fromEntries(withServers) }),
  };
  const lines = new Map(descendants(parsed.root.withValue(value)).map((at) => [at.path.join(), at.line]));
  return { value, lines, trustedProjects: new Set(trusted.map(([path]) => path)) };
}, 1);

function picked(entry: Json | undefined, keys: readonly string[]): JsonObject {
  const said = (value: Json | undefined): boolean => value === true || Object.keys(value ?? {}).length > 0;
  return Object.fromEntries(
    Object.entries(isJsonObject(entry) ? entry : {}).filter(([key, value]) => keys.includes(key) && said(value)),
  );
}

function descendants(node: ConfigNode): ConfigNode[] {
  return [...node.items(), ...node.entries().map(([, child]) => child)].flatMap((child) => [
    child,
    ...descendants(child),
  ]);
}
