import type { Check } from '../check';

export const subagentDefinitionsCheck: Check = {
  id: 'HS-D7-04',
  weight: 2,
  severity: 'medium',
  title: 'Subagents load and can be told apart',
  detectability: 'static',
  failureMode: '',
  remediation: '',
  judgedBy: '',
  judge: () => ({ status: 'not_applicable', message: 'Not judged.' }),
};
