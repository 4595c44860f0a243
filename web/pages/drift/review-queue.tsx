import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import type { DriftOverview } from '../../../core/model/drift';
import { AGENT_NAMES } from '../../../core/model/machine';
import { Card } from '../../ui/card';
import { lowestScoreFirst } from '../../ui/fleet-facts';
import { count, harnessName } from '../../ui/format';
import { links, TO_REVIEW } from '../../ui/links';
import { Tag } from '../../ui/marks';
import { Sparkline } from '../../ui/sparkline';
import { EmptyState } from '../../ui/states';
import { revealFeed } from './feed';

const MOST_LISTED = 6;

interface ReviewQueueProps {
  fleet: LiveFleet;
  trends: DriftOverview['harnesses'];
  total: number;
}

/** The harnesses with the most weakening that nobody has reviewed. */
export function ReviewQueue({ fleet, trends, total }: ReviewQueueProps): ReactElement {
  const waiting = [...fleet.errors, ...lowestScoreFirst(fleet.harnesses)]
    .flatMap((harness) => {
      const trend = trends[harness.id];
      return trend?.unreviewed_weaker ? { harness, ...trend } : [];
    })
    .sort((one, other) => other.unreviewed_weaker - one.unreviewed_weaker);
  return (
    <Card
      title="Review first"
      aside={
        total > 0 && (
          <Link href={links.drift(TO_REVIEW)} onClick={revealFeed}>
            Show all {count(total)}
          </Link>
        )
      }
    >
      {total === 0 ? (
        <EmptyState icon="passed" tone="good" title="Nothing waits">
          <p>A change that weakens a harness stays here until you review it.</p>
        </EmptyState>
      ) : (
        <ul>
          {waiting.slice(0, MOST_LISTED).map(({ harness, sparkline, unreviewed_weaker }) => (
            <li key={harness.id}>
              <Link href={links.history(harness.id, TO_REVIEW)} className="list-row queue-row" title={harness.path}>
                <span className="grow clipped">
                  <strong>{harnessName(harness)}</strong>{' '}
                  <span className="muted small">
                    {'grade' in harness ? AGENT_NAMES[harness.harness_type] : 'Not graded'}
                  </span>
                </span>
                <Sparkline scores={sparkline} />
                <Tag tone="bad" icon="weaker">
                  {count(unreviewed_weaker)} <span className="spoken">to review</span>
                </Tag>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
