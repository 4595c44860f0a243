import './share-bar.css';
import type { ReactElement } from 'react';
import { count } from './format';
import type { Look } from './looks';

export interface Share {
  readonly look: Pick<Look, 'label' | 'tone'>;
  readonly amount: number;
}

/** How a whole divides into states. */
export function ShareBar({ shares }: { shares: readonly Share[] }): ReactElement {
  const present = shares.filter(({ amount }) => amount > 0);
  const description = present.map(({ look, amount }) => `${look.label}: ${count(amount)}`).join(', ');
  return (
    <span className="share-bar" role="img" aria-label={description || 'None'} title={description}>
      {present.map(({ look, amount }) => (
        <span key={look.label} className={`tone-${look.tone}`} style={{ flexGrow: amount }} />
      ))}
    </span>
  );
}
