import type { Layer } from '../../model/configuration';
import type { ToolCall } from '../../model/decision';
import type { DiagnosticCode } from '../../model/diagnostic';
import type { JsonObject } from '../../model/json';
import type { Location } from '../../model/location';

/** A moment at which hooks fire. */
export interface Occasion {
  readonly event: string;
  /** What a matcher is held against: the tool's name, or how a session started. Absent where matchers do not apply. */
  readonly subject?: string;
  readonly call?: ToolCall;
  /** The part of the payload that is particular to this moment. */
  readonly fields: JsonObject;
  /** Files that exist at this moment, whatever the disk says. */
  readonly files?: readonly string[];
  readonly branch?: string;
}

/** A handler that the agent loads and would start. */
export interface Hook {
  readonly event: string;
  readonly kind: 'command' | 'http' | 'prompt' | 'agent' | 'mcp_tool';
  /** The command, URL or prompt as written. */
  readonly text: string;
  /** What is started, for a command. */
  readonly argv: readonly string[];
  /** Variables on top of the protocol's. */
  readonly env?: Readonly<Record<string, string>>;
  /** The agent does not wait for it, so it decides nothing. */
  readonly background: boolean;
  readonly failsClosed: boolean;
  readonly timeoutSeconds: number;
  readonly layer: Layer;
  readonly at: Location;
  firesOn(occasion: Occasion): boolean;
}

export type Verdict = 'deny' | 'ask' | 'allow' | 'pass';

export interface Exit {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** What the agent makes of a hook's exit. On events that decide no call, `deny` means that the hook blocks. */
export interface Reply {
  readonly verdict: Verdict;
  readonly updatedInput?: JsonObject;
  /** Text that reaches the model or the user. */
  readonly message?: string;
  /** The hook failed or gave output that the agent rejects, which denies where it fails closed. */
  readonly failed?: boolean;
  /** Set where the hook plainly meant something that the agent does not do. */
  readonly mistake?: { readonly code: DiagnosticCode; readonly message: string };
}

/** How one agent talks to its hooks. */
export interface Protocol {
  /** What the agent and its settings add to an ordinary login's environment. */
  readonly env: Readonly<Record<string, string>>;
  /** Payload fields that every event has, besides `cwd`, `transcript_path` and `hook_event_name`. */
  readonly session: JsonObject;
  /** The built-in tools that hooks can see, the shell first. */
  readonly tools: readonly string[];
  /** An event on which the first hook to answer is heard, and not the strictest. */
  readonly racingEvent?: string;
  read(event: string, exit: Exit, call?: ToolCall): Reply;
}
