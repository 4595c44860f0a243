import type { ReactElement } from 'react';
import { type Overlap, percent } from '../../../core/model/extensions';
import { listOf } from '../../../core/model/words';
import { Card } from '../../ui/card';
import { count } from '../../ui/format';
import { Tag } from '../../ui/marks';

const MOST_PAIRS = 8;
const MOST_WORDS = 8;

export function OverlapsCard({ overlaps, total }: { overlaps: readonly Overlap[]; total: number }): ReactElement {
  return (
    <Card title="Overlaps" aside={total > MOST_PAIRS ? `The closest ${MOST_PAIRS} of ${count(total)}` : 'Words shared'}>
      {total === 0 ? (
        <p className="card-body muted">No two descriptions share a fifth of their words.</p>
      ) : (
        <ul>
          {overlaps.slice(0, MOST_PAIRS).map(({ a, b, jaccard, shared, collides }) => (
            <li key={`${a} ${b}`} className="list-row">
              <span className="grow matched">
                {a} and {b}
                <span className="matched-words">{listOf(shared, MOST_WORDS)}</span>
              </span>
              {collides && <Tag tone="bad">Collide</Tag>}
              <span className="number">{percent(jaccard)}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
