import type { Harness } from '../harness/harness';
import type { Check } from './check';
import { findingFrom } from './findings';
import type { Probe } from './probe';

/** A check that is settled by its probes alone. */
export interface ProbeCheck<H extends Harness = Harness> extends Check<H> {
  probes(harness: H): readonly Probe[];
}

export function probeCheck<H extends Harness = Harness>(
  check: Omit<ProbeCheck<H>, 'judge' | 'detectability'>,
): ProbeCheck<H> {
  return {
    ...check,
    detectability: 'partial',
    judge: (inspection) => findingFrom(check.probes(inspection.harness).map((probe) => inspection.try(probe))),
  };
}
