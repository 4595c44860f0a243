import type { Log } from 'sarif';
import { expect, test } from 'vitest';
import { fleetOf } from '../grade/fleet';
import { checkOf, scanHarness } from '../testing/machine';
import { fleetSarif, MOST_RESULTS, type Placed } from './sarif';

test("a fleet past code scanning's limit keeps its gravest results, and says what it left out", () => {
  const whole = scanHarness({ 'settings.json': '{"permissions": {"allow": ["Bash"]}}' });
  const member = (id: string, folder: string): Placed => {
    const checks = [{ ...checkOf(whole, id), evidence: [] }];
    return {
      report: { ...whole, dimensions: [{ id: 'D1', name: '', weight: 1, score: 0, checks }] },
      placement: { folder, locate: ({ file, line }) => ({ path: file, region: { startLine: line } }) },
    };
  };
  const members = [
    ...Array.from({ length: MOST_RESULTS }, (_, at) => member('HS-D9-02', `${at}`)),
    member('HS-D4-01', 'last'),
  ];
  const log: Log = JSON.parse(fleetSarif(fleetOf([], [], { 'claude-code': [], codex: [] }), members));
  const { results = [], invocations = [] } = log.runs[0] ?? {};
  expect([results.length, results[0]?.ruleId]).toEqual([25_000, 'HS-D4-01']);
  expect(invocations[0]?.toolExecutionNotifications?.[0]?.message.text).toContain('of 25001 results');
});
