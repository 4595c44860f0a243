import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Point } from '../../../core/model/drift';
import { Card } from '../../ui/card';
import { PointSummary } from '../../ui/drift-marks';
import { links } from '../../ui/links';
import { Tag } from '../../ui/marks';
import { dayAndClock } from '../../ui/time';

const MOST_LISTED = 4;

/** `points` are the newest first. */
export function PointsCard({ points }: { points: readonly Point[] }): ReactElement {
  const [latest, oldest] = [points[0], points.at(-1)];
  const anyTwo = latest && oldest && <Link href={links.compare(oldest.id, latest.id)}>Compare any two</Link>;
  return (
    <Card title="Latest points" aside={anyTwo}>
      <ul>
        {points.slice(0, MOST_LISTED).map((point) => (
          <li key={point.id} className="list-row point-row">
            <PointSummary point={point} />
            {latest && point !== latest ? (
              <Link
                href={links.compare(point.id, latest.id)}
                className="small"
                aria-label={`Compare ${dayAndClock(point.at)} with now`}
              >
                Compare
              </Link>
            ) : (
              <Tag>Now</Tag>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
