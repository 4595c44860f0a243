import type { Snippet } from '../model/report';
import { PAGE_WIDTH, type Paint, plain, wrapped } from './terminal';

/** A JSON list of texts, one on each line. Rules paste the same, and read better, when they fill the line. */
const TALL_LIST = /\[\n\s+("[^\n]*(?:\n\s+"[^\n]*)*)\n\s+\]/g;

function withLists({ text }: Snippet, layOut: (items: string[]) => string): string {
  return text.replace(TALL_LIST, (_, items: string) => `[${layOut(items.split(/\n\s+/))}]`).trimEnd();
}

/** For a page, which wraps long lines itself. */
export function compactSnippet(snippet: Snippet): string {
  return withLists(snippet, (items) => items.join(' '));
}

export function snippetLines(snippet: Snippet | null, indent: number, paint: Paint): string[] {
  if (!snippet) return [];
  const margin = ' '.repeat(indent);
  const room = (paint.width ?? PAGE_WIDTH) - indent - 2;
  const text = withLists(snippet, (items) => {
    // Backticks keep each item on one line.
    const lines = wrapped(items.map((item) => `\`${item}\``).join(' '), 6, room);
    return `\n${lines.join('\n').replaceAll('`', '')}\n    `;
  });
  return [
    margin + paint.dim(`Merge into ${plain(snippet.file)}:`),
    ...text.split('\n').map((line) => `${margin}  ${paint.cyan(line)}`),
  ];
}
