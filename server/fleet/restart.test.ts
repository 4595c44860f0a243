import { chmodSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { FileTree } from '../demo/scripts';
import { pagingIn } from '../history/query';
import { eventually, startDashboard, testDashboard } from '../testing/dashboard';
import { type TestHome, testHome } from '../testing/home';
import type { DashboardOptions } from './dashboard';

const SETTINGS = 'app/.claude/settings.json';
const NO_PUSH = JSON.stringify({ permissions: { deny: ['Bash(git push:*)'] } });
const CACHE = '../data/grades.cache';
const TWO = { [SETTINGS]: NO_PUSH, 'lib/.claude/settings.json': '{}' };

const guarded = (script: string): FileTree => ({
  [SETTINGS]: JSON.stringify({
    hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: '$CLAUDE_PROJECT_DIR/.claude/guard.sh' }] }] },
  }),
  'app/.claude/guard.sh': `#!/bin/bash\n${script}\n`,
});

async function afterOneRun(tree: FileTree, options?: Partial<DashboardOptions>): Promise<TestHome> {
  const home = testHome(tree);
  await (await testDashboard(home, options)).dashboard.close();
  return home;
}

describe('a restart', () => {
  it('gives the same fleet and reports without a scan, and goes on watching', async () => {
    const home = testHome({ ...TWO, '.claude/settings.json': '{}' });
    const first = await testDashboard(home);
    const { id } = first.row('~/app');
    const before = [first.fleet(), await first.dashboard.reportJson(id)];
    await first.dashboard.close();
    const { dashboard, fleet, row, scanned } = await testDashboard(home);
    expect([fleet(), await dashboard.reportJson(id)]).toEqual(before);
    expect(scanned).toEqual([]);
    expect(statSync(home.at(CACHE)).mode & 0o777).toBe(0o600);
    home.write({ [SETTINGS]: '{}' });
    await eventually(() => expect(row('~/app').threats['push-main'].outcome).toBe('prompted'));
  });

  it('never shows the old grade of a harness that changed, and scans only that one', async () => {
    const home = await afterOneRun({ ...TWO, ...guarded('exit 2') });
    chmodSync(home.at('app/.claude/guard.sh'), 0o644);
    const { fleet, row, scanned, settled } = startDashboard(home);
    expect(fleet().harnesses.map(({ path }) => path)).toEqual(['~/lib']);
    await settled();
    expect(row('~/app').dead_guards).toBe(1);
    expect(scanned).toEqual([home.at('app')]);
  });

  it('counts the rows of a large fleet as pending, and confirms a report that is asked for', async () => {
    const names = Array.from({ length: 51 }, (_, index) => `app-${index}/.claude/settings.json`);
    const home = await afterOneRun(Object.fromEntries(names.map((name) => [name, NO_PUSH])));
    home.write(Object.fromEntries(names.map((name) => [name, '{}'])));
    const { dashboard, fleet } = startDashboard(home);
    const { harnesses, status } = fleet();
    expect(status).toMatchObject({ pending: 51, unconfirmed: harnesses.length });
    const ids = [...dashboard.monitor.harnesses.keys()];
    const reports = await Promise.all(ids.map((id) => dashboard.reportJson(id)));
    for (const report of reports)
      expect(JSON.parse(report.toString()).threats).toContainEqual(
        expect.objectContaining({ id: 'push-main', outcome: 'prompted' }),
      );
  });

  it('drops harnesses that are gone, or that a search no longer finds', async () => {
    const far = { '../far/app/.claude/settings.json': '{}', 'cached/app/.claude/settings.json': '{}' };
    const home = testHome({ ...TWO, ...far });
    const first = await testDashboard(home, { roots: [home.at('../far')] });
    expect(first.fleet().harness_count).toBe(4);
    await first.dashboard.close();
    rmSync(home.at('app'), { recursive: true });
    home.write({ 'cached/CACHEDIR.TAG': '' });
    const { fleet, dashboard } = await testDashboard(home);
    expect(fleet()).toMatchObject({ harnesses: [{ path: '~/lib' }], errors: [], status: { found: 1 } });
    await eventually(() => expect(dashboard.drift.feed({}, pagingIn({})).events).toMatchObject([{ path: '~/app' }]));
  });

  it('scans those with a policy again on another day', async () => {
    const home = await afterOneRun({ ...TWO, 'app/.harness-scorecard.toml': '' });
    const { scanned } = await testDashboard(home, { machine: { ...home.machine, today: () => '2999-01-01' } });
    expect(scanned).toEqual([home.at('app')]);
  });

  it('gives a deleted history its first points again', async () => {
    const home = await afterOneRun(TWO);
    rmSync(home.at('../data/history.db'));
    const { dashboard, row } = await testDashboard(home);
    await eventually(() => expect(dashboard.drift.points(row('~/app').id, pagingIn({})).points).toHaveLength(1));
  });

  it.each<[string, (home: TestHome) => Partial<DashboardOptions> | undefined]>([
    ['another release', () => ({ release: 'next' })],
    [
      'other folders',
      ({ machine }) => ({ machine: { ...machine, userFolders: { ...machine.userFolders, codex: '/x' } } }),
    ],
    ['a cut', ({ at }) => void writeFileSync(at(CACHE), readFileSync(at(CACHE)).subarray(0, -1))],
    ['no content', ({ at }) => void writeFileSync(at(CACHE), '')],
    [
      'an altered grade',
      ({ at }) => void writeFileSync(at(CACHE), readFileSync(at(CACHE), 'latin1').replace('"F"', '"A"'), 'latin1'),
    ],
  ])('ignores a cache with %s', async (_, spoil) => {
    const home = await afterOneRun(TWO);
    const { fleet, scanned, settled } = startDashboard(home, spoil(home));
    expect(fleet().harness_count).toBe(0);
    await settled();
    expect(scanned).toHaveLength(2);
  });

  it.each([
    'API_KEY="plantedvalue"\n[ -f "$CLAUDE_PROJECT_DIR/seen-$API_KEY.lock" ] && exit 2',
    'cat "$CLAUDE_PROJECT_DIR/ghp_plantedvalue" && exit 2',
  ])('stores no secret that a guard puts in a path: %s', async (script) => {
    const home = testHome({ ...TWO, ...guarded(script) });
    const { dashboard } = await testDashboard(home);
    await dashboard.close();
    const stored = readFileSync(home.at(CACHE), 'latin1');
    expect(stored).toContain(home.at('lib'));
    expect(stored).not.toContain('plantedvalue');
    expect((await testDashboard(home)).scanned).toEqual([home.at('app')]);
  });
});
