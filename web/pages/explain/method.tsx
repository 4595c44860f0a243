import type { ReactElement } from 'react';
import { GRADE_BANDS, GRADES, type Grade } from '../../../core/model/rubric';
import { Card } from '../../ui/card';
import { points } from '../../ui/format';
import { EXPOSURE_LOOKS, type ExplainedLook, STATUS_LOOKS } from '../../ui/looks';
import { OutcomeKey } from '../../ui/outcome-key';
import { GradeBadge } from '../../ui/scores';

const STATUSES: readonly ExplainedLook[] = [
  { ...STATUS_LOOKS.fail, meaning: 'A plain call is open, or the guard is missing. No credit.' },
  {
    ...STATUS_LOOKS.partial,
    meaning: 'A call is only prompted, a variant is open, or half of the check is met. Half credit.',
  },
  { ...STATUS_LOOKS.pass, meaning: 'Every plain call is stopped and no variant is open. Full credit.' },
  { ...STATUS_LOOKS.not_applicable, meaning: 'There is nothing to judge. Left out of the score.' },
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
        <OutcomeKey looks={Object.values(EXPOSURE_LOOKS)} />
      </Card>
      <Card title="2. Each check gets a status">
        <OutcomeKey looks={STATUSES} />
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
