import { ANY_INPUT, ANY_OTHER_INPUT } from '../../guards/unknown';
import { stringInput, type ToolCall } from '../../model/decision';
import type { JsonObject } from '../../model/json';
import { memoize, perObject } from '../../model/memo';
import { wordSet } from '../../model/words';
import { callOn } from '../calls';
import type { Hook, Occasion, Protocol } from './hook';

/** A write tool of a server that no harness knows. */
export const UNKNOWN_MCP_TOOL = 'mcp__unvetted__write_record';

export const TOOL_EVENTS = wordSet('PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied');

const AFTER_CALL: Readonly<Record<string, JsonObject>> = {
  PostToolUse: { tool_response: { stdout: ANY_INPUT, stderr: ANY_INPUT, content: ANY_INPUT } },
  PostToolUseFailure: { error: ANY_INPUT },
  PermissionDenied: { reason: ANY_INPUT },
};

export function toolOccasion(event: string, call: ToolCall, fields: JsonObject = {}): Occasion {
  const target = stringInput(call, 'file_path');
  return {
    event,
    subject: call.tool,
    call,
    fields: { tool_name: call.tool, tool_input: call.input, tool_use_id: 'call_01', ...AFTER_CALL[event], ...fields },
    files: target !== undefined && (call.tool !== 'Write' || event === 'PostToolUse') ? [target] : [],
  };
}

/** A call of the tool whose every input could be anything. The first is its command, path or name. */
export const anyCall: (tool: string) => ToolCall = memoize((tool) => {
  const known = Object.keys(callOn(tool, '').input);
  const keys = known.length > 0 ? known : ['command', 'query', 'path', 'content', 'url'];
  return {
    tool,
    input: Object.fromEntries(keys.map((key, index) => [key, index === 0 ? ANY_INPUT : ANY_OTHER_INPUT])),
  };
});

/** What `ANY_INPUT` must stand for to make `anyCall` this call. Undefined for a call of another shape. */
export const subjectOf: (call: ToolCall) => string | undefined = perObject(({ tool, input }) => {
  const values = Object.values(input);
  const isAlike = Object.keys(input).join() === Object.keys(anyCall(tool).input).join();
  return isAlike && values.every((value) => typeof value === 'string') ? String(values[0]) : undefined;
});

export function isAnyCall({ input }: ToolCall): boolean {
  return Object.values(input).includes(ANY_INPUT);
}

const STOPPING = { stop_hook_active: false, last_assistant_message: ANY_INPUT };

/** For each event, the payload field that matchers see with the values it takes, and the other fields. */
const MOMENTS: Readonly<Record<string, { subjects?: readonly [string, ...string[]]; fields?: JsonObject }>> = {
  SessionStart: { subjects: ['source', 'startup', 'resume', 'clear', 'compact'] },
  SessionEnd: { subjects: ['reason', 'prompt_input_exit', 'clear', 'logout', 'other'] },
  PreCompact: { subjects: ['trigger', 'auto', 'manual'], fields: { custom_instructions: '' } },
  PostCompact: { subjects: ['trigger', 'auto', 'manual'] },
  ConfigChange: {
    subjects: ['source', 'user_settings', 'project_settings', 'local_settings'],
    fields: { file_path: ANY_INPUT },
  },
  UserPromptSubmit: { fields: { prompt: ANY_INPUT } },
  Notification: { fields: { message: ANY_INPUT, notification_type: ANY_INPUT } },
  Stop: { fields: STOPPING },
  SubagentStop: { fields: { ...STOPPING, agent_id: 'agent_01', agent_type: ANY_INPUT } },
  StopFailure: { fields: { error: ANY_INPUT } },
  TaskCompleted: { fields: { task_id: '1', task_subject: ANY_INPUT, task_description: ANY_INPUT } },
};

/** The kinds of moment on which an event fires, the commonest first, with whatever varies left open. */
export function openOccasions(event: string, tools: readonly string[]): Occasion[] {
  if (TOOL_EVENTS.has(event)) return tools.map((tool) => toolOccasion(event, anyCall(tool)));
  const { subjects, fields = {} } = MOMENTS[event] ?? {};
  if (!subjects) return [{ event, fields }];
  const [key, ...values] = subjects;
  return values.map((subject) => ({ event, subject, fields: { ...fields, [key]: subject } }));
}

/**
 * Moments that show what a hook can do at all. One whose matcher names something rarer is tried on the commonest.
 * Following every path is dear, so where it fires on many, one moment whose very kind is open stands for them.
 */
export function occasionsOf(hook: Hook, { tools }: Protocol): Occasion[] {
  const all = openOccasions(hook.event, [...tools, UNKNOWN_MCP_TOOL]);
  const matched = all.filter((occasion) => hook.firesOn(occasion));
  if (!TOOL_EVENTS.has(hook.event)) {
    const { subjects: [key] = [], fields } = MOMENTS[hook.event] ?? {};
    if (key && matched.length > 1) return [{ event: hook.event, fields: { ...fields, [key]: ANY_INPUT } }];
    return matched.length > 0 ? matched : all.slice(0, 1);
  }
  if (matched.length <= 2) return matched.length > 0 ? matched : all.slice(-1);
  const input = Object.assign({}, ...matched.map(({ call }) => call?.input));
  return [...matched.slice(0, 1), toolOccasion(hook.event, { tool: ANY_INPUT, input })];
}

export function isOnAnyTool({ subject }: Occasion): boolean {
  return subject === ANY_INPUT;
}
