import { code } from '../model/words';
import { finding, type Judgement, scoreAfter } from './codes';
import { type Observation, percentile, type Reply, told } from './observation';

export const PROFILES = {
  smoke: { pings: 6, calls: 4, parallel: 2 },
  steady_small: { pings: 20, calls: 20, parallel: 4 },
  concurrent_small: { pings: 12, calls: 8, parallel: 8 },
} as const;
export type Profile = keyof typeof PROFILES;

const SLOW_MS = 1000;
const FEWEST_CALLS_A_SECOND = 8;

function timesOf(replies: readonly Reply[]): number[] {
  return replies.filter(({ kind }) => kind === 'result').map(({ ms }) => ms);
}

export function judgePerformance({ timings }: Observation): Judgement {
  if (!timings) return { score: null, findings: [], metrics: {} };
  const { profile, pings, calls, parallel } = timings;
  const [pingTimes, callTimes] = [timesOf(pings), timesOf(calls.map(({ reply }) => reply))];
  const [pingP95, callP95] = [percentile(pingTimes, 95), percentile(callTimes, 95)];
  const tool = calls[0]?.tool;
  const failed = [...calls, ...(parallel?.calls ?? [])].find(({ reply }) => reply.kind !== 'result');
  const findings = [
    (pingP95 ?? 0) > SLOW_MS &&
      finding('PERF-HIGH-LATENCY', 'A ping takes more than a second.', {}, { p95_ms: pingP95 }),
    (callP95 ?? 0) > SLOW_MS &&
      finding(
        'PERF-TOOLS-CALL-HIGH-LATENCY',
        `${code(tool ?? '')} takes more than a second.`,
        { tool },
        { p95_ms: callP95 },
      ),
    failed && finding('PERF-TOOLS-CALL-FAILED', `A call to ${code(failed.tool)} ${told(failed.reply)}.`, { tool }),
    parallel &&
      parallel.calls.length / (parallel.ms / 1000) < FEWEST_CALLS_A_SECOND &&
      finding(
        'PERF-CONCURRENT-TOOLS-CALL-LOW',
        `${parallel.calls.length} parallel calls to ${code(tool ?? '')} ran at fewer than ${FEWEST_CALLS_A_SECOND} a second.`,
        { tool },
        { batch_ms: parallel.ms },
      ),
  ].filter((found) => found !== false && found !== undefined);
  const confidence = callTimes.length >= 16 ? 'high' : callTimes.length >= 8 ? 'medium' : 'low';
  return {
    score: pingTimes.length + callTimes.length > 0 ? scoreAfter(findings) : null,
    findings,
    metrics: {
      profile,
      probe_tool: tool ?? null,
      tool_call_confidence: tool === undefined ? 'not_evaluated' : confidence,
      ping_sample_count: pingTimes.length,
      ping_p95_ms: pingP95,
      ping_p99_ms: percentile(pingTimes, 99),
      ping_samples_ms: pingTimes,
      tool_call_sample_count: callTimes.length,
      tool_call_p95_ms: callP95,
      tool_call_p99_ms: percentile(callTimes, 99),
      tool_call_samples_ms: callTimes,
      parallel_call_count: parallel?.calls.length ?? 0,
      parallel_batch_ms: parallel?.ms ?? null,
    },
  };
}
