import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { jsonText } from '../demo/scripts';
import { denying, SETTINGS, type TestHistory, testHistory } from '../testing/history';
import { type TestHome, testHome } from '../testing/home';
import { pack, unpack } from './packing';
import { filterIn, pagingIn, START } from './query';

const FILE = `~/${SETTINGS}`;
const USER = '.claude/settings.json';
const ALL = { cursor: START, limit: 100 };
const hook = (command: string): object => ({ hooks: [{ type: 'command', command }] });
const WITH_HOOKS = jsonText({ hooks: { PreToolUse: [hook('true'), hook('echo')], Stop: [hook('make test')] } });

async function started(settings: string, more = {}): Promise<TestHistory & { readonly home: TestHome }> {
  const home = testHome({ [SETTINGS]: settings, ...more });
  const kept = testHistory(home);
  await kept.scan('app');
  return { ...kept, home };
}

describe('recording', () => {
  it('writes nothing for a rescan, and no event for reformatting', async () => {
    const { history, scan, edit, events } = await started(denying('Read(.env)', 'WebFetch'));
    const writes = (): unknown => history.read(({ db }) => db.get('SELECT total_changes()'));
    const before = writes();
    await scan('app');
    expect(writes()).toEqual(before);
    await edit({ [SETTINGS]: '{"permissions":{"deny":["WebFetch","Read(.env)"]}}' });
    expect(events()).toEqual([]);
  });

  it('shows valid, invalid and reset, and keeps the valid version at hand', async () => {
    const valid = denying('Read(.env)');
    const { edit, told, answers, idOf } = await started(valid);
    await edit({ [SETTINGS]: valid.replace('"Read(.env)"', '"Read(.env)",') });
    await edit({ [SETTINGS]: '{}' });
    expect(told()).toEqual([
      expect.stringMatching(/^weaker: deny rule `Read\(.env\)` removed; .*`settings.json` loads again/),
      expect.stringMatching(/^weaker: `settings.json` is no longer loaded/),
    ]);
    expect(answers.points(idOf('app'), ALL).points).toHaveLength(3);
    expect(answers.lastGood(idOf('app'), FILE, undefined).text).toBe(valid);
  });

  it('shows a file that is rewritten without its hooks hundreds of times as one group', async () => {
    const { home, history, look, scan, events, answers, idOf } = await started(WITH_HOOKS);
    const [id, target, intact] = look('app');
    home.write({ [SETTINGS]: '{}' });
    const [, , stripped] = look('app');
    const at = Date.now();
    for (let round = 0; round < 200; round++)
      for (const { packed } of [stripped, intact]) history.note(id, target, { packed, startedAt: at, at });
    await scan('app');
    expect(events()).toMatchObject([
      {
        count: 201,
        undone: { count: 200, is_current: false },
        changes: [{ direction: 'weaker', summary: expect.stringMatching(/^3 hooks removed/) }],
      },
    ]);
    expect(answers.lastGood(idOf('app'), FILE, undefined).text).toBe(WITH_HOOKS);
  });

  it('takes a repeat after a review for news', async () => {
    const { edit, events, answers } = await started(WITH_HOOKS);
    await edit({ [SETTINGS]: '{}' });
    await answers.review(events()[0]?.id ?? 0, 'On purpose');
    await edit({ [SETTINGS]: WITH_HOOKS });
    await edit({ [SETTINGS]: '{}' });
    expect(events({ direction: 'weaker' })).toMatchObject([{ review: null }, { review: { note: 'On purpose' } }]);
    expect(answers.overview().unreviewed_weaker).toBe(1);
  });

  it('makes one entry of an edit to the user harness, whichever harness is scanned first', async () => {
    const { home, scan, events, idOf } = await started('{}', {
      [USER]: denying('Read(~/.ssh/**)'),
      'other/.claude/settings.json': '{}',
      'safe/.claude/settings.json': denying('Read(~/.ssh/**)'),
    });
    await scan('.claude', 'other', 'safe');
    home.write({ [USER]: denying() });
    await scan('app', '.claude', 'other', 'safe');
    const [event] = events();
    expect(events()).toMatchObject([{ path: '~/.claude', direction: 'weaker', reached_count: 2 }]);
    expect(event?.reached.map(({ path }) => path)).toEqual(['~/app', '~/other']);
    expect(events({ harness: idOf('app') })).toEqual([event]);
  });

  it("keeps a project's own edit apart from the user's, when one scan sees both", async () => {
    const { home, scan, told } = await started(denying('WebFetch'), { [USER]: denying('Read(~/.ssh/**)') });
    await scan('.claude');
    home.write({ [USER]: denying(), [SETTINGS]: denying() });
    await scan('.claude', 'app');
    expect(told()).toEqual(['weaker: deny rule `WebFetch` removed', 'weaker: deny rule `Read(~/.ssh/**)` removed']);
  });

  it('finds the harnesses that vanished while nobody watched', async () => {
    const { home, history, idOf } = await started(denying('WebFetch'));
    const id = idOf('app');
    history.close();
    renameSync(home.at('app/.claude'), home.at('elsewhere'));
    expect([...testHistory(home).history.vanished().keys()]).toEqual([id]);
  });
});

describe('a new release of ours', () => {
  /** A history whose only point was graded by a kinder release. */
  function afterUpgrade(): TestHistory & { readonly home: TestHome } {
    const home = testHome({ [SETTINGS]: denying('Read(.env)', 'Bash(make:*)') });
    const old = testHistory(home, { release: 'old' });
    const [id, target, scanned] = old.look('app');
    const snapshot = unpack(scanned.packed);
    const checks = snapshot.standing?.checks.map((check) => ({ ...check, status: 'pass' as const })) ?? [];
    const standing = snapshot.standing && { ...snapshot.standing, grade: 'A' as const, score: 1, checks };
    old.history.note(id, target, { ...scanned, packed: pack({ ...snapshot, standing }) });
    old.history.close();
    return { ...testHistory(home, { release: 'new' }), home };
  }

  it('is not drift', async () => {
    const { scan, events, answers, idOf } = afterUpgrade();
    await scan('app');
    expect(events()).toEqual([]);
    expect(answers.overview().harnesses[idOf('app')]?.sparkline).toHaveLength(1);
    expect(answers.compare(1, 2)).toMatchObject({ changes: [], caveats: [expect.stringContaining('Two releases')] });
  });

  it('leaves only what the files account for, where they changed too', async () => {
    const { edit, events, told } = afterUpgrade();
    await edit({ [SETTINGS]: denying('Read(.env)') });
    expect(told()).toEqual(['weaker: deny rule `Bash(make:*)` removed']);
    expect(events()).toMatchObject([{ old_grade: 'F', new_grade: 'F' }]);
  });
});

describe('two processes on one folder', () => {
  it('record an event once, and never go back to an older state', async () => {
    const one = await started(denying('A', 'B'));
    const other = testHistory(one.home);
    const overtaken: string[] = [];
    other.history.on('overtaken', (id) => overtaken.push(id));
    one.home.write({ [SETTINGS]: denying('A') });
    const late = other.look('app');
    await one.scan('app');
    await one.edit({ [SETTINGS]: denying() });
    other.history.note(...late);
    await other.scan('app');
    expect(other.events().map(({ count }) => count)).toEqual([1, 1]);
    expect(overtaken).toEqual([one.idOf('app')]);
  });

  it('wait for each other, and show nothing before it is stored', async () => {
    const { home, history, look, scan, events } = await started(denying('WebFetch'));
    const other = testHistory(home).history;
    other.read(({ db }) => db.connection.exec('BEGIN IMMEDIATE'));
    home.write({ [SETTINGS]: denying() });
    history.note(...look('app'));
    expect(events()).toEqual([]);
    other.read(({ db }) => db.connection.exec('COMMIT'));
    await scan();
    expect(events()).toHaveLength(1);
  });
});

describe('answers', () => {
  it('page and filter the feed', async () => {
    const { edit, answers, events } = await started(denying());
    for (const rules of [['Edit'], ['Edit', 'Read(100%_)'], ['Read(100%_)']])
      await edit({ [SETTINGS]: denying(...rules) });
    const first = answers.feed({}, pagingIn({ limit: '2' }));
    const second = answers.feed({}, pagingIn({ limit: '2', cursor: first.next_cursor }));
    expect([...first.events, ...second.events].map(({ id }) => id)).toEqual([3, 2, 1]);
    expect(second.next_cursor).toBeNull();
    await answers.review(1, 'Agreed with the TEAM, token=planted');
    const ids = (query: object): number[] => events(filterIn(query)).map(({ id }) => id);
    expect(ids({ text: '%_' })).toEqual([2]);
    expect(ids({ text: 'team' })).toEqual([1]);
    expect(ids({ text: 'planted' })).toEqual([]);
    expect(ids({ text: "' OR 1=1 --" })).toEqual([]);
    expect(ids({ direction: 'weaker', unreviewed: 'true', since: '1h' })).toEqual([3]);
    expect(ids({ until: '2020-01-01' })).toEqual([]);
  });

  it('compare two points, and say where a secret was left out of a file', async () => {
    const guarded = jsonText({ env: { API_TOKEN: 'planted' }, permissions: { deny: ['Read(.env)'] } });
    const { edit, answers, events, idOf } = await started(guarded);
    await edit({ [SETTINGS]: '{}\n' });
    const { threats, files, changes } = answers.compare(1, 2);
    expect(changes).toEqual(events()[0]?.changes);
    expect(threats.filter(({ direction }) => direction === 'weaker')).toMatchObject([{ id: 'read-env' }]);
    expect(files).toMatchObject([{ file: FILE, status: 'changed' }]);
    expect(answers.lastGood(idOf('app'), FILE, 1).omissions).toEqual([{ line: 3, what: 'secret' }]);
  });

  it("follow the fleet's mean score", async () => {
    const { scan, answers, idOf } = await started('{}', { 'safe/.claude/settings.json': denying('Bash', 'Read') });
    await scan('safe');
    const [low = 0, high = 0] = ['app', 'safe'].map(
      (path) => answers.series(idOf(path), undefined).samples[0]?.score ?? 0,
    );
    expect(answers.series(undefined, undefined).samples).toMatchObject([
      { score: low, harness_count: 1 },
      { score: expect.closeTo((low + high) / 2, 3), harness_count: 2 },
    ]);
  });

  it.each([{ since: 'soon' }, { direction: 'up' }, { cursor: 'x' }, { limit: '0' }, { text: ['a', 'b'] }])(
    'refuse %j',
    (query) => expect(() => [filterIn(query), pagingIn(query)]).toThrow(`"${Object.keys(query)[0]}"`),
  );
});
