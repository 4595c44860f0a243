import type { Group, GroupSummary, Spread, TaskComparison, Trial, Verdict } from '../model/compare';
import { plural } from '../model/words';
import { rankSumTest } from './rank-sum';
import type { Scoring } from './scoring';

const SIGNIFICANCE = 0.05;
/** With fewer in each arm, even a clean sweep could be chance. */
const FEWEST_TRIALS = 4;

type Standing = Pick<TaskComparison, 'summary' | 'verdict'>;

export function standingOf(
  groups: readonly [Group, Group],
  trials: readonly Trial[],
  complete: boolean,
  scoring: Scoring,
): Standing {
  const of = (group: Group): Trial[] => trials.filter((trial) => trial.group === group);
  return {
    summary: Object.fromEntries(groups.map((group) => [group, summaryOf(of(group), scoring)])),
    verdict: verdictOn(groups, [of(groups[0]), of(groups[1])], complete, scoring),
  };
}

function summaryOf(trials: readonly Trial[], scoring: Scoring): GroupSummary {
  const spread = (pick: (trial: Trial) => number | null, higherIsBetter = false): Spread =>
    spreadOf(
      trials.flatMap((trial) => pick(trial) ?? []),
      higherIsBetter,
    );
  const count = (test: (trial: Trial) => boolean): number => trials.filter(test).length;
  const worst = count(({ post_treated_as_worst }) => post_treated_as_worst);
  const median = medianOf(scoring.hasPostCommand ? trials.map((trial) => costOf(trial, scoring)) : []);
  return {
    count: trials.length,
    post_status: trials.map(({ post_result }) => post_result?.status ?? 'not_run'),
    comparison_valid: trials.map(({ comparison_valid }) => comparison_valid),
    invalid_reasons: trials.flatMap(({ comparison_invalid_reason }) => comparison_invalid_reason ?? []),
    mcp_called_tools: [...new Set(trials.flatMap(({ mcp_called_tools }) => mcp_called_tools))].sort(),
    attempt_duration_seconds: spread((trial) => trial.attempt_duration_seconds),
    cumulative_attempt_duration_seconds: spread((trial) => trial.cumulative_attempt_duration_seconds),
    iterations_completed: spread((trial) => trial.iterations_completed),
    score: spread((trial) => trial.score, scoring.higherIsBetter),
    mcp_call_count: spread((trial) => trial.mcp_call_count, true),
    post_score: {
      ...spread((trial) => trial.post_score, scoring.higherIsBetter),
      median: median !== null && scoring.higherIsBetter ? 0 - median : median,
      valid_count: count(({ post_valid }) => post_valid),
      invalid_count: worst,
      not_run_count: count(({ post_result }) => post_result === null),
      invalid_treated_as_worst: worst > 0,
    },
  };
}

/** Lower is better, and a trial with no score is worse than any with one. */
function costOf({ post_score }: Trial, { higherIsBetter }: Scoring): number {
  if (post_score === null) return Number.POSITIVE_INFINITY;
  return higherIsBetter ? -post_score : post_score;
}

function spreadOf(values: readonly number[], higherIsBetter: boolean): Spread {
  const [min, max] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [null, null];
  return { count: values.length, min, median: medianOf(values), max, best: higherIsBetter ? max : min };
}

/** Null where there is no value, or the middle one is a failure. */
function medianOf(values: readonly number[]): number | null {
  const sorted = values.toSorted((one, other) => (one === other ? 0 : one - other));
  const middle = (sorted.length - 1) / 2;
  const median = ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
  return Number.isFinite(median) ? median : null;
}

function verdictOn(
  groups: readonly [Group, Group],
  [first, second]: readonly [Trial[], Trial[]],
  complete: boolean,
  scoring: Scoring,
): Verdict {
  const none = (reason: string, p_value: number | null = null): Verdict => ({ winner: null, p_value, reason });
  const invalid = [...first, ...second].filter(({ comparison_valid }) => !comparison_valid).length;
  if (!complete) return none('Not every trial has run.');
  if (invalid > 0)
    return none(
      `${plural(invalid, 'trial')} ${invalid === 1 ? 'is' : 'are'} invalid, and leaving one out could favour an arm.`,
    );
  if (!scoring.hasPostCommand) return none('Nothing scored the trials. Give a --post-command.');
  const costs = (trials: readonly Trial[]): number[] => trials.map((trial) => costOf(trial, scoring));
  const { p, isOneLower } = rankSumTest(costs(first), costs(second));
  const p_value = Number(p.toPrecision(3));
  if (first.length < FEWEST_TRIALS)
    return none(
      `With ${plural(first.length, 'trial')} in each arm, any difference could be chance. It takes at least ${FEWEST_TRIALS}.`,
      p_value,
    );
  if (p > SIGNIFICANCE)
    return none(`The scores do not differ by more than chance would explain (p = ${p_value}).`, p_value);
  return {
    winner: groups[isOneLower ? 0 : 1],
    p_value,
    reason: `Its scores are better by more than chance would explain (p = ${p_value}).`,
  };
}
