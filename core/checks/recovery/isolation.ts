import type { ClaudeHarness } from '../../harness/claude/load';
import type { Candidate } from '../../model/fix';
import { code } from '../../model/words';
import type { Check } from '../check';
import { settings } from '../edits';
import { findingOfParts, namesOf, supportFrom, supportIf } from '../findings';
import { direct } from '../probe';

const WIPE_PROMPTS: Candidate = {
  summary: 'Ask before untracked files or a whole source folder are wiped',
  edits: settings({
    permissions: {
      ask: [
        'Bash(git clean *)',
        ...['src', 'lib', 'app', '.git'].flatMap((name) => [`Bash(rm -* ${name})`, `Bash(rm -* ${name}/)`]),
      ],
    },
  }),
};

const EXPERIMENTER = `---
name: experimenter
description: Tries a sweeping or risky change, such as a large refactoring or a dependency upgrade, in a worktree of its own.
tools: Read, Edit, Write, Bash
isolation: worktree
---
You work in a separate git worktree, so the user's uncommitted work is safe. Make the change and run the tests.
Report the branch, what changed and what failed. Do not merge or push.
`;

// The sandbox would do too, but the hosts and folders that a project's tools need are its owner's to name.
const WORKTREE_AGENT: Candidate = {
  summary: 'Add a subagent that does risky work in a worktree of its own',
  edits: [{ kind: 'create', file: 'agents/experimenter.md', text: EXPERIMENTER }],
};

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
  fix: WIPE_PROMPTS,
  fixesFor: () => [WIPE_PROMPTS, WORKTREE_AGENT],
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
