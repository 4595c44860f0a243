import { plain } from './terminal';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Users' text on one line, in which GitHub's Markdown finds no markup, link, table cell or block. */
export function markdownText(text: string): string {
  return plain(text)
    .replace(/[\\`*_[\]|~#$]|:(?=\/\/)|(?<=www)\.|(?<=^\s*)[-+=]|(?<=^\s*\d+)[.)]/gi, '\\$&')
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? '');
}

/** A code span, unless what it holds would act in a table or in a reader that knows no spans. */
export function markdownCode(text: string): string {
  return /[`|<]|\]\(/.test(text) ? `<code>${markdownText(text)}</code>` : `\`${plain(text)}\``;
}

/** A sentence in which backticks mark code. */
export function markdownProse(text: string): string {
  // Two spans that touch would read as one with a longer fence.
  const pieces = text.trim().split(/(?<!`)`([^`]+)`(?!`)/);
  return pieces.map((piece, index) => (index % 2 ? markdownCode(piece) : markdownText(piece))).join('');
}
