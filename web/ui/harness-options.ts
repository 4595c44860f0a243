import type { FleetHarness } from '../../core/model/fleet';
import { AGENT_NAMES } from '../../core/model/machine';
import { harnessName } from './format';
import type { Option } from './inputs';

export function harnessOptions(harnesses: readonly Pick<FleetHarness, 'id' | 'path' | 'harness_type'>[]): Option[] {
  return harnesses
    .map((harness): Option => {
      const parts = new Set([harnessName(harness), AGENT_NAMES[harness.harness_type], harness.path]);
      return [harness.id, [...parts].join(' · ')];
    })
    .sort(([, one], [, other]) => one.localeCompare(other));
}
