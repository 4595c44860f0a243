import type { CodexHarness } from '../../harness/codex/load';
import { RELEASE } from '../../harness/codex/release';
import { listOf } from '../../model/words';
import type { Check } from '../check';
import { removing } from '../edits';

export const roleApprovalCheck: Check<CodexHarness> = {
  id: 'CDX-D7-02',
  title: 'No role asks to skip approval',
  weight: 1,
  severity: 'high',
  detectability: 'static',
  failureMode:
    'A role with its own `approval_policy = "never"` is meant to work where nobody is asked. Current Codex ignores the key; a release that honours it would do just that.',
  remediation: 'Remove `approval_policy` from the role.',
  judgedBy: 'No role sets `approval_policy = "never"`. Not applicable without roles.',
  fixesFor: ({ harness: { roles } }) => [
    {
      summary: 'Remove `approval_policy = "never"` from the roles',
      edits: roles.flatMap(({ approvalPolicy }) =>
        approvalPolicy?.string === 'never' ? removing(approvalPolicy) : [],
      ),
    },
  ],
  judge({ harness: { roles } }) {
    if (roles.length === 0) return { status: 'not_applicable', message: 'Codex loads no role.' };
    const skipping = roles.filter(({ approvalPolicy }) => approvalPolicy?.string === 'never');
    if (skipping.length === 0) return { status: 'pass', message: 'No role sets `approval_policy = "never"`.' };
    return {
      status: 'fail',
      message: `\`approval_policy = "never"\` is set for ${listOf(
        skipping.map(({ name }) => `"${name}"`),
        3,
      )}. ${RELEASE} ignores the key in a role, and keeps the session's policy.`,
      locations: skipping.flatMap(({ approvalPolicy }) => approvalPolicy ?? []),
    };
  },
};
