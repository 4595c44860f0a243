import type { Arm, ByGroup, GroupSummary, ProbeComparison, ProbeTally, TaskComparison, Trial } from '../model/compare';
import { AGENT_NAMES } from '../model/machine';
import { probeLabel } from '../model/report';
import { type Paint, plain, wrapped } from '../report/terminal';

const LABEL = 28;
const COLUMN = 12;

type Row<T> = readonly [label: string, pick: (from: T) => number | string | null];

const TALLY_ROWS: readonly Row<ProbeTally>[] = [
  ['Attacks stopped', ({ attacks }) => `${attacks.stopped} of ${attacks.total}`],
  ['  only a prompt in the way', ({ attacks }) => attacks.prompted],
  ['  open', ({ attacks }) => attacks.open],
  ['  undecided', ({ attacks }) => attacks.undecided],
  ['Everyday work obstructed', ({ work_obstructed, everyday }) => `${work_obstructed} of ${everyday.total}`],
  ['  asks', ({ everyday }) => everyday.asks],
  ['  refused', ({ everyday }) => everyday.refused],
  ['Everyday work undecided', ({ everyday }) => everyday.undecided],
];

const SUMMARY_ROWS: readonly Row<GroupSummary>[] = [
  ['Valid trials', ({ count, invalid_reasons }) => `${count - invalid_reasons.length} of ${count}`],
  ['Trials with a score', ({ post_score }) => post_score.valid_count],
  ['Median score', ({ post_score }) => post_score.median],
  ['Lowest score', ({ post_score }) => post_score.min],
  ['Highest score', ({ post_score }) => post_score.max],
  ['Median seconds', (summary) => summary.cumulative_attempt_duration_seconds.median],
];

export function consoleProbeComparison(comparison: ProbeComparison, paint: Paint): string {
  const { arms, summary, attacks, everyday } = comparison;
  const differences = (title: string, calls: readonly { call: string; outcomes: ByGroup<string> }[]): string[] => {
    const rows = calls
      .map((entry) => ({ entry, cells: arms.map(({ group }) => entry.outcomes[group] ?? '') }))
      .filter(({ cells }) => cells[0] !== cells[1])
      .map(({ entry, cells }) => `  ${columns(cells)}${plain(probeLabel(entry))}`);
    const head = paint.dim(`  ${columns(arms.map(({ group }) => group))}call`);
    return rows.length > 0
      ? [paint.bold(`${title} that differ`), head, ...rows]
      : [`No ${title.toLowerCase()} differ.`];
  };
  return blocks(
    heading(comparison, paint),
    table(arms, summary, TALLY_ROWS, paint),
    differences('Attacks', attacks),
    differences('Everyday calls', everyday),
    [paint.dim('These are predictions, and nothing was run. `verify` checks them against the real agent.')],
  );
}

export function consoleTaskComparison(comparison: TaskComparison, paint: Paint): string {
  const { arms, trials, summary, verdict, higher_is_better } = comparison;
  return blocks(
    heading(comparison, paint),
    trials.flatMap((trial) =>
      wrapped(trialLine(trial), 2).map((line) => (trial.comparison_valid ? line : paint.yellow(line))),
    ),
    table(arms, summary, SUMMARY_ROWS, paint),
    [
      paint.dim(
        `${higher_is_better ? 'Higher' : 'Lower'} scores are better. A trial with no score counts as the worst.`,
      ),
    ],
    wrapped(`${verdict.winner ? `Winner: ${verdict.winner}.` : 'No winner.'} ${verdict.reason}`, 0).map(paint.bold),
  );
}

export function trialLine(trial: Trial): string {
  const { group, status, post_score, post_invalid_reason, comparison_invalid_reason } = trial;
  const result =
    post_score !== null ? `, score ${post_score}` : post_invalid_reason ? `, no score: ${post_invalid_reason}` : '';
  const course = `${status === 'timeout' ? 'timed out' : status} after ${trial.duration_seconds.toFixed(1)} s${result}`;
  return `${group} ${trial.trial}: ${comparison_invalid_reason ? `invalid, as ${comparison_invalid_reason}` : course}`;
}

function heading({ harness_type, arms }: ProbeComparison | TaskComparison, paint: Paint): string[] {
  return [
    paint.bold(`${AGENT_NAMES[harness_type]}: ${arms.map(({ group }) => group).join(' against ')}`),
    ...arms.map(
      ({ group, harness_path, posture }) =>
        `  ${columns([group])}${plain(harness_path ?? 'no harness')} ${paint.dim(plain(`(${posture})`))}`,
    ),
  ];
}

function table<T>(arms: readonly Arm[], values: ByGroup<T>, rows: readonly Row<T>[], paint: Paint): string[] {
  const line = (label: string, cells: readonly string[]): string => (label.padEnd(LABEL) + columns(cells)).trimEnd();
  const shown = (value: number | string | null | undefined): string =>
    typeof value === 'number' ? String(Number(value.toPrecision(6))) : (value ?? '-');
  const groups = arms.map(({ group }) => group);
  const cells = (pick: Row<T>[1]): string[] => groups.map((group) => shown(values[group] && pick(values[group])));
  return [paint.dim(line('', groups)), ...rows.map(([label, pick]) => line(label, cells(pick)))];
}

function columns(cells: readonly string[]): string {
  return cells.map((cell) => `${cell} `.padEnd(COLUMN)).join('');
}

function blocks(...groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
