import type { KeyboardEvent, ReactElement, ReactNode } from 'react';

const CONTROLS = 'a, button';

function neighbour(from: HTMLElement, key: string): HTMLElement | undefined {
  const row = from.closest('tbody tr');
  if (!row) return undefined;
  const controlsOf = (other: Element | null): HTMLElement[] => [
    ...(other?.querySelectorAll<HTMLElement>(CONTROLS) ?? []),
  ];
  const place = controlsOf(row).indexOf(from);
  if (key === 'ArrowLeft') return controlsOf(row)[place - 1];
  if (key === 'ArrowRight') return controlsOf(row)[place + 1];
  if (key !== 'ArrowUp' && key !== 'ArrowDown') return undefined;
  const distance = (other: HTMLElement): number =>
    Math.abs(other.getBoundingClientRect().left - from.getBoundingClientRect().left);
  const nextRow = key === 'ArrowUp' ? row.previousElementSibling : row.nextElementSibling;
  return controlsOf(nextRow).sort((one, other) => distance(one) - distance(other))[0];
}

function moveFocus(event: KeyboardEvent): void {
  if (event.altKey || event.metaKey || !(event.target instanceof HTMLElement)) return;
  const next = neighbour(event.target, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** The head of a table that cannot be sorted. */
export function Headings({ titles }: { titles: readonly string[] }): ReactNode {
  return titles.map((title) => (
    <th key={title} scope="col">
      {title}
    </th>
  ));
}

interface TableProps {
  label: string;
  className: string;
  head: ReactNode;
  children: ReactNode;
}

/** Arrow keys move between the cells' links, so that a wide row needs only one tab stop. */
export function Table({ label, className, head, children }: TableProps): ReactElement {
  return (
    <div className="table-frame">
      <table className={`table ${className}`} aria-label={label} onKeyDown={moveFocus}>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
