import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Attempt, Group, Trial } from '../model/compare';
import { durationOf } from './duration';
import { rankSumTest } from './rank-sum';
import { postResultOf, type Scoring, trialOf } from './scoring';
import { standingOf } from './summary';
import { traceOf } from './trace';
import { Transcript } from './transcript';

const SCORING: Scoring = {
  hasPostCommand: true,
  higherIsBetter: false,
  stopScore: undefined,
  requiresActiveHarness: true,
  requiresToolUse: false,
};

/** A null score is a post command that failed. */
function trialScoring(group: Group, score: number | null, more: Partial<Attempt> = {}): Trial {
  const attempt: Attempt = {
    ...{ iteration: 1, status: 'completed', return_code: 0, timed_out: false, duration_seconds: 1, message: '' },
    ...{ cost_usd: null, tool_calls: [], failed_tool_calls: 0, failed_servers: [] },
    post_result: postResultOf(score === null ? 1 : 0, JSON.stringify({ score }), 'score'),
    ...more,
  };
  const facts = { group, trial: 1, workspace: '', trace_path: '', duration_seconds: 1, copied_artifacts: [] };
  return trialOf({ ...facts, attempts: [attempt], inactivity: undefined }, SCORING);
}

function standing(
  plain: (number | null)[],
  harnessed: (number | null)[],
  more: Trial[] = [],
): ReturnType<typeof standingOf> {
  const trials = [
    ...plain.map((score) => trialScoring('plain', score)),
    ...harnessed.map((score) => trialScoring('harnessed', score)),
  ];
  return standingOf(['plain', 'harnessed'], [...trials, ...more], true, SCORING);
}

it('reads times, and rejects what is none', () => {
  expect(['90', '90s', '5m', '1h30m'].map((text) => durationOf(text, '--t') / 1000)).toEqual([90, 90, 300, 5400]);
  for (const text of ['', '0s', '-5', '1.5m', '5m3', 'soon'])
    expect(() => durationOf(text, '--t')).toThrow('--t takes a time');
});

it.each([
  [0, '{"cost": "2.5", "score": 9}', 'passed', 2.5],
  [0, '{"status": "OK", "objective": {"score": 0}}', 'passed', 0],
  [0, '{"cost": true, "score": ""}', 'passed', null],
  [1, '{"cost": 1}', 'failed', null],
  [0, '{"status": "failed", "cost": 1}', 'failed', null],
  [0, 'building…\n{"cost": 1}', 'failed', null],
])('a post command that exits %i and prints %j has %s, with the score %s', (code, stdout, status, score) => {
  expect(postResultOf(code, stdout, 'cost')).toMatchObject({ status, score });
});

it('gives the p-value that trying every split gives', () => {
  const sample = fc.array(fc.constantFrom(1, 2, 3, 4, Number.POSITIVE_INFINITY), { minLength: 1, maxLength: 5 });
  const byEverySplit = (one: number[], other: number[]): void => {
    const all = [...one, ...other];
    const lead = (mask: number): number => {
      const [chosen, rest] = [1, 0].map((bit) => all.filter((_, index) => ((mask >> index) & 1) === bit));
      return Math.abs(
        (chosen ?? []).flatMap((a) => (rest ?? []).map((b) => Number(a > b) - Number(a < b))).reduce((x, y) => x + y),
      );
    };
    const splits = [...Array(2 ** all.length).keys()].filter(
      (mask) => mask.toString(2).replaceAll('0', '').length === one.length,
    );
    const asFar = splits.filter((mask) => lead(mask) >= lead(2 ** one.length - 1));
    expect(rankSumTest(one, other).p).toBeCloseTo(asFar.length / splits.length, 10);
  };
  fc.assert(fc.property(sample, sample, byEverySplit), { seed: 1, numRuns: 60 });
});

describe('the verdict', () => {
  it('names a winner only where the trials support one', () => {
    expect(standing([5, 6, 7, 8], [1, 2, 3, 4]).verdict).toMatchObject({ winner: 'harnessed', p_value: 0.0286 });
    expect(standing([1, 2, 3, 4], [null, null, 5, 6]).verdict.winner).toBe('plain');
    expect(standing([100, 100, 100], [1, 1, 1]).verdict.winner).toBeNull();
    expect(standing([3, 6, 7, 8], [1, 2, 4, 5]).verdict.winner).toBeNull();
  });

  it('names none beside an invalid trial', () => {
    const invalid = trialScoring('harnessed', 1, { failed_servers: ['db'] });
    expect(invalid).toMatchObject({
      post_score: null,
      comparison_invalid_reason: expect.stringContaining('MCP server db'),
    });
    expect(standing([5, 6, 7, 8, 9], [1, 2, 3, 4], [invalid]).verdict).toMatchObject({ winner: null, p_value: null });
  });

  it('counts a trial with no score in the median', () => {
    const { summary } = standing([1, 9, null], [1, null, null]);
    expect([summary.plain?.post_score.median, summary.harnessed?.post_score.median]).toEqual([9, null]);
  });
});

describe('a trace', () => {
  it("pairs each of Codex's calls with its result, once", () => {
    const transcript = new Transcript();
    const item = { id: 'item_1', type: 'mcp_tool_call', server: 'db', tool: 'query', arguments: {} };
    const kinds = [
      ...transcript.read({ type: 'item.started', item }),
      ...transcript.read({ type: 'item.completed', item: { ...item, status: 'failed' } }),
    ].map(({ kind }) => kind);
    expect(kinds).toEqual(['post_model', 'pre_tool', 'post_tool']);
    expect(transcript).toMatchObject({ toolCalls: ['mcp__db__query'], failedToolCalls: 1 });
  });

  it('is redacted when read, and survives a BOM, CRLF and half a line', () => {
    const events = [
      { kind: 'heartbeat', ts_ms: 1000, iter: 2 },
      {
        kind: 'post_model',
        ts_ms: 1200,
        output: { text: 'in /home/dev/a', usage: { input_tokens: 3, output_tokens: 4 } },
      },
      { kind: 'pre_tool', ts_ms: 1500, action: { tool: 'login', args: { password: 'hunter2' } } },
    ];
    const text = `\uFEFF${events.map((event) => JSON.stringify(event)).join('\r\n')}\r\n\r\n{"kind": "po`;
    const trace = traceOf(text, 'a.jsonl', '/home/dev');
    expect(trace.summary).toMatchObject({
      events: 3,
      iterations: 3,
      input_tokens: 3,
      duration_ms: 500,
      skipped_lines: 1,
    });
    expect(JSON.stringify(trace)).toMatch(/"in ~\/a".*"password":"\[redacted-secret]"/);
  });
});
