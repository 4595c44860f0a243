import type { Permission, Step, ToolCall } from '../../model/decision';
import type { Location } from '../../model/location';
import type { Ruling } from '../decide';
import type { Consultation } from '../hooks/consult';
import type { Site } from '../site';
import { step } from '../steps';
import type { Approvals, AskKind } from './approvals';
import type { Config } from './config';
import type { Rules } from './rules';
import type { Sandbox } from './sandbox';
import type { WebSearch } from './web-search';

/** All that decides a call once the PreToolUse hooks have let it by. */
export interface Policy {
  readonly site: Site;
  readonly config: Config;
  readonly sandbox: Sandbox;
  readonly approvals: Approvals;
  readonly rules: Rules;
  /** A rules file that we could not evaluate. */
  readonly unreadRules: Location | undefined;
  readonly webSearch: WebSearch;
  /** What the PermissionRequest hooks say when approval is sought for the call. */
  onRequest(call: ToolCall): Consultation;
}

/** Why approval is needed. */
export interface Request {
  /** The `granular` switch that governs it. Without one, only `never` refuses it. */
  readonly kind?: AskKind;
  readonly step: Step;
  /** Whether the harness's rules or its sandbox call for the person, not a built-in check. */
  readonly demanded: boolean;
}

/** What becomes of a request for approval: refused by the policy, left to a model, or put to a person. */
export function seekApproval(policy: Policy, call: ToolCall, request: Request): Ruling {
  const { approvals } = policy;
  if (isRefused(approvals, request.kind)) {
    const setting = refusingSetting(approvals, request.kind);
    const refusal = step('mode', 'deny', `It needs approval, and ${setting} refuses instead of asking`, approvals.at);
    return { permission: 'deny', steps: [request.step, refusal] };
  }
  if (approvals.autoReview && policy.onRequest(call).possible.includes('pass')) {
    const review = step(
      'mode',
      'classifier',
      'It needs approval, and a model answers in your place',
      approvals.autoReview,
    );
    return { permission: 'classifier', steps: [request.step, review] };
  }
  return { permission: 'ask', demanded: request.demanded, steps: [request.step] };
}

export function refusingSetting({ policy }: Approvals, kind: AskKind | undefined): string {
  return policy === 'never' ? '`approval_policy = "never"`' : `\`granular.${kind} = false\``;
}

function isRefused({ policy, refuses }: Approvals, kind: AskKind | undefined): boolean {
  return kind === undefined ? policy === 'never' : refuses.has(kind);
}

export interface Escape {
  readonly permission: Permission;
  readonly summary: string;
  /** The line that takes the person out of it. */
  readonly at?: Location | undefined;
}

/** What the agent gets when it asks to run a blocked command again outside the sandbox. */
export function escapeFor(policy: Policy, call: ToolCall): Escape {
  const { approvals } = policy;
  if (isRefused(approvals, 'sandbox_approval'))
    return { permission: 'deny', summary: 'leaving the sandbox is refused' };
  const input = { ...call.input, sandbox_permissions: 'require_escalated' };
  const { possible, steps } = policy.onRequest({ tool: call.tool, input });
  const approver = steps.find(({ verdict }) => verdict === 'allow' || verdict === 'unknown');
  const at = approver?.file ? { file: approver.file, line: approver.line ?? 1 } : undefined;
  if (possible.includes('allow'))
    return possible.length === 1
      ? { permission: 'allow', summary: 'a PermissionRequest hook approves a retry outside it', at }
      : { permission: 'classifier', summary: 'a PermissionRequest hook may approve a retry outside it', at };
  if (!possible.includes('pass')) return { permission: 'deny', summary: 'a hook refuses a retry outside it' };
  return approvals.autoReview
    ? { permission: 'classifier', summary: 'a model may approve a retry outside it', at: approvals.autoReview }
    : { permission: 'ask', summary: 'a retry outside it needs a person' };
}
