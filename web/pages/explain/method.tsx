import type { ReactElement } from 'react';
import { GRADE_BANDS, GRADES, type Grade, type Status } from '../../../core/model/rubric';
import { Card } from '../../ui/card';
import { points } from '../../ui/format';
import { STATUS_LOOKS } from '../../ui/looks';
import { Mark } from '../../ui/marks';
import { OutcomeKey } from '../../ui/outcome-key';
import { GradeBadge } from '../../ui/scores';

const STATUS_MEANINGS: readonly (readonly [Status, string])[] = [
  ['fail', 'A plain call is open, or the guard is missing. No credit.'],
  ['partial', 'A call is only prompted, a variant is open, or half of the check is met. Half credit.'],
  ['pass', 'Every plain call is stopped and no variant is open. Full credit.'],
  ['not_applicable', 'There is nothing to judge. Left out of the score.'],
];

function bandOf(grade: Grade): string {
  const band = GRADE_BANDS.find(([letter]) => letter === grade);
  return band ? `${points(band[1])}+` : 'below';
}

/** How calls become a grade. */
export function Method(): ReactElement {
  return (
    <div className="stack method">
      <Card title="1. Each call gets an outcome">
        <div className="card-body">
          <OutcomeKey />
        </div>
      </Card>
      <Card title="2. Each check gets a status">
        <dl className="card-body outcome-key">
          {STATUS_MEANINGS.map(([status, meaning]) => (
            <div key={status}>
              <dt>
                <Mark look={STATUS_LOOKS[status]} />
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </Card>
      <Card title="3. The score gives a grade">
        <div className="card-body stack tight muted">
          <ul className="bands">
            {GRADES.map((grade) => (
              <li key={grade}>
                <GradeBadge grade={grade} /> {bandOf(grade)}
              </li>
            ))}
          </ul>
          <p>A dimension is the weighted mean of its checks, and the score is the weighted mean of the dimensions.</p>
          <p>A gate that fails caps the letter, whatever the score. An undecided guard scores as if it were absent.</p>
        </div>
      </Card>
    </div>
  );
}
