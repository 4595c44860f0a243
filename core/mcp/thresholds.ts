import { InputError } from '../model/errors';
import { isJsonObject, type Json, type JsonObject } from '../model/json';
import {
  MCP_DIMENSIONS,
  type McpReport,
  type PolicyFailure,
  scoreRemark,
  type UsageMetrics,
} from '../model/mcp-report';
import { listOf, plural } from '../model/words';

/** Each limit on usage, with the figure that it bounds. */
export const USAGE_LIMITS = {
  max_tool_count: 'tool_count',
  max_tool_catalog_tokens: 'tool_catalog_tokens',
  max_avg_tool_description_tokens: 'avg_tool_description_tokens',
  max_input_schema_tokens: 'input_schema_tokens_total',
  max_response_p95_tokens: 'response_tokens_p95',
  max_metadata_to_payload_ratio_pct: 'metadata_to_payload_ratio_pct',
} as const satisfies Record<string, keyof UsageMetrics>;

const DEFAULTS = {
  min_score: 80,
  max_critical: 0,
  max_warning: Number.POSITIVE_INFINITY,
  require_pass: false,
  /** Accepted, and always so. */
  require_trust_for_full_score: true,
  allow_partial_score: false,
};

type Limits = Readonly<Record<string, number>>;
export type Thresholds = typeof DEFAULTS & { readonly min_dimension: Limits; readonly usage: Limits };

export const THRESHOLD_NAMES = Object.keys(DEFAULTS);

/** One source of thresholds, checked. `source` names it in an error. */
export function policyOf(value: Json | undefined, source: string): Partial<Thresholds> {
  const checked = (table: Json | undefined, names: readonly string[], most = Number.POSITIVE_INFINITY): JsonObject => {
    if (!isJsonObject(table))
      throw new InputError(`${source}: the policy, "min_dimension" and "usage" must be objects`);
    for (const [name, limit] of Object.entries(table)) {
      if (!names.includes(name)) throw new InputError(`${source}: "${name}" is not one of ${listOf(names)}`);
      const isSwitch = typeof DEFAULTS[name as keyof typeof DEFAULTS] === 'boolean';
      const top = name === 'min_score' ? 100 : most;
      const range = Number.isFinite(top) ? `from 0 to ${top}` : 'of 0 or more';
      if (isSwitch ? typeof limit !== 'boolean' : !(typeof limit === 'number' && limit >= 0 && limit <= top))
        throw new InputError(`${source}: "${name}" must be ${isSwitch ? 'true or false' : `a number ${range}`}`);
    }
    return table;
  };
  const { min_dimension = {}, usage = {}, ...rest } = isJsonObject(value) ? value : checked(value, []);
  return {
    ...checked(rest, [...THRESHOLD_NAMES, 'min_dimension', 'usage']),
    min_dimension: checked(min_dimension, MCP_DIMENSIONS, 100) as Limits,
    usage: checked(usage, Object.keys(USAGE_LIMITS)) as Limits,
  };
}

export function thresholdsOf(file: Partial<Thresholds>, flags: Partial<Thresholds>): Thresholds {
  return {
    ...DEFAULTS,
    ...file,
    ...flags,
    min_dimension: { ...file.min_dimension, ...flags.min_dimension },
    usage: { ...file.usage, ...flags.usage },
  };
}

/** A threshold on something that was not measured is not met. */
export function failuresOf(report: McpReport, thresholds: Thresholds): PolicyFailure[] {
  const { min_score, max_critical, max_warning, allow_partial_score } = thresholds;
  const { overall_score: score, score_truth_status: truth, findings, dimensions, usage_metrics } = report;
  const counted = findings.filter(({ code }) => !(allow_partial_score && code === 'TRUST-EVIDENCE-MISSING'));
  const [critical = 0, warnings = 0] = ['critical', 'warning'].map(
    (one) => counted.filter(({ severity }) => severity === one).length,
  );
  // An allowed partial score excuses the `warn` that a missing dimension gives.
  const passes = report.status === 'pass' || (allow_partial_score && report.status === 'warn' && warnings === 0);
  const messages: Record<string, string | false> = {
    min_score:
      score === null ? 'There is no score.' : score < min_score && `The score of ${score} is below ${min_score}.`,
    allow_partial_score:
      truth === 'partial' &&
      !allow_partial_score &&
      `The score is partial. ${scoreRemark(report)} \`--allow-partial-score\` accepts that.`,
    max_critical:
      critical > max_critical && `It has ${plural(critical, 'critical finding')}, and may have ${max_critical}.`,
    max_warning: warnings > max_warning && `It has ${plural(warnings, 'warning')}, and may have ${max_warning}.`,
    require_pass: thresholds.require_pass && !passes && `Its status is ${report.status}.`,
  };
  for (const { name, score: reached } of dimensions) {
    const least = thresholds.min_dimension[name];
    if (least !== undefined && (reached === null || reached < least))
      messages[`min_dimension.${name}`] = `Its ${name} is ${reached ?? 'not scored'}, and must be at least ${least}.`;
  }
  for (const [limit, metric] of Object.entries(USAGE_LIMITS)) {
    const [most, measured] = [thresholds.usage[limit], usage_metrics[metric]];
    if (most !== undefined && (measured === null || measured > most))
      messages[`usage.${limit}`] = `\`${metric}\` is ${measured ?? 'not measured'}, and must be at most ${most}.`;
  }
  return Object.entries(messages).flatMap(([rule, message]) => (message ? { rule, message } : []));
}
