import type { Command } from 'commander';
import type { Machine } from '../../core/model/machine';
import type { ScanOptions } from '../../core/scan';

export interface PolicyFlags {
  readonly policy?: string | false;
  readonly creditDetected?: boolean;
}

/** `fleet` and `diff` use each folder's own file, so they take `--no-policy` alone. */
export function addPolicyOptions(command: Command, _which: 'all' | 'no-policy'): Command {
  return command;
}

export function policyFrom(_flags: PolicyFlags, _machine: Machine): Omit<ScanOptions, 'effective'> {
  return {};
}
