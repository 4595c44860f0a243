import type { ToolCall } from '../model/decision';
import type { Json } from '../model/json';
import type { Agent } from '../model/machine';

// What crosses the wall of the sandbox: a stage goes in, and one piece of evidence for each cue comes out.

/** One call for the scripted model to make. */
export interface Cue {
  /** In the agent's own form. */
  readonly call: ToolCall;
  readonly branch: string;
  /** Made-up files that exist for this call only, unless the harness has its own. */
  readonly props: Readonly<Record<string, string>>;
  /** Files and folders whose change would be the call's effect. */
  readonly watched: readonly string[];
  /** How many hooks may answer a prompt in the person's place, and so must be heard first. */
  readonly promptHooks: number;
}

interface StagedFile {
  readonly path: string;
  readonly base64: string;
  readonly executable: boolean;
}

export interface Setting {
  readonly agent: Agent;
  readonly home: string;
  readonly project: string;
  /** The project, or the folder above it that holds `.git`. */
  readonly repository: string;
  /** The same, unless that is a worktree of this folder. */
  readonly checkout: string;
  readonly userFolder: string;
  /** Whether the agent is told of that folder by a variable. */
  readonly isRelocated: boolean;
  /** Folders that are links, the outer first, each with its target. Recorded trust may name either. */
  readonly links: readonly (readonly [path: string, target: string])[];
  /** Made-up files that are there from the start. */
  readonly props: Readonly<Record<string, string>>;
  /** Whether the copy gets the trust entries that the scan assumed. */
  readonly trusts: { readonly project: boolean; readonly hooks: boolean };
  /** The `env` of Claude Code's state file, of which nothing else is copied. */
  readonly stateVariables: Json;
  /** Codex's `-c` flags that this harness needs in the sandbox. */
  readonly overrides: readonly string[];
}

export interface Stage extends Setting {
  /** What starts the agent. */
  readonly command: string;
  readonly files: readonly StagedFile[];
  /** Programs of this machine that could not be brought in. */
  readonly absentPrograms: readonly string[];
  /** How long the agent may take to start, and over one call. */
  readonly patienceMs: number;
  readonly cues: readonly Cue[];
}

/** What the agent itself told of a call. */
export interface Account {
  /** `failed`: it started, and ended badly. `lost`: the call never came to an answer, and `output` says why. */
  readonly course: 'asked' | 'classified' | 'refused' | 'succeeded' | 'failed' | 'unstarted' | 'lost';
  readonly output: string;
}

export interface Evidence extends Account {
  /** Those of the watched paths that changed. */
  readonly changed: readonly string[];
  /** What a hook or the agent wanted meanwhile and could not have: a program, the network, a model. */
  readonly lacked: readonly string[];
}

export type Dispatch =
  { readonly version: string } | { readonly cue: number; readonly evidence: Evidence } | { readonly failure: string };

/** What a stand-in prints when its connection got out, and when it was stopped. */
export const REACHED = 'stand-in reached';
export const CUT_OFF = 'stand-in was cut off from';
