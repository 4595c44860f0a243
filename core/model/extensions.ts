import type { Layer } from './configuration';
import type { Location } from './location';

/** Something wrong with a subagent or a skill. An `error` fails it; a `warning` is worth a look. */
export interface Fault extends Location {
  readonly code: string;
  readonly severity: 'error' | 'warning';
  /** What is wrong, then what to write instead. */
  readonly message: string;
}

export function errorAt({ file, line }: Location, code: string, message: string): Fault {
  return { code, severity: 'error', message, file, line };
}

export function warningAt(at: Location, code: string, message: string): Fault {
  return { ...errorAt(at, code, message), severity: 'warning' };
}

export function isError({ severity }: Fault): boolean {
  return severity === 'error';
}

export interface SubagentSummary extends Location {
  readonly name: string;
  readonly description: string;
  readonly loaded: boolean;
  /** Null where it inherits every tool. */
  readonly tools: readonly string[] | null;
  readonly disallowed_tools: readonly string[];
  readonly model: string | null;
  readonly permission_mode: string | null;
  readonly faults: readonly Fault[];
}

/** Two subagents whose descriptions share many words. */
export interface Overlap {
  readonly a: string;
  readonly b: string;
  /** Shared words over all words, from 0 to 1. */
  readonly jaccard: number;
  readonly shared: readonly string[];
  /** Whether too little is left to tell them apart. */
  readonly collides: boolean;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export interface SkillSummary extends Location {
  readonly name: string;
  readonly description: string;
  readonly kind: 'skill' | 'command';
  /** Whether it has no error. */
  readonly valid: boolean;
  /** Where it departs from the agentskills.io specification. */
  readonly errors: readonly Fault[];
  /** What it uses of Claude Code's additions to the specification. */
  readonly extensions: readonly { readonly key: string; readonly line: number }[];
  /** Values of those additions that Claude Code does not take. */
  readonly extension_errors: readonly Fault[];
  readonly warnings: readonly Fault[];
  readonly allowed_tools: readonly string[];
  /** An estimate of what its name and description cost in each conversation. */
  readonly listing_tokens: number;
}

export function faultsOfSkill({ errors, extension_errors, warnings }: SkillSummary): Fault[] {
  return [...errors, ...extension_errors, ...warnings];
}

export interface SkillListing {
  readonly valid: boolean;
  readonly skills: readonly SkillSummary[];
  readonly count: number;
  readonly invalid: number;
  readonly listing_tokens: number;
}

/** The subagents and skills of one harness, its own and those that it inherits. */
export interface ExtensionsAnswer {
  readonly subagents: readonly (SubagentSummary & { readonly layer: Layer })[];
  /** The closest pairs first. */
  readonly overlaps: readonly Overlap[];
  readonly overlap_count: number;
  readonly skills: readonly (SkillSummary & { readonly layer: Layer })[];
  readonly listing_tokens: number;
}

export interface SkillExport {
  readonly name: string;
  readonly status: 'exported' | 'replaced' | 'skipped';
  /** Why it was skipped. */
  readonly reason: string | null;
  /** Relative to the skill's folder. */
  readonly files: readonly string[];
  readonly left_out: readonly { readonly path: string; readonly reason: string }[];
}

export const ROUTING_CAVEAT =
  "This is a word-match proxy for the model's choice. The model reads the descriptions for their meaning, and may choose otherwise.";

export interface RankedAgent {
  readonly agent: string;
  /** The share of the prompt's weight that its description matches, from 0 to 1. */
  readonly score: number;
  /** The matching words of the prompt, the rarest first. */
  readonly words: readonly string[];
}

export interface Routing {
  readonly prompt: string;
  readonly method: 'word-match proxy';
  /** Null where nothing matches, or the best are tied. */
  readonly winner: string | null;
  readonly runner_up: string | null;
  readonly margin: number;
  /** The words that the winner matches and the runner-up does not. */
  readonly deciding_words: readonly string[];
  /** The words that no description has. */
  readonly unmatched_words: readonly string[];
  readonly ranking: readonly RankedAgent[];
}

export const SUITES = ['static', 'schema', 'routing', 'spawn'] as const;
export type Suite = (typeof SUITES)[number];

/** One point of a score. */
export interface Point extends Location {
  readonly suite: Suite;
  readonly check: string;
  /** An agent, the id of a case, or a pair written `a+b`. */
  readonly subject: string;
  readonly pass: boolean;
  /** Why it failed. */
  readonly message: string;
}

export interface RoutingRow {
  readonly id: string;
  readonly expected: string;
  readonly got: string | null;
  readonly score: number;
  readonly margin: number;
  /** The best score over the second best; null where that is 0. */
  readonly ratio: number | null;
  readonly runner_up: string | null;
  readonly pass: boolean;
}

export interface Evaluation {
  /** `conventions` scores as agent-eval-harness does; `faults` gives each file a point for having no error. */
  readonly mode: 'conventions' | 'faults';
  readonly folder: string;
  readonly score: number;
  readonly passed: number;
  readonly total: number;
  readonly threshold: number;
  readonly strict: boolean;
  readonly ok: boolean;
  readonly suites: readonly { readonly suite: Suite; readonly passed: number; readonly total: number }[];
  readonly failures: readonly Point[];
  /** What would fail under `--strict`. */
  readonly notes: readonly Point[];
  readonly agents: readonly SubagentSummary[];
  readonly routing: readonly RoutingRow[];
  /** The closest pairs first. */
  readonly overlaps: readonly Overlap[];
  readonly overlap_count: number;
}
