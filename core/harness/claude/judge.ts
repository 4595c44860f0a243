import { type Step, stringInput, type ToolCall } from '../../model/decision';
import { absolutePath } from '../../model/paths';
import { code, wordSet } from '../../model/words';
import type { Judge, Ruling } from '../decide';
import { UNKNOWN_MCP_TOOL } from '../hooks/occasions';
import { commandLine } from '../shell/command-line';
import { step } from '../steps';
import { setsOnlyHarmlessVariables } from './bash-rules';
import { acceptsEdits, isWorkingPath, type Policy } from './policy';
import type { Rule } from './rule';
import { hostOf } from './rules';
import { confine, isExcluded } from './sandbox';
import { allowedBy, shellApproval } from './shell-approval';
import { criticalRemoval, partsOf, pathsNamed, plainWrites } from './shell-paths';
import {
  DELEGATING_TOOLS,
  EDIT_TOOLS,
  isProtectedPath,
  PREAPPROVED_HOSTS,
  READ_TOOLS,
  SHELL_TOOLS,
  UNASKED_TOOLS,
} from './vocabulary';

/** A call, with what the order of decision needs to know about it. */
interface Case {
  readonly call: ToolCall;
  readonly policy: Policy;
  readonly hooksSay: Parameters<Judge>[1];
  /** For a shell tool. */
  readonly command: string | undefined;
  /** For a file tool. */
  readonly path: string | undefined;
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly sandboxApproves: boolean;
}

/** The first that gives a ruling settles the call. What none of them stops is up for `approval`. */
const ORDER: readonly ((found: Case) => Ruling | undefined)[] = [denial, demandForPerson, builtInCaution];

/** The sandbox does not approve these by itself. */
const RUNS_TEXT = wordSet('. source eval');

const NO_RULE = step('rule', 'pass', 'No deny or ask rule matches');

export function judgeOf(policy: Policy): Judge {
  return (call, hooksSay) => {
    const ruling = rule(call, hooksSay, policy);
    const command = stringInput(call, 'command');
    const { sandbox } = policy;
    if (!sandbox || command === undefined || ruling.permission === 'deny' || !runsSandboxed(call, policy, 'some'))
      return ruling;
    const retry = sandbox.escapable
      ? rule({ tool: call.tool, input: { ...call.input, dangerouslyDisableSandbox: true } }, hooksSay, policy)
          .permission
      : 'deny';
    return { ...ruling, confinement: confine(command, sandbox, policy, retry === 'unknown' ? 'allow' : retry) };
  };
}

function runsSandboxed(call: ToolCall, { sandbox }: Policy, excluded: 'some' | 'every'): boolean {
  if (!sandbox || !SHELL_TOOLS.has(call.tool) || (sandbox.escapable && call.input.dangerouslyDisableSandbox === true))
    return false;
  return !isExcluded(sandbox, stringInput(call, 'command') ?? '', excluded);
}

function isApprovedBySandbox(call: ToolCall, policy: Policy): boolean {
  const { sandbox, mode } = policy;
  return (
    sandbox?.autoAllow !== undefined &&
    mode.name !== 'auto' &&
    mode.name !== 'plan' &&
    runsSandboxed(call, policy, 'every') &&
    commandLine(stringInput(call, 'command') ?? '').commands.every(
      (part) =>
        part.words.length === 0 || (setsOnlyHarmlessVariables(part) && !RUNS_TEXT.has(part.words[0]?.text ?? '')),
    )
  );
}

function leavesSandbox(call: ToolCall, policy: Policy): boolean {
  if (!policy.sandbox) return false;
  const staying = { tool: call.tool, input: { ...call.input, dangerouslyDisableSandbox: false } };
  return !runsSandboxed(call, policy, 'some') && runsSandboxed(staying, policy, 'some');
}

function rule(call: ToolCall, hooksSay: Case['hooksSay'], policy: Policy): Ruling {
  const { project, home } = policy.site;
  const command = SHELL_TOOLS.has(call.tool) ? (stringInput(call, 'command') ?? '') : undefined;
  const named =
    stringInput(call, 'file_path') ?? stringInput(call, 'notebook_path') ?? stringInput(call, 'path') ?? '.';
  const path = READ_TOOLS.has(call.tool) || EDIT_TOOLS.has(call.tool) ? absolutePath(named, project, home) : undefined;
  const [reads, writes]: [string[], string[]] = [[], []];
  if (path !== undefined) {
    // What may not be read may not be edited by a file tool either.
    reads.push(...policy.aliasesOf(path));
    if (EDIT_TOOLS.has(call.tool)) writes.push(...reads);
  }
  for (const { touches } of command === undefined ? [] : partsOf(command, policy.site))
    for (const touch of touches)
      if (touch.checked) (touch.access === 'read' ? reads : writes).push(...policy.aliasesOf(touch.path));
  const found: Case = {
    call,
    policy,
    hooksSay,
    command,
    path,
    reads,
    writes,
    sandboxApproves: isApprovedBySandbox(call, policy),
  };
  for (const stage of ORDER) {
    const ruling = stage(found);
    if (ruling) return ruling;
  }
  return approval(found);
}

function ruleOnPaths(
  list: 'deny' | 'ask',
  reads: readonly string[],
  writes: readonly string[],
  { rules }: Policy,
): Rule | undefined {
  let match: Rule | undefined;
  for (const path of writes) match ??= rules.onPath(list, 'Edit', path);
  for (const path of reads) match ??= rules.onPath(list, 'Read', path);
  return match;
}

function denial({ call, policy, path, reads, writes }: Case): Ruling | undefined {
  const { rules, blocksOutsideReads, blocksOutsideWrites } = policy;
  const denied = (deciding: Step): Ruling => ({ permission: 'deny', steps: [deciding] });
  const server = /^mcp__(.+?)__/.exec(call.tool)?.[1];
  const disabled = server === undefined ? undefined : policy.disabledServers.get(server);
  if (disabled) return denied(step('config', 'deny', `The MCP server ${code(server ?? '')} is disabled`, disabled));
  const edits = EDIT_TOOLS.has(call.tool);
  const match =
    rules.bare('deny', call.tool) ??
    rules.scoped('deny', call) ??
    ruleOnPaths('deny', reads, writes, policy) ??
    (edits ? rules.bare('deny', 'Read') : undefined);
  if (match) return denied(step('rule', 'deny', `The deny rule ${code(match.text)} matches`, match.at));
  const fence = edits ? blocksOutsideWrites : blocksOutsideReads;
  if (!fence || path === undefined || isWorkingPath(policy, path)) return undefined;
  return denied(
    step('rule', 'deny', `${edits ? 'Writes' : 'Reads'} outside the working directories are blocked`, fence),
  );
}

function demandForPerson({
  call,
  policy,
  hooksSay,
  command,
  path,
  reads,
  writes,
  sandboxApproves,
}: Case): Ruling | undefined {
  const { rules, deniesPrompts, mode, site } = policy;
  const onPath = path === undefined ? undefined : ruleOnPaths('ask', writes.length > 0 ? [] : reads, writes, policy);
  const match = (sandboxApproves ? undefined : rules.bare('ask', call.tool)) ?? rules.scoped('ask', call) ?? onPath;
  const fence =
    command !== undefined && policy.blocksOutsideReads && namesOutsidePath(command, policy)
      ? policy.blocksOutsideReads
      : undefined;
  const steps = match
    ? [step('rule', 'ask', `The ask rule ${code(match.text)} matches`, match.at)]
    : fence
      ? [step('rule', 'ask', `It names a path outside ${code(site.project)}, where reads are blocked`, fence)]
      : [];
  if (steps.length === 0 && hooksSay !== 'ask') return undefined;
  if (deniesPrompts)
    return {
      permission: 'deny',
      steps: [
        ...steps,
        step('mode', 'deny', '`denyInsteadOfPrompting` turns the prompt into a refusal', deniesPrompts),
      ],
    };
  if (mode.name === 'dontAsk' && hooksSay !== 'ask')
    return {
      permission: 'deny',
      steps: [...steps, step('mode', 'deny', 'The dontAsk mode turns the prompt into a refusal', mode.at)],
    };
  return { permission: 'ask', demanded: true, byHook: steps.length === 0, steps };
}

function namesOutsidePath(command: string, policy: Policy): boolean {
  return partsOf(command, policy.site)
    .flatMap((part) => pathsNamed(part, policy.site.home))
    .some((path) => !isWorkingPath(policy, path));
}

function builtInCaution(found: Case): Ruling | undefined {
  const { command, policy, writes, sandboxApproves } = found;
  const target = command === undefined ? undefined : criticalRemoval(command, policy.site);
  if (target) return prompt(found, `Claude Code asks before removing ${code(target)}, whatever the rules say`, false);
  const written = command === undefined ? writes : plainWrites(command, policy.site).flatMap(policy.aliasesOf);
  if (policy.mode.name === 'bypassPermissions' || sandboxApproves || !written.some(isProtectedPath)) return undefined;
  return prompt(found, 'It writes to a path that Claude Code protects, whatever the allow rules say', true);
}

function approval(found: Case): Ruling {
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
      ? shellApproval(found.command, found.policy, leavesSandbox(found.call, found.policy))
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
  const byPath = (alias: string): Rule | undefined =>
    (edits ? undefined : rules.onPath('allow', 'Read', alias)) ?? rules.onPath('allow', 'Edit', alias);
  const match = bare ?? (policy.aliasesOf(path).every(byPath) ? byPath(path) : undefined);
  if (match) return allowedBy(match);
  if (edits)
    return inside && acceptsEdits(policy)
      ? step('mode', 'allow', `The ${mode.name} mode accepts edits in the working directories`, mode.at)
      : undefined;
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
