import type { JsonObject } from './json';
import { plural } from './words';

// Keys that end in `_ms` hold timings. Those, `run_id` and `generated_at` are all that differs between two runs.

export const MCP_WEIGHTS = { conformance: 30, security: 20, performance: 15, trust: 20, reliability: 15 } as const;
export type McpDimensionName = keyof typeof MCP_WEIGHTS;
export const MCP_DIMENSIONS = Object.keys(MCP_WEIGHTS) as readonly McpDimensionName[];

export type McpStatus = 'pass' | 'warn' | 'fail' | 'unknown';
export type McpSeverity = 'critical' | 'warning' | 'info';

export interface McpFinding {
  readonly code: string;
  /** `usage` is never scored. */
  readonly dimension: McpDimensionName | 'usage';
  readonly severity: McpSeverity;
  readonly title: string;
  readonly summary: string;
  /** `tool` and `text` are null where the finding concerns none. */
  readonly evidence: JsonObject & { readonly tool: string | null; readonly text: string | null };
  readonly suggested_fix: string;
  readonly docs_ref: string;
}

export interface McpDimension {
  readonly name: McpDimensionName;
  readonly status: McpStatus;
  /** 0 to 100. Null where it could not be judged. */
  readonly score: number | null;
  readonly weight: number;
  readonly metrics: JsonObject;
  readonly finding_refs: readonly string[];
  readonly artifact_refs: readonly string[];
}

export const TOKEN_METRICS = [
  'tool_catalog_tokens',
  'avg_tool_description_tokens',
  'max_tool_description_tokens',
  'input_schema_tokens_total',
  'response_tokens_p50',
  'response_tokens_p95',
] as const;

/** Null where there was nothing to count. */
export type TokenMetrics = Readonly<Record<(typeof TOKEN_METRICS)[number], number | null>>;

export interface ToolCost {
  readonly name: string;
  readonly tokens: number;
  readonly description_tokens: number;
  readonly input_schema_tokens: number;
  /** Null for a tool that was not called, or gave no result. */
  readonly response_tokens: number | null;
}

/** The six figures at the top come from the source that `usage_mode` names. */
export interface UsageMetrics extends TokenMetrics {
  readonly usage_mode: 'estimate' | 'tokenizer_exact' | 'trace_observed' | 'mixed';
  /** `unavailable`: the tools could not all be listed. */
  readonly usage_status: 'ok' | 'unavailable';
  readonly usage_confidence: 'low' | 'high';
  readonly tokenizer: string | null;
  readonly trace_source: string | null;
  readonly tool_count: number | null;
  readonly tool_catalog_bytes: number | null;
  readonly metadata_to_payload_ratio_pct: number | null;
  readonly estimated: TokenMetrics;
  readonly exact: TokenMetrics | null;
  readonly observed: Partial<TokenMetrics> | null;
  /** The costliest first. Never from a trace. */
  readonly tools: readonly ToolCost[];
}

interface McpArtifact {
  readonly id: string;
  readonly kind: string;
  /** Relative to the report. */
  readonly path: string;
  readonly digest: string;
  readonly content_type: string;
}

const SCORE_REASONS = {
  'SCAN-PROBE-FAILED': 'No session could be opened.',
  'MISSING-CONFORMANCE-SCORE': 'The conformance scenarios could not all be run.',
  'MISSING-SECURITY-SCORE': 'The tools could not all be listed.',
  'MISSING-PERFORMANCE-SCORE': 'No request could be timed.',
  'MISSING-RELIABILITY-SCORE': 'The reliability probes could not all be run.',
  'TRUST-NOT-EVALUABLE': 'Trust was not judged.',
  'SERVER-JSON-MISSING': 'Trust was not judged, as no `--server-json` was given.',
  'BUNDLE-MISSING': 'No `--mcpb` was given.',
  'WEIGHT-COVERAGE-BELOW-FULL': 'The dimensions that were scored weigh less than 85.',
} as const;
export type ScoreReason = keyof typeof SCORE_REASONS;

export interface McpTarget {
  readonly kind: 'configured' | 'command' | 'url';
  readonly transport: 'stdio' | 'streamable_http';
  /** The command line, or the URL. */
  readonly ref: string;
  readonly meta: {
    readonly server_id: string;
    /** The entry's name, or else the server's own. */
    readonly name: string;
    readonly file: string | null;
    readonly line: number | null;
    /** As the server reports them. Nothing vouches for these. */
    readonly server_name: string | null;
    readonly server_version: string | null;
    readonly protocol_version: string | null;
  };
}

/** The answer of `mcp scan`. */
export interface McpReport {
  readonly schema_version: string;
  readonly report_kind: 'scan';
  readonly tool: string;
  readonly tool_version: string;
  readonly methodology_version: string;
  readonly spec_baseline: string;
  readonly run_id: string;
  readonly generated_at: string;
  readonly elapsed_ms: number;
  /** Of all but the timings, the run's identity and the artifacts. */
  readonly report_digest: string;
  readonly transport: McpTarget['transport'];
  readonly target: McpTarget;
  readonly status: McpStatus;
  readonly overall_status: McpStatus;
  readonly overall_score: number | null;
  readonly partial_score: number | null;
  readonly score_available: boolean;
  readonly score_mode: 'full' | 'partial' | 'insufficient';
  readonly score_truth_status: 'publishable' | 'partial' | 'insufficient';
  readonly score_weight_present: number;
  readonly unknown_dimensions: readonly McpDimensionName[];
  readonly partial_reasons: readonly ScoreReason[];
  readonly gating_reasons: readonly ScoreReason[];
  readonly usage_metrics: UsageMetrics;
  readonly dimensions: readonly McpDimension[];
  /** The gravest first. */
  readonly findings: readonly McpFinding[];
  readonly artifacts: readonly McpArtifact[];
  /** Only from `mcp ci`. */
  readonly policy?: { readonly passed: boolean; readonly failures: readonly PolicyFailure[] };
}

export interface PolicyFailure {
  /** The threshold, as a policy file names it. */
  readonly rule: string;
  readonly message: string;
}

/** What `explain` says of a finding's code. */
export interface CodeExplanation extends Pick<McpFinding, 'code' | 'dimension' | 'severity' | 'title'> {
  readonly id: string;
  readonly judged_by: string;
  /** Points off its dimension. Null for a conformance scenario, which counts as one of those that were run. */
  readonly cost: number | null;
  readonly suggested_fix: string;
}

export type McpVerdict = McpStatus | 'no fault found';

/** The status for a reader. A dimension that was not judged makes it `warn`, though there may be nothing to warn of. */
export function verdictOf(status: McpStatus, hasWarnings: boolean): McpVerdict {
  return status === 'warn' && !hasWarnings ? 'no fault found' : status;
}

export function verdictOfReport({ status, findings }: McpReport): McpVerdict {
  return verdictOf(
    status,
    findings.some(({ severity }) => severity === 'warning'),
  );
}

/** How far the score can be relied on, in a sentence or two. */
export function scoreRemark({ score_truth_status, partial_reasons }: McpReport): string {
  if (score_truth_status === 'publishable') return 'All five dimensions were scored.';
  const telling = partial_reasons.filter((reason) =>
    score_truth_status === 'insufficient' ? reason === 'SCAN-PROBE-FAILED' : /^MISSING|^SERVER/.test(reason),
  );
  return telling.map((reason) => SCORE_REASONS[reason]).join(' ');
}

/** How the token figures were come by, for a reader. */
export function usageLabel({ usage_mode, tokenizer, trace_source }: UsageMetrics): string {
  const counted = tokenizer ? `exact under ${tokenizer.replace('openai:', '')}` : 'estimated at 4 bytes a token';
  if (usage_mode === 'trace_observed') return `observed by ${trace_source}`;
  return usage_mode === 'mixed' ? `partly observed by ${trace_source}, otherwise ${counted}` : counted;
}

/** The usage figures by the names that readers see. */
export function usageFigures(usage: UsageMetrics): [label: string, value: string][] {
  const figures = {
    Tools: usage.tool_count,
    'Catalogue tokens': usage.tool_catalog_tokens,
    'Input schema tokens': usage.input_schema_tokens_total,
    'Average description': usage.avg_tool_description_tokens,
    'Longest description': usage.max_tool_description_tokens,
    'Median reply': usage.response_tokens_p50,
    'Reply at p95': usage.response_tokens_p95,
  };
  return Object.entries(figures).map(([label, value]) => [label, value?.toLocaleString('en') ?? 'not measured']);
}

/** A dimension's metrics in a line. */
export function dimensionRemark({ name, score, metrics }: McpDimension): string {
  if (score === null) return 'not judged';
  if (name === 'conformance') return `${metrics.passed} of ${metrics.total} scenarios pass`;
  if (name === 'security') return `${plural(Number(metrics.tools_read), 'tool definition')} read`;
  if (name === 'reliability') return `${plural(Number(metrics.probes_run), 'probe')} run`;
  if (name === 'trust') return `bundle ${metrics.bundle}, publisher unverified`;
  const timings = [
    metrics.ping_p95_ms !== null && `ping p95 ${metrics.ping_p95_ms} ms`,
    metrics.tool_call_p95_ms === null
      ? 'no tool call timed'
      : `${metrics.probe_tool} p95 ${metrics.tool_call_p95_ms} ms`,
  ];
  return timings.filter(Boolean).join(', ');
}
