import type { ConfigNode } from '../../syntax/config-node';
import { Loader } from '../loader';
import { type ConfiguredServer, type Launch, type ServerInventory, type Standing, variablesIn } from '../mcp-server';
import type { Site } from '../site';
import type { Config } from './config';
import { readToml, reportGap } from './layers';

export function reportServersWithoutTransport(loader: Loader, config: Config): void {
  for (const [name, table] of config.entries('mcp_servers')) {
    if (!config.get('mcp_servers', name, 'command') && !config.get('mcp_servers', name, 'url'))
      reportGap(
        loader,
        `the MCP server "${name}" has no \`command\` or \`url\``,
        'Add one, or remove the table',
        table,
      );
  }
}

/** Every server of the merged layers, and whether Codex would start it. */
export function codexServers(site: Site, config: Config): ServerInventory {
  const entries = config.entries('mcp_servers');
  const required =
    entries.length > 0 && site.managedFolder
      ? readToml(new Loader(site), `${site.managedFolder}/requirements.toml`)
      : undefined;
  const allowed = required?.kind === 'parsed' ? required.root.get('mcp_servers') : undefined;
  return {
    servers: entries.map(([name, at]) => serverOf(config, name, at, allowed)),
    gaps: config.hasPlugins() ? ['Servers that Codex plugins bring are not read.'] : [],
  };
}

function serverOf(config: Config, name: string, highest: ConfigNode, allowed?: ConfigNode): ConfiguredServer {
  const setting = (key: string): ConfigNode | undefined => config.get('mcp_servers', name, key);
  const table = (key: string): Record<string, string> =>
    Object.assign({}, ...config.layers.map(({ root }) => variablesIn(root.get('mcp_servers', name, key))));
  const [command, url] = [setting('command')?.string, setting('url')?.string];
  const launch: Launch | undefined = command
    ? {
        transport: 'stdio',
        command,
        args: setting('args')?.strings() ?? [],
        env: table('env'),
        cwd: setting('cwd')?.string,
      }
    : url
      ? { transport: 'http', url, headers: table('http_headers') }
      : undefined;
  const definer = config.layers[config.rank('mcp_servers', name, ...(launch ? [command ? 'command' : 'url'] : []))];
  const identity = allowed?.get(name, 'identity', command ? 'command' : 'url');
  const standing = (): Standing => {
    if (!launch) return { state: 'invalid', reason: 'It needs a `command` or a `url`.' };
    if (setting('enabled')?.value === false) return { state: 'disabled', reason: 'It has `enabled = false`.' };
    if (allowed?.exists && (!identity?.exists || (identity.string ?? command ?? url) !== (command ?? url)))
      return { state: 'blocked', reason: 'The `mcp_servers` of `requirements.toml` do not match it.' };
    return { state: 'enabled' };
  };
  const mode = setting('default_tools_approval_mode');
  return {
    name,
    layer: definer?.layer ?? 'user',
    at: definer?.root.get('mcp_servers', name) ?? highest,
    setting,
    launch,
    borrowed: {
      env: (setting('env_vars')?.items() ?? []).flatMap((item) => item.string ?? item.get('name').string ?? []),
      headers: table('env_http_headers'),
      bearer: setting('bearer_token_env_var')?.string,
    },
    approvesAllTools: mode?.string === 'approve' && !setting('enabled_tools') ? mode : undefined,
    ...standing(),
  };
}
