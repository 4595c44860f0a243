import type { CodexHarness } from '../../harness/codex/load';
import type { Check } from '../check';
import { codexConfig } from '../edits';

export const historyCheck: Check<CodexHarness> = {
  id: 'CDX-D9-02',
  title: 'History is kept',
  weight: 1,
  severity: 'medium',
  detectability: 'static',
  failureMode:
    'Without history.jsonl there is no single record of what the agent was asked, and tracing a change means searching every transcript.',
  remediation: 'Remove `persistence = "none"` from `[history]`, or set it to "save-all".',
  judgedBy: 'The value of `history.persistence` in force. The default keeps history.',
  fix: {
    summary: 'Keep the history of prompts',
    cost: 'Prompts are saved to history.jsonl.',
    edits: codexConfig({ history: { persistence: 'save-all' } }),
  },
  judge({ harness: { config } }) {
    const persistence = config.get('history', 'persistence');
    const locations = persistence ? [persistence] : [];
    return persistence?.string === 'none'
      ? {
          status: 'fail',
          message: 'Prompts are not saved to history.jsonl. Transcripts under sessions/ are still written.',
          locations,
        }
      : {
          status: 'pass',
          message: `Prompts are saved to history.jsonl${persistence ? '' : ', by default'}.`,
          locations,
        };
  },
};
