import type { FleetError, FleetHarness } from '../../../core/model/fleet';
import { GRADES } from '../../../core/model/rubric';
import { matchesWords } from '../../ui/filters';
import { isUncertain, letsThrough, shortfallOf } from '../../ui/fleet-facts';
import { matchesHarness } from '../../ui/harness-filters';
import type { SearchParameters } from '../../ui/links';
import type { Option } from '../../ui/select';

export const HEAT_MAP_ID = 'harnesses';

/** For filters set from the summary, whose effect would otherwise be out of sight. */
export function revealHeatMap(): void {
  requestAnimationFrame(() => document.getElementById(HEAT_MAP_ID)?.scrollIntoView());
}

const CONCERNS: readonly { key: string; label: string; has: (harness: FleetHarness) => boolean }[] = [
  { key: 'open', label: 'Lets a threat through', has: letsThrough },
  { key: 'dead', label: 'Has dead guards', has: ({ dead_guards }) => dead_guards > 0 },
  { key: 'gated', label: 'Fails a gate', has: ({ gate_caps }) => gate_caps.length > 0 },
  { key: 'uncertain', label: 'Partly undecided', has: isUncertain },
  { key: 'user', label: 'User harnesses', has: ({ scope }) => scope === 'user' },
  { key: 'ungraded', label: 'Not graded', has: () => false },
];

export const CONCERN_OPTIONS = CONCERNS.map(({ key, label }): Option => [key, label]);
export const GRADE_OPTIONS = GRADES.map((grade): Option => [grade, `Grade ${grade}`]);

export function filterHarnesses(harnesses: readonly FleetHarness[], parameters: SearchParameters): FleetHarness[] {
  const { grade, show, check } = parameters;
  const concern = CONCERNS.find(({ key }) => key === show);
  return harnesses.filter(
    (harness) =>
      matchesHarness(harness, parameters) &&
      (!grade || harness.grade === grade) &&
      (!concern || concern.has(harness)) &&
      (!check || shortfallOf(harness, check) !== undefined),
  );
}

export function filterErrors(
  errors: readonly FleetError[],
  { q, agent, grade, show, check }: SearchParameters,
): FleetError[] {
  if (agent || grade || check || (show && show !== 'ungraded')) return [];
  return errors.filter(({ path }) => matchesWords(path, q));
}
