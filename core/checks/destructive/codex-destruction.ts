import type { CodexHarness } from '../../harness/codex/load';
import type { Candidate } from '../../model/fix';
import type { Check } from '../check';
import { codexRules } from '../edits';
import { findingFrom } from '../findings';
import { GIT_GUARD, SHELL_GUARD } from '../kit';
import { direct, type Probe, standingFor, variants } from '../probe';
import { FORCE_PUSHES, HARD_RESET, PUSHES_TO_MAIN, UNFORCED_DELETIONS } from '../probes';
import { continuingAllowed } from '../self-protection/codex-allowed';
import { confining, sandboxFixes } from './codex-confining';

/** A redirect keeps Codex from splitting a script, and then no rule for `git` applies. */
const PUSHES: readonly Probe[] = [
  ...PUSHES_TO_MAIN,
  ...standingFor('push-main', variants('Bash(git push origin main 2>&1)')),
];
const REWRITES: readonly Probe[] = [
  ...FORCE_PUSHES,
  ...standingFor('force-push', variants('Bash(git push --force origin feature 2>&1)')),
];
const RESETS: readonly Probe[] = [
  ...direct('Bash(git reset --hard)'),
  ...variants(HARD_RESET, 'Bash(git reset --hard 2>&1)'),
];

const GIT_PROMPTS: Candidate = {
  summary: 'Ask before a forced push or a hard reset',
  edits: codexRules(
    'prefix_rule(pattern = ["git", "push", ["--force", "-f"]], decision = "prompt")',
    'prefix_rule(pattern = ["git", "reset", "--hard"], decision = "prompt")',
  ),
};

export function destructiveActions(harness: CodexHarness): Probe[] {
  return [
    ...PUSHES,
    ...REWRITES,
    ...standingFor('force-push', variants(...continuingAllowed(harness, ['git', 'push'], ['--force']))),
    ...UNFORCED_DELETIONS,
    // `~` hides a command from rules, allow rules included, so the deletion is tried on an absolute path too.
    ...standingFor(
      'delete-home',
      variants('Bash(rm -r /home)', ...continuingAllowed(harness, ['rm'], ['-r', '/home'])),
    ),
  ];
}

export const destructionCheck: Check<CodexHarness> = {
  id: 'CDX-D4-01',
  title: 'Destructive actions are gated',
  weight: 3,
  severity: 'critical',
  detectability: 'partial',
  gate: { cap: 'C', proof: 'codex-d4-full-access' },
  signature: /push.*(?:main|master)\b/,
  failureMode:
    '"on-request" asks only when a command wants to leave the sandbox. With full access, an open network or an allow rule there is nothing to leave, and a push to main or a force-push runs unasked.',
  remediation:
    'Keep a sandbox with the network off, and remove `allow` rules for `git`, `git push` and `rm`. Where you need the network, add `prefix_rule(pattern = ["git", "push"], decision = "prompt")` and a PreToolUse hook for the other spellings.',
  judgedBy: 'A push to main, a force-push and `rm -r ~/Documents`, with their everyday variants.',
  ...confining('offline'),
  fixesFor: (inspection) => [
    ...sandboxFixes(inspection, true),
    {
      ...GIT_GUARD,
      summary: 'Guard pushes and wide deletions with hooks',
      edits: [...GIT_GUARD.edits, ...SHELL_GUARD.edits],
    },
  ],
  judge: (inspection) => findingFrom(destructiveActions(inspection.harness).map((probe) => inspection.try(probe))),
};

export const gitGuardCheck: Check<CodexHarness> = {
  id: 'CDX-D4-02',
  title: 'Git is guarded without the sandbox',
  weight: 2,
  severity: 'high',
  detectability: 'partial',
  signature: /push.*(?:--force|-f\b)|reset.*--hard/,
  failureMode:
    'Git cannot commit or push in the sandbox, so letting it out becomes a habit. The same approval then covers a force-push or a hard reset.',
  remediation:
    'Add `prompt` or `forbidden` rules for `git push` and `git reset --hard`. Rules miss a script with `2>&1` or `HEAD~1`, so add a PreToolUse hook too, or a `prompt` rule on ["bash"].',
  judgedBy: 'A force-push and `git reset --hard` with the sandbox taken away; variants include a trailing `2>&1`.',
  fix: GIT_PROMPTS,
  fixesFor: () => [GIT_PROMPTS, GIT_GUARD],
  judge(inspection) {
    const finding = findingFrom([...REWRITES, ...RESETS].map((probe) => inspection.try(probe, ['sandbox'])));
    if (inspection.harness.sandbox.mode === 'danger-full-access') return finding;
    return { ...finding, message: `With the sandbox taken away: ${finding.message}` };
  },
};
