import { type ReactElement, type ReactNode, useState } from 'react';

const MORE_AT_ONCE = 100;

/** A card's rows: the `first` few, and more on request. */
export function ShortList({ first, children: rows }: { first: number; children: readonly ReactNode[] }): ReactElement {
  const [limit, setLimit] = useState(first);
  const left = rows.length - limit;
  return (
    <>
      <ul>{rows.slice(0, limit)}</ul>
      {left > 0 && (
        <div className="card-footer">
          <button type="button" className="text-button" onClick={() => setLimit(limit + MORE_AT_ONCE)}>
            {left > MORE_AT_ONCE ? `Show more (${left} left)` : `Show ${left} more`}
          </button>
        </div>
      )}
    </>
  );
}
