/** An edit that does not fit the file as it is. The message completes "the edit was not made: …". */
export class EditError extends Error {}

export type Span = readonly [start: number, end: number];

export function splice(text: string, [start, end]: Span, insertion: string): string {
  return text.slice(0, start) + insertion + text.slice(end);
}

export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

/** As `splice`, with the insertion's line ends made like the file's. */
export function spliceLines(text: string, span: Span, insertion: string): string {
  return splice(text, span, insertion.replace(/\r?\n/g, lineEndOf(text)));
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Where the line's own text ends, before any CR or LF. */
export function endOfLine(text: string, offset: number): number {
  const rest = text.slice(offset).search(/\r?\n/);
  return rest < 0 ? text.length : offset + rest;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(startOfLine(text, offset), offset + 1))?.[0] ?? '';
}

/** Removes the lines that the span touches. */
export function withoutLines(text: string, [start, end]: Span): string {
  const next = text.indexOf('\n', end);
  return splice(text, [startOfLine(text, start), next < 0 ? text.length : next + 1], '');
}

/** Removes one of the comma-separated `items` that stand between two brackets. */
export function withoutItem(text: string, [open, close]: Span, items: readonly Span[], index: number): string {
  const [before, item, after] = [items[index - 1], items[index], items[index + 1]];
  if (!item) return text;
  const rest = text.slice(item[1], endOfLine(text, item[1]));
  const ownsLine = text.slice(startOfLine(text, item[0]), item[0]).trim() === '';
  if (ownsLine && /^\s*,\s*(?:#.*)?$/.test(rest)) return withoutLines(text, item);
  if (after) return splice(text, [item[0], after[0]], '');
  if (!before) return splice(text, [open + 1, close - 1], '');
  if (!ownsLine || !/^\s*(?:#.*)?$/.test(rest)) return splice(text, [before[1], item[1]], '');
  const comma = text.indexOf(',', before[1]);
  return splice(withoutLines(text, item), [comma, comma + 1], '');
}
