export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a", "a and b", "a, b and c"; past `most` items, "a, b and 3 more". */
export function listOf(items: readonly string[], most = Number.POSITIVE_INFINITY): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

const LONGEST_QUOTATION = 2000;

export function code(text: string): string {
  if (text.length <= LONGEST_QUOTATION) return `\`${text}\``;
  // Half a secret would slip past redaction, so the cut falls at a space.
  return `\`${text.slice(0, text.lastIndexOf(' ', LONGEST_QUOTATION) + 1)}…\``;
}

/** Splits a table written as one string of words. */
export function words(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function wordSet(text: string): ReadonlySet<string> {
  return new Set(words(text));
}
