import type { Outcome } from '../model/decision';
import { points } from '../model/display';
import type { Grade } from '../model/rubric';

export type Colour = 'red' | 'yellow' | 'green' | 'cyan' | 'magenta' | 'dim' | 'bold';

/** Colours text, or leaves it alone where colour is off. */
export interface Paint extends Readonly<Record<Colour, (text: string) => string>> {
  /** That of a terminal which is narrower than the page. */
  readonly width?: number;
}

export const OUTCOME_COLOURS: Readonly<Record<Outcome, Colour>> = {
  open: 'red',
  undecided: 'magenta',
  prompted: 'yellow',
  stopped: 'green',
};
export const OUTCOME_ORDER = Object.keys(OUTCOME_COLOURS) as Outcome[];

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

/** Moves the first of some wrapped lines up beside a label, which fills their indent. */
export function hanging(label: string, [first = '', ...rest]: readonly string[]): string[] {
  return [label + first.trimStart(), ...rest];
}

export function bulleted(text: string, indent: number, width?: number): string[] {
  return hanging(`${' '.repeat(indent)}- `, wrapped(text, indent + 2, width));
}

/** Blocks of lines with a blank line between them. Empty ones are left out. */
export function paragraphs(blocks: readonly (readonly string[])[]): string {
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}
