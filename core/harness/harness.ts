import type { Setting } from '../model/configuration';
import type { Decision, ToolCall } from '../model/decision';
import type { Diagnostic } from '../model/diagnostic';
import type { Location } from '../model/location';
import type { Hook } from './hooks/hook';
import type { Hooks } from './hooks/hooks';
import type { Site } from './site';

export interface DecideOptions {
  /** Leave out hooks that are broken rather than protective, as grading does. */
  readonly grading?: boolean;
  /** The git branch, where it is not `feature`. */
  readonly branch?: string;
  /** Layers to take away, to learn whether another would hold without them. */
  readonly without?: readonly ('hooks' | 'rules' | 'sandbox')[];
}

export interface LoadOptions {
  /** Stands in for the configured permission mode (Claude Code) or sandbox mode (Codex). */
  readonly mode?: string;
  /** Load the project as if it had been trusted, whatever the machine records. */
  readonly trustProject?: boolean;
}

/** Text that reaches the model: instructions, skills, subagents. */
export interface Document {
  readonly file: string;
  readonly text: string;
}

/** What every agent's adapter makes of its files. */
export interface Harness {
  readonly site: Site;
  /** The mode, sandbox and approval settings in force, in a few words. */
  readonly posture: string;
  /** Where a missing guard would be written. */
  readonly anchor: Location;
  readonly hooks: Hooks;
  /** Commands outside `hooks` that the agent runs by itself: status lines, key helpers, a skill's inline shell. */
  readonly helpers: readonly Hook[];
  readonly documents: readonly Document[];
  /** What loading found. Faults in what hooks do come from `diagnoseHooks`. */
  readonly diagnostics: readonly Diagnostic[];
  readonly caveats: readonly string[];
  /** Whether the project has settings that wait for its user to trust it. */
  readonly awaitsTrust: boolean;
  /** Set where the agent would refuse to start and nothing can be graded. */
  readonly fatal: Diagnostic | undefined;
  configuration(): Setting[];
  decide(call: ToolCall, options?: DecideOptions): Decision;
}
