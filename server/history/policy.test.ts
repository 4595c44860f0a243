import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { eventually, testDashboard } from '../testing/dashboard';
import { testRepository } from '../testing/git';
import { SETTINGS, testHistory } from '../testing/history';
import { testHome } from '../testing/home';

const POLICY = 'app/.harness-scorecard.toml';
const OPEN = JSON.stringify({ permissions: { defaultMode: 'bypassPermissions' } });
const waiver = (expires: string): string =>
  `[[waiver]]\ncheck = "HS-D1-01"\nreason = "CI only"\nexpires = ${expires}\n`;

describe('a policy over time', () => {
  it('is a weakening in history, although the score rises', async () => {
    const { scan, edit, events, told } = testHistory(testHome({ [SETTINGS]: OPEN }));
    await scan('app');
    await edit({ [POLICY]: `${waiver('2999-01-01')}[dispatcher]\ncredits = ["HS-D10-01"]\n` });
    expect(told()).toEqual([
      'weaker: credit for HS-D10-01 added; weaker: waiver for HS-D1-01 added, until 2999-01-01: CI only',
    ]);
    const [event] = events();
    expect(event?.new_score).toBeGreaterThan(event?.old_score ?? 1);
  });

  it('is read from past commits by the date of each', async () => {
    const home = testHome();
    const { commit } = testRepository(home.at('app'));
    commit('Start', { '.claude/settings.json': OPEN });
    commit('Waive', { '.harness-scorecard.toml': waiver('2024-06-30') });
    commit('Take it back', { '.harness-scorecard.toml': '' });
    const { scan, told } = testHistory(home);
    await scan('app');
    expect(told()).toEqual([
      'stronger: waiver for HS-D1-01 removed',
      'weaker: waiver for HS-D1-01 added, until 2024-06-30: CI only',
    ]);
  });

  it('expires on a running dashboard, with no file changing', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    let day = '2027-01-31';
    const home = testHome({ [SETTINGS]: OPEN, [POLICY]: waiver(day), 'lib/.claude/settings.json': OPEN });
    const { row, scanned } = await testDashboard({ ...home, machine: { ...home.machine, today: () => day } });
    expect(row('~/app').waived).toEqual(['HS-D1-01']);
    scanned.length = 0;
    day = '2027-02-01';
    vi.advanceTimersByTime(60_000);
    await eventually(() => expect(row('~/app').failing).toContain('HS-D1-01'));
    expect(scanned).toEqual([home.at('app')]);
  });
});
