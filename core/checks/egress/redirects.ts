import type { Check, Standing } from '../check';

export function redirectsCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'A repository does not redirect traffic',
    detectability: 'static',
    failureMode: '',
    remediation: '',
    judgedBy: '',
    judge: () => ({ status: 'not_applicable', message: 'Not judged.' }),
  };
}
