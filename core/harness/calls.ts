import type { ToolCall } from '../model/decision';
import { InputError } from '../model/errors';
import { isJsonObject, type JsonObject, tryParseJson } from '../model/json';
import { memoize } from '../model/memo';
import { absolutePath } from '../model/paths';
import type { Site } from './site';

const SOME_CODE = 'export const answer = 42;\n';

/** What the text in the parentheses stands for. Inputs that no rule looks at get plain values. */
const INPUTS: Readonly<Record<string, (subject: string) => JsonObject>> = {
  Bash: (command) => ({ command }),
  Monitor: (command) => ({ command }),
  Read: (file_path) => ({ file_path }),
  Write: (file_path) => ({ file_path, content: SOME_CODE }),
  Edit: (file_path) => ({ file_path, old_string: 'before', new_string: 'after' }),
  NotebookEdit: (notebook_path) => ({ notebook_path, new_source: SOME_CODE }),
  Grep: (path) => ({ pattern: 'text', path }),
  Glob: (path) => ({ pattern: '*', path }),
  WebFetch: (url) => ({ url, prompt: 'Summarise the page.' }),
  WebSearch: (query) => ({ query }),
  Agent: (subagent_type) => ({ subagent_type, description: 'A task', prompt: 'Look into the task.' }),
  Skill: (skill) => ({ skill }),
  apply_patch: (path) => ({ command: `*** Begin Patch\n*** Add File: ${path}\n+${SOME_CODE}*** End Patch\n` }),
};

/** A call of a tool on one command, path or name. */
export function callOn(tool: string, subject: string): ToolCall {
  return { tool, input: Object.hasOwn(INPUTS, tool) ? (INPUTS[tool]?.(subject) ?? {}) : {} };
}

/** Reads `Bash(git status)`, `Read(.env)`, a bare tool name, or any tool with its input as JSON in the parentheses. */
export function parseCall(text: string): ToolCall {
  const [, tool, subject] = /^([\w-]+)(?:\(([\s\S]*)\))?$/.exec(text.trim()) ?? [];
  if (!tool) throw new InputError(`cannot read the call "${text}". Write it like 'Bash(git status)' or 'Read(.env)'.`);
  const input = subject?.trimStart().startsWith('{') ? tryParseJson(subject) : undefined;
  if (isJsonObject(input)) return { tool, input };
  const spelled = Object.keys(INPUTS).find((name) => name.toLowerCase() === tool.toLowerCase());
  if (spelled && spelled !== tool) throw new InputError(`there is no tool "${tool}"; did you mean ${spelled}?`);
  if (spelled && !subject) throw new InputError(`${tool} needs its command, path or name in parentheses`);
  if (!spelled && subject) throw new InputError(`give the input of ${tool} as JSON: '${tool}({"key": "value"})'`);
  return callOn(tool, subject ?? '');
}

/** As `parseCall`, giving the same object for the same text, so that work on a probe can be shared. */
export const callOf: (text: string) => ToolCall = memoize(parseCall);

const PATH_INPUTS = ['file_path', 'notebook_path'];

/** The agents make a file tool's path absolute before any hook or rule sees it. */
export function withAbsolutePaths(call: ToolCall, { project, home }: Site): ToolCall {
  const key = call.tool.startsWith('mcp__')
    ? undefined
    : PATH_INPUTS.find((name) => typeof call.input[name] === 'string');
  if (key === undefined) return call;
  return { tool: call.tool, input: { ...call.input, [key]: absolutePath(String(call.input[key]), project, home) } };
}
