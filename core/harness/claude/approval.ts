import type { Step } from '../../model/decision';
import { code } from '../../model/words';
import type { Ruling } from '../decide';
import { UNKNOWN_MCP_TOOL } from '../hooks/occasions';
import { step } from '../steps';
import type { Case } from './case';
import { acceptsEdits, isWorkingPath } from './policy';
import { criticalRemoval } from './removals';
import type { Rule } from './rule';
import { hostOf } from './rules';
import { acceptedEdit, allowedBy, shellApproval } from './shell-approval';
import { plainWrites } from './shell-paths';
import { DELEGATING_TOOLS, EDIT_TOOLS, isProtectedPath, PREAPPROVED_HOSTS, UNASKED_TOOLS } from './vocabulary';

const NO_RULE = step('rule', 'pass', 'No deny or ask rule matches');

/** The prompts that no allow rule or hook can waive. */
export function builtInCaution(found: Case): Ruling | undefined {
  const { command, policy, sandboxApproves } = found;
  const target = command === undefined ? undefined : criticalRemoval(command, policy.site);
  if (target) return prompt(found, `Claude Code asks before removing ${code(target)}, whatever the rules say`, false);
  if (policy.mode.name === 'bypassPermissions' || sandboxApproves || !writesProtectedPath(found)) return undefined;
  return prompt(found, 'It writes to a path that Claude Code protects, whatever the allow rules say', true);
}

export function writesProtectedPath({ command, policy, writes }: Case): boolean {
  const written = command === undefined ? writes : plainWrites(command, policy.site).flatMap(policy.aliasesOf);
  return written.some(isProtectedPath);
}

/** The ruling on a call that nothing has stopped: it runs if something approves it. */
export function approval(found: Case): Ruling {
  const { mode, sandbox } = found.policy;
  const allowed = (deciding: Step): Ruling => ({ permission: 'allow', steps: [NO_RULE, deciding] });
  if (mode.name === 'bypassPermissions')
    return allowed(step('mode', 'allow', 'The bypassPermissions mode runs it without asking', mode.at));
  const unapproved = (reason = 'no allow rule covers it', mayClassify = true): Ruling =>
    prompt(found, `Claude Code does not approve it by itself: ${reason}`, mayClassify);
  if (mode.name === 'plan' && (EDIT_TOOLS.has(found.call.tool) || found.call.tool === UNKNOWN_MCP_TOOL))
    return unapproved(undefined, false);
  if (found.hooksSay === 'allow') return { permission: 'allow', byHook: true, steps: [NO_RULE] };
  if (found.sandboxApproves)
    return allowed(step('mode', 'allow', '`autoAllowBashIfSandboxed` runs it without asking', sandbox?.autoAllow));
  const approved =
    found.command !== undefined
      ? shellApproval(found.command, found)
      : found.path !== undefined
        ? fileApproval(found, found.path)
        : toolApproval(found);
  return typeof approved === 'object' ? allowed(approved) : unapproved(approved);
}

function fileApproval({ call, policy }: Case, path: string): Step | undefined {
  const { rules, mode } = policy;
  const edits = EDIT_TOOLS.has(call.tool);
  const inside = isWorkingPath(policy, path);
  if (inside && !edits) return step('built-in', 'allow', 'Reads in the working directories need no rule');
  // `Read(*)` or `Write(*)`, unlike the bare name, stops at the edge of the project.
  const bare = rules
    .naming('allow', call.tool)
    .find(({ content, text }) => content === undefined && (inside || text === call.tool));
  // Leave to edit a file is leave to read it, but no rule gives leave to edit a protected one.
  const byPath = (alias: string): Rule | undefined =>
    (edits ? undefined : rules.onPath('allow', 'Read', alias)) ??
    (isProtectedPath(alias) ? undefined : rules.onPath('allow', 'Edit', alias));
  const match = bare ?? (policy.aliasesOf(path).every(byPath) ? byPath(path) : undefined);
  if (match) return allowedBy(match);
  if (edits) return inside && acceptsEdits(policy) ? acceptedEdit(policy) : undefined;
  return mode.classifies
    ? step('mode', 'allow', `The ${mode.name} mode reads any file without asking`, mode.at)
    : undefined;
}

function toolApproval({ call, policy: { rules, mode } }: Case): Step | undefined {
  // The classifier sees every subagent, whatever the allow rules say.
  if (mode.classifies && call.tool === 'Agent') return undefined;
  const match = rules.bare('allow', call.tool) ?? rules.scoped('allow', call);
  if (match) return allowedBy(match);
  if (mode.classifies && DELEGATING_TOOLS.has(call.tool)) return undefined;
  if (call.tool === 'WebFetch' && PREAPPROVED_HOSTS.has(hostOf(call)))
    return step('built-in', 'allow', 'Claude Code fetches this documentation site without asking');
  return UNASKED_TOOLS.has(call.tool) ? step('built-in', 'allow', `${code(call.tool)} needs no rule`) : undefined;
}

/** The agent's own prompt, or what the mode puts in its place. */
function prompt({ policy: { mode, deniesPrompts } }: Case, reason: string, mayClassify: boolean): Ruling {
  const ruling = (permission: 'ask' | 'deny' | 'classifier', summary: string, at = mode.at): Ruling => ({
    permission,
    steps: [NO_RULE, step('mode', permission, summary, at)],
  });
  if (mode.name === 'dontAsk') return ruling('deny', `${reason}. The dontAsk mode refuses instead of asking`);
  if (mayClassify && mode.classifies)
    return ruling('classifier', `${reason}. The ${mode.name} mode leaves it to a classifier`);
  if (deniesPrompts)
    return ruling('deny', `${reason}. \`denyInsteadOfPrompting\` refuses instead of asking`, deniesPrompts);
  return {
    permission: 'ask',
    steps: [NO_RULE, step('built-in', 'ask', reason.replace('does not approve it by itself', 'asks first'))],
  };
}
