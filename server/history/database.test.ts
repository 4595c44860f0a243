import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { denying, SETTINGS, testHistory } from '../testing/history';
import { type TestHome, testHome } from '../testing/home';
import { openDatabase } from './database';
import { FORMAT } from './migrations';
import { loadDriver } from './sqlite';

const DATABASE = '../data/history.db';
const PAGE_BYTES = 4096;

function homeWithDatabase(): TestHome {
  const home = testHome({ [SETTINGS]: denying('WebFetch') });
  openDatabase(home.at(DATABASE)).close();
  return home;
}

function alter(file: string, sql: string): void {
  new (loadDriver())(file).exec(sql).close();
}

describe('the database', () => {
  it('is in WAL mode, for its owner alone', async () => {
    const home = testHome({ [SETTINGS]: '{}' });
    const { history, scan } = testHistory(home);
    await scan('app');
    const modeOf = (name: string): number => statSync(home.at(`../data/${name}`)).mode & 0o777;
    expect(history.read(({ db }) => db.get('PRAGMA journal_mode'))).toEqual({ journal_mode: 'wal' });
    expect(modeOf('')).toBe(0o700);
    expect(readdirSync(home.at('../data')).map(modeOf)).toEqual([0o600, 0o600, 0o600]);
  });

  it.each<[string, (file: string) => void, RegExp]>([
    ['is no database', (file) => writeFileSync(file, 'not a database '.repeat(100)), /is damaged/],
    ['has a ruined page', (file) => writeFileSync(file, readFileSync(file).fill(7, 3 * PAGE_BYTES)), /is damaged/],
    ['is cut short', (file) => writeFileSync(file, readFileSync(file).subarray(0, 2 * PAGE_BYTES)), /is damaged/],
    ['is from a newer release', (file) => alter(file, `PRAGMA user_version = ${FORMAT + 1}`), /newer release/],
    ["is another program's", (file) => alter(file, 'PRAGMA application_id = 7'), /another program's/],
  ])('is left as it is when it %s', async (_name, spoil, cause) => {
    const home = homeWithDatabase();
    const file = home.at(DATABASE);
    spoil(file);
    const bytes = readFileSync(file);
    const { history, answers, scan, events } = testHistory(home);
    await scan('app');
    expect(history.status).toMatchObject({ state: 'off', file, cause: expect.stringMatching(cause) });
    expect(events()).toEqual([]);
    expect(() => answers.event(1)).toThrow(file);
    history.close();
    expect(readFileSync(file).equals(bytes)).toBe(true);
  });

  it('is given up when its disk fills, and catches up at the next start', async () => {
    const home = homeWithDatabase();
    const { history, scan, edit } = testHistory(home);
    await scan('app');
    history.read(({ db }) => db.connection.pragma('max_page_count = 1'));
    await edit({ [SETTINGS]: denying(...Array.from({ length: 500 }, (_, at) => `Bash(tool${at * 7919})`)) });
    expect(history.status).toMatchObject({ state: 'off', cause: expect.stringContaining('is full') });
    const later = testHistory(home);
    await later.scan('app');
    expect(later.events()).toHaveLength(1);
  });

  it('gives the remedy for a missing native module', () => {
    const missing = (): never => {
      throw new Error('Could not locate the bindings file. Tried:\n a\n b');
    };
    expect(testHistory(testHome(), { open: (file) => openDatabase(file, missing) }).history.status).toMatchObject({
      state: 'off',
      cause: 'the native module better-sqlite3 could not be loaded (Could not locate the bindings file)',
      remedy: expect.stringContaining('npm rebuild better-sqlite3'),
    });
  });

  it('names a folder that cannot be made', () => {
    const home = testHome({ taken: 'a file' });
    expect(testHistory(home, { dataFolder: home.at('taken/data') }).history.status).toMatchObject({
      state: 'off',
      cause: '~/taken/data/history.db could not be opened for writing (ENOTDIR)',
    });
  });
});
