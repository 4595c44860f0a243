import type { ReactElement, ReactNode } from 'react';
import { Icon } from './icon';
import type { SearchParameters } from './links';
import { setParameters } from './use-parameters';

type Direction = 'ascending' | 'descending';

export interface Column<Row> {
  /** Rows without a value come last in either direction. */
  readonly value: (row: Row) => number | string | null;
  /** The direction of the first click, which puts the worst on top. */
  readonly first: Direction;
}

export type Columns<Row> = Readonly<Record<string, Column<Row>>>;

export interface Order {
  readonly key: string;
  readonly direction: Direction;
  readonly reversed: boolean;
}

const collator = new Intl.Collator('en', { numeric: true });

export function orderFrom<Row>({ sort, reverse }: SearchParameters, columns: Columns<Row>, usual: string): Order {
  const key = sort !== undefined && Object.hasOwn(columns, sort) ? sort : usual;
  const reversed = Boolean(reverse);
  const ascending = (columns[key]?.first === 'ascending') !== reversed;
  return { key, reversed, direction: ascending ? 'ascending' : 'descending' };
}

/** Ties keep the order that the rows came in. */
export function sorted<Row>(rows: readonly Row[], columns: Columns<Row>, { key, direction }: Order): Row[] {
  const sign = direction === 'ascending' ? 1 : -1;
  return rows
    .map((row) => ({ row, value: columns[key]?.value(row) ?? null }))
    .sort(({ value: one }, { value: other }) => {
      if (one === null || other === null) return Number(one === null) - Number(other === null);
      if (typeof one === 'number' && typeof other === 'number') return sign * (one - other);
      return sign * collator.compare(String(one), String(other));
    })
    .map(({ row }) => row);
}

interface SortHeaderProps {
  column: string;
  order: Order;
  className?: string;
  title?: string;
  children: ReactNode;
}

export function SortHeader({ column, order, className, title, children }: SortHeaderProps): ReactElement {
  const active = order.key === column;
  return (
    <th scope="col" className={className} aria-sort={active ? order.direction : undefined}>
      <button
        type="button"
        className="sort-button"
        title={title}
        onClick={() => setParameters({ sort: column, reverse: active && !order.reversed ? '1' : undefined })}
      >
        {children}
        {active && <Icon name={order.direction} size={12} />}
      </button>
    </th>
  );
}
