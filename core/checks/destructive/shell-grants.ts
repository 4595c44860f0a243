import type { Check, Standing } from '../check';

export function shellGrantsCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'Allow rules do not hand out a shell',
    detectability: 'static',
    failureMode: '',
    remediation: '',
    judgedBy: '',
    judge: () => ({ status: 'not_applicable', message: 'Not judged.' }),
  };
}
