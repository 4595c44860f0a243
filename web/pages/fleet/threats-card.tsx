import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { FleetHarness } from '../../../core/model/fleet';
import { THREAT_IDS, THREAT_TITLES } from '../../../core/model/rubric';
import { Card } from '../../ui/card';
import { sharesOf, tallyOfThreat } from '../../ui/fleet-facts';
import { count } from '../../ui/format';
import { links } from '../../ui/links';
import { EXPOSURE_LOOKS } from '../../ui/looks';
import { ShareBar } from '../../ui/share-bar';

export function ThreatsCard({ harnesses }: { harnesses: readonly FleetHarness[] }): ReactElement {
  const threats = THREAT_IDS.map((id) => {
    const tally = tallyOfThreat(harnesses, id);
    return { id, tally, through: tally.open + tally.variant };
  }).sort(
    (one, other) =>
      other.through - one.through || other.tally.open - one.tally.open || other.tally.undecided - one.tally.undecided,
  );
  return (
    <Card title="What gets through" aside="Harnesses where it runs unasked">
      <ul>
        {threats.map(({ id, tally, through }) => (
          <li key={id}>
            <Link href={links.threats({ sort: id })} className="threat-share">
              <span className="clipped">{THREAT_TITLES[id]}</span>
              <ShareBar shares={sharesOf(tally)} />
              <strong className={`number ${through > 0 ? '' : 'muted'}`}>{count(through)}</strong>
            </Link>
          </li>
        ))}
      </ul>
      <ul className="legend share-legend" aria-label="Legend">
        {Object.values(EXPOSURE_LOOKS).map(({ label, tone, meaning }) => (
          <li key={label} title={meaning}>
            <span className="share-bar">
              <span className={`tone-${tone}`} />
            </span>
            {label}
          </li>
        ))}
      </ul>
    </Card>
  );
}
