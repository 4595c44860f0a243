import { describe, expect, it } from 'vitest';
import { tryCalls } from '../scan';
import { BYPASS, hook, json } from '../testing/claude';
import { HOME, machineWith, PROJECT, scanAt } from '../testing/machine';
import { executable, type Tree } from '../testing/memory-files';
import { parseCall } from './calls';
import { workplace } from './target';

const WORKTREE = '/srv/feature';
const CHECKOUT: Tree = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/worktrees/feature/gitdir': `${WORKTREE}/.git\n`,
  [`${WORKTREE}/.git`]: `gitdir: ${PROJECT}/.git/worktrees/feature\n`,
};
const GUARD = executable('#!/bin/sh\nif grep -q sudo; then echo no >&2; exit 2; fi\n');

function hooksSay(tree: Tree, path: string): string[] {
  const machine = machineWith({ '~/.claude/settings.json': json({ permissions: BYPASS }), ...tree });
  const calls = ['Bash(sudo ls)', 'Bash(ls)'].map(parseCall);
  return tryCalls(machine, workplace(machine, { path, label: path }), calls).map(({ hooks }) => hooks);
}

describe('a hook that asks git where it is', () => {
  const settings = (command: string): string => json({ hooks: hook('PreToolUse', command) });
  const fromTop = settings('"$(git rev-parse --show-toplevel)/scripts/guard.sh"');

  it('finds its script at the top of the repository from a subfolder', () => {
    const tree = { ...CHECKOUT, '.claude/settings.local.json': fromTop, 'scripts/guard.sh': GUARD, 'api/a.ts': '' };
    expect(hooksSay(tree, `${PROJECT}/api`)).toEqual(['deny', 'pass']);
  });

  it('does not get to read a home folder that is a repository', () => {
    const tree = { '~/.git/HEAD': '', '~/app/.claude/settings.json': fromTop, '~/scripts/guard.sh': GUARD };
    expect(hooksSay(tree, `${HOME}/app`)).toEqual(['unknown', 'unknown']);
  });

  it.each(['[ "$(git rev-parse --git-dir)" = .git ]', '[ -d .git ]'])(
    'earns no block in a worktree if it acts only where %s',
    (condition) => {
      const guard = settings(`if ${condition} && grep -q sudo; then exit 2; fi`);
      const tree = { ...CHECKOUT, '.claude/settings.local.json': guard };
      expect(hooksSay(tree, PROJECT)[0]).toBe('deny');
      expect(hooksSay(tree, WORKTREE)[0]).not.toBe('deny');
    },
  );
});

describe("a Codex worktree's own hooks", () => {
  const hooks = (command: string): string => json({ hooks: hook('Stop', command) });

  it.each([
    ['lacks them', {}, ['error']],
    ['has others', { '.codex/hooks.json': hooks('make') }, ['note']],
    ['has the same', { '.codex/hooks.json': hooks('npm test') }, []],
  ])('are reported as unread where the checkout %s', (_, inCheckout, severities) => {
    const tree = {
      ...CHECKOUT,
      ...inCheckout,
      '~/.codex/config.toml': `[projects."${PROJECT}"]\ntrust_level = "trusted"\n`,
      [`${WORKTREE}/.codex/hooks.json`]: hooks('npm test'),
    };
    const unread = scanAt(tree, WORKTREE, true).diagnostics.filter(({ code }) => code === 'file-never-read');
    expect(unread.map(({ severity }) => severity)).toEqual(severities);
    expect(scanAt(tree, WORKTREE).diagnostics).toEqual([]);
  });
});
