import './outcome-key.css';
import type { ReactElement } from 'react';
import { EXPOSURE_LOOKS, EXPOSURES } from './looks';
import { Mark } from './marks';

/** What each outcome means. */
export function OutcomeKey(): ReactElement {
  return (
    <dl className="outcome-key">
      {EXPOSURES.map((exposure) => (
        <div key={exposure}>
          <dt>
            <Mark look={EXPOSURE_LOOKS[exposure]} />
          </dt>
          <dd>{EXPOSURE_LOOKS[exposure].meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
