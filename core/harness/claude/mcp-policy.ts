import type { Layer } from '../../model/configuration';
import type { ConfigNode } from '../../syntax/config-node';
import { matchesWildcard } from '../../syntax/wildcard';
import type { Launch } from '../mcp-server';
import type { Settings } from './settings';

interface Candidate {
  readonly name: string;
  readonly layer: Layer;
  readonly launch: Launch;
}

/** Why an administrator's settings, or the lists of servers, keep this one from starting. */
export function refusalOf(settings: Settings, server: Candidate, isManagedOnly: boolean): string | undefined {
  const managed = (key: string): ConfigNode[] =>
    settings.all(key).flatMap(({ layer, node }) => (layer === 'managed' ? node : []));
  if (settings.items('deniedMcpServers').some((entry) => isNamed(entry, server) || isLaunched(entry, server)))
    return '`deniedMcpServers` matches it.';
  if (server.layer === 'managed') return undefined;
  if (isManagedOnly) return 'With a `managed-mcp.json`, only the administrator’s servers start.';
  if (server.layer !== 'plugin' && settings.leftToPlugins('mcp'))
    return '`strictPluginOnlyCustomization` lets only plugins bring servers.';
  const lists =
    managed('allowManagedMcpServersOnly').at(-1)?.value === true
      ? managed('allowedMcpServers')
      : settings.all('allowedMcpServers').map(({ node }) => node);
  const allowed = lists.flatMap((list) => list.items());
  // Once the list names any command, or any URL, a name is no longer enough for a server of that kind.
  const kind = server.launch.transport === 'stdio' ? 'serverCommand' : 'serverUrl';
  const admits = allowed.some((entry) => entry.get(kind).exists) ? isLaunched : isNamed;
  if (lists.length === 0 || allowed.some((entry) => admits(entry, server))) return undefined;
  return '`allowedMcpServers` does not match it.';
}

function isNamed(entry: ConfigNode, { name }: Candidate): boolean {
  return entry.get('serverName').value === name;
}

function isLaunched(entry: ConfigNode, { launch }: Candidate): boolean {
  if (launch.transport === 'stdio')
    return JSON.stringify(entry.get('serverCommand').value) === JSON.stringify([launch.command, ...launch.args]);
  const pattern = entry.get('serverUrl').string;
  if (pattern === undefined) return false;
  const hasPath = /:\/\/[^/]*\//.test(pattern);
  return [pattern, ...(hasPath ? [] : [`${pattern}/*`])].some((one) => matchesWildcard(one, launch.url));
}
