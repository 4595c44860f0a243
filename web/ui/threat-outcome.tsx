import type { ReactElement } from 'react';
import { THREAT_TITLES, type ThreatId } from '../../core/model/rubric';
import { plural } from '../../core/model/words';
import { EXPOSURE_LOOKS, exposureOf, type ThreatState } from './looks';
import { Mark } from './marks';

export function describeThreat(id: ThreatId, { outcome, open_variants }: ThreatState): string {
  const variants = open_variants.length > 0 ? `\nOpen variants:\n${open_variants.join('\n')}` : '';
  return `${THREAT_TITLES[id]}: ${outcome}${variants}`;
}

/** A threat's outcome, never without its open variants. */
export function ThreatOutcome({ threat }: { threat: ThreatState }): ReactElement {
  const variants = plural(threat.open_variants.length, 'variant');
  return (
    <span className="threat-outcome">
      <Mark look={EXPOSURE_LOOKS[exposureOf(threat)]}>{EXPOSURE_LOOKS[threat.outcome].label}</Mark>
      {threat.open_variants.length > 0 && (
        <span className="open-variants">{threat.outcome === 'open' ? `and ${variants}` : `${variants} open`}</span>
      )}
    </span>
  );
}
