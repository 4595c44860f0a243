import { isJsonObject, type Json } from '../model/json';
import {
  MCP_DIMENSIONS,
  MCP_WEIGHTS,
  type McpDimension,
  type McpDimensionName,
  type McpFinding,
  type McpReport,
  type McpStatus,
  type McpTarget,
  type ScoreReason,
} from '../model/mcp-report';
import type { Judgement } from './codes';
import { judgeConformance } from './conformance';
import { digestOf } from './identity';
import { canonical, type Observation } from './observation';
import { judgePerformance } from './performance';
import { judgeReliability } from './reliability';
import { judgeSecurity } from './security';
import { judgeTrust, type TrustInputs } from './trust';
import { judgeUsage, type UsageSources } from './usage';

const FULL_WEIGHT = 85;
const LOWEST_SOUND_SECURITY = 60;
const SEVERITIES = ['critical', 'warning', 'info'];
const LONGEST_TEXT = 1000;

export interface Circumstances extends TrustInputs, UsageSources {
  readonly target: Pick<McpTarget, 'kind' | 'ref'> &
    Pick<McpTarget['meta'], 'server_id' | 'file' | 'line'> & { readonly name: string | null };
  readonly timeoutMs: number;
  /** What differs from the last verification. */
  readonly changes: readonly McpFinding[];
  readonly run: Pick<McpReport, 'tool' | 'tool_version' | 'run_id' | 'generated_at' | 'elapsed_ms'>;
  /** Redacts one text. */
  hide(text: string): string;
}

/** Judges what a server was seen to do. The report is redacted, and lists no artifacts. */
export function reportOf(seen: Observation, circumstances: Circumstances): McpReport {
  const { run, hide, changes, manifest, bundleDigest } = circumstances;
  // Only the fields that can hold others' text: an entry that calls "critical" a secret must not hide the verdict.
  const shown = (text: string): string => legible(hide(text));
  const isReached = seen.handshake.kind === 'result';
  const security = judgeSecurity(seen);
  const trust = judgeTrust(circumstances);
  const judged: Record<McpDimensionName, Judgement> = {
    conformance: judgeConformance(seen),
    security: { ...security, findings: [...security.findings, ...changes] },
    performance: judgePerformance(seen),
    // Papers alone earn a server that does not run no score.
    trust: isReached ? trust : { ...trust, score: null },
    reliability: judgeReliability(seen, circumstances.timeoutMs),
  };
  const usage = judgeUsage(seen, circumstances);
  const dimensions = MCP_DIMENSIONS.map((name) => dimensionOf(name, judged[name]));
  const findings = [...MCP_DIMENSIONS.flatMap((name) => judged[name].findings), ...usage.findings].sort(
    (one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity),
  );

  const unknown = dimensions.filter(({ score }) => score === null).map(({ name }) => name);
  const weight = dimensions.reduce((sum, one) => sum + (one.score === null ? 0 : one.weight), 0);
  const points = dimensions.reduce((sum, one) => sum + (one.score ?? 0) * one.weight, 0);
  const score = weight > 0 ? Math.floor(points / weight) : null;
  const truth = unknown.length === 0 ? 'publishable' : weight > 0 ? 'partial' : 'insufficient';
  const reasons = [
    !isReached && 'SCAN-PROBE-FAILED',
    ...unknown.map((name) => (name === 'trust' ? 'TRUST-NOT-EVALUABLE' : `MISSING-${name.toUpperCase()}-SCORE`)),
    unknown.includes('trust') && !manifest && 'SERVER-JSON-MISSING',
    unknown.includes('trust') && bundleDigest === undefined && 'BUNDLE-MISSING',
    weight < FULL_WEIGHT && 'WEIGHT-COVERAGE-BELOW-FULL',
  ].filter((reason): reason is ScoreReason => reason !== false);
  const isFailed = dimensions.some((one) => one.status === 'fail');
  const status = isFailed ? 'fail' : unknown.length > 0 ? 'warn' : statusOf(findings, score);
  const target = targetOf(seen, circumstances, shown);
  const { tools, trace_source } = usage.metrics;

  const body = {
    transport: target.transport,
    target,
    status,
    overall_status: status,
    overall_score: score,
    partial_score: score,
    score_available: score !== null,
    score_mode: truth === 'publishable' ? 'full' : truth,
    score_truth_status: truth,
    score_weight_present: weight,
    unknown_dimensions: unknown,
    partial_reasons: reasons,
    gating_reasons: reasons,
    usage_metrics: { ...usage.metrics, ...mapTexts({ tools, trace_source }, shown) },
    dimensions: dimensions.map((one) => ({ ...one, metrics: mapTexts(one.metrics, shown) })),
    findings: findings.map((one) => ({ ...one, summary: shown(one.summary), evidence: mapTexts(one.evidence, shown) })),
  } as const;
  return {
    schema_version: 'harness-scorecard.mcp.scan@1',
    report_kind: 'scan',
    methodology_version: '1.0.0',
    spec_baseline: '2025-11-25',
    ...run,
    report_digest: `sha256:${digestOf(canonical(JSON.parse(withoutTimings(body))))}`,
    ...body,
    artifacts: [],
  };
}

/** As JSON that is the same for every run on an unchanged server. */
export function withoutTimings(value: object): string {
  return JSON.stringify(value, (key, item) => (key.endsWith('_ms') ? undefined : item));
}

function statusOf(findings: readonly McpFinding[], score: number | null): McpStatus {
  const has = (severity: McpFinding['severity']): boolean => findings.some((found) => found.severity === severity);
  return has('critical') ? 'fail' : score === null ? 'unknown' : has('warning') ? 'warn' : 'pass';
}

function dimensionOf(name: McpDimensionName, { score, findings, metrics }: Judgement): McpDimension {
  const isUnsound = name === 'security' && score !== null && score < LOWEST_SOUND_SECURITY;
  return {
    name,
    status: isUnsound ? 'fail' : statusOf(findings, score),
    score,
    weight: MCP_WEIGHTS[name],
    metrics,
    finding_refs: [...new Set(findings.map(({ code }) => code))],
    artifact_refs: [],
  };
}

function targetOf(
  { handshake, http }: Observation,
  { target }: Circumstances,
  shown: (text: string) => string,
): McpTarget {
  const { kind, server_id, line } = target;
  const { serverInfo, protocolVersion } = handshake.kind === 'result' ? handshake.value : {};
  const info = isJsonObject(serverInfo) ? serverInfo : {};
  const text = (value: Json | undefined): string | null => (typeof value === 'string' ? shown(value) : null);
  return {
    kind,
    transport: http ? 'streamable_http' : 'stdio',
    ref: shown(target.ref),
    meta: {
      server_id,
      name: text(target.name) ?? (text(info.name) || shown(target.ref)),
      file: text(target.file),
      line,
      server_name: text(info.name),
      server_version: text(info.version),
      protocol_version: text(protocolVersion),
    },
  };
}

/** Of a bounded length, and with every character that cannot be seen spelled out. */
export function legible(text: string): string {
  const cut = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
  return cut.replace(
    /(?![\t\n\r\u200D])(?:[\p{Cc}\p{Cf}\p{Cs}]|[\u{E0100}-\u{E01EF}])/gu,
    (hidden) => `‹U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}

/** A copy in which every string has been through `change`. */
function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as T;
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)])) as T;
}
