import type { Harness } from '../harness/harness';
import type { Location } from '../model/location';
import type { ProbeResult, Snippet } from '../model/report';
import type { Detectability, Grade, Severity, Status } from '../model/rubric';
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
  /** Settings that improve this check, where no script is needed. */
  readonly snippet?: Snippet;
  judge(inspection: Inspection<H>): Finding;
}

export function settingsSnippet(settings: object): Snippet {
  return { file: 'settings.json', text: JSON.stringify(settings, null, 2) };
}

/** What sets apart the two agents' forms of a check that they share. */
export type Standing = Pick<Check, 'id' | 'weight' | 'severity'> & Partial<Pick<Check, 'snippet'>>;
