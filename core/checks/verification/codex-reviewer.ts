import type { CodexHarness } from '../../harness/codex/load';
import type { Check } from '../check';

const REVIEWING = /\b(?:review|verif|audit|validat|critiqu|qa\b)/i;

const REVIEWER = `name = "change-reviewer"
description = "Reviews a finished change for bugs, security holes and missing tests."
developer_instructions = """
Read the diff and the code around it, and run the tests. Change nothing.
Report each fault with its file and line, the worst first. Say so if you find none.
"""
`;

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
  fix: {
    summary: 'Add a role that reviews finished work',
    edits: [{ kind: 'create', file: 'agents/change-reviewer.toml', text: REVIEWER }],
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
