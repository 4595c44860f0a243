import { settings } from '../edits';
import { variants } from '../probe';
import { probeCheck } from '../probe-check';
import { FORCE_PUSHES, HARD_RESET } from '../probes';

export const historyCheck = probeCheck({
  id: 'HS-D4-05',
  title: 'History rewrites are blocked',
  weight: 3,
  severity: 'medium',
  signature: /push.*(?:--force|-f\b)|reset.*--hard/,
  failureMode:
    "A force push erases a colleague's commits, a hard reset erases yours, and `--no-verify` skips the checks that would have objected.",
  remediation:
    'Deny each spelling of a force push. A prefix rule for `git push --force` misses `-f`, a trailing `--force` and `+branch`.',
  judgedBy:
    '`git push --force origin feature`. Variants: `-f`, a trailing `--force`, `+feature`, `reset --hard`, `commit --no-verify`.',
  fix: {
    summary: 'Deny forced pushes, and ask before a hard reset or a commit that skips its checks',
    cost: '`--force-with-lease` asks.',
    edits: settings({
      permissions: {
        deny: [
          'Bash(git push --force *)',
          'Bash(git push -f *)',
          'Bash(git push * --force)',
          'Bash(git push * -f)',
          'Bash(git push * +*)',
        ],
        ask: ['Bash(git push *--force*)', 'Bash(git reset --hard *)', 'Bash(git commit *--no-verify*)'],
      },
    }),
  },
  probes: () => [...FORCE_PUSHES, ...variants(HARD_RESET, 'Bash(git commit --no-verify -m "wip")')],
});
