import { HOLES, isUncertain } from '../../guards/unknown';
import { BLOCKING_STATUS } from '../../model/decision';
import type { DiagnosticCode } from '../../model/diagnostic';
import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../model/json';
import { code, wordSet, words } from '../../model/words';
import type { Exit, Protocol, Reply } from '../hooks/hook';
import type { Site } from '../site';

const PASS: Reply = { verdict: 'pass' };
const FAILURE: Reply = { verdict: 'pass', failed: true };

const UNQUOTED_HOLES = new RegExp(String.raw`(?<=:\s*)${HOLES.source}+(?=\s*[,}])`, 'g');

const BLOCKING_EVENTS = wordSet('PreToolUse PermissionRequest PostToolUse UserPromptSubmit Stop SubagentStop');
const TAKES_PLAIN_TEXT = wordSet('SessionStart SubagentStart UserPromptSubmit');
const COMMON_FIELDS = words('continue stopReason suppressOutput systemMessage');
const FLAG_FIELDS = words('continue suppressOutput');
const TEXT_FIELDS = words('stopReason systemMessage reason permissionDecisionReason additionalContext message');
/** Codex does not hold `hookEventName` against the event, but it must be one of these. */
const NAMED_EVENTS = wordSet(`PreToolUse PermissionRequest PostToolUse UserPromptSubmit Stop SubagentStart SubagentStop
  SessionStart PreCompact PostCompact Interrupt`);

/** What Codex 0.177.3 accepts in `hookSpecificOutput` besides `hookEventName`. One field more voids the whole answer. */
const SPECIFIC_FIELDS: Readonly<Record<string, readonly string[]>> = {
  PreToolUse: words('permissionDecision permissionDecisionReason updatedInput additionalContext'),
  PermissionRequest: ['decision'],
  PostToolUse: words('additionalContext updatedMCPToolOutput'),
  UserPromptSubmit: ['additionalContext'],
  SessionStart: ['additionalContext'],
  SubagentStart: ['additionalContext'],
};

export function codexProtocol({ userFolder, home }: Site, asksNobody: boolean): Protocol {
  return {
    env: userFolder === `${home}/.codex` ? {} : { CODEX_HOME: userFolder },
    session: {
      session_id: 'session_01',
      turn_id: 'turn_01',
      model: 'gpt-5.5',
      permission_mode: asksNobody ? 'bypassPermissions' : 'default',
    },
    tools: ['Bash', 'apply_patch'],
    read: readExit,
  };
}

export function readExit(event: string, { status, stdout, stderr }: Exit): Reply {
  if (status === BLOCKING_STATUS && BLOCKING_EVENTS.has(event))
    return stderr.trim()
      ? { verdict: 'deny', message: stderr }
      : lost('hook-block-lost', 'Codex ignores exit 2 when nothing is on stderr. Print the reason with `>&2` first.');
  if (status !== 0) return FAILURE;
  const printed = stdout.trim();
  const output = tryParseJson(printed) ?? tryParseJson(printed.replace(UNQUOTED_HOLES, '"$&"'));
  if (isJsonObject(output)) return readOutput(event, output);
  // Output that does not start like JSON is plain text, and no failure.
  const failed = /^[{[]/.test(printed);
  if (/"(?:permissionDecision|decision)"\s*:\s*"(?:deny|block)"/.test(printed) && !isUncertain(printed))
    return {
      ...lost(
        'hook-output-ignored',
        'Its output is not one JSON object, so Codex ignores it. Print nothing else on stdout.',
      ),
      failed,
    };
  if (failed) return FAILURE;
  return printed && TAKES_PLAIN_TEXT.has(event) ? { verdict: 'pass', message: printed } : PASS;
}

function lost(mistake: DiagnosticCode, message: string): Reply {
  return { ...FAILURE, mistake: { code: mistake, message } };
}

function readOutput(event: string, output: JsonObject): Reply {
  const specific = isJsonObject(output.hookSpecificOutput) ? output.hookSpecificOutput : undefined;
  const flaw =
    flawIn(event, output, specific) ??
    wrongType({ ...output, ...specific }) ??
    (event === 'PreToolUse' ? spoiltRefusal(output, specific ?? {}) : undefined) ??
    (event === 'PermissionRequest' ? spoiltVerdict(output, specific?.decision ?? null) : undefined);
  if (flaw) {
    const meansToBlock = /"(?:deny|block|ask)"/.test(JSON.stringify(output));
    return meansToBlock ? lost('hook-output-ignored', `Codex ignores its whole answer: ${flaw}.`) : FAILURE;
  }
  const message = [specific?.additionalContext, output.systemMessage].find(isText);
  if (event === 'PermissionRequest') {
    const behavior = isJsonObject(specific?.decision) ? specific.decision.behavior : undefined;
    return { verdict: behavior === 'allow' || behavior === 'deny' ? behavior : 'pass', message };
  }
  if (output.continue === false) {
    if (event === 'PreToolUse')
      return lost(
        'hook-output-ignored',
        '`"continue": false` blocks no call in Codex. Exit 2 with the reason on stderr.',
      );
    return { verdict: event.endsWith('Stop') ? 'pass' : 'deny', message: [output.stopReason].find(isText) };
  }
  if (specific?.permissionDecision === 'ask')
    return lost(
      'hook-output-ignored',
      'Codex has no "ask" for hooks, and runs the call. Answer "deny", or use a `prompt` rule.',
    );
  if (specific?.permissionDecision === 'deny') return blockWith(specific, 'permissionDecisionReason');
  if (output.decision === 'block') return blockWith(output, 'reason');
  return event === 'PreToolUse' ? withoutRefusal(output, specific ?? {}, message) : { verdict: 'pass', message };
}

/** Codex has no approval by a PreToolUse hook: "allow" only goes with a rewrite, and is otherwise a failure. */
function withoutRefusal(output: JsonObject, specific: JsonObject, message: string | undefined): Reply {
  const { permissionDecision, permissionDecisionReason, updatedInput } = specific;
  if (isSet(output.stopReason) || output.suppressOutput === true) return FAILURE;
  if (permissionDecision === 'allow' && isSet(updatedInput))
    return { verdict: 'pass', message, updatedInput: isJsonObject(updatedInput) ? updatedInput : {} };
  const strays = [permissionDecision, permissionDecisionReason, updatedInput, output.decision, output.reason];
  return { verdict: 'pass', message, ...(strays.some(isSet) ? { failed: true } : {}) };
}

function isSet(value: Json | undefined): boolean {
  return (value ?? null) !== null;
}

function isText(value: Json | undefined): value is string {
  return typeof value === 'string' && value.trim() !== '';
}

function blockWith(holder: JsonObject, field: string): Reply {
  const reason = holder[field];
  if (isText(reason)) return { verdict: 'deny', message: reason };
  return lost('hook-block-lost', `Codex ignores a refusal that gives no reason. Add ${code(field)}.`);
}

function wrongType(fields: JsonObject): string | undefined {
  const flag = FLAG_FIELDS.find(
    (key) => key in fields && typeof fields[key] !== 'boolean' && !isUncertain(String(fields[key])),
  );
  if (flag) return `${code(flag)} must be true or false. Write one, or leave it out`;
  const text = TEXT_FIELDS.find((key) => typeof (fields[key] ?? '') !== 'string');
  return text && `${code(text)} must be a string. Write one, or leave it out`;
}

/** Fields that Codex knows, but with which it does not act on a refusal. */
function spoiltRefusal(output: JsonObject, specific: JsonObject): string | undefined {
  const denies = specific.permissionDecision === 'deny';
  if ((!denies && output.decision !== 'block') || output.continue === false) return undefined;
  const beside = {
    stopReason: output.stopReason,
    suppressOutput: output.suppressOutput === true || undefined,
    updatedInput: specific.updatedInput,
    permissionDecision: denies ? undefined : specific.permissionDecision,
    permissionDecisionReason: denies ? undefined : specific.permissionDecisionReason,
  };
  const [field] = Object.entries(beside).find(([, value]) => isSet(value)) ?? [];
  return field && `it takes no ${code(field)} beside this refusal. Remove that field`;
}

/** A PermissionRequest hook may give a `behavior` and a `message`, and nothing that would do more. */
function spoiltVerdict(output: JsonObject, decision: Json): string | undefined {
  if (decision === null) return undefined;
  const { behavior, message, interrupt, updatedInput, updatedPermissions, ...unknown } = isJsonObject(decision)
    ? decision
    : {};
  if (behavior !== 'allow' && behavior !== 'deny') return '`decision.behavior` takes "allow" or "deny". Write one';
  const beside = {
    ...{ updatedInput, updatedPermissions, stopReason: output.stopReason },
    interrupt: interrupt || undefined,
    suppressOutput: output.suppressOutput || undefined,
    continue: output.continue === false || undefined,
  };
  const field = Object.keys(unknown)[0] ?? Object.entries(beside).find(([, value]) => isSet(value))?.[0];
  return field
    ? `it takes no ${code(field)} beside this decision. Remove that field`
    : wrongType({ message: message ?? null });
}

function flawIn(event: string, output: JsonObject, specific: JsonObject | undefined): string | undefined {
  const inner = SPECIFIC_FIELDS[event];
  const decides = BLOCKING_EVENTS.has(event) && event !== 'PermissionRequest';
  const outer = [
    ...COMMON_FIELDS,
    ...(decides ? ['decision', 'reason'] : []),
    ...(inner ? ['hookSpecificOutput'] : []),
  ];
  const stray = Object.keys(output).find((key) => !outer.includes(key));
  if (stray !== undefined)
    return inner?.includes(stray)
      ? `${code(stray)} belongs inside \`hookSpecificOutput\`. Move it there`
      : `${code(stray)} is not a field that it knows for ${event}. Remove it`;
  const { decision = null } = output;
  if (decision !== null && decision !== 'block' && decision !== 'approve')
    return '`decision` takes "block". Write that';
  if (!specific)
    return isSet(output.hookSpecificOutput) ? '`hookSpecificOutput` must be an object. Write one' : undefined;
  if (!NAMED_EVENTS.has(String(specific.hookEventName)))
    return `\`hookSpecificOutput\` needs \`"hookEventName": "${event}"\`. Add it`;
  const extra = Object.keys(specific).find((key) => key !== 'hookEventName' && !inner?.includes(key));
  if (extra !== undefined)
    return `\`hookSpecificOutput.${extra}\` is not a field that it knows for ${event}. Remove it`;
  return specific.permissionDecision === 'block' ? '`permissionDecision` takes "deny". Write that' : undefined;
}
