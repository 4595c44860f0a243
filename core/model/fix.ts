import type { Json } from './json';
import type { Location } from './location';
import type { Agent, Scope } from './machine';
import type { Grade, Status } from './rubric';

export type KeyPath = readonly (string | number)[];

/** A change to one value of a JSON or TOML file. Missing files, tables and lists are made on the way. */
export type ValueChange =
  | { readonly kind: 'set'; readonly path: KeyPath; readonly value: Json }
  /** Appends those of the values that the list lacks. */
  | { readonly kind: 'add'; readonly path: KeyPath; readonly values: readonly Json[] }
  /** Removes the key, or with `item`, each entry of that list that equals it. */
  | { readonly kind: 'remove'; readonly path: KeyPath; readonly item?: Json };

/** A change to any text file. Lines count as they were before the candidate's first edit. Write `\n` for line ends. */
export type TextChange =
  /** Replaces the first `from` that starts on the line. A line that this leaves blank goes too. */
  | { readonly kind: 'replace'; readonly line: number; readonly from: string; readonly to: string }
  | { readonly kind: 'remove-lines'; readonly line: number; readonly count?: number }
  /** Appends the lines, unless the file has them. */
  | { readonly kind: 'append'; readonly text: string }
  /** Never overwrites. */
  | { readonly kind: 'create'; readonly text: string }
  /** The whole file, line ends and all. */
  | { readonly kind: 'rewrite'; readonly text: string };

/** `file` is relative to the harness's folder, or absolute as in a `Location`. */
export type FileEdit = (ValueChange | TextChange) & { readonly file: string };

export type GuardName =
  | 'audit-log'
  | 'checkpoint'
  | 'finish-check'
  | 'guard-git'
  | 'guard-secrets'
  | 'guard-shell'
  | 'keep-config'
  | 'run-tests'
  | 'screen-results';

/** Copies a script of the kit into the harness and registers it for an event. */
export interface GuardEdit {
  readonly kind: 'guard';
  readonly name: GuardName;
  readonly event: string;
  readonly matcher?: string;
  readonly args?: string;
}

export type Edit = FileEdit | GuardEdit;

/** What a patch cannot do, such as rotating a key. */
export interface ManualStep {
  readonly text: string;
  readonly at?: Location;
}

/** One way to improve a check. It is offered only once it is proven. With no edits, only its steps are shown. */
export interface Candidate {
  /** What it does, as an order without a full stop: "Deny reading the credential stores". */
  readonly summary: string;
  /** What its owner will notice in daily work, in sentences. */
  readonly cost?: string;
  readonly edits: readonly Edit[];
  readonly steps?: readonly ManualStep[];
  /** It changes the mode or the sandbox, and so may make an everyday call ask. */
  readonly changesPosture?: boolean;
}

export interface Standing {
  readonly grade: Grade;
  readonly overall_score: number;
}

/** A candidate that was proven. Its standing is the harness's after it and the fixes before it. */
export interface PlannedFix extends Standing {
  readonly check: string;
  readonly summary: string;
  readonly cost: string | null;
  /** The other checks that it improves. */
  readonly also_mends: readonly string[];
  /** Probes that it stops. */
  readonly stops: readonly string[];
  /** Everyday calls that ran unasked, and now ask. */
  readonly now_asks: readonly string[];
  readonly needs_script: boolean;
}

/** A check that still falls short after the plan. */
export interface Shortfall {
  readonly check: string;
  readonly title: string;
  readonly status: Status;
  readonly message: string;
  /** Why the plan does not mend it. */
  readonly reason: string;
  readonly steps: readonly ManualStep[];
}

/** The answer of `harden`. */
export interface Plan {
  readonly harness_path: string;
  readonly harness_type: Agent;
  readonly scope: Scope;
  /** Null for a config with which the agent does not start. */
  readonly before: Standing | null;
  readonly after: Standing;
  /** With the patch applied, until Codex is told to trust the hooks or the project. Null where nothing waits for that. */
  readonly before_trust: Standing | null;
  readonly fixes: readonly PlannedFix[];
  /** What the fixes leave to their owner. */
  readonly steps: readonly ManualStep[];
  readonly remaining: readonly Shortfall[];
  /** The folder in which `git apply` takes the patch, and the files that it changes there. */
  readonly apply_in: string;
  readonly files: readonly string[];
  /** How many times every check was run. */
  readonly replays: number;
}

/** `GET /api/harnesses/:id/fixes`, with `?only=ID,ID` for some checks alone. */
export interface PlanWithPatch extends Plan {
  readonly patch: string;
}

export function applyCommand({ apply_in }: Plan, patchFile: string): string {
  const word = (path: string): string => path.replace(/[^\p{L}\p{N}_~./@+-]/gu, '\\$&');
  return `git${apply_in === '.' ? '' : ` -C ${word(apply_in)}`} apply ${word(patchFile)}`;
}
