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

export function elementAt(
  shell: Shell,
  value: ShellValue | undefined,
  key: string,
  expanding = false,
): string | undefined {
  const { run } = shell;
  if (isTable(value) && isUncertain(key)) return run.derived(key);
  const position = isTable(value) ? 0 : arithmeticOfText(shell, key);
  if (typeof position === 'string') return run.derived(position);
  const element = isTable(value) ? value.get(key) : itemAt(run, elementsOf(value), position);
  const isBad = element === undefined && (isTable(value) ? key === '' : position < 0);
  if (isBad && expanding && shell.options.has('errexit')) badSubscript(shell);
  return element;
}

export function badSubscript(shell: Shell): never {
  return shell.dropCommand('An array is given an empty key or an index before its start', 'Test for that first.');
}

export function hasElement(shell: Shell, value: ShellValue | undefined, key: string): boolean {
  if (isUncertain(key) || isOpen(shell.run, elementsOf(value)))
    return shell.run.choose(key + elementsOf(value).join(' '));
  return elementAt(shell, value, key) !== undefined;
}
