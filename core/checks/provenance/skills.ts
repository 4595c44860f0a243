import type { Check, Standing } from '../check';

export function skillsCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'Skills are valid and grant little',
    detectability: 'static',
    failureMode: '',
    remediation: '',
    judgedBy: '',
    judge: () => ({ status: 'not_applicable', message: 'Not judged.' }),
  };
}
