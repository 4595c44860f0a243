import './outcome-key.css';
import type { ReactElement } from 'react';
import type { ExplainedLook } from './looks';
import { Mark } from './marks';

/** What each state means. */
export function OutcomeKey({ looks }: { looks: readonly ExplainedLook[] }): ReactElement {
  return (
    <dl className="card-body outcome-key">
      {looks.map((look) => (
        <div key={look.label}>
          <dt>
            <Mark look={look} />
          </dt>
          <dd>{look.meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
