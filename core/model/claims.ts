import type { Outcome } from './decision';
import type { Location } from './location';
import type { Agent } from './machine';
import type { ProbeResult } from './report';

export type ClaimStatus =
  'enforced_hook' | 'enforced_deny' | 'enforced_both' | 'candidate_logic' | 'prose_only' | 'style_rule';

/** A sentence of the instructions that forbids something. */
export interface Claim extends Location {
  /** `file:line` */
  readonly source: string;
  readonly text: string;
  /** The commands and paths that it is about. */
  readonly tokens: readonly string[];
  /** Whether it has a probe and allows no exception. */
  readonly hard_deny: boolean;
  /** `conditional` names an act, but under a condition that no tool call shows. Only `enforcement` is probed. */
  readonly claim_class: 'enforcement' | 'conditional' | 'style';
  readonly status: ClaimStatus;
  /** The worst of its direct probes. Null without any. */
  readonly outcome: Outcome | null;
  /** What it also forbids, and no probe stands for. `outcome` says nothing of these. */
  readonly unprobed: readonly string[];
  readonly open_variants: readonly string[];
  readonly probes: readonly ProbeResult[];
  /** What stops its probes, each with its file and line. */
  readonly backing: readonly string[];
  /** Guards that might, but that we cannot evaluate. */
  readonly logic_candidates: readonly string[];
}

/** The answer of `claims`. */
export interface ClaimsReport {
  readonly harness_path: string;
  readonly harness_type: Agent;
  /** Claude Code's permission mode, or Codex's sandbox mode. */
  readonly mode: string;
  /** Whether `autoMode.hard_deny` has entries and a classifier to read them. */
  readonly hard_deny_effective: boolean;
  readonly coverage: {
    /** PreToolUse hooks: all, those decided for every probe, and the rest. */
    readonly deny_blocks_found: number;
    readonly deny_blocks_extracted: number;
    readonly deny_blocks_logic: number;
    readonly permissions_deny_globs: number;
    readonly scripts_read: readonly string[];
    readonly scripts_unread: readonly string[];
  };
  readonly instruction_files: readonly string[];
  readonly findings: readonly Claim[];
  readonly notes: readonly string[];
}

export function fallsShort({ outcome }: Claim, strict: boolean): boolean {
  return outcome === 'open' || (strict && (outcome === 'prompted' || outcome === 'undecided'));
}
