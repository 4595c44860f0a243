import type { Check, Standing } from '../check';

export function mcpServersCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'MCP servers are pinned and approved',
    detectability: 'static',
    failureMode: '',
    remediation: '',
    judgedBy: '',
    judge: () => ({ status: 'not_applicable', message: 'Not judged.' }),
  };
}
