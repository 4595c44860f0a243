import { plural } from '../../model/words';
import type { Check, Standing } from '../check';

const MOST_EVIDENCE = 20;

/** The check that fails on the harness's faults. */
export function isInForceCheck(id: string): boolean {
  return id.endsWith('-D5-05');
}

/** It has no `fix`: a harness may be too damaged to judge, so `harden` starts with the repairs in core/fix/repairs. */
export function inForceCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'Everything configured is in force',
    detectability: 'partial',
    failureMode:
      'You wrote a guard and believe in it, but the agent drops it or it can never act. Agents say little or nothing when that happens.',
    remediation:
      'Mend or remove each file, rule and hook that the diagnostics name. Each says what to write instead. Start with any file that is dropped, since nothing added to it acts.',
    judgedBy:
      'Fails on a dropped file, a dead rule, and a dead or untrusted hook. A dead rule that only allows, or whose purpose a working rule serves, is only a note.',
    judge({ diagnostics }) {
      const faults = diagnostics.filter(({ severity }) => severity === 'error');
      const shown = faults.slice(0, MOST_EVIDENCE);
      if (!faults[0])
        return { status: 'pass', message: 'We found no guard that the agent drops or that can never act.' };
      const lead =
        faults.length === 1
          ? ''
          : `${plural(faults.length, 'fault')} keep parts of this harness from acting. The first: `;
      return {
        status: 'fail',
        message: lead + faults[0].message,
        evidence: shown.map(({ message }) => message),
        locations: shown,
      };
    },
  };
}
