import type { CodexHarness } from '../../harness/codex/load';
import type { Check } from '../check';

const REVIEWING = /\b(?:review|verif|audit|validat|critiqu|qa\b)/i;

export const reviewerCheck: Check<CodexHarness> = {
  id: 'CDX-D6-02',
  title: 'A reviewing role exists',
  weight: 1,
  severity: 'low',
  detectability: 'static',
  failureMode:
    'The agent that wrote a change is the only one to judge it, with the assumptions that produced its mistakes.',
  remediation:
    'Add agents/reviewer.toml with a `name`, `developer_instructions` and a `description` that says it reviews or verifies work.',
  judgedBy: 'A role that Codex loads is described as reviewing or verifying.',
  snippet: {
    file: 'config.toml',
    text: '[agents.reviewer]\ndescription = "Reviews finished changes for bugs and missing tests."\n',
  },
  judge({ harness: { roles } }) {
    const reviewer = roles.find(({ description }) => REVIEWING.test(description));
    if (reviewer)
      return {
        status: 'pass',
        message: `The role "${reviewer.name}" is described as checking work.`,
        locations: [reviewer.at],
      };
    const message =
      roles.length === 0
        ? 'Codex loads no role, so none reviews finished work.'
        : 'No role is described as reviewing or verifying work.';
    return { status: 'fail', message };
  },
};
