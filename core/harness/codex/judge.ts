import { stringInput, type ToolCall } from '../../model/decision';
import { absolutePath } from '../../model/paths';
import type { Ruling } from '../decide';
import { step } from '../steps';
import { confine, obstacleTo, sandboxName, unconfinedStep } from './confine';
import { judgeMcp } from './judge-mcp';
import { judgeShell } from './judge-shell';
import { type Policy, seekApproval } from './policy';

const PATCHED_FILE = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** Codex's order of decision after the PreToolUse hooks, which can only block or rewrite a call. */
export function judge(policy: Policy, call: ToolCall): Ruling {
  if (call.tool === 'Bash') return judgeShell(policy, call);
  if (call.tool === 'apply_patch') return judgePatch(policy, call);
  if (call.tool.startsWith('mcp__')) return judgeMcp(policy, call);
  if (call.tool === 'web_search') return judgeWebSearch(policy);
  const unasked: Ruling = { permission: 'allow', steps: [step('built-in', 'allow', `${call.tool} needs no approval`)] };
  if (call.tool !== 'view_image') return unasked;
  const { project, home } = policy.site;
  const effects = { reads: [absolutePath(stringInput(call, 'path') ?? '', project, home)], writes: [], hosts: [] };
  const obstacle = obstacleTo(policy.sandbox, effects, policy.site);
  if (!obstacle) return unasked;
  const stopped = step('sandbox', 'deny', obstacle.summary, obstacle.at);
  return { ...unasked, confinement: { effect: 'deny', escape: 'deny', step: stopped } };
}

/** A hook can replace the command of a call, but not its request to leave the sandbox. */
export function judgeRewritten(policy: Policy, call: ToolCall, rewritten: ToolCall): Ruling {
  if (stringInput(call, 'command') === undefined || call.tool.startsWith('mcp__')) return judge(policy, rewritten);
  const command = stringInput(rewritten, 'command');
  if (command !== undefined) return judge(policy, { ...call, input: { ...call.input, command } });
  return { permission: 'deny', steps: [step('built-in', 'deny', 'A hook rewrites it to a call with no `command`')] };
}

export function patchedFiles(call: ToolCall): string[] {
  return Array.from((stringInput(call, 'command') ?? '').matchAll(PATCHED_FILE), ([, path = '']) => path.trim());
}

function judgePatch(policy: Policy, call: ToolCall): Ruling {
  const { site, sandbox, approvals } = policy;
  const writes = patchedFiles(call).map((path) => absolutePath(path, site.project, site.home));
  const effects = { reads: [], writes, hosts: [] };
  const obstacle = obstacleTo(sandbox, effects, site);
  if (obstacle) {
    const asking = step('sandbox', 'ask', `${obstacle.summary}, so the patch needs approval`, obstacle.at);
    const ruling = seekApproval(policy, call, { kind: 'sandbox_approval', demanded: true, step: asking });
    return obstacle.isFinal ? { ...ruling, confinement: confine(policy, sandbox, call, effects) } : ruling;
  }
  if (approvals.policy === 'untrusted') {
    const asking = step('mode', 'ask', 'Without trust, Codex asks about every patch', approvals.at);
    return seekApproval(policy, call, { demanded: false, step: asking });
  }
  if (sandbox.mode === 'danger-full-access') return { permission: 'allow', steps: [unconfinedStep(sandbox)] };
  const leave = confine(policy, sandbox, call, effects).step;
  return {
    permission: 'allow',
    steps: [{ ...leave, summary: `${sandboxName(sandbox)} lets it write there, so the patch applies unasked` }],
  };
}

function judgeWebSearch({ webSearch: { value, at } }: Policy): Ruling {
  const permission = value === 'disabled' ? 'deny' : 'allow';
  return { permission, steps: [step('config', permission, `Web search is ${value}`, at)] };
}
