import type { Attempt, PostResult, Trial, Validation } from '../model/compare';
import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../model/json';
import { listOf, wordSet } from '../model/words';

export interface Scoring {
  readonly hasPostCommand: boolean;
  readonly higherIsBetter: boolean;
  readonly stopScore: number | undefined;
  readonly requiresActiveHarness: boolean;
  readonly requiresToolUse: boolean;
}

interface TrialFacts
  extends Pick<Trial, 'group' | 'trial' | 'workspace' | 'trace_path' | 'duration_seconds' | 'copied_artifacts'> {
  readonly attempts: readonly [Attempt, ...Attempt[]];
  /** Why its harness does nothing that the other arm's does not, if so. */
  readonly inactivity: string | undefined;
}

const PASSES = wordSet('passed pass ok success solved');
const HARNESS_TOOL = /^(?:mcp__.*|Skill|Agent|Task|spawn_agent)$/;

/** What a post command's exit and output come to. A score counts only with a pass. */
export function postResultOf(code: number | null, stdout: string, scoreKey: string): PostResult {
  const failed = (reason: string): PostResult => ({ status: 'failed', return_code: code, score: null, reason });
  if (code !== 0) return failed(code === null ? 'the post command was killed' : `the post command exited with ${code}`);
  const printed = tryParseJson(stdout.trim());
  if (!isJsonObject(printed)) return failed('the post command did not print one JSON object');
  if (printed.status !== undefined && !PASSES.has(String(printed.status).toLowerCase()))
    return failed(`the post command printed the status ${JSON.stringify(printed.status)}`);
  return { status: 'passed', return_code: code, score: scoreIn(printed, scoreKey), reason: null };
}

function scoreIn(printed: JsonObject, key: string): number | null {
  const tables = [printed, printed.metrics, printed.objective, printed.verification].filter(isJsonObject);
  const asNumber = (value: Json | undefined): number =>
    typeof value === 'number' || (typeof value === 'string' && value.trim() !== '') ? Number(value) : Number.NaN;
  return [key, 'score'].flatMap((name) => tables.map((table) => asNumber(table[name]))).find(Number.isFinite) ?? null;
}

export function reachesStopScore({ post_result }: Attempt, { stopScore, higherIsBetter }: Scoring): boolean {
  const score = post_result?.score ?? undefined;
  return score !== undefined && stopScore !== undefined && (higherIsBetter ? score >= stopScore : score <= stopScore);
}

export function trialOf({ attempts, inactivity, ...facts }: TrialFacts, scoring: Scoring): Trial {
  const last = attempts.at(-1) ?? attempts[0];
  const failure = attempts.find(({ status }) => status === 'failed');
  const calls = attempts.flatMap(({ tool_calls }) => tool_calls);
  const mcpCalls = calls.filter((tool) => tool.startsWith('mcp__'));
  const runner_validation = validation(failure && `the agent failed: ${failure.message}`);
  const harness_validation = validation(
    facts.group === 'plain' ? undefined : harnessFlaw(attempts, inactivity, scoring),
  );
  const invalidity = runner_validation.reason ?? harness_validation.reason;
  const post = last.post_result;
  const postFlaw = post?.reason ?? (post?.score === null ? 'the post command printed no score' : null);
  const post_score = invalidity ? null : (post?.score ?? null);
  const scores = attempts.flatMap(({ post_result }) => post_result?.score ?? []);
  return {
    ...facts,
    status: last.status,
    solved:
      !invalidity && (scoring.stopScore === undefined ? post?.status === 'passed' : reachesStopScore(last, scoring)),
    error: failure?.message ?? null,
    score: scores.length > 0 ? (scoring.higherIsBetter ? Math.max : Math.min)(...scores) : null,
    attempt_duration_seconds: last.duration_seconds,
    cumulative_attempt_duration_seconds:
      Math.round(attempts.reduce((sum, one) => sum + one.duration_seconds * 1000, 0)) / 1000,
    iterations_completed: attempts.filter(({ status }) => status !== 'failed').length,
    iterations: attempts,
    mcp_call_count: mcpCalls.length,
    mcp_called_tools: [...new Set(mcpCalls)].sort(),
    runner_validation,
    harness_validation,
    comparison_valid: invalidity === null,
    comparison_invalid_reason: invalidity,
    post_result: post,
    objective_post_valid: post !== null && postFlaw === null,
    post_valid: post_score !== null,
    post_invalid_reason: scoring.hasPostCommand ? (invalidity ?? postFlaw) : null,
    post_score,
    post_treated_as_worst: scoring.hasPostCommand && post_score === null,
  };
}

function harnessFlaw(
  attempts: readonly Attempt[],
  inactivity: string | undefined,
  scoring: Scoring,
): string | undefined {
  const failed = [...new Set(attempts.flatMap(({ failed_servers }) => failed_servers))];
  if (scoring.requiresActiveHarness && inactivity) return inactivity;
  if (scoring.requiresActiveHarness && failed.length > 0)
    return `the agent could not start the MCP server ${listOf(failed)}`;
  const isUsed = attempts.some(({ tool_calls }) => tool_calls.some((tool) => HARNESS_TOOL.test(tool)));
  return scoring.requiresToolUse && !isUsed ? 'the agent called no MCP tool, skill or subagent' : undefined;
}

function validation(reason: string | undefined): Validation {
  return { valid: reason === undefined, reason: reason ?? null };
}
