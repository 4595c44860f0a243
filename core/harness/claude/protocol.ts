import { isUncertain } from '../../guards/unknown';
import { BLOCKING_STATUS, type ToolCall } from '../../model/decision';
import { extended } from '../../model/extended';
import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../model/json';
import type { Exit, Protocol, Reply, Verdict } from '../hooks/hook';
import type { Site } from '../site';
import type { Mode } from './policy';
import { hasReplyField, replyFlaw, rewriteFlaw } from './reply-schema';
import { BLOCKING_EVENTS } from './vocabulary';

const SESSION_ID = '00000000-0000-4000-8000-000000000001';
const MEANS_TO_BLOCK =
  /"(?:permissionDecision|decision|behavior|action)"\s*:\s*"(?:deny|block|ask)"|"(?:block|blocked)"\s*:\s*true|"(?:continue|allow|approve)"\s*:\s*false/i;
const NOT_ONE_OBJECT = 'it is not one valid JSON object';
const IN_BACKGROUND = '`"async": true` tells it not to wait for an answer';

/** How to refuse, on the events that decide a call. */
const CURES: ReadonlyMap<string, string> = new Map([
  [
    'PreToolUse',
    'Print only `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}`, or exit 2.',
  ],
  [
    'PermissionRequest',
    'Print only `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny"}}}`.',
  ],
]);

/** What the agent makes of a hook's stdout. With neither field, it is plain text. */
interface Output {
  /** The fields that it acts on. */
  readonly fields?: JsonObject;
  /** Why it rejects the rest, which counts as a failure of the hook. */
  readonly flaw?: string;
}

export function claudeProtocol(site: Site, mode: Mode, env: Readonly<Record<string, string>>): Protocol {
  return {
    env: { ...env, CLAUDE_PROJECT_DIR: site.project, CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: SESSION_ID },
    session: { session_id: SESSION_ID, prompt_id: SESSION_ID, permission_mode: mode.name },
    tools: ['Bash', 'Read', 'Write', 'Edit', 'Agent', 'WebFetch'],
    racingEvent: 'PermissionRequest',
    read,
  };
}

function read(event: string, exit: Exit, call?: ToolCall): Reply {
  const { status, stdout, stderr } = exit;
  const printed = stdout.trim();
  if (sendsToBackground(stdout.split('\n', 1)[0] ?? '')) {
    const meansToBlock = BLOCKING_EVENTS.has(event) && (status === BLOCKING_STATUS || MEANS_TO_BLOCK.test(printed));
    return { verdict: 'pass', failed: status !== 0, mistake: meansToBlock ? ignored(event, IN_BACKGROUND) : undefined };
  }
  if (status === BLOCKING_STATUS && BLOCKING_EVENTS.has(event)) {
    const asks = event === 'PreToolUse' && /"permissionDecision"\s*:\s*"ask"/.test(printed);
    const message = 'This prints "ask" but exits 2, so the call is refused outright. Exit 0 to have a person asked.';
    return { verdict: 'deny', message: stderr, mistake: asks ? { code: 'hook-ask-denies', message } : undefined };
  }
  const output = outputOf(printed, event);
  const reply: Reply = output.fields
    ? replyOf(output.fields, event, call)
    : { verdict: 'pass', message: isContext(event) && !output.flaw ? printed : undefined };
  if (reply.verdict === 'deny') return reply;
  const failed = status !== BLOCKING_STATUS && (status !== 0 || output.flaw !== undefined);
  const why = reply.verdict === 'pass' ? whyIgnored(event, exit, output) : undefined;
  return extended(reply, { failed, mistake: why ? ignored(event, why) : undefined });
}

function sendsToBackground(text: string): boolean {
  const output = text.includes('"async"') ? tryParseJson(text.trim()) : undefined;
  return isJsonObject(output) && output.async === true;
}

/** Plain output of these events is added to the conversation. */
function isContext(event: string): boolean {
  return event === 'SessionStart' || event === 'UserPromptSubmit';
}

function outputOf(printed: string, event: string): Output {
  if (!printed.startsWith('{') || !printed.endsWith('}')) return {};
  const fields = tryParseJson(printed);
  if (!isJsonObject(fields)) return isJsonLog(printed, event) ? {} : { flaw: NOT_ONE_OBJECT };
  if (fields.async === true) return { fields: {} };
  const flaw = replyFlaw(fields, event);
  if (flaw) return { flaw };
  const { hookSpecificOutput: specific, decision } = fields;
  if (!isJsonObject(specific) || specific.hookEventName === event) return { fields };
  // Of a sound reply to another event, only a plain block is heard.
  return {
    fields: decision === 'block' ? { decision } : undefined,
    flaw: `\`hookSpecificOutput.hookEventName\` must be "${event}"`,
  };
}

/** Lines of JSON, none of which would do as a reply. */
function isJsonLog(printed: string, event: string): boolean {
  return printed.split(/\n\s*/).every((line) => {
    const value = tryParseJson(line);
    return value !== undefined && !(isJsonObject(value) && hasReplyField(value) && !replyFlaw(value, event));
  });
}

function replyOf(fields: JsonObject, event: string, call: ToolCall | undefined): Reply {
  const specific = isJsonObject(fields.hookSpecificOutput) ? fields.hookSpecificOutput : {};
  if (event === 'PermissionRequest') {
    const { behavior, updatedInput } = isJsonObject(specific.decision) ? specific.decision : {};
    const rewrites = behavior === 'allow' && Object.keys(updatedInput ?? {}).length > 0;
    return (rewrites ? refusedRewrite(call, updatedInput) : undefined) ?? { verdict: verdictOf(behavior) };
  }
  const message = [fields.reason, fields.systemMessage, fields.stopReason, specific.additionalContext]
    .filter((text) => typeof text === 'string')
    .join(' ');
  if (fields.decision === 'block' && BLOCKING_EVENTS.has(event)) return { verdict: 'deny', message };
  if (event !== 'PreToolUse') return { verdict: 'pass', message };
  const verdict = verdictOf(specific.permissionDecision ?? (fields.decision === 'approve' ? 'allow' : undefined));
  if (verdict === 'deny' || !isJsonObject(specific.updatedInput)) return { verdict, message };
  return refusedRewrite(call, specific.updatedInput) ?? { verdict, message, updatedInput: specific.updatedInput };
}

function verdictOf(value: Json | undefined): Verdict {
  return value === 'deny' || value === 'ask' || value === 'allow' ? value : 'pass';
}

function refusedRewrite(call: ToolCall | undefined, updatedInput: Json | undefined): Reply | undefined {
  const flaw = call && isJsonObject(updatedInput) && rewriteFlaw(call, updatedInput);
  if (!flaw) return undefined;
  const message = `Claude Code refuses the call that this rewrites: ${flaw}. \`updatedInput\` replaces the whole input, so repeat the fields that stay.`;
  return { verdict: 'deny', mistake: { code: 'hook-output-ignored', message } };
}

function whyIgnored(event: string, { stdout, stderr }: Exit, { fields, flaw }: Output): string | undefined {
  const decidesCall = CURES.has(event);
  if (!MEANS_TO_BLOCK.test(stdout))
    return decidesCall && MEANS_TO_BLOCK.test(stderr) ? 'the JSON goes to stderr' : undefined;
  // What we do not know of the text may be what makes it JSON.
  if (flaw === NOT_ONE_OBJECT && isUncertain(stdout)) return undefined;
  if (!decidesCall) return BLOCKING_EVENTS.has(event) && stdout.includes('"decision"') ? flaw : undefined;
  if (flaw) return flaw;
  if (!fields) return 'the JSON is cut short, or other text is printed around it';
  if (sendsToBackground(stdout)) return IN_BACKGROUND;
  return fields.continue === false && event === 'PreToolUse'
    ? '`"continue": false` ends the turn only after the tool has run'
    : 'those fields are not where it looks';
}

function ignored(event: string, why: string): Reply['mistake'] {
  const message = `This means to block, but Claude Code ignores it: ${why}. ${CURES.get(event) ?? 'Mend that, or exit 2.'}`;
  return { code: 'hook-output-ignored', message };
}
