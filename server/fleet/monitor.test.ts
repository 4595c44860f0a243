import { EventEmitter, once } from 'node:events';
import { chmodSync, renameSync, rmSync } from 'node:fs';
import type { FSWatcher } from 'chokidar';
import { describe, expect, it } from 'vitest';
import type { FleetEvent } from '../../core/model/api';
import { eventually, testDashboard } from '../testing/dashboard';
import { IS_ROOT, testHome } from '../testing/home';
import { FolderWatcher } from '../watch/folder-watcher';
import { GradingQueue } from './grading-queue';
import { type Engine, inlineEngine, jobsOn } from './jobs';
import { threadSizing } from './threaded-engine';

const SETTINGS = 'app/.claude/settings.json';
const NO_PUSH = JSON.stringify({ permissions: { deny: ['Bash(git push:*)'] } });
const GUARDED = {
  [SETTINGS]: JSON.stringify({
    hooks: {
      PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: '$CLAUDE_PROJECT_DIR/.claude/guard.sh' }] }],
    },
  }),
  'app/.claude/guard.sh': '#!/bin/bash\nif grep -q "git push"; then echo no >&2; exit 2; fi\n',
};

describe('the live fleet', () => {
  it('regrades a harness that gains local settings, and announces it', async () => {
    const home = testHome({ [SETTINGS]: '{}' });
    const { dashboard, row } = await testDashboard(home);
    const events: FleetEvent[] = [];
    expect(row('~/app').threats['push-main'].outcome).toBe('prompted');
    dashboard.on('change', (event) => events.push(event));
    home.write({ 'app/.claude/settings.local.json': NO_PUSH });
    await eventually(() => expect(row('~/app').threats['push-main'].outcome).toBe('stopped'));
    await eventually(() => expect(events.flatMap((event) => event.changed)).toContain(row('~/app').id));
  });

  it('sees a guard lose its exec bit', async () => {
    const home = testHome(GUARDED);
    const { row } = await testDashboard(home);
    expect(row('~/app')).toMatchObject({ dead_guards: 0, threats: { 'push-main': { outcome: 'stopped' } } });
    chmodSync(home.at('app/.claude/guard.sh'), 0o644);
    await eventually(() => expect(row('~/app').dead_guards).toBe(1));
  });

  it('regrades the projects that inherit an edit to the user harness, and no others', async () => {
    const home = testHome({ '.claude/settings.json': '{}', [SETTINGS]: '{}', 'lib/.codex/config.toml': '' });
    const { row, scanned } = await testDashboard(home);
    expect(row('~/app').inherits_from).toBe(row('~/.claude').id);
    expect(row('~/app').inherited).toContain('HS-D4-01');
    scanned.length = 0;
    home.write({ '.claude/settings.json': NO_PUSH });
    await eventually(() => expect(row('~/app').threats['push-main'].outcome).toBe('stopped'));
    expect(scanned).not.toContain(home.at('lib'));
  });

  it('takes a save ahead of the projects that an edit to the user harness reached', async () => {
    // Each has other folders above it, so each is found to be stale by itself.
    const projects = Array.from({ length: 12 }, (_, team) => [`team-${team}/${SETTINGS}`, '{}']);
    const home = testHome({
      ...Object.fromEntries(projects),
      '.claude/settings.json': '{}',
      'lib/.codex/config.toml': '',
    });
    const inline = inlineEngine(jobsOn(home.machine));
    let gate: Promise<unknown> = Promise.resolve();
    const engine: Engine = { ...inline, run: (...job) => gate.then(() => inline.run(...job)) };
    const { dashboard, settled } = await testDashboard(home, { engine });
    const order = new Set<string>();
    dashboard.monitor.on('scanned', ({ target }) => order.add(target.path));
    const opener = new EventEmitter();
    gate = once(opener, 'open');
    home.write({ '.claude/settings.json': NO_PUSH });
    await eventually(() => expect(dashboard.status.pending).toBe(13));
    home.write({ 'lib/.codex/config.toml': 'sandbox_mode = "read-only"' });
    await eventually(() => expect(dashboard.status.pending).toBe(14));
    opener.emit('open');
    await settled();
    expect([...order].slice(0, 5)).toContain(home.at('lib'));
  });

  it("regrades only the project whose trust changed when the agent's state is rewritten", async () => {
    const allowed = JSON.stringify({ permissions: { allow: ['Bash(git push:*)'] } });
    const home = testHome({ '.claude.json': '{}', [SETTINGS]: allowed, 'lib/.claude/settings.json': allowed });
    const { row, scanned } = await testDashboard(home);
    scanned.length = 0;
    const projects = { [home.at('app')]: { hasTrustDialogAccepted: true }, [home.at('lib')]: { lastCost: 1 } };
    home.write({ '.claude.json': JSON.stringify({ numStartups: 2, projects }) });
    await eventually(() => expect(row('~/app').threats['push-main'].outcome).toBe('open'));
    expect(scanned).toEqual([home.at('app')]);
  });

  it("follows the variables of the agent's state, into its older file too", async () => {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'grep -q push && exit 2; exit 0' }] }] };
    const home = testHome({ '.claude.json': '{}', [SETTINGS]: JSON.stringify({ hooks }) });
    const { row } = await testDashboard(home);
    const pushes = (outcome: string): Promise<unknown> =>
      eventually(() => expect(row('~/app').threats['push-main'].outcome).toBe(outcome));
    await pushes('stopped');
    home.write({ '.claude.json': JSON.stringify({ env: { CLAUDE_CODE_SIMPLE: '1' } }) });
    await pushes('prompted');
    home.write({ '.claude/.config.json': '{}' });
    await pushes('stopped');
  });

  it('finds harnesses that are made while it runs', async () => {
    const home = testHome({ 'code/old/README.md': '', '../far/.claude/settings.json': '{}' });
    const { fleet } = await testDashboard(home);
    const paths = (): string[] => fleet().harnesses.map((harness) => harness.path);
    expect(paths()).toEqual([]);
    home.write({
      '.codex/config.toml': '',
      'code/old/.claude/settings.json': '{}',
      'new/deep/down/.codex/config.toml': '',
      '.claude.json': JSON.stringify({ projects: { [home.at('../far')]: {} } }),
    });
    await eventually(() => expect(paths()).toEqual(['~/.codex', home.at('../far'), '~/code/old', '~/new/deep/down']));
  });

  it('turns a vanished harness into a row with its cause, and takes it back', async () => {
    const home = testHome({ [SETTINGS]: '{}', 'lib/.claude/settings.json': '{}' });
    const { fleet, row } = await testDashboard(home);
    const { id } = row('~/app');
    rmSync(home.at('app'), { recursive: true });
    await eventually(() =>
      expect(fleet().errors).toEqual([{ id, path: '~/app', message: expect.stringMatching(/removed/) }]),
    );
    expect(fleet().harness_count).toBe(1);
    home.write({ [SETTINGS]: NO_PUSH });
    await eventually(() =>
      expect(row('~/app')).toMatchObject({ id, threats: { 'push-main': { outcome: 'stopped' } } }),
    );
    expect(fleet().errors).toEqual([]);
  });

  it('follows a project that is renamed', async () => {
    const home = testHome({ [SETTINGS]: '{}' });
    const { fleet } = await testDashboard(home);
    renameSync(home.at('app'), home.at('renamed'));
    await eventually(() => expect(fleet().harnesses.map((harness) => harness.path)).toEqual(['~/renamed']));
  });

  it('shows a broken harness as one row until it is mended', async () => {
    const home = testHome({ '.codex/config.toml': 'model = \n', [SETTINGS]: '{}' });
    const { fleet } = await testDashboard(home);
    expect(fleet().errors).toMatchObject([
      { path: '~/.codex', message: expect.stringContaining('~/.codex/config.toml:1') },
    ]);
    expect(fleet().harness_count).toBe(1);
    home.write({ '.codex/config.toml': '' });
    await eventually(() => expect(fleet()).toMatchObject({ harness_count: 2, errors: [] }));
  });

  it.skipIf(IS_ROOT)('does not grade an unreadable harness as an empty one', async () => {
    const home = testHome({ [SETTINGS]: '{}' });
    chmodSync(home.at('app/.claude'), 0);
    const { fleet, row } = await testDashboard(home);
    const { errors } = fleet();
    chmodSync(home.at('app/.claude'), 0o700);
    expect(errors).toMatchObject([{ path: '~/app', message: expect.stringContaining('permission is denied') }]);
    await eventually(() => row('~/app'));
    home.write({ [SETTINGS]: NO_PUSH });
    await eventually(() => expect(row('~/app').threats['push-main'].outcome).toBe('stopped'));
  });

  it('says what it looked for at a given path, and grades it once it has a harness', async () => {
    const home = testHome({ '../given/README.md': '' });
    const { fleet } = await testDashboard(home, { paths: [home.at('../given')] });
    expect(fleet().errors).toMatchObject([{ message: expect.stringContaining('looked for') }]);
    home.write({ '../given/settings.json': '{}' });
    await eventually(() => expect(fleet()).toMatchObject({ harnesses: [{ scope: 'user' }], errors: [] }));
  });

  it('polls, and says so, when the system has no watches left', async () => {
    const exhausted = (): FSWatcher => {
      const watcher = Object.assign(new EventEmitter(), { close: async () => {} });
      setImmediate(() => watcher.emit('error', Object.assign(new Error('no space'), { code: 'ENOSPC' })));
      return watcher as unknown as FSWatcher;
    };
    const home = testHome(GUARDED);
    const { fleet, row } = await testDashboard(home, { watcher: new FolderWatcher(exhausted) });
    await eventually(() =>
      expect(fleet().status).toMatchObject({ watching: 'polling', notices: [expect.stringContaining('polled')] }),
    );
    chmodSync(home.at('app/.claude/guard.sh'), 0o644);
    home.write({ '.codex/config.toml': '' });
    await eventually(() => expect(row('~/app').dead_guards).toBe(1));
    await eventually(() => row('~/.codex'));
  });
});

describe('the grading queue', () => {
  it('takes urgent ids first, and each waiting id once', async () => {
    const order: string[] = [];
    const queue = new GradingQueue(
      async (id) => void order.push(id),
      () => {},
    );
    for (const id of ['first', 'a', 'b', 'c', 'a']) queue.add(id, false);
    queue.add('c', true);
    expect(queue.pending).toBe(4);
    await eventually(() => expect(queue.pending).toBe(0));
    expect(order).toEqual(['first', 'c', 'a', 'b']);
  });

  it('fills its lanes, but never works on one id twice at once', async () => {
    const started: string[] = [];
    const ends = new Map<string, () => void>();
    const work = (id: string): Promise<void> =>
      new Promise((resolve) => {
        started.push(id);
        ends.set(id, resolve);
      });
    const queue = new GradingQueue(
      work,
      () => {},
      () => 3,
    );
    for (const id of ['a', 'a', 'b', 'c', 'd']) queue.add(id, false);
    expect([started, queue.pending]).toEqual([['a', 'b', 'c'], 4]);
    ends.get('a')?.();
    await eventually(() => expect(started).toEqual(['a', 'b', 'c', 'a']));
  });
});

describe('the number of threads', () => {
  it.each([
    [10_000, 0, 1],
    [999, 2, 1],
    [1000, 2, 2],
    [299, 8, 1],
    [300, 8, 2],
    [10_000, 64, 3],
  ])('for %i harnesses on %i cores is %i', (harnesses, cores, threads) => {
    expect(threadSizing(cores, {})(harnesses)).toBe(threads);
  });

  it('is refused where the variable holds no number', () => {
    expect(() => threadSizing(2, { HARNESS_SCORECARD_THREADS: 'all' })).toThrow('must be a number');
  });
});
