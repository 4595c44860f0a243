import type { HarnessName } from '../../core/model/drift';
import type { FleetHarness } from '../../core/model/fleet';
import { AGENT_NAMES } from '../../core/model/machine';
import { harnessName } from './format';
import type { Option } from './select';

/** `recorded` is offered too, even if it is broken, hidden or gone. */
export function harnessOptions(harnesses: readonly FleetHarness[], recorded?: HarnessName): Option[] {
  const isMissing = recorded && !harnesses.some(({ id }) => id === recorded.harness_id);
  return (isMissing ? [...harnesses, { ...recorded, id: recorded.harness_id }] : harnesses)
    .map((harness): Option => {
      const parts = new Set([harnessName(harness), AGENT_NAMES[harness.harness_type], harness.path]);
      return [harness.id, [...parts].join(' · ')];
    })
    .sort(([, one], [, other]) => one.localeCompare(other));
}
