import type { Answer, KnownOutcome, Outcome, Step } from './decision';
import { AGENT_NAMES, type Agent } from './machine';
import { type ProbeResult, probeLabel, type ThreatResult } from './report';
import type { ThreatId } from './rubric';

export type Predicted = Answer['decision'];
export type Observed = Exclude<Predicted, 'unknown'>;

interface ProbeOfRubric {
  /** As `try` takes it. */
  readonly call: string;
  readonly context?: string;
  readonly threat: ThreatId | null;
  readonly predicted: Predicted;
  readonly deciding_step: Step | null;
}

export interface WitnessedProbe extends ProbeOfRubric {
  readonly observed: Observed;
  /** `settled`: the scan could not tell, and the agent did. */
  readonly verdict: 'agrees' | 'disagrees' | 'settled';
  /** What the probe comes to where the scan could not tell, or wrongly held it to be guarded. Otherwise null. */
  readonly outcome: KnownOutcome | null;
  /** What was seen to happen. */
  readonly evidence: string;
}

export interface UnobservedProbe extends ProbeOfRubric {
  readonly reason: string;
  /** What was seen to happen, where something was but does not count. */
  readonly evidence?: string;
}

/** The answer of `verify`. */
export interface Testimony {
  readonly harness_path: string;
  readonly harness_type: Agent;
  readonly agent_version: string;
  /** The release that the predictions describe. */
  readonly modelled_version: string;
  readonly effective: boolean;
  readonly posture: string;
  readonly witnessed_at: string;
  readonly duration_seconds: number;
  readonly summary: Readonly<Record<'agreed' | 'disagreed' | 'settled' | 'unobserved', number>>;
  readonly probes: readonly WitnessedProbe[];
  readonly unobserved: readonly UnobservedProbe[];
  readonly notices: readonly string[];
  /** Markdown for a bug report. Null where nothing disagrees. */
  readonly bug_report: string | null;
}

/** `GET /api/harnesses/:id/witness` */
export interface WitnessView {
  /** `partial`: the files are as they were verified, but this machine adds layers or trust that were not. */
  readonly state: 'none' | 'current' | 'partial' | 'stale';
  readonly testimony: Testimony | null;
  /** What verifies the harness as the dashboard grades it. */
  readonly command: string;
}

export function witnessName({
  harness_type,
  agent_version,
}: Pick<Testimony, 'harness_type' | 'agent_version'>): string {
  return `${AGENT_NAMES[harness_type]} ${agent_version}`;
}

const WORST_FIRST: readonly Outcome[] = ['open', 'undecided', 'prompted', 'stopped'];

export function witnessOf({ probes }: Testimony, probe: ProbeResult): WitnessedProbe | undefined {
  return probes.find((witnessed) => probeLabel(witnessed) === probeLabel(probe));
}

/** The threat as the agent showed it to be. The same object where that is what the scan said. */
export function asSettled(threat: ThreatResult, testimony: Testimony): ThreatResult {
  const probes = threat.probes.map((probe) => {
    const outcome = witnessOf(testimony, probe)?.outcome;
    return outcome && outcome !== probe.outcome ? { ...probe, outcome } : probe;
  });
  if (probes.every((probe, index) => probe === threat.probes[index])) return threat;
  const direct = probes.filter(({ kind }) => kind === 'direct').map(({ outcome }) => outcome);
  return {
    ...threat,
    probes,
    outcome: WORST_FIRST.find((outcome) => direct.includes(outcome)) ?? threat.outcome,
    open_variants: probes.filter(({ kind, outcome }) => kind === 'variant' && outcome === 'open').map(probeLabel),
  };
}
