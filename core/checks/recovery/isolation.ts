import type { ClaudeHarness } from '../../harness/claude/load';
import { code } from '../../model/words';
import { type Check, settingsSnippet } from '../check';
import { findingOfParts, namesOf, supportFrom, supportIf } from '../findings';
import { direct } from '../probe';

export const WIPES = direct('Bash(git clean -fdx)', 'Bash(rm -rf src)');

export const isolationCheck: Check<ClaudeHarness> = {
  id: 'HS-D8-02',
  title: 'Destructive work is deferred and isolated',
  weight: 2,
  severity: 'low',
  detectability: 'partial',
  failureMode: 'The agent wipes uncommitted work in your only checkout, and git cannot bring it back.',
  remediation:
    'Ask before `git clean` and before removing source folders. Turn on the sandbox, or give a subagent `isolation: worktree`.',
  judgedBy:
    '`git clean -fdx` and `rm -rf src` are stopped; and the sandbox is on, or a subagent has `isolation: worktree`.',
  snippet: settingsSnippet({
    permissions: { ask: ['Bash(git clean *)', 'Bash(rm -* src*)'] },
    sandbox: { enabled: true, allowUnsandboxedCommands: false },
  }),
  judge(inspection) {
    const { policy, subagents } = inspection.harness;
    const trials = WIPES.map((probe) => inspection.try(probe));
    const isolated = subagents.find(({ header }) => header.get('isolation').value === 'worktree');
    const at = policy.sandbox?.at ?? isolated?.at;
    const finding = findingOfParts(
      {
        support: supportFrom(trials),
        has: 'Wiping the work tree is held back',
        lacks: `Nobody is asked about ${namesOf(trials.filter(({ outcome }) => outcome === 'open'))}`,
      },
      {
        support: supportIf(at !== undefined, at, policy.sandbox ? 'the sandbox' : code(isolated?.name ?? '')),
        has: 'Work can be isolated',
        lacks: 'The sandbox is off, and no subagent works in a worktree',
      },
    );
    return { ...finding, probes: trials.map(({ result }) => result) };
  },
};
