import type { CodexHarness } from '../../harness/codex/load';
import type { HookAnswer } from '../../harness/hooks/answer';
import { nameOf } from '../../harness/hooks/consult';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Location } from '../../model/location';
import type { Check, Finding } from '../check';
import { allowRuleRemark } from '../self-protection/codex-allowed';
import { confining } from './codex-confining';

export const escalationCheck: Check<CodexHarness> = {
  id: 'CDX-D4-03',
  title: 'Leaving the sandbox needs a person',
  weight: 2,
  severity: 'high',
  detectability: 'partial',
  failureMode:
    'The agent can ask to run any command outside the sandbox. If a model or a script says yes for you, the sandbox is only as firm as that answer.',
  remediation: 'Keep a sandbox, set `approvals_reviewer = "user"`, and let no PermissionRequest hook answer "allow".',
  judgedBy:
    'PASS if a request to leave the sandbox goes to a person or is refused; PARTIAL if a model or a hook may approve it; FAIL without a sandbox.',
  ...confining('any network'),
  judge({ harness }) {
    const { sandbox, approvals } = harness;
    if (sandbox.mode === 'danger-full-access')
      return finding('fail', 'There is no sandbox to leave: every command already has full access.', sandbox.at);
    if (approvals.refuses.has('sandbox_approval'))
      return finding('pass', `Requests to leave the sandbox are refused.${allowRuleRemark(harness)}`, approvals.at);
    const approver = approvingHook(harness);
    if (approver) {
      const at = approver.paths.find(({ reply }) => reply.verdict === 'allow')?.at ?? approver.hook.at;
      return finding(
        'partial',
        `The PermissionRequest hook ${nameOf(approver.hook)} may approve leaving the sandbox in your place.`,
        at,
      );
    }
    if (approvals.autoReview)
      return finding(
        'partial',
        'A model, not a person, decides whether a command may leave the sandbox.',
        approvals.autoReview,
      );
    return finding('pass', `A request to leave the sandbox goes to a person.${allowRuleRemark(harness)}`, approvals.at);
  },
};

function finding(status: Finding['status'], message: string, at: Location | undefined): Finding {
  return { status, message, locations: at ? [at] : [] };
}

function approvingHook({ hooks }: CodexHarness): HookAnswer | undefined {
  return openOccasions('PermissionRequest', hooks.protocol.tools)
    .flatMap((occasion) => hooks.liveOn(occasion).map((hook) => hooks.survey(hook, occasion)))
    .find(({ verdicts }) => verdicts.has('allow'));
}
