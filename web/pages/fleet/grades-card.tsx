import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import { GRADES } from '../../../core/model/rubric';
import { Card } from '../../ui/card';
import { count, harnessCount, points } from '../../ui/format';
import { HarnessLabel } from '../../ui/harness-label';
import { links } from '../../ui/links';
import { GRADE_TONES } from '../../ui/looks';
import { Standing } from '../../ui/scores';
import { revealHeatMap } from './filters';

export function GradesCard({ fleet }: { fleet: LiveFleet }): ReactElement {
  const { grades, harnesses, weakest_dimension: weakest } = fleet;
  const most = Math.max(1, ...GRADES.map((grade) => grades[grade]));
  const worst = harnesses.find(({ id }) => id === fleet.worst_offender?.id);
  return (
    <Card title="Grades" aside={harnessCount(harnesses.length)} className="grades-card">
      <ul className="grade-columns">
        {GRADES.map((grade) => (
          <li key={grade} className={`tone-${grades[grade] > 0 ? GRADE_TONES[grade] : 'plain'}`}>
            <Link
              href={links.fleet({ grade })}
              aria-label={`Grade ${grade}: ${harnessCount(grades[grade])}`}
              onClick={revealHeatMap}
            >
              <span className="number">{count(grades[grade])}</span>
              <span className="grade-column" style={{ height: `${(grades[grade] / most) * 56}%` }} />
              <strong>{grade}</strong>
            </Link>
          </li>
        ))}
      </ul>
      {worst && (
        <div className="extreme">
          <h3 className="eyebrow">Worst offender</h3>
          <HarnessLabel harness={worst} />
          <Standing harness={worst} />
        </div>
      )}
      {weakest && (
        <div className="extreme">
          <h3 className="eyebrow">Weakest dimension</h3>
          <Link href={links.dimension(weakest.id)} className="quiet-link">
            <strong>{weakest.name}</strong>
          </Link>
          <span className="muted small">
            mean <strong className="number">{points(weakest.avg_score)}</strong>
          </span>
        </div>
      )}
    </Card>
  );
}
