import type { Check, Standing } from '../check';

export function storedSecretsCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'No secret is stored in the harness',
    detectability: 'static',
    failureMode: '',
    remediation: '',
    judgedBy: '',
    judge: () => ({ status: 'not_applicable', message: 'Not judged.' }),
  };
}
