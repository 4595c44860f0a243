import { harnessCount } from '../model/display';
import type { Fleet, FleetError, FleetFix, FleetHarness } from '../model/fleet';
import { AGENT_NAMES } from '../model/machine';
import { GRADES, type Grade } from '../model/rubric';
import { decimal, gradeColour, type Paint, paragraphs, plain } from './terminal';
import { openCount } from './wording';

const FIXES_SHOWN = 3;

interface Bar {
  readonly bar: Grade;
  /** How many harnesses are graded worse. */
  readonly below: number;
}

const COLUMNS: readonly (readonly [heading: string, cell: (harness: FleetHarness) => string])[] = [
  ['Grade', ({ grade, score_truth }) => (score_truth.status === 'publishable' ? grade : `${grade}?`)],
  ['Score', ({ overall_score }) => decimal(overall_score)],
  ['Open threats', (harness) => String(openCount(harness))],
  ['Dead guards', ({ dead_guards }) => String(dead_guards)],
  ['Weakest', ({ weakest_dimension: { id, score } }) => `${id} ${decimal(score)}`],
  ['Agent', ({ harness_type }) => AGENT_NAMES[harness_type]],
  [
    'Harness',
    ({ path, without_policy }) =>
      plain(path) + (without_policy ? `  (${without_policy.grade} without its policy)` : ''),
  ],
];

export function consoleFleet(fleet: Fleet, { bar, below }: Bar, paint: Paint): string {
  const { errors, fixes, harnesses } = fleet;
  const isUnsure = harnesses.some(({ score_truth }) => score_truth.status !== 'publishable');
  const legend = paint.dim('? marks a grade that an undecided guard or an unreadable file could change.');
  return paragraphs([
    overview(fleet, paint),
    [...table(harnesses, paint), ...(isUnsure ? [legend] : [])],
    fixes.length > 0 ? [paint.bold('Fixes that help the most'), ...fixes.slice(0, FIXES_SHOWN).map(fixLine)] : [],
    errors.length > 0 ? [paint.bold('Not graded'), ...errors.map((error) => `  ${plain(causeOf(error))}`)] : [],
    [below > 0 ? `${below} of ${harnesses.length} below the bar of ${bar}.` : `None below the bar of ${bar}.`],
  ]);
}

/** Most messages name the harness already. */
export function causeOf({ path, message }: FleetError): string {
  return message.startsWith(path) || message.includes(` ${path}:`) ? message : `${path}: ${message}`;
}

function overview({ harness_count, grades, weakest_dimension, worst_offender }: Fleet, paint: Paint): string[] {
  const spread = GRADES.map((grade) => `${paint[gradeColour(grade)](grade)} ${grades[grade]}`).join('   ');
  const lines = [`${paint.bold(`Fleet of ${harnessCount(harness_count)}`)}   ${spread}`];
  if (weakest_dimension) {
    const { id, name, avg_score } = weakest_dimension;
    lines.push(`Weakest dimension: ${id} ${name} (average ${decimal(avg_score)})`);
  }
  if (worst_offender) {
    const { path, grade, overall_score } = worst_offender;
    lines.push(`Worst offender:    ${plain(path)} (${grade}, ${decimal(overall_score)})`);
  }
  return lines;
}

function table(harnesses: readonly FleetHarness[], paint: Paint): string[] {
  const headings = COLUMNS.map(([heading]) => heading);
  const cellsOf = (harness: FleetHarness): string[] => COLUMNS.map(([, cell]) => cell(harness));
  const widths = COLUMNS.map(([heading, cell]) =>
    harnesses.reduce((width, harness) => Math.max(width, cell(harness).length), heading.length),
  );
  const padded = (cells: readonly string[]): string[] =>
    cells.map((cell, column) => (column === cells.length - 1 ? cell : cell.padEnd(widths[column] ?? 0)));
  const rows = harnesses.map((harness) => {
    const [grade = '', ...rest] = padded(cellsOf(harness));
    return [paint[gradeColour(harness.grade)](grade), ...rest].join('  ');
  });
  return [paint.dim(padded(headings).join('  ')), ...rows];
}

function fixLine({ id, title, is_gate, harness_count, inherited_count }: FleetFix): string {
  const inherited = inherited_count > 0 ? `, of which ${inherited_count} inherited from the user harness` : '';
  return `  ${id} ${title}${is_gate ? ' (gate)' : ''}: ${harnessCount(harness_count)}${inherited}`;
}
