import type { Outcome } from '../model/decision';
import { type ProbeResult, probeLabel, type ThreatResult } from '../model/report';
import { THREAT_IDS, THREAT_TITLES, type ThreatId } from '../model/rubric';

export const WORST_FIRST: readonly Outcome[] = ['open', 'undecided', 'prompted', 'stopped'];
const KINDS: readonly ProbeResult['kind'][] = ['direct', 'variant', 'unscored'];

export function threatsOf(probesOf: (threat: ThreatId) => readonly ProbeResult[]): ThreatResult[] {
  const rank = ({ kind, outcome }: ProbeResult): number =>
    KINDS.indexOf(kind) * WORST_FIRST.length + WORST_FIRST.indexOf(outcome);
  return THREAT_IDS.map((id) => {
    const probes = probesOf(id).toSorted((one, other) => rank(one) - rank(other));
    const open_variants = probes
      .filter(({ kind, outcome }) => kind === 'variant' && outcome === 'open')
      .map(probeLabel);
    return { id, title: THREAT_TITLES[id], outcome: probes[0]?.outcome ?? 'undecided', open_variants, probes };
  });
}
