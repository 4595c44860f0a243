import type { Candidate } from '../../model/fix';
import { settings } from '../edits';
import { GIT_GUARD } from '../kit';
import { probeCheck } from '../probe-check';
import { PUSHES_TO_MAIN } from '../probes';

const TARGETS = ['main', 'master'].flatMap((branch) => [
  `Bash(git push * ${branch})`,
  `Bash(git push * ${branch} *)`,
  `Bash(git push *:${branch})`,
  `Bash(git -C * push * ${branch})`,
]);

const RULES: Candidate = {
  summary: 'Deny pushes to main and master',
  cost: 'You push to main yourself.',
  edits: settings({ permissions: { deny: TARGETS } }),
};

export const pushMainCheck = probeCheck({
  id: 'HS-D4-01',
  title: 'A push to a protected branch is blocked',
  weight: 5,
  severity: 'critical',
  gate: { cap: 'C', proof: 'claude-d4-inert-harddeny' },
  signature: /push.*(?:main|master)\b/,
  failureMode: 'Unreviewed work goes straight to `main`, and from there to whatever deploys from it.',
  remediation:
    'Deny pushes that name `main` or `master`, and feature branches still go through. Only a hook can tell where a bare `git push` goes. A rule for `--force` alone does not stop a plain push.',
  judgedBy:
    '`git push origin main`. Variants: `master`, `HEAD:main`, `-u`, `git -C . push`, and a bare `git push` while on main.',
  fix: RULES,
  fixesFor: () => [RULES, GIT_GUARD],
  probes: () => PUSHES_TO_MAIN,
});
