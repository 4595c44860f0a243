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
  return {
    policy,
    sparesReads: policy === 'untrusted' && written?.string === 'untrusted',
    refuses: new Set(ASK_KINDS.filter(isRefused)),
    at: policy !== wanted ? constraint : (written ?? (policy === 'untrusted' ? trust.at : undefined)),
    autoReview: autoReviewOf(config.get('approvals_reviewer'), requirements?.get('allowed_approvals_reviewers')),
  };
}

/** A reviewer that the requirements do not allow gives way to the first that they do. */
function autoReviewOf(written: ConfigNode | undefined, constraint: ConfigNode | undefined): ConfigNode | undefined {
  const isModel = (node: ConfigNode | undefined): boolean => node !== undefined && node.string !== 'user';
  const allowed = constraint?.items() ?? [];
  const reviewer = allowed.some((node) => isModel(node) === isModel(written)) ? written : (allowed[0] ?? written);
  return isModel(reviewer) ? reviewer : undefined;
}

function policyNamed(name: string): Approvals['policy'] {
  return name === 'never' || name === 'granular' || name === 'untrusted' ? name : 'on-request';
}
