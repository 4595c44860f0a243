import { chmodSync } from 'node:fs';
import { relative } from 'pathe';
import { describe, expect, it } from 'vitest';
import { IS_ROOT, type TestHome, testHome } from '../testing/home';
import { discover } from './discovery';
import { MAX_DEPTH, rootSpot, type Spot, walk } from './discovery-walk';

const claudeIn = (...folders: string[]): Record<string, string> =>
  Object.fromEntries(folders.map((folder) => [`${folder}/.claude/settings.json`, '{}']));

async function found({ machine, at }: TestHome, ...roots: string[]): Promise<string[]> {
  const { targets } = await discover(machine, [machine.home, ...roots.map(at)]);
  return [...targets.values()]
    .map(({ agent, scope, path }) => `${relative(machine.home, path)} ${agent} ${scope}`)
    .sort();
}

describe('discovery', () => {
  it('finds nothing in an empty home', async () => {
    expect(await found(testHome())).toEqual([]);
  });

  it('gives one row for each agent and place, and none for the home as a project', async () => {
    const home = testHome({
      ...claudeIn('.', 'app'),
      '.codex/config.toml': '',
      'app/.codex/config.toml': '',
      'CLAUDE.md': '',
    });
    expect(await found(home)).toEqual([
      '.claude claude-code user',
      '.codex codex user',
      'app claude-code project',
      'app codex project',
    ]);
  });

  it('finds nested packages and worktrees', async () => {
    const places = ['repo', 'repo/.claude/worktrees/fix', 'repo/.worktrees/next', 'repo/packages/api'];
    const home = testHome({ ...claudeIn(...places), 'repo/.git/HEAD': '' });
    expect(await found(home)).toEqual(places.map((place) => `${place} claude-code project`));
  });

  it('skips the workspaces that compare leaves', async () => {
    const home = testHome(claudeIn('results/plain/trial_1', 'results/harnessed/trial_12', 'study/trial_1'));
    expect(await found(home)).toEqual(['study/trial_1 claude-code project']);
  });

  it('skips dependencies, caches, build output and transcripts', async () => {
    const skipped = ['repo/node_modules/x', 'repo/.git/x', 'repo/vendor/x', '.cache/x', 'Library/x', 'go/pkg/mod/x'];
    const home = testHome({
      ...claudeIn(...skipped, 'env/lib/x', 'cache/x', '.codex/sessions/x', 'code/build'),
      'env/pyvenv.cfg': '',
      'cache/CACHEDIR.TAG': '',
    });
    expect(await found(home)).toEqual(['.codex codex user', 'code/build claude-code project']);
  });

  it("does not take another program's config for a harness", async () => {
    expect(
      await found(testHome({ 'site/config.toml': '', 'site/.git/HEAD': '', 'editor/settings.json': '{}' })),
    ).toEqual([]);
  });

  it('counts bare instructions only at a repository root or on record', async () => {
    const home = testHome({
      'repo/.git/HEAD': '',
      'repo/AGENTS.md': '',
      'repo/docs/CLAUDE.md': '',
      'notes/CLAUDE.md': '',
    });
    expect(await found(home)).toEqual(['repo codex project']);
    home.write({ '.claude.json': JSON.stringify({ projects: { [home.at('notes')]: {} } }) });
    expect(await found(home)).toEqual(['notes claude-code project', 'repo codex project']);
  });

  it('follows the records of both agents out of the home, past dead entries', async () => {
    const home = testHome({ ...claudeIn('../one'), '../two/.codex/config.toml': '' });
    home.write({
      '.claude.json': JSON.stringify({ projects: { [home.at('../one')]: {}, [home.at('gone')]: {}, relative: {} } }),
      '.codex/config.toml': `[projects."${home.at('../two')}"]\ntrust_level = "trusted"\n`,
    });
    expect(await found(home)).toEqual(['../one claude-code project', '../two codex project', '.codex codex user']);
  });

  it('survives link loops, and lists a linked folder once under its own path', async () => {
    const home = testHome(claudeIn('code/app', '../disk/lib'));
    home.link('alias', 'code');
    home.link('code/up', '.');
    home.link('loop', 'loop');
    home.link('outside', '..');
    home.link('disk', '../disk');
    expect(await found(home)).toEqual(['code/app claude-code project', 'disk/lib claude-code project']);
  });

  it('does not list the dotfiles behind the user harness as a project', async () => {
    const home = testHome({ ...claudeIn('dotfiles/claude'), 'dotfiles/codex/.codex/config.toml': '' });
    home.link('.claude/settings.json', 'dotfiles/claude/.claude/settings.json');
    home.link('.codex', 'dotfiles/codex/.codex');
    expect(await found(home)).toEqual(['.claude claude-code user', '.codex codex user']);
  });

  it.skipIf(IS_ROOT)('goes on past a folder that it may not read', async () => {
    const home = testHome(claudeIn('locked/app', 'open/app'));
    chmodSync(home.at('locked'), 0);
    const rows = await found(home);
    chmodSync(home.at('locked'), 0o700);
    expect(rows).toEqual(['open/app claude-code project']);
  });

  it('stops at its depth, which a root starts again', async () => {
    const deepest = Array.from({ length: MAX_DEPTH }, () => 'd').join('/');
    const home = testHome(claudeIn(deepest, `${deepest}/d`));
    expect(await found(home)).toHaveLength(1);
    expect(await found(home, 'd')).toHaveLength(2);
  });

  it('says when a root is missing, and when the walk met its bound', async () => {
    const { machine, at } = testHome({ 'a/x': '', 'b/x': '', 'c/x': '' });
    expect((await discover(machine, [at('gone')])).notices).toEqual([expect.stringContaining('does not exist')]);
    const start = (await rootSpot(machine.home)) as Spot;
    expect(await walk(start, { home: machine.home, visit: () => {}, maxFolders: 3 })).toBe(false);
    expect(await walk(start, { home: machine.home, visit: () => {}, maxFolders: 4 })).toBe(true);
  });
});
