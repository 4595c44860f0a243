import type { Target } from '../../core/harness/target';
import type { HarnessName } from '../../core/model/drift';
import type { Machine } from '../../core/model/machine';
import { redact } from '../../core/redact';
import { harnessId } from '../files/discovery-places';

export function harnessNameOf(machine: Machine, target: Target, harness_id = harnessId(machine, target)): HarnessName {
  return { harness_id, path: redact(target.label, machine.home), harness_type: target.agent, scope: target.scope };
}
