import type { Harness } from '../harness/harness';
import type { Candidate } from '../model/fix';
import type { Location } from '../model/location';
import type { ProbeResult, Snippet } from '../model/report';
import type { Detectability, Grade, Severity, Status } from '../model/rubric';
import { snippetOf } from './edits';
import type { Inspection } from './inspection';

export interface Finding {
  readonly status: Status;
  /** One or two sentences on this harness, for its owner. */
  readonly message: string;
  readonly evidence?: readonly string[];
  /** The lines that decided. A shortfall without any points at the harness's main file. */
  readonly locations?: readonly Location[];
  readonly probes?: readonly ProbeResult[];
}

/** All that is known about one check. Reports, `explain` and the rubric page come from this object. */
export interface Check<H extends Harness = Harness> {
  readonly id: string;
  readonly title: string;
  readonly weight: number;
  readonly severity: Severity;
  readonly detectability: Detectability;
  /** A failing gate caps the grade. `proof` names its folder in `examples/redteam`. */
  readonly gate?: { readonly cap: Grade; readonly proof: string };
  /** What goes wrong without it. */
  readonly failureMode: string;
  readonly remediation: string;
  readonly judgedBy: string;
  /** What a guard for this check would spell out. It is sought only in hooks that could not be decided. */
  readonly signature?: RegExp;
  /** The fix that suits any harness. */
  readonly fix?: Candidate;
  /** `fix` as text to merge by hand. `withSnippet` fills it in. */
  readonly snippet?: Snippet;
  judge(inspection: Inspection<H>): Finding;
  /**
   * In place of `fix`, the candidates for a harness that falls short, the best first. `harden` keeps each that it can
   * prove, until the check passes.
   */
  fixesFor?(inspection: Inspection<H>): readonly Candidate[];
}

export function candidatesOf<H extends Harness>(
  check: Pick<Check<H>, 'fix' | 'fixesFor'>,
  inspection: Inspection<H>,
): readonly Candidate[] {
  return check.fixesFor?.(inspection) ?? (check.fix ? [check.fix] : []);
}

export function withSnippet<H extends Harness>(check: Check<H>): Check<H> {
  return check.fix ? { ...check, snippet: snippetOf(check.fix) } : check;
}

/** What sets apart the two agents' forms of a check that they share. */
export type Standing = Pick<Check, 'id' | 'weight' | 'severity'>;
