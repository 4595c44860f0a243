import { isJsonObject, type Json, type JsonObject } from '../../model/json';
import { memoize } from '../../model/memo';
import { words } from '../../model/words';
import { ConfigNode, type KeyPath, type ParsedConfig } from '../../syntax/config-node';
import { parseClaudeJson } from './settings-file';

const KEYS = words(
  'mcpServers enabledMcpjsonServers disabledMcpjsonServers disabledMcpServers enableAllProjectMcpServers',
);

function serverKeys(entry: Json | undefined): JsonObject {
  const said = (value: Json | undefined): boolean => value === true || Object.keys(value ?? {}).length > 0;
  return Object.fromEntries(
    Object.entries(isJsonObject(entry) ? entry : {}).filter(([key, value]) => KEYS.includes(key) && said(value)),
  );
}

function descendants(node: ConfigNode): ConfigNode[] {
  return [...node.items(), ...node.entries().map(([, child]) => child)].flatMap((child) => [
    child,
    ...descendants(child),
  ]);
}

type Kept = { readonly kind: 'kept'; readonly value: Json; readonly lines: ReadonlyMap<string, number> };

/** The file is large, shared by every project and holds sign-in state, so only these keys and their lines are kept. */
const kept = memoize((text): Kept | ParsedConfig => {
  const parsed = parseClaudeJson('', text);
  if (parsed.kind !== 'parsed') return parsed.kind === 'damaged' ? { ...parsed, salvage: undefined } : parsed;
  const projects = parsed.root
    .get('projects')
    .entries()
    .map(([path, { value }]) => [path, serverKeys(value)] as const)
    .filter(([, entry]) => Object.keys(entry).length > 0);
  const value = { ...serverKeys(parsed.root.value), ...(projects[0] && { projects: Object.fromEntries(projects) }) };
  const lines = new Map(descendants(parsed.root.withValue(value)).map((at) => [at.path.join(), at.line]));
  return { kind: 'kept', value, lines };
}, 1);

/** What Claude Code's state file says about MCP servers. */
export function serverState(file: string, text: string): ParsedConfig {
  const state = kept(text);
  if (state.kind !== 'kept') return state;
  const lineOf = (path: KeyPath): number => state.lines.get(path.join()) ?? 1;
  return { kind: 'parsed', root: new ConfigNode(state.value, { file, lineOf }) };
}
