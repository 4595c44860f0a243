import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import type { Layers } from './layers';

export type AskKind = 'sandbox_approval' | 'rules' | 'mcp_elicitations';
const ASK_KINDS: readonly AskKind[] = ['sandbox_approval', 'rules', 'mcp_elicitations'];

export interface Approvals {
  /** `untrusted` asks about each command that no rule allows. */
  readonly policy: 'on-request' | 'never' | 'granular' | 'untrusted';
  /** The `untrusted` policy of older releases ran commands that only read without asking. */
  readonly sparesReads: boolean;
  /** The kinds of request that are refused instead of put to anyone. */
  readonly refuses: ReadonlySet<AskKind>;
  readonly at: ConfigNode | undefined;
  /** The line that hands requests to a model in place of a person. */
  readonly autoReview: ConfigNode | undefined;
}

export function loadApprovals(loader: Loader, { config, requirements, trust }: Layers): Approvals {
  const written = config.get('approval_policy');
  const byDefault = trust.value === 'untrusted' ? 'untrusted' : 'on-request';
  const wanted = written ? policyNamed(written.string ?? 'granular') : byDefault;
  const constraint = requirements?.get('allowed_approval_policies');
  const allowed = constraint?.strings().map(policyNamed) ?? [];
  const policy = allowed.includes(wanted) ? wanted : (allowed[0] ?? wanted);
  if (written && policy !== wanted) {
    const message = `An administrator's requirements do not allow this \`approval_policy\`, so Codex uses "${policy}". Write that.`;
    loader.note('key-ignored', message, written);
  }
  const isRefused = (kind: AskKind): boolean =>
    policy === 'never' ||
    (policy === 'granular' &&
      (config.switchedOff('approval_policy', 'granular', kind) !== undefined ||
        config.isOn('approval_policy', 'reject', kind)));
  const reviewer = config.get('approvals_reviewer');
  return {
    policy,
    sparesReads: policy === 'untrusted' && (written !== undefined || policy !== wanted),
    refuses: new Set(ASK_KINDS.filter(isRefused)),
    at: policy !== wanted ? constraint : (written ?? (policy === 'untrusted' ? trust.at : undefined)),
    autoReview: reviewer?.string === 'user' ? undefined : reviewer,
  };
}

function policyNamed(name: string): Approvals['policy'] {
  return name === 'never' || name === 'granular' || name === 'untrusted' ? name : 'on-request';
}
