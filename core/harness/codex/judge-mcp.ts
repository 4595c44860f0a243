import type { ToolCall } from '../../model/decision';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Ruling } from '../decide';
import { UNKNOWN_MCP_TOOL } from '../hooks/occasions';
import { step } from '../steps';
import { type Policy, seekApproval } from './policy';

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
