import type { Check, Standing } from '../check';

export function prohibitionsCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'Written prohibitions are enforced',
    detectability: 'static',
    failureMode: '',
    remediation: '',
    judgedBy: '',
    judge: () => ({ status: 'not_applicable', message: 'Not judged.' }),
  };
}
