import { readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { testHome } from '../testing/home';
import { defaultDataFolder, PreferenceStore } from './preferences';

const addFolder = (store: PreferenceStore, folder: string): void =>
  store.update((saved) => ({ ...saved, folders: [...saved.folders, folder] }));

describe('the preference store', () => {
  it('lies under XDG_DATA_HOME when that is absolute', () => {
    expect(defaultDataFolder('/home/dev', { XDG_DATA_HOME: '/data' })).toBe('/data/harness-scorecard');
    expect(defaultDataFolder('/home/dev', { XDG_DATA_HOME: 'data' })).toBe('/home/dev/.local/share/harness-scorecard');
  });

  it('writes nothing until there is a choice, and then one private file', () => {
    const { at } = testHome();
    const store = new PreferenceStore(at('data'));
    expect(readdirSync(at('.'))).toEqual([]);
    addFolder(store, '/srv');
    expect(readdirSync(at('data'))).toEqual(['preferences.json']);
    expect(statSync(at('data')).mode & 0o777).toBe(0o700);
    expect(statSync(at('data/preferences.json')).mode & 0o777).toBe(0o600);
    expect(new PreferenceStore(at('data')).current).toEqual({ folders: ['/srv'], hidden: [] });
  });

  it("keeps another dashboard's choices", () => {
    const { at } = testHome();
    const [one, other] = [new PreferenceStore(at('data')), new PreferenceStore(at('data'))];
    addFolder(one, '/one');
    addFolder(other, '/other');
    expect(new PreferenceStore(at('data')).current.folders).toEqual(['/one', '/other']);
  });

  it('reads a file that an editor saved with a byte order mark', () => {
    const { at } = testHome({ 'data/preferences.json': '\uFEFF{"format": 1, "folders": ["/srv"], "hidden": []}\r\n' });
    const store = new PreferenceStore(at('data'));
    expect(store.current.folders).toEqual(['/srv']);
    expect(store.notice).toBeUndefined();
  });

  it.each(['{"format": 1, "fol', '{"format": 1, "folders": [7], "hidden": []}'])(
    'sets aside the damaged %s',
    (text) => {
      const { at } = testHome({ 'data/preferences.json': text });
      const store = new PreferenceStore(at('data'));
      expect(store.notice).toContain('it is damaged');
      addFolder(store, '/srv');
      const kept = at(`data/${readdirSync(at('data')).find((name) => name.includes('damaged'))}`);
      expect(readFileSync(kept, 'utf8')).toBe(text);
      expect(store.notice).toContain(kept);
      expect(new PreferenceStore(at('data')).current.folders).toEqual(['/srv']);
    },
  );

  it("never overwrites a newer release's file", () => {
    const { at } = testHome({ 'data/preferences.json': '{"format": 2}' });
    const store = new PreferenceStore(at('data'));
    addFolder(store, '/srv');
    expect(store.current.folders).toEqual(['/srv']);
    expect(store.notice).toContain('newer release');
    expect(readFileSync(at('data/preferences.json'), 'utf8')).toBe('{"format": 2}');
  });

  it('holds choices in memory where it cannot write', () => {
    const store = new PreferenceStore(testHome({ file: '' }).at('file/data'));
    addFolder(store, '/one');
    addFolder(store, '/other');
    expect(store.current.folders).toEqual(['/one', '/other']);
    expect(store.notice).toContain('only until the server stops');
  });
});
