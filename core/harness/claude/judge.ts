import { type Step, stringInput, type ToolCall } from '../../model/decision';
import { code } from '../../model/words';
import type { Judge, Ruling } from '../decide';
import { step } from '../steps';
import { approval, builtInCaution, writesProtectedPath } from './approval';
import { type Case, caseOf, runsSandboxed } from './case';
import { confine } from './confine';
import { isWorkingPath, type Policy } from './policy';
import type { Rule } from './rule';
import { partsOf, pathsNamed } from './shell-paths';
import { EDIT_TOOLS } from './vocabulary';

/** The first that gives a ruling settles the call. What none of them stops is up for `approval`. */
const ORDER: readonly ((found: Case) => Ruling | undefined)[] = [denial, demandForPerson, builtInCaution];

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

function rule(call: ToolCall, hooksSay: Case['hooksSay'], policy: Policy): Ruling {
  const found = caseOf(call, hooksSay, policy);
  if (!losesHookAsk(found)) return inOrder(found);
  const ruling = inOrder({ ...found, hooksSay: 'pass' });
  const deciding = ruling.steps.at(-1);
  if (!deciding || deciding.layer === 'rule') return ruling;
  const summary = `${deciding.summary}. A hook's "ask" does not hold for a write to a protected path, so make it refuse`;
  return { ...ruling, steps: ruling.steps.with(-1, { ...deciding, summary }) };
}

/** The agent's own question about a protected path takes the place of a hook's, and most modes then answer it. */
function losesHookAsk(found: Case): boolean {
  const { name, classifies } = found.policy.mode;
  const asksNobody = name === 'bypassPermissions' || name === 'dontAsk' || classifies;
  return found.hooksSay === 'ask' && asksNobody && writesProtectedPath(found);
}

function inOrder(found: Case): Ruling {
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
    command !== undefined && !sandboxApproves && policy.blocksOutsideReads && namesOutsidePath(command, policy)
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
