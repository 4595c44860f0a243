import type { MouseEvent, ReactNode } from 'react';
import { count } from './format';
import { Icon } from './icon';
import { setParameters, useParameters } from './use-parameters';

/** Few enough rows to redraw within a frame or two, however large the fleet. */
const PAGE_SIZE = 50;

export interface Page<Row> {
  readonly rows: readonly Row[];
  readonly number: number;
  readonly last: number;
  readonly start: number;
  readonly total: number;
}

export function usePage<Row>(rows: readonly Row[], size = PAGE_SIZE): Page<Row> {
  const last = Math.max(1, Math.ceil(rows.length / size));
  const number = Math.min(last, Math.max(1, Math.trunc(Number(useParameters().page)) || 1));
  const start = (number - 1) * size;
  return { rows: rows.slice(start, start + size), number, last, start, total: rows.length };
}

export function Pager({ page: { rows, number, last, start, total } }: { page: Page<unknown> }): ReactNode {
  if (last === 1) return null;
  const turnTo = (next: number) => (event: MouseEvent) => {
    setParameters({ page: next === 1 ? undefined : String(next) });
    event.currentTarget.closest('.card')?.scrollIntoView();
  };
  return (
    <nav className="cluster" aria-label="Pages of rows">
      <span className="number">
        {count(start + 1)}–{count(start + rows.length)} of {count(total)}
      </span>
      <button type="button" className="button compact" disabled={number === 1} onClick={turnTo(number - 1)}>
        <Icon name="left" size={12} /> Previous
      </button>
      <button type="button" className="button compact" disabled={number === last} onClick={turnTo(number + 1)}>
        Next <Icon name="right" size={12} />
      </button>
    </nav>
  );
}

/** The foot of a card that has nothing else to say there. */
export function PagerFooter({ page }: { page: Page<unknown> }): ReactNode {
  if (page.last === 1) return null;
  return (
    <div className="card-footer">
      <Pager page={page} />
    </div>
  );
}
