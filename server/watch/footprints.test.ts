import { appendFileSync, chmodSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Files } from '../../core/model/files';
import { type TestHome, testHome } from '../testing/home';
import { FolderWatcher } from './folder-watcher';
import { Footprints, pack } from './footprints';
import { record } from './observations';

interface Rig {
  readonly stale: Set<string>;
  readonly footprints: Footprints;
  /** Resolves once every folder that the footprint needs is watched and has been checked again. */
  track(look: (files: Files) => unknown): Promise<void>;
  expectStale(): Promise<void>;
}

function rig({ machine, at }: TestHome): Rig {
  const stale = new Set<string>();
  const watcher = new FolderWatcher();
  const watch = vi.spyOn(watcher, 'watch');
  const footprints = new Footprints({ ...machine, watcher, onStale: (owners) => owners.map((one) => stale.add(one)) });
  onTestFinished(async () => {
    footprints.close();
    await watcher.close();
  });
  return {
    stale,
    footprints,
    async track(look) {
      const { files, observations } = record(machine.files, { file: at('.claude.json'), project: at('app') });
      look(files);
      stale.clear();
      footprints.track('scan', [pack(observations())]);
      await footprints.checkAll();
      await Promise.all(watch.mock.results.map((result) => result.value));
      // The check that follows new watches must be over, or it would see the change in place of an event.
      await footprints.checkAll();
      expect([...stale]).toEqual([]);
    },
    expectStale: () => vi.waitFor(() => expect([...stale]).toEqual(['scan']), { timeout: 20_000 }),
  };
}

const SCRIPT = 'app/.claude/hooks/guard.sh';

describe('a footprint goes stale on', () => {
  it.each<[string, (home: TestHome) => void]>([
    ['an edit', ({ at }) => appendFileSync(at(SCRIPT), 'exit 2\n')],
    ['a lost exec bit', ({ at }) => chmodSync(at(SCRIPT), 0o644)],
    ['a file that was looked for', ({ write }) => write({ 'app/.claude/settings.local.json': '{}' })],
    ['a file in folders that did not exist', ({ write }) => write({ 'app/.codex/rules/git.rules': '' })],
    ['a new entry in a listed folder', ({ write }) => write({ 'app/.claude/hooks/other.sh': '' })],
    ['a removed project', ({ at }) => rmSync(at('app'), { recursive: true })],
    ['a moved project', ({ at }) => renameSync(at('app'), at('elsewhere'))],
  ])('%s', async (_name, change) => {
    const home = testHome({ [SCRIPT]: '#!/bin/sh\n' });
    const { track, expectStale } = rig(home);
    await track((files) => [
      files.read(home.at(SCRIPT)),
      files.stat(home.at(SCRIPT)),
      files.read(home.at('app/.claude/settings.local.json')),
      files.list(home.at('app/.claude/hooks')),
      files.list(home.at('app/.codex/rules')),
    ]);
    change(home);
    await expectStale();
  });

  it('each of several saves by rename', async () => {
    const home = testHome({ 'app/settings.json': '0' });
    const { track, expectStale } = rig(home);
    for (const text of ['1', '2', '3']) {
      await track((files) => files.read(home.at('app/settings.json')));
      home.write({ 'app/draft': text });
      renameSync(home.at('app/draft'), home.at('app/settings.json'));
      await expectStale();
    }
  });

  it('a change behind a chain of links, and a link that is pointed elsewhere', async () => {
    const home = testHome({ '../store/one/settings.json': '1', '../store/two/settings.json': '2' });
    home.link('../profile', '../store/one');
    home.link('.claude/settings.json', '../profile/settings.json');
    const { track, expectStale } = rig(home);
    await track((files) => files.read(home.at('.claude/settings.json')));
    home.write({ '../store/one/settings.json': 'edited' });
    await expectStale();
    await track((files) => files.read(home.at('.claude/settings.json')));
    rmSync(home.at('../profile'));
    home.link('../profile', '../store/two');
    await expectStale();
  });

  it.each<[string, (home: TestHome) => void]>([
    ['removed', ({ at }) => rmSync(at('app'), { recursive: true })],
    ['moved away', ({ at }) => renameSync(at('app'), at('old'))],
  ])('an edit after the project was %s and made again the same', async (_name, discard) => {
    const home = testHome({ [SCRIPT]: 'same' });
    const { track, expectStale } = rig(home);
    await track((files) => files.read(home.at(SCRIPT)));
    discard(home);
    home.write({ [SCRIPT]: 'same' });
    for (const text of ['one', 'two', 'three']) {
      await track((files) => files.read(home.at(SCRIPT)));
      home.write({ [SCRIPT]: text });
      await expectStale();
    }
  });

  it('a change between the scan and the start of the watch', async () => {
    const home = testHome({ [SCRIPT]: 'before' });
    const { footprints, expectStale } = rig(home);
    const { files, observations } = record(home.machine.files);
    files.read(home.at(SCRIPT));
    home.write({ [SCRIPT]: 'after' });
    footprints.track('scan', [pack(observations())]);
    await expectStale();
  });
});

describe('a footprint stays fresh on', () => {
  it('the same text saved again, an unrelated file, or a longer log', async () => {
    const home = testHome({ [SCRIPT]: 'same', 'app/audit.log': 'one\n' });
    const { track, footprints, stale } = rig(home);
    await track((files) => [files.read(home.at(SCRIPT)), files.read(home.at('app/audit.log'))]);
    home.write({ [SCRIPT]: 'same', 'app/README.md': '', 'app/audit.log': 'one\ntwo\n' });
    mkdirSync(home.at('app/src'));
    await footprints.checkAll();
    expect([...stale]).toEqual([]);
  });

  it("a rewrite of the agent's state, until the trust of its own project changes", async () => {
    const home = testHome();
    const state = (numStartups: number, app: object, other: object): void =>
      home.write({
        '.claude.json': JSON.stringify({ numStartups, projects: { [home.at('app')]: app, [home.at('other')]: other } }),
      });
    state(1, {}, {});
    const { track, footprints, stale, expectStale } = rig(home);
    await track((files) => files.read(home.at('.claude.json')));
    state(2, { lastCost: 3, allowedTools: [] }, { hasTrustDialogAccepted: true });
    await footprints.checkAll();
    expect([...stale]).toEqual([]);
    state(3, { hasTrustDialogAccepted: true }, {});
    await expectStale();
  });
});
