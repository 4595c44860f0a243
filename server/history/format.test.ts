import { cpSync } from 'node:fs';
import { expect, it } from 'vitest';
import { denying, SETTINGS, testHistory } from '../testing/history';
import { testHome } from '../testing/home';
import { FORMAT } from './migrations';
import { testimoniesOf } from './witness-store';

// Releases wrote these files. They are never made again: every later release must read them as they are.
const fixture = (format: number): URL => new URL(`./fixtures/format-${format}.db`, import.meta.url);

it('reads a database in format 1, and adds to it', async () => {
  const home = testHome({ [SETTINGS]: denying('WebFetch') });
  cpSync(fixture(1), home.at('../data/history.db'));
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

it('reads the results of `mcp scan` and `verify` in format 2', () => {
  const home = testHome({});
  cpSync(fixture(2), home.at('../data/history.db'));
  const { history } = testHistory(home);
  expect(history.read(({ verifications }) => verifications.lastReport('108572f4dc34'))).toMatchObject({
    overall_score: 100,
    usage_metrics: { tool_count: 2 },
  });
  expect(history.read(({ db }) => testimoniesOf(db, '0029a1119089'))).toMatchObject([
    { testimony: { agent_version: '2.1.358', summary: { agreed: 77, disagreed: 0 } } },
  ]);
});
