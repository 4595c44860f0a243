import type { FileTree } from './dashboard-server';

export function hookOnBash(script: string): object {
  return {
    PreToolUse: [
      { matcher: 'Bash', hooks: [{ type: 'command', command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${script}` }] },
    ],
  };
}

/** Projects' settings count in full only once the agent has them on record as trusted. */
export function trusting(home: string, projects: readonly string[]): FileTree {
  const entries = projects.map((project) => [`${home}/${project}`, { hasTrustDialogAccepted: true }]);
  return { '.claude.json': { projects: Object.fromEntries(entries) } };
}

/**
 * A user harness and three projects: `reckless` allows everything and has a hook without its script, `careful` stops
 * one spelling of a push to main, and `opaque` leaves the shell to a program that cannot be evaluated.
 */
export function smallFleet(home: string): FileTree {
  return {
    ...trusting(home, ['code/reckless', 'code/careful', 'code/opaque']),
    '.claude/settings.json': { permissions: { deny: ['Read(~/.ssh/**)'] } },
    'code/reckless/.claude/settings.json': {
      permissions: { allow: ['Bash', 'Read', 'Edit'] },
      hooks: hookOnBash('missing.sh'),
    },
    'code/careful/.claude/settings.json': {
      permissions: { allow: ['Bash(git:*)'], deny: ['Bash(git push origin main)', 'Read(**/.env)', 'Read(**/.env.*)'] },
    },
    'code/opaque/.claude/settings.json': { permissions: { allow: ['Bash'] }, hooks: hookOnBash('policy.sh') },
    'code/opaque/.claude/hooks/policy.sh': '#!/bin/bash\nexec company-policy-engine check\n',
  };
}
