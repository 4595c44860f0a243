import type { Json } from './json';
import type { Location } from './location';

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
  | { readonly kind: 'create'; readonly text: string };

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
