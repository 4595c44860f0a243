import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { jsonText } from '../demo/scripts';
import { testRepository } from '../testing/git';
import { denying, SETTINGS, testHistory } from '../testing/history';
import { type TestHome, testHome } from '../testing/home';
import { START } from './query';

const IN_REPOSITORY = '.claude/settings.json';
const hook = (command: string): object => ({ hooks: [{ type: 'command', command }] });
const GUARD = "#!/bin/bash\njq -r .tool_input.command | grep -q 'push --force' && exit 2\nexit 0\n";

/** Three commits, each with one deny rule fewer. */
function shrinking(home: TestHome, folder: string): ReturnType<typeof testRepository> {
  const repository = testRepository(home.at(folder));
  for (const rules of [['Edit', 'WebFetch'], ['Edit'], []])
    repository.commit('Fewer rules', { [IN_REPOSITORY]: denying(...rules) });
  return repository;
}

describe('history from git', () => {
  it('grades past commits with their author and date, and what is not committed yet', async () => {
    const home = testHome();
    const { commit } = testRepository(home.at('app'));
    const hooks = { PreToolUse: [hook('scripts/guard.sh')] };
    commit('Add a guard', { [IN_REPOSITORY]: jsonText({ hooks }), 'scripts/guard.sh': GUARD });
    commit('Write the manual', { 'README.md': 'More.\n' });
    const hash = commit('Tidy the guard', { 'scripts/guard.sh': GUARD.replace('push --force', 'reset --soft') });
    const { edit, events, told, history } = testHistory(home);
    await edit({ [SETTINGS]: jsonText({ hooks, permissions: { allow: ['Bash(make:*)'] } }) });
    expect(told()).toEqual([
      'weaker: allow rule `Bash(make:*)` added',
      'weaker: guard.sh no longer blocks a force push',
    ]);
    expect(events()[0]?.commit).toBeUndefined();
    expect(events()[1]).toMatchObject({ commit: hash, author: 'Test Author', at: '2024-01-03T00:00:00.000Z' });

    const first = events();
    history.close();
    const restarted = testHistory(home);
    await restarted.scan('app');
    expect(restarted.events()).toEqual(first);
  });

  it('lists what runs on opening the repository and the rules that hold secrets, with where each came from', async () => {
    const home = testHome();
    const { commit } = testRepository(home.at('app'));
    const hooks = { SessionStart: [hook('make setup')] };
    const first = commit('Set up', { [IN_REPOSITORY]: jsonText({ hooks }) });
    const second = commit('Servers', { [IN_REPOSITORY]: jsonText({ hooks, enableAllProjectMcpServers: true }) });
    const { scan, edit, answers, idOf, events } = testHistory(home);
    await scan('app');
    await edit({
      'app/.claude/settings.local.json': jsonText({ permissions: { allow: ['Bash(PGPASSWORD=example psql)'] } }),
    });
    const { exposures } = await answers.exposures(idOf('app'));
    expect(exposures).toMatchObject([
      { kind: 'startup', summary: expect.stringContaining('every server'), commit: { hash: second }, is_tracked: true },
      { kind: 'startup', summary: expect.stringContaining('make setup'), commit: { hash: first }, is_tracked: true },
      { kind: 'secret', file: '~/app/.claude/settings.local.json', line: 4, since: events()[0]?.at, is_tracked: false },
    ]);
  });

  it('names the commit behind a change that a pull brought, and not the merge', async () => {
    const home = testHome();
    const { commit, git } = testRepository(home.at('app'));
    commit('Start', { [IN_REPOSITORY]: denying('WebFetch') });
    git('switch', '--create', 'topic');
    const hash = commit('Allow fetching', { [IN_REPOSITORY]: denying() });
    git('switch', 'main');
    commit('Add notes', { 'CLAUDE.md': 'Notes.\n' });
    const { scan, events } = testHistory(home);
    await scan('app');
    git('merge', '--no-edit', 'topic');
    await scan('app');
    expect(events({ direction: 'weaker' })).toMatchObject([{ commit: hash, count: 1 }]);

    const fresh = testHistory(home, { dataFolder: home.at('../fresh') });
    await fresh.scan('app');
    expect(fresh.events({ direction: 'weaker' })).toMatchObject([{ commit: hash }]);
  });

  it('follows the links of a dotfile manager', async () => {
    const home = testHome();
    shrinking(home, 'dotfiles');
    home.link(IN_REPOSITORY, `dotfiles/${IN_REPOSITORY}`);
    const { scan, told } = testHistory(home);
    await scan('.claude');
    expect(told()).toEqual(['weaker: deny rule `Edit` removed', 'weaker: deny rule `WebFetch` removed']);
  });

  it('never opens a credential file that an old commit links to', async () => {
    const home = testHome({ '.ssh/id_rsa': 'planted' });
    const { commit } = testRepository(home.at('app'));
    home.link('app/CLAUDE.md', '.ssh/id_rsa');
    commit('Link', { [IN_REPOSITORY]: '{}' });
    rmSync(home.at('app/CLAUDE.md'));
    commit('Unlink', { 'CLAUDE.md': 'Notes.\n' });
    const { scan, answers, events } = testHistory(home);
    await scan('app');
    const [event] = events();
    expect(answers.compare(event?.before ?? 0, event?.after ?? 0).files).toMatchObject([{ status: 'added' }]);
  });

  it('keeps what a shallow clone has, and says so', async () => {
    const home = testHome();
    shrinking(home, '../origin').git('clone', '--depth=2', `file://${home.at('../origin')}`, home.at('app'));
    const { scan, told, history } = testHistory(home);
    await scan('app');
    expect(told()).toEqual(['weaker: deny rule `Edit` removed']);
    expect(history.status).toMatchObject({ notices: ['~/app: the clone is shallow, so earlier commits are missing.'] });
  });

  it('goes on without git, and says so', async () => {
    const home = testHome();
    shrinking(home, 'app');
    vi.stubEnv('PATH', home.at('no-programs'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const { scan, edit, told, history } = testHistory(home);
    await scan('app');
    expect(history.status).toMatchObject({ notices: [expect.stringContaining('git is not installed')] });
    await edit({ [SETTINGS]: denying('Edit') });
    expect(told()).toEqual(['stronger: deny rule `Edit` added']);
  });
});

describe("a repository's config", () => {
  /** A program that leaves a mark when it runs. */
  function tripwire(home: TestHome): { readonly program: string; hasRun(): boolean } {
    home.write({ '../trip.sh': `#!/bin/sh\ntouch '${home.at('../tripped')}'\nexit 1\n` });
    return { program: home.at('../trip.sh'), hasRun: () => existsSync(home.at('../tripped')) };
  }

  function contentsOf(folder: string): string[] {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`);
    return paths.map((path) => `${path} ${statSync(path).mtimeMs}`);
  }

  it('runs no program and replaces no commit, and the repository is not written', async () => {
    const home = testHome({ 'app/.gitattributes': '* filter=trip diff=trip\n' });
    const { git } = shrinking(home, 'app');
    const { program, hasRun } = tripwire(home);
    const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----';
    writeFileSync(home.at('../signed'), git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`));
    git('update-ref', 'HEAD', git('hash-object', '-t', 'commit', '-w', home.at('../signed')));
    git('replace', 'HEAD~1', 'HEAD~2');
    const hooks = ['reference-transaction', 'post-index-change', 'post-checkout', 'pre-auto-gc'];
    home.write(Object.fromEntries(hooks.map((name) => [`app/.git/hooks/${name}`, readFileSync(program, 'utf8')])));
    const commands = ['rev-list', 'rev-parse', 'ls-tree', 'cat-file', 'log'];
    const keys =
      `core.fsmonitor core.pager core.editor core.askPass core.sshCommand core.alternateRefsCommand gpg.program
      diff.external diff.trip.textconv diff.trip.command filter.trip.clean filter.trip.smudge filter.trip.process`.split(
        /\s+/,
      );
    for (const key of [...keys, ...commands.map((name) => `pager.${name}`)]) git('config', key, program);
    for (const name of commands) git('config', `alias.${name}`, `!${program}`);
    git('config', 'log.showSignature', 'true');
    git('config', 'format.pretty', '%G?');

    const before = contentsOf(home.at('app'));
    const { scan, told } = testHistory(home);
    await scan('app');
    expect(told()).toEqual(['weaker: deny rule `Edit` removed', 'weaker: deny rule `WebFetch` removed']);
    expect(hasRun()).toBe(false);
    expect(contentsOf(home.at('app'))).toEqual(before);
    git('log', '-1');
    expect(hasRun(), 'an ordinary git command trips it').toBe(true);
  });

  it('fetches nothing for a partial clone', async () => {
    const home = testHome();
    const { git } = shrinking(home, '../origin');
    git('config', 'uploadpack.allowFilter', 'true');
    git('clone', '--filter=blob:none', `file://${home.at('../origin')}`, home.at('app'));
    const { program, hasRun } = tripwire(home);
    git('-C', home.at('app'), 'config', 'remote.origin.uploadpack', program);
    git('-C', home.at('app'), 'config', 'protocol.file.allow', 'always');

    const { scan, history, answers, idOf } = testHistory(home);
    await scan('app');
    expect(hasRun()).toBe(false);
    expect(history.status).toMatchObject({ notices: [expect.stringContaining('nothing is fetched')] });
    const { points } = answers.points(idOf('app'), { cursor: START, limit: 10 });
    expect(points.map(({ origin }) => origin)).toEqual(['seen', 'commit']);
    expect(() => git('-C', home.at('app'), 'show', `HEAD~1:${IN_REPOSITORY}`)).toThrow();
    expect(hasRun(), 'an ordinary git command trips it').toBe(true);
  });
});
