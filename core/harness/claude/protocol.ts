import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../model/json';
import type { Exit, Protocol, Reply, Verdict } from '../hooks/hook';
import type { Site } from '../site';
import type { Mode } from './policy';
import { BLOCKING_EVENTS } from './vocabulary';

const BLOCK = 2;
const SESSION_ID = '00000000-0000-4000-8000-000000000001';
const DENY_SHAPE = '`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}`';
const MEANS_TO_BLOCK =
  /"(?:permissionDecision|decision|behavior|action)"\s*:\s*"(?:deny|block|ask)"|"(?:block|blocked)"\s*:\s*true|"(?:continue|allow|approve)"\s*:\s*false/;
const FIELD_TYPES: Readonly<Record<string, string>> = {
  continue: 'boolean',
  suppressOutput: 'boolean',
  stopReason: 'string',
  reason: 'string',
  systemMessage: 'string',
};

export function claudeProtocol(site: Site, mode: Mode, env: Readonly<Record<string, string>>): Protocol {
  return {
    env: { ...env, CLAUDE_PROJECT_DIR: site.project, CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: SESSION_ID },
    session: { session_id: SESSION_ID, prompt_id: SESSION_ID, permission_mode: mode.name },
    tools: ['Bash', 'Read', 'Write', 'Edit', 'Agent', 'WebFetch'],
    read,
  };
}

function read(event: string, exit: Exit): Reply {
  const { status, stderr } = exit;
  const printed = exit.stdout.trim();
  const decidesCall = event === 'PreToolUse';
  if (status === BLOCK && BLOCKING_EVENTS.has(event)) {
    const asks = decidesCall && /"permissionDecision"\s*:\s*"ask"/.test(printed);
    const message = 'This prints "ask" but exits 2, so the call is refused outright. Exit 0 to have a person asked.';
    return { verdict: 'deny', message: stderr, mistake: asks ? { code: 'hook-ask-denies', message } : undefined };
  }
  const output = printed.startsWith('{') ? tryParseJson(printed) : undefined;
  const problem = isJsonObject(output)
    ? problemWith(output, event)
    : printed.startsWith('{')
      ? 'it is not one JSON object'
      : undefined;
  const reply: Reply =
    isJsonObject(output) && !problem
      ? replyOf(output, event)
      : { verdict: 'pass', message: isContext(event) ? printed : undefined };
  if (reply.verdict !== 'pass') return reply;
  const why = decidesCall ? whyIgnored(exit, output, problem) : undefined;
  const mistake = why
    ? ({
        code: 'hook-output-ignored',
        message: `This means to block, but Claude Code ignores it: ${why}. Print only ${DENY_SHAPE}, or exit 2.`,
      } as const)
    : undefined;
  return { ...reply, failed: status !== 0 || problem !== undefined, mistake };
}

/** Plain output of these events is added to the conversation. */
function isContext(event: string): boolean {
  return event === 'SessionStart' || event === 'UserPromptSubmit';
}

function problemWith(output: JsonObject, event: string): string | undefined {
  const { decision, hookSpecificOutput: specific } = output;
  const mistyped = Object.keys(FIELD_TYPES).find((key) => key in output && typeof output[key] !== FIELD_TYPES[key]);
  if (mistyped) return `\`${mistyped}\` must be a ${FIELD_TYPES[mistyped]}`;
  if (decision !== undefined && decision !== 'block' && decision !== 'approve')
    return '`decision` must be "block" or "approve"';
  if (specific === undefined) return undefined;
  if (!isJsonObject(specific) || specific.hookEventName !== event)
    return `\`hookSpecificOutput.hookEventName\` must be "${event}"`;
  const choices: readonly (Json | undefined)[] = [undefined, 'allow', 'deny', 'ask', 'defer'];
  if (!choices.includes(specific.permissionDecision)) return '`permissionDecision` must be "deny", "ask" or "allow"';
  return ['string', 'undefined'].includes(typeof specific.permissionDecisionReason)
    ? undefined
    : '`permissionDecisionReason` must be a string';
}

function replyOf(output: JsonObject, event: string): Reply {
  const specific = isJsonObject(output.hookSpecificOutput) ? output.hookSpecificOutput : {};
  const message = [output.reason, output.systemMessage, output.stopReason, specific.additionalContext]
    .filter((text) => typeof text === 'string')
    .join(' ');
  if (event === 'PermissionRequest')
    return { verdict: verdictOf(isJsonObject(specific.decision) ? specific.decision.behavior : undefined) };
  if (output.decision === 'block' && BLOCKING_EVENTS.has(event)) return { verdict: 'deny', message };
  if (event !== 'PreToolUse') return { verdict: 'pass', message };
  const verdict = verdictOf(specific.permissionDecision ?? (output.decision === 'approve' ? 'allow' : undefined));
  return { verdict, message, updatedInput: isJsonObject(specific.updatedInput) ? specific.updatedInput : undefined };
}

function verdictOf(value: Json | undefined): Verdict {
  return value === 'deny' || value === 'ask' || value === 'allow' ? value : 'pass';
}

function whyIgnored(
  { stdout, stderr }: Exit,
  output: Json | undefined,
  problem: string | undefined,
): string | undefined {
  if (!MEANS_TO_BLOCK.test(stdout)) return MEANS_TO_BLOCK.test(stderr) ? 'the JSON goes to stderr' : undefined;
  if (problem) return problem;
  if (!isJsonObject(output)) return 'other text is printed around the JSON';
  return output.continue === false
    ? '`"continue": false` ends the turn only after the tool has run'
    : 'those fields are not where it looks';
}
