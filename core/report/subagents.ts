import { type Evaluation, type Point, percent, ROUTING_CAVEAT, type Routing } from '../model/extensions';
import { formatLocation } from '../model/location';
import { code, listOf, plural } from '../model/words';
import { type Paint, plain, sectionsIn, wrapped } from './terminal';

const MOST_FINDINGS = 40;
const MOST_RANKED = 5;

/** `verbose` lists every finding, case and overlap. */
export function consoleEvaluation(evaluation: Evaluation, paint: Paint, verbose: boolean): string {
  const { agents, folder, mode, suites, failures, notes, strict, score, passed, total, threshold, ok } = evaluation;
  const terms = mode === 'faults' ? 'checked for faults' : "scored on agent-eval-harness's conventions";
  const section = sectionsIn(paint);
  const listed = (points: readonly Point[], colour: 'red' | 'yellow'): string[] => [
    ...(verbose ? points : points.slice(0, MOST_FINDINGS)).flatMap((point) => [
      `  ${paint[colour](plain(`${point.suite}:${point.check}:${point.subject}`))}  ${paint.dim(plain(formatLocation(point)))}`,
      ...wrapped(point.message, 4, paint.width),
    ]),
    ...(!verbose && points.length > MOST_FINDINGS
      ? [paint.dim(`  and ${points.length - MOST_FINDINGS} more, which --verbose lists`)]
      : []),
  ];
  const verdict = ok ? paint.green('PASS') : paint.red('FAIL');
  return [
    `${paint.bold(plural(agents.length, 'subagent'))} in ${plain(folder)}, ${terms}`,
    ...section('Failures', listed(failures, 'red')),
    ...section('Warnings, which --strict counts', listed(notes, 'yellow')),
    ...section('Routing, by word match', verbose ? caseLines(evaluation) : []),
    ...section('Overlapping descriptions', overlapLines(evaluation, paint, verbose)),
    '',
    ...suites.map((suite) => `  ${suite.suite.padEnd(8)} ${suite.passed}/${suite.total}`),
    '',
    `${verdict}  Score ${passed}/${total} = ${score.toFixed(4)}, threshold ${threshold}${strict ? ', strict' : ''}`,
  ].join('\n');
}

function caseLines({ routing }: Evaluation): string[] {
  return routing.map(({ id, got, score, margin, pass }) =>
    plain(
      `  ${pass ? 'pass' : 'FAIL'}  ${id}: ${got ?? 'nobody'}, score ${score.toFixed(2)}, margin ${margin.toFixed(2)}`,
    ),
  );
}

function overlapLines({ overlaps, overlap_count, mode }: Evaluation, paint: Paint, verbose: boolean): string[] {
  const [closest] = overlaps;
  if (verbose)
    return overlaps.flatMap(({ a, b, jaccard, shared }) =>
      wrapped(`${percent(jaccard)} ${a} and ${b}: ${shared.join(', ')}`, 2, paint.width),
    );
  if (!closest || mode === 'conventions') return [];
  const pair = `${code(closest.a)} and ${code(closest.b)} (${percent(closest.jaccard)})`;
  return wrapped(
    `A fifth of the words or more are shared in ${plural(overlap_count, 'pair')}, most of all by ${pair}. --verbose lists them.`,
    2,
    paint.width,
  );
}

export function consoleRouting(routing: Routing, paint: Paint, verbose: boolean): string {
  const { ranking, winner, runner_up, margin, deciding_words, unmatched_words } = routing;
  const matching = ranking.filter(({ score }) => score > 0);
  const shown = verbose ? ranking : matching.slice(0, MOST_RANKED);
  const width = Math.max(0, ...shown.map(({ agent }) => plain(agent).length));
  const lead = runner_up === null ? 'as the only match' : `over ${plain(runner_up)}`;
  const tied = matching.filter(({ score }) => score === matching[0]?.score).map(({ agent }) => plain(agent));
  const undecided =
    tied.length > 0 ? `${listOf(tied, MOST_RANKED)} are tied` : 'no description has a word of the prompt';
  return [
    winner === null
      ? `${paint.yellow('No winner')}: ${undecided}, so the margin is 0.00`
      : `${paint.bold(plain(winner))} wins ${lead}, by a margin of ${margin.toFixed(2)}`,
    ...(deciding_words.length > 0 ? wrapped(`Words that decided: ${deciding_words.join(', ')}`, 0, paint.width) : []),
    ...(unmatched_words.length > 0
      ? wrapped(`Words in no description: ${unmatched_words.join(', ')}`, 0, paint.width)
      : []),
    ...(shown.length > 0 ? [''] : []),
    ...shown.map(({ agent, score, words }) =>
      `  ${score.toFixed(2)}  ${plain(agent).padEnd(width)}  ${paint.dim(words.join(', '))}`.trimEnd(),
    ),
    ...(shown.length < matching.length
      ? [paint.dim(`  and ${matching.length - shown.length} more, which --verbose lists`)]
      : []),
    '',
    ...wrapped(ROUTING_CAVEAT, 0, paint.width).map(paint.dim),
  ].join('\n');
}
