import { memo, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { FleetHarness } from '../../../core/model/fleet';
import { THREAT_IDS, THREAT_TITLES } from '../../../core/model/rubric';
import { sameHarness, sharesOf, tallyOfThreat } from '../../ui/fleet-facts';
import { HarnessLabel } from '../../ui/harness-label';
import { links } from '../../ui/links';
import { exposureOf } from '../../ui/looks';
import { Standing } from '../../ui/scores';
import { ShareBar } from '../../ui/share-bar';
import { type Order, SortHeader } from '../../ui/sorting';
import { describeThreat, ThreatOutcome } from '../../ui/threat-outcome';

export function MatrixHead({ order, harnesses }: { order: Order; harnesses: readonly FleetHarness[] }): ReactElement {
  return (
    <>
      <SortHeader column="name" order={order}>
        Harness
      </SortHeader>
      <SortHeader column="score" order={order} className="matrix-score">
        Score
      </SortHeader>
      {THREAT_IDS.map((id) => (
        <SortHeader key={id} column={id} order={order} className="matrix-threat">
          <span className="matrix-title">{THREAT_TITLES[id]}</span>
          <ShareBar shares={sharesOf(tallyOfThreat(harnesses, id))} />
        </SortHeader>
      ))}
    </>
  );
}

export const MatrixRow = memo(function MatrixRow({ harness }: { harness: FleetHarness }): ReactElement {
  return (
    <tr>
      <th scope="row">
        <HarnessLabel harness={harness} href={links.harnessTab(harness.id, 'threats')} />
      </th>
      <td>
        <Standing harness={harness} />
      </td>
      {THREAT_IDS.map((id) => (
        <td key={id} className="matrix-slot" data-label={THREAT_TITLES[id]}>
          <Link
            href={links.harnessThreat(harness.id, id)}
            className={`matrix-cell is-${exposureOf(harness.threats[id])}`}
            title={describeThreat(id, harness.threats[id])}
            tabIndex={-1}
          >
            <ThreatOutcome threat={harness.threats[id]} />
          </Link>
        </td>
      ))}
    </tr>
  );
}, sameHarness);
