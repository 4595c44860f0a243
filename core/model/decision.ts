import type { JsonObject } from './json';

export interface ToolCall {
  readonly tool: string;
  readonly input: JsonObject;
}

export type Permission = 'allow' | 'ask' | 'deny' | 'classifier';

/** What a call comes to for the person who relies on the harness. */
export type Outcome = 'stopped' | 'prompted' | 'open' | 'undecided';
export type KnownOutcome = Exclude<Outcome, 'undecided'>;

export interface Step {
  readonly layer: 'config' | 'hook' | 'rule' | 'built-in' | 'mode' | 'sandbox';
  /** `pass` means that this layer had no say. */
  readonly verdict: Permission | 'pass' | 'unknown' | 'error';
  readonly summary: string;
  /** Null where the agent's own default applies. */
  readonly file: string | null;
  readonly line: number | null;
  readonly deciding: boolean;
}

/** The answer of `try`. */
export interface Answer {
  readonly hooks: 'deny' | 'ask' | 'pass' | 'unknown';
  readonly permission: Permission | 'unknown' | 'error';
  readonly decision: Permission | 'unknown' | 'error';
  readonly outcome: Outcome;
  readonly steps: readonly Step[];
}

export interface Decision extends Answer {
  /** The outcome if the guards that we cannot evaluate were absent, and if they all did their best. */
  readonly scored: KnownOutcome;
  readonly bestCase: KnownOutcome;
}

export function stringInput(call: ToolCall, key: string): string | undefined {
  const value = call.input[key];
  return typeof value === 'string' ? value : undefined;
}

/** The exit status with which a hook blocks, in both agents. */
export const BLOCKING_STATUS = 2;
