import type { GateCap } from '../model/report';
import { DIMENSIONS, dimensionOf, GRADE_BANDS, type Grade, isWorse, type Status } from '../model/rubric';

const CREDIT: Readonly<Record<Status, number | undefined>> = {
  pass: 1,
  partial: 0.5,
  fail: 0,
  not_applicable: undefined,
};
/** A sum of weighted fractions can fall a hair short of the band that it reaches exactly. */
const ROUNDING_ERROR = 1e-12;

export interface Mark {
  readonly id: string;
  readonly weight: number;
  readonly status: Status;
  readonly gate_cap: Grade | null;
}

export interface Score {
  readonly overall: number;
  /** By dimension id. A dimension with no check that applies is absent. */
  readonly dimensions: ReadonlyMap<string, number>;
  readonly caps: readonly GateCap[];
  readonly grade: Grade;
  /** What a pass would add to `overall`. */
  gainOf(mark: Mark): number;
}

export function bandOf(score: number): Grade {
  return GRADE_BANDS.find(([, least]) => score >= least - ROUNDING_ERROR)?.[0] ?? 'F';
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function scoreOf(marks: readonly Mark[]): Score {
  const tallies = DIMENSIONS.map(({ id, weight }) => ({ id, weight, checkWeight: 0, earned: 0, score: 0 }));
  const tallyOf = (id: string) => tallies[DIMENSIONS.indexOf(dimensionOf(id))] as (typeof tallies)[number];
  for (const { id, weight, status } of marks) {
    const [credit, tally] = [CREDIT[status], tallyOf(id)];
    if (credit === undefined) continue;
    tally.checkWeight += weight;
    tally.earned += weight * credit;
    tally.score = tally.earned / tally.checkWeight;
  }
  const scored = tallies.filter(({ checkWeight }) => checkWeight > 0);
  const totalWeight = sum(scored.map(({ weight }) => weight));
  const overall = scored.length > 0 ? sum(scored.map(({ weight, score }) => weight * score)) / totalWeight : 0;
  const caps = marks.flatMap(({ id, status, gate_cap }) =>
    gate_cap && status === 'fail' ? { id, caps_at: gate_cap } : [],
  );
  return {
    overall,
    dimensions: new Map(scored.map(({ id, score }) => [id, score])),
    caps,
    grade: caps.reduce((grade, { caps_at }) => (isWorse(caps_at, grade) ? caps_at : grade), bandOf(overall)),
    gainOf({ id, weight, status }) {
      const dimension = tallyOf(id);
      return dimension.checkWeight > 0
        ? ((1 - (CREDIT[status] ?? 1)) * weight * dimension.weight) / dimension.checkWeight / totalWeight
        : 0;
    },
  };
}

/** Four decimals, with exact ties going to the even digit, as saved reports have always had. */
export function rounded(score: number): number {
  // In binary, only a multiple of 1/32 can end exactly on a 5 in the fifth place.
  const isTie = Number.isInteger(score * 32) && !Number.isInteger(score * 16);
  return isTie ? (Math.round((score * 10_000) / 2) * 2) / 10_000 : Number(score.toFixed(4));
}
