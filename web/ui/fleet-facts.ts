import type { ServerStatus } from '../../core/model/api';
import type { FleetHarness } from '../../core/model/fleet';
import { THREAT_IDS, type ThreatId } from '../../core/model/rubric';
import { harnessName } from './format';
import { EXPOSURE_LOOKS, EXPOSURES, type Exposure, exposureOf } from './looks';
import type { Share } from './share-bar';
import type { Columns } from './sorting';

type Tally = Record<Exposure, number>;

function tally(exposures: readonly Exposure[]): Tally {
  const amounts: Tally = { open: 0, variant: 0, undecided: 0, prompted: 0, stopped: 0 };
  for (const exposure of exposures) amounts[exposure] += 1;
  return amounts;
}

// The headline, the filters and the sorting all ask for the same tally.
const tallies = new WeakMap<FleetHarness, Tally>();

export function tallyOfHarness(harness: FleetHarness): Tally {
  const amounts = tallies.get(harness) ?? tally(THREAT_IDS.map((id) => exposureOf(harness.threats[id])));
  tallies.set(harness, amounts);
  return amounts;
}

export function tallyOfThreat(harnesses: readonly FleetHarness[], id: ThreatId): Tally {
  return tally(harnesses.map(({ threats }) => exposureOf(threats[id])));
}

export function sharesOf(amounts: Tally): Share[] {
  return EXPOSURES.map((exposure) => ({ look: EXPOSURE_LOOKS[exposure], amount: amounts[exposure] }));
}

/** For `memo`: each answer brings new objects, most of them unchanged. */
export function sameHarness(one: { harness: FleetHarness }, other: { harness: FleetHarness }): boolean {
  return one.harness === other.harness || JSON.stringify(one.harness) === JSON.stringify(other.harness);
}

/** Whether harnesses may still appear, or change their grade. */
export function isGrading({ discovering, pending }: ServerStatus): boolean {
  return discovering || pending > 0;
}

export function letsThrough(harness: FleetHarness): boolean {
  const { open, variant } = tallyOfHarness(harness);
  return open + variant > 0;
}

export function isUncertain(harness: FleetHarness): boolean {
  return harness.score_truth.status !== 'publishable' || tallyOfHarness(harness).undecided > 0;
}

export function shortfallOf(harness: FleetHarness, checkId: string): 'fail' | 'partial' | 'waived' | undefined {
  if (harness.waived.includes(checkId)) return 'waived';
  if (harness.failing.includes(checkId)) return 'fail';
  return harness.partial.includes(checkId) ? 'partial' : undefined;
}

/** A sort key only: open threats count first, then open variants, then undecided ones. */
function exposureRank(harness: FleetHarness): number {
  const { open, variant, undecided } = tallyOfHarness(harness);
  const base = THREAT_IDS.length + 1;
  return (open * base + variant) * base + undecided;
}

/** The order that every table's ties fall back on, which keeps rows from trading places between answers. */
export function lowestScoreFirst(harnesses: readonly FleetHarness[]): FleetHarness[] {
  return harnesses.toSorted(
    (one, other) => one.overall_score - other.overall_score || (one.path + one.id < other.path + other.id ? -1 : 1),
  );
}

export const HARNESS_COLUMNS: Columns<FleetHarness> = {
  name: { value: harnessName, first: 'ascending' },
  score: { value: ({ overall_score }) => overall_score, first: 'ascending' },
  threats: { value: exposureRank, first: 'descending' },
};
