import { isJsonObject, type Json, type JsonObject } from '../../model/json';
import { memoize } from '../../model/memo';
import { words } from '../../model/words';
import { ConfigNode } from '../../syntax/config-node';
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

/** The file is large, shared by every project and holds sign-in state, so only these keys and their lines are kept. */
const kept = memoize((text): { value: Json; lines: ReadonlyMap<string, number> } | undefined => {
  const parsed = parseClaudeJson('', text);
  if (parsed.kind !== 'parsed') return undefined;
  const projects = parsed.root
    .get('projects')
    .entries()
    .map(([path, { value }]) => [path, serverKeys(value)] as const)
    .filter(([, entry]) => Object.keys(entry).length > 0);
  const value = { ...serverKeys(parsed.root.value), ...(projects[0] && { projects: Object.fromEntries(projects) }) };
  return { value, lines: new Map(descendants(parsed.root.withValue(value)).map((at) => [at.path.join(), at.line])) };
}, 1);

/** What Claude Code's state file says about MCP servers. Undefined if it is not JSON. */
export function serverState(file: string, text: string): ConfigNode | undefined {
  const state = kept(text);
  return state && new ConfigNode(state.value, { file, lineOf: (path) => state.lines.get(path.join()) ?? 1 });
}
