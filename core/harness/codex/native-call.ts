import { stringInput, type ToolCall } from '../../model/decision';
import { InputError } from '../../model/errors';
import { absolutePath } from '../../model/paths';
import { callOn } from '../calls';
import type { Site } from '../site';
import { patchedFiles } from './judge';
import { TOOL_ALIASES } from './release';
import { asScript } from './script';

interface NativeCall {
  readonly call: ToolCall;
  /** Set where the call was written for another agent's tool. */
  readonly translation?: string;
}

const HOW_TO_WRITE = "Write 'Bash(COMMAND)', 'apply_patch(PATH)' or 'mcp__SERVER__TOOL'.";
const PATCH_SCRIPT =
  /^\s*(?:cd (['"]?)([^\s'"$`;&|]+)\1 *&& *)?apply_?patch *<< *(['"]?)(\w+)\3\n(\*\*\* Begin Patch\n[\s\S]*\*\*\* End Patch)\n\4\s*$/;

/** The call as Codex would make it. */
export function nativeCall(call: ToolCall, { project, home }: Site): NativeCall {
  const { tool } = call;
  const written = stringInput(call, 'file_path');
  const path = written === undefined ? undefined : absolutePath(written, project, home);
  if (tool === 'Read' && path) {
    const command = asScript(['cat', path]);
    return { call: callOn('Bash', command), translation: `Codex has no Read tool, so this is \`${command}\`` };
  }
  if ((tool === 'Write' || tool === 'Edit') && path)
    return {
      call: callOn('apply_patch', path),
      translation: `Codex has no ${tool} tool, so this is a patch to that file`,
    };
  if (tool === 'WebSearch') return { call: { ...call, tool: 'web_search' } };
  if (tool === 'Agent') return { call: { ...call, tool: 'spawn_agent' } };
  if (tool === 'Bash' && stringInput(call, 'command') === undefined)
    throw new InputError('a Bash call needs `command`, as a string');
  if (tool === 'apply_patch' && patchedFiles(call).length === 0)
    throw new InputError("an apply_patch call needs a patch in `command`. Write 'apply_patch(PATH)' for a new file.");
  if (tool === 'apply_patch') return { call: withHomeSpelledOut(call, home) };
  if (TOOL_ALIASES.has(tool) || tool === 'web_search' || tool.startsWith('mcp__')) return { call };
  throw new InputError(`Codex has no tool "${tool}" that we can decide. ${HOW_TO_WRITE}`);
}

/** Codex takes a script that is only `apply_patch` with a here-document for a call of that tool, and starts no shell. */
export function patchInScript(call: ToolCall, { project, home }: Site): ToolCall | undefined {
  const [, , folder, , , patch] = (call.tool === 'Bash' && PATCH_SCRIPT.exec(stringInput(call, 'command') ?? '')) || [];
  if (patch === undefined) return undefined;
  const placed = (path: string): string => absolutePath(path, absolutePath(folder ?? '.', project, home), home);
  return {
    tool: 'apply_patch',
    input: { command: folder ? patch.replace(/(?<=^\*\*\* \w+ \w+: ).+/gm, placed) : patch },
  };
}

/** A patch knows no `~`, so the agent writes the absolute path, and that is what a hook sees. */
function withHomeSpelledOut(call: ToolCall, home: string): ToolCall {
  const command = stringInput(call, 'command')?.replace(/(?<=^\*\*\* \w+ \w+: )~(?=\/)/gm, () => home) ?? '';
  return { ...call, input: { ...call.input, command } };
}
