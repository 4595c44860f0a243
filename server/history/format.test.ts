import { cpSync } from 'node:fs';
import { expect, it } from 'vitest';
import { denying, SETTINGS, testHistory } from '../testing/history';
import { testHome } from '../testing/home';
import { FORMAT } from './migrations';

// A release wrote this file. It is never made again: every later release must read it as it is.
const FIXTURE = new URL('./fixtures/format-1.db', import.meta.url);

it('reads a database in format 1, and adds to it', async () => {
  const home = testHome({ [SETTINGS]: denying('WebFetch') });
  cpSync(FIXTURE, home.at('../data/history.db'));
  const { history, answers, events, scan, edit } = testHistory(home);
  expect(history.read(({ db }) => db.get('PRAGMA user_version'))).toEqual({ user_version: FORMAT });
  expect(events()).toMatchObject([
    { path: '~/app', count: 3, undone: { count: 2, is_current: false } },
    { path: '~/.claude', reached: [{ path: '~/app' }] },
    {
      at: '2024-01-02T00:00:00.000Z',
      author: 'Test Author',
      changes: [{ summary: 'deny rule `Read(.env)` removed', direction: 'weaker' }],
      review: { note: 'On purpose' },
    },
  ]);

  const { harness_id, before, after, changes } = answers.event(1);
  expect(answers.compare(before ?? 0, after)).toMatchObject({ changes, files: [{ status: 'changed' }] });
  expect(answers.lastGood(harness_id, `~/${SETTINGS}`, 1)).toMatchObject({
    text: expect.stringContaining('Read(.env)'),
    omissions: [{ line: 2, what: 'secret' }],
  });
  expect(answers.overview().unreviewed_weaker).toBe(2);

  await scan('app');
  await edit({ [SETTINGS]: denying() });
  expect(events()).toHaveLength(4);
});
