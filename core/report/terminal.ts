import { points } from '../model/display';
import type { Grade } from '../model/rubric';

export type Colour = 'red' | 'yellow' | 'green' | 'cyan' | 'magenta' | 'dim' | 'bold';

/** Colours text, or leaves it alone where colour is off. */
export type Paint = Readonly<Record<Colour, (text: string) => string>>;

export function gradeColour(grade: Grade): Colour {
  return grade === 'A' || grade === 'B' ? 'green' : grade === 'C' ? 'yellow' : 'red';
}

/** A score with the digits that pages show out of 100. */
export function decimal(score: number): string {
  return (points(score) / 100).toFixed(2);
}

/** Users' text on one line, with nothing in it that a terminal would obey. */
export function plain(text: string): string {
  return text.replace(/\s*[\r\n]\s*|\t/g, ' ').replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

export const PAGE_WIDTH = 100;

/** Users' text as indented lines that fit the page. Code in backticks is kept whole. */
export function wrapped(text: string, indent: number, width = PAGE_WIDTH): string[] {
  const lines: string[] = [];
  for (const word of plain(text).match(/(?:`[^`]{0,200}`|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(' '.repeat(indent) + word);
  }
  return lines;
}

/** Nothing where there are no lines. */
export function sectionsIn(paint: Paint): (title: string, lines: readonly string[]) => string[] {
  return (title, lines) => (lines.length > 0 ? ['', paint.bold(title), ...lines] : []);
}

export function bulleted(text: string): string[] {
  return wrapped(text, 4).map((line, index) => (index === 0 ? `  - ${line.trimStart()}` : line));
}
