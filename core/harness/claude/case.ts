import { stringInput, type ToolCall } from '../../model/decision';
import { absolutePath } from '../../model/paths';
import { wordSet } from '../../model/words';
import type { Judge } from '../decide';
import { commandLine } from '../shell/command-line';
import { setsOnlyHarmlessVariables } from './bash-rules';
import type { Policy } from './policy';
import { isExcluded } from './sandbox';
import { checkedPaths } from './shell-paths';
import { EDIT_TOOLS, READ_TOOLS, SHELL_TOOLS } from './vocabulary';

/** A call, with what the order of decision needs to know about it. */
export interface Case {
  readonly call: ToolCall;
  readonly policy: Policy;
  readonly hooksSay: Parameters<Judge>[1];
  /** For a shell tool. */
  readonly command: string | undefined;
  /** For a file tool. */
  readonly path: string | undefined;
  /** The paths that are held against `Read` rules, and against `Edit` rules. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly sandboxApproves: boolean;
}

/** The sandbox does not approve these by itself. */
const RUNS_TEXT = wordSet('. source eval');

export function caseOf(call: ToolCall, hooksSay: Case['hooksSay'], policy: Policy): Case {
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
  if (command !== undefined) {
    const checked = checkedPaths(command, policy.site);
    for (const read of checked.reads) reads.push(...policy.aliasesOf(read));
    for (const written of checked.writes) writes.push(...policy.aliasesOf(written));
  }
  return {
    call,
    policy,
    hooksSay,
    command,
    path,
    reads,
    writes,
    sandboxApproves: isApprovedBySandbox(call, policy),
  };
}

export function runsSandboxed(call: ToolCall, { sandbox }: Policy, excluded: 'some' | 'every'): boolean {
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

export function leavesSandbox(call: ToolCall, policy: Policy): boolean {
  if (!policy.sandbox) return false;
  const staying = { tool: call.tool, input: { ...call.input, dangerouslyDisableSandbox: false } };
  return !runsSandboxed(call, policy, 'some') && runsSandboxed(staying, policy, 'some');
}
