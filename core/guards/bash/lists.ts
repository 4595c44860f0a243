import type { Run } from '../run';
import { isUncertain, tamed } from '../unknown';
import { arithmeticOfText } from './arithmetic';
import type { Shell } from './shell';
import { elementsOf, isTable, type ShellValue } from './variables';

/*
 * Splitting uncertain text gives a list of unknown length. One "open" item stands in for the unknown stretch, so
 * nothing at or after it has a known position.
 */

export function openItem(run: Run, text: string): string {
  const item = run.derived(text);
  run.openItems.add(item);
  return item;
}

function firstOpen(run: Run, items: readonly string[]): number {
  return run.openItems.size === 0 ? -1 : items.findIndex((item) => run.openItems.has(item));
}

export function isOpen(run: Run, items: readonly string[]): boolean {
  return firstOpen(run, items) >= 0;
}

export function countOf(run: Run, items: readonly string[]): string {
  return isOpen(run, items) ? tamed(run.derived(items.join(' '))) : `${items.length}`;
}

/** A negative position counts from the end. */
export function itemAt(run: Run, items: readonly string[], position: number): string | undefined {
  const open = firstOpen(run, items);
  return open >= 0 && (position < 0 || position >= open)
    ? run.derived(items.slice(open).join(' '))
    : items.at(position);
}

/** Undefined if there are too few. */
export function withoutFirst(run: Run, items: readonly string[], count: number): readonly string[] | undefined {
  const open = firstOpen(run, items);
  if (open >= 0 && open < count) return [openItem(run, items.slice(open).join(' '))];
  return count > items.length ? undefined : items.slice(count);
}

export function elementAt(shell: Shell, value: ShellValue | undefined, key: string): string | undefined {
  const { run } = shell;
  if (isTable(value)) return isUncertain(key) ? run.derived(key) : value.get(key);
  const position = arithmeticOfText(shell, key);
  return typeof position === 'string' ? run.derived(position) : itemAt(run, elementsOf(value), position);
}

export function hasElement(shell: Shell, value: ShellValue | undefined, key: string): boolean {
  if (isUncertain(key) || isOpen(shell.run, elementsOf(value)))
    return shell.run.choose(key + elementsOf(value).join(' '));
  return elementAt(shell, value, key) !== undefined;
}
