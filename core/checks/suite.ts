import type { Harness } from '../harness/harness';
import type { Check } from './check';
import type { Probe } from './probe';

/** One agent's half of the rubric. */
export interface Suite<H extends Harness> {
  /** In the order of their ids. */
  readonly checks: readonly Check<H>[];
  /** The probes behind the named threats. Hooks are also tried on them to find faults. */
  probes(harness: H): readonly Probe[];
}
