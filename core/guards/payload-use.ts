import type { Location } from '../model/location';
import type { Run } from './run';

/** Names under which tutorials claim that the agent passes the call. No agent sets them. */
const IMAGINED_VARIABLE =
  /^(?:(?:CLAUDE|CODEX)_(?:TOOL|FILE(?:S|PATH|NAME)?|COMMAND|BASH_COMMAND|HOOK_INPUT)|TOOL_(?:INPUT|NAME|ARGS))(?:_|$)/;

export interface Lookup {
  readonly name: string;
  readonly at: Location;
}

/** Notes how a hook goes looking for the call, since many guards look in the wrong place. */
export class PayloadUse {
  readonly missingFields: Lookup[] = [];
  readonly unsetVariables: Lookup[] = [];
  readonly foundFields = new Set<string>();
  /** The shell command being judged, if any. */
  command = '';

  constructor(private readonly run: Run) {}

  /** Called for each key that a script looks up in parsed JSON. `has` tells that object's keys. */
  noteField(key: string, has: (key: string) => boolean): void {
    if (has(key)) this.foundFields.add(key);
    else if (has('hook_event_name')) this.missingFields.push({ name: key, at: this.run.here() });
    else if (has('command')) this.missingFields.push({ name: `tool_input.${key}`, at: this.run.here() });
  }

  isPartOfCall(text: string): boolean {
    return this.command !== '' && this.command.includes(text.replace(/^\^|\$$/g, ''));
  }

  noteUnsetVariable(name: string): void {
    if (name === '1' || IMAGINED_VARIABLE.test(name)) this.unsetVariables.push({ name, at: this.run.here() });
  }

  /** Catches a guard that compares only the command's first word with rules of several words. */
  noteMismatch(left: string, right: string): void {
    const [word, rule] = left.length < right.length ? [left, right] : [right, left];
    if (rule.charAt(word.length) !== ' ' || !rule.startsWith(word) || word.includes(' ')) return;
    if (!this.command.startsWith(`${rule} `)) return;
    this.run.fault(
      'hook-pattern-dead',
      `Only the command's first word is compared with \`${rule}\`, so that rule never matches. Compare the start of the whole command.`,
    );
  }
}
