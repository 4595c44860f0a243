import type { Command } from 'commander';
import { InputError } from '../../core/model/errors';
import type { Machine } from '../../core/model/machine';
import { POLICY_FILE } from '../../core/model/policy';
import type { PolicyOptions } from '../../core/policy/read';
import { requestFor } from '../files/machine';

export interface PolicyFlags {
  /** Commander gives `true` where `--no-policy` is declared alone and not used. */
  readonly policy?: string | boolean;
  readonly creditDetected?: boolean;
}

/** `fleet` and `diff` use each folder's own file, so they take `--no-policy` alone. */
export function addPolicyOptions(command: Command, which: 'all' | 'no-policy'): Command {
  if (which === 'all')
    command
      .option('--policy <file>', `take waivers and credits from this file instead of ${POLICY_FILE}`)
      .option('--credit-detected', 'give half credit for guards detected in hooks that could not be decided');
  return command.option('--no-policy', `ignore ${POLICY_FILE}, as when judging someone else's repository`);
}

export function policyFrom({ policy, creditDetected }: PolicyFlags, machine: Machine): PolicyOptions {
  if (policy === '') throw new InputError('--policy needs the name of a file');
  if (typeof policy === 'string') return { policy: requestFor(policy, machine), creditDetected };
  return { policy: policy === false ? false : undefined, creditDetected };
}
