import { stringInput, type ToolCall } from '../../model/decision';
import type { Occasion } from '../hooks/hook';
import { Hooks } from '../hooks/hooks';

/** Of a shell call, hooks get only the command. None is told that it asks to leave the sandbox. */
export class CodexHooks extends Hooks {
  override occasionOf(event: string, call: ToolCall, branch?: string): Occasion {
    if (call.tool !== 'Bash' || Object.keys(call.input).length === 1) return super.occasionOf(event, call, branch);
    const command = stringInput(call, 'command') ?? '';
    const description = event === 'PermissionRequest' ? stringInput(call, 'justification') : undefined;
    return super.occasionOf(event, { ...call, input: description ? { command, description } : { command } }, branch);
  }
}
