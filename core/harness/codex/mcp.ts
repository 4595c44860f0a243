import type { ToolCall } from '../../model/decision';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Ruling } from '../decide';
import { UNKNOWN_MCP_TOOL } from '../hooks/occasions';
import { Loader } from '../loader';
import { type ConfiguredServer, type Launch, type ServerInventory, type Standing, variablesIn } from '../mcp-server';
import type { Site } from '../site';
import { step } from '../steps';
import type { Config } from './config';
import { readToml, reportGap } from './layers';
import { type Policy, seekApproval } from './policy';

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
  const hasPlugins = config.entries('plugins').some(([name]) => !config.switchedOff('plugins', name, 'enabled'));
  return {
    servers: entries.map(([name, at]) => serverOf(config, name, at, allowed)),
    gaps: hasPlugins ? ['Servers that Codex plugins bring are not read.'] : [],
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

export function judgeMcp(policy: Policy, call: ToolCall): Ruling {
  const { config, approvals, sandbox } = policy;
  const prefixes = (name: string): string[] => [name, name.replace(/\W/g, '_')].map((one) => `mcp__${one}__`);
  const [server = '', prefix = ''] =
    config
      .entries('mcp_servers')
      .flatMap(([name]) => prefixes(name).map((start) => [name, start]))
      .find(([, start]) => call.tool.startsWith(start ?? '')) ?? [];
  const tool = call.tool.slice(prefix.length);
  const setting = (...keys: readonly string[]): ConfigNode | undefined => config.get('mcp_servers', server, ...keys);
  const [enabled, disabled] = [setting('enabled_tools'), setting('disabled_tools')];
  const removal =
    config.switchedOff('mcp_servers', server, 'enabled') ??
    (disabled?.strings().includes(tool) ? disabled : undefined) ??
    (enabled?.strings().includes(tool) === false ? enabled : undefined);
  if (removal)
    return { permission: 'deny', steps: [step('config', 'deny', `${code(removal.name)} removes the tool`, removal)] };
  const mode = setting('tools', tool, 'approval_mode') ?? setting('default_tools_approval_mode');
  if (mode?.string === 'approve')
    return { permission: 'allow', steps: [step('config', 'allow', `${code(mode.name)} approves it in advance`, mode)] };
  if (approvals.policy === 'never' && sandbox.mode === 'danger-full-access') {
    const summary = 'Under full access with "never", every MCP tool runs unasked';
    return { permission: 'allow', steps: [step('mode', 'allow', summary, approvals.at)] };
  }
  if (mode?.string === 'prompt')
    return seekApproval(policy, call, {
      demanded: true,
      step: step('config', 'ask', `${code(mode.name)} asks a person`, mode),
    });
  if (call.tool === UNKNOWN_MCP_TOOL)
    return seekApproval(policy, call, {
      demanded: false,
      step: step('built-in', 'ask', 'Codex asks about an MCP tool that writes', mode),
    });
  const otherwise = approvals.policy === 'never' ? 'is refused' : 'needs approval';
  const summary = `It runs unasked if its server marks it read-only, and otherwise ${otherwise}; only the server can tell`;
  return { permission: 'unknown', steps: [step('built-in', 'unknown', summary, mode)] };
}
