import type { Layer } from '../../model/configuration';
import { whyNotText } from '../../model/files';
import { isJsonArray } from '../../model/json';
import { isInside } from '../../model/paths';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { Loader } from '../loader';
import { type ConfiguredServer, type Launch, type ServerInventory, type Standing, variablesIn } from '../mcp-server';
import { foldersDownFrom, repositoryOf } from '../repository';
import type { Site } from '../site';
import { refusalOf } from './mcp-policy';
import { pluginServers } from './plugin';
import { withPluginRoot } from './plugin-files';
import { loadPlugins } from './plugins';
import type { Settings } from './settings';
import { parseClaudeJson, whyUnparsed } from './settings-file';
import { stateOf } from './state';
import { isTrusted, recordedNames } from './trust';

type Entry = Omit<ConfiguredServer, keyof Standing>;

const REMOTE_TYPES = new Map<unknown, 'http' | 'sse' | 'ws'>([
  ['http', 'http'],
  ['streamable-http', 'http'],
  ['sse', 'sse'],
  ['ws', 'ws'],
]);

/** Every server that Claude Code finds for this harness, and whether it would start it. */
export function claudeServers(site: Site, settings: Settings): ServerInventory {
  const gaps: string[] = [];
  const leaveOut = (file: string, why: string): undefined =>
    void gaps.push(`${site.shown(file)} was left out: ${why}.`);
  const read = (file: string): ConfigNode | undefined => {
    const content = site.files.read(file);
    if (content.kind === 'missing') return undefined;
    if (content.kind !== 'text') return leaveOut(file, whyNotText(content));
    const parsed = parseClaudeJson(file, content.text);
    return parsed.kind === 'parsed' ? parsed.root : leaveOut(file, whyUnparsed(parsed));
  };
  const { root: state, problem } = stateOf(site) ?? {};
  if (state && problem) leaveOut(state.file, problem);
  const record = state && projectRecord(site, state);
  const exclusive = site.managedFolder ? read(`${site.managedFolder}/managed-mcp.json`) : undefined;
  const provided = settings.all('managedMcpServers').filter(({ layer }) => layer === 'managed');
  const loader = new Loader(site);
  const entries = [
    ...entriesOf(exclusive?.get('mcpServers'), 'managed'),
    ...provided.toReversed().flatMap(({ node }) => entriesOf(node, 'managed')),
    ...entriesOf(record?.get('mcpServers'), 'local'),
    ...projectFolders(site).flatMap((folder) => entriesOf(read(`${folder}/.mcp.json`)?.get('mcpServers'), 'project')),
    ...entriesOf(state?.get('mcpServers'), 'user'),
    ...loadPlugins(loader, settings, isTrusted(loader)).flatMap((plugin) => {
      const { name, tables } = pluginServers(loader, plugin);
      return tables.flatMap((table) => entriesOf(table, 'plugin', `plugin:${name}:`, plugin.root));
    }),
  ];

  const recorded = record?.get('enableAllProjectMcpServers');
  const blanket =
    settings.all('enableAllProjectMcpServers').at(-1) ?? (recorded && { layer: 'local' as const, node: recorded });
  const approvesAllServers = blanket?.node.value === true ? blanket : undefined;
  const lists = (key: string, name: string): boolean =>
    [...settings.items(key), ...(record?.get(key).items() ?? [])].some(({ value }) => value === name);
  const inForce = new Map<string, Layer>();
  const standingOf = (entry: Entry): Standing => {
    const { name, layer, launch } = entry;
    if (!launch || (launch.transport !== 'stdio' && !entry.setting('type')))
      return { state: 'invalid', reason: 'It needs a `command`, or a `url` and a `type` such as "http".' };
    if (layer === 'project' && lists('disabledMcpjsonServers', name))
      return { state: 'disabled', reason: '`disabledMcpjsonServers` names it.' };
    const winner = inForce.get(name);
    if (winner) return { state: 'shadowed', reason: `A ${winner} entry named ${code(name)} takes its place.` };
    const awaits = layer === 'project' && !approvesAllServers && !lists('enabledMcpjsonServers', name);
    // Until a project's entry is approved, the user's own of that name is the one that runs.
    if (!awaits) inForce.set(name, layer);
    const refusal = refusalOf(settings, { name, layer, launch }, exclusive !== undefined);
    if (refusal) return { state: 'blocked', reason: refusal };
    if (record?.get('disabledMcpServers').strings().includes(name))
      return { state: 'disabled', reason: 'It is switched off for this project.' };
    if (!awaits) return { state: 'enabled' };
    return { state: 'pending', reason: 'Claude Code asks before it first starts it, but `claude -p` does not.' };
  };
  return { servers: entries.map((entry) => ({ ...entry, ...standingOf(entry) })), approvesAllServers, gaps };
}

function projectRecord(site: Site, state: ConfigNode): ConfigNode | undefined {
  if (site.isMadeUpProject || !state.get('projects').exists) return undefined;
  return recordedNames(site)
    .map((path) => state.get('projects', path))
    .find(({ exists }) => exists);
}

/** A `.mcp.json` further up counts too, and the nearest wins. A plain scan sees only the project's. */
function projectFolders(site: Site): string[] {
  const { project, home } = site;
  if (site.isMadeUpProject) return [];
  const top = isInside(project, home) ? home : repositoryOf(site).root;
  return foldersDownFrom(site, (folder) => folder === top).reverse();
}

function entriesOf(table: ConfigNode | undefined, layer: Layer, prefix = '', pluginRoot?: string): Entry[] {
  return (table?.entries() ?? []).map(([name, at]) => ({
    name: prefix + name,
    layer,
    at,
    setting: (key) => (at.get(key).exists ? at.get(key) : undefined),
    launch: launchOf(at, pluginRoot),
  }));
}

/** What the entry means to start. A `url` without a `type` is read as it was meant, though the agent skips it. */
function launchOf(entry: ConfigNode, pluginRoot: string | undefined): Launch | undefined {
  const placed = (text: string): string => withPluginRoot(text, pluginRoot);
  const [type, command, url, args] = ['type', 'command', 'url', 'args'].map((key) => entry.get(key));
  const transport = REMOTE_TYPES.get(type?.value ?? (command?.exists ? 'stdio' : 'http'));
  if (transport)
    return url?.string ? { transport, url: url.string, headers: variablesIn(entry.get('headers')) } : undefined;
  if (!command?.string || (type?.value ?? 'stdio') !== 'stdio' || !isJsonArray(args?.value ?? [])) return undefined;
  const env = Object.entries(variablesIn(entry.get('env'))).map(([name, value]) => [name, placed(value)]);
  return {
    transport: 'stdio',
    command: placed(command.string),
    args: (args?.strings() ?? []).map(placed),
    env: { ...Object.fromEntries(env), ...(pluginRoot && { CLAUDE_PLUGIN_ROOT: pluginRoot }) },
  };
}
