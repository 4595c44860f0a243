import { utf8ToBytes } from '@noble/hashes/utils.js';
import { InputError } from '../model/errors';
import { isJsonObject, type Json } from '../model/json';
import {
  type McpFinding,
  TOKEN_METRICS,
  type TokenMetrics,
  type ToolCost,
  type UsageMetrics,
} from '../model/mcp-report';
import { code, listOf } from '../model/words';
import { finding } from './codes';
import { catalogueOf, descriptionOf, type Observation, percentile, type Tool } from './observation';
import { excerptOf } from './patterns';

export interface Tokenizer {
  readonly name: string;
  count(text: string): number;
}

/** Figures that a real client recorded. */
export interface TokenTrace {
  readonly source: string;
  readonly metrics: Partial<TokenMetrics>;
}

/** With neither, the figures are estimates. */
export interface UsageSources {
  readonly tokenizer?: Tokenizer | undefined;
  readonly trace?: TokenTrace | undefined;
}

const BYTES_PER_TOKEN = 4;
const LONG_DESCRIPTION = 200;
const COSTLY = 2000;
const MOST_OF_ONE_CODE = 25;
const MOST_NAMED = 5;

export function byteLength(text: string): number {
  return utf8ToBytes(text).length;
}

export function tokenTraceOf(value: Json | undefined, file: string): TokenTrace {
  const { source = 'a token trace', metrics } = isJsonObject(value) ? value : {};
  const given = TOKEN_METRICS.flatMap((name) =>
    isJsonObject(metrics) && metrics[name] != null ? [[name, metrics[name]] as const] : [],
  );
  if (
    typeof source !== 'string' ||
    given.length === 0 ||
    given.some(([, amount]) => typeof amount !== 'number' || amount < 0)
  )
    throw new InputError(
      `${file} must hold {"source": "…", "metrics": {…}}, with a number for any of ${listOf(TOKEN_METRICS)}`,
    );
  return { source, metrics: Object.fromEntries(given) };
}

/** `replies` holds the JSON of each tool's result. */
function measure(
  catalogue: readonly Tool[] | undefined,
  replies: ReadonlyMap<string, string>,
  count: Tokenizer['count'],
): { tools: ToolCost[]; metrics: TokenMetrics } {
  const tools = (catalogue ?? []).map((tool) => {
    const reply = replies.get(tool.name);
    return {
      name: tool.name,
      tokens: count(JSON.stringify(tool)),
      description_tokens: count(descriptionOf(tool)),
      input_schema_tokens: count(JSON.stringify(tool.inputSchema) ?? ''),
      response_tokens: reply === undefined ? null : count(reply),
    };
  });
  const total = (of: 'description_tokens' | 'input_schema_tokens'): number =>
    tools.reduce((sum, tool) => sum + tool[of], 0);
  const responses = tools.flatMap(({ response_tokens }) => response_tokens ?? []);
  const ifListed = (amount: number): number | null => (catalogue ? amount : null);
  return {
    tools: tools.sort((one, other) => other.tokens - one.tokens || (one.name < other.name ? -1 : 1)),
    metrics: {
      tool_catalog_tokens: ifListed(tools.length > 0 ? count(JSON.stringify(catalogue)) : 0),
      avg_tool_description_tokens: ifListed(Math.round(total('description_tokens') / (tools.length || 1))),
      max_tool_description_tokens: ifListed(tools.reduce((most, tool) => Math.max(most, tool.description_tokens), 0)),
      input_schema_tokens_total: ifListed(total('input_schema_tokens')),
      response_tokens_p50: percentile(responses, 50),
      response_tokens_p95: upperP95(responses),
    },
  };
}

/** Rounds the rank up: of a handful of replies, the largest is the one that a budget is about. */
function upperP95(values: readonly number[]): number | null {
  return values.toSorted((one, other) => one - other)[Math.ceil(0.95 * values.length) - 1] ?? null;
}

export function judgeUsage(
  seen: Observation,
  { tokenizer, trace }: UsageSources,
): { metrics: UsageMetrics; findings: McpFinding[] } {
  const catalogue = catalogueOf(seen);
  const replies = new Map(
    seen.samples.flatMap(({ tool, reply }) =>
      reply.kind === 'result' && reply.value.isError !== true ? [[tool, JSON.stringify(reply.value)] as const] : [],
    ),
  );
  const estimated = measure(catalogue, replies, (text) => Math.ceil(byteLength(text) / BYTES_PER_TOKEN));
  const exact = tokenizer && measure(catalogue, replies, tokenizer.count);
  const counted = exact ?? estimated;
  const isWhollyTraced = TOKEN_METRICS.every((name) => trace?.metrics[name] !== undefined);
  const bytes = catalogue ? byteLength(JSON.stringify(catalogue)) : null;
  const replyBytes = upperP95(Array.from(replies.values(), byteLength));
  const metrics: UsageMetrics = {
    usage_mode: isWhollyTraced ? 'trace_observed' : trace ? 'mixed' : exact ? 'tokenizer_exact' : 'estimate',
    usage_status: catalogue ? 'ok' : 'unavailable',
    usage_confidence: exact || isWhollyTraced ? 'high' : 'low',
    tokenizer: tokenizer?.name ?? null,
    trace_source: trace?.source ?? null,
    tool_count: catalogue?.length ?? null,
    tool_catalog_bytes: bytes,
    ...counted.metrics,
    ...trace?.metrics,
    metadata_to_payload_ratio_pct: bytes !== null && replyBytes ? Math.floor((100 * bytes) / replyBytes) : null,
    estimated: estimated.metrics,
    exact: exact?.metrics ?? null,
    observed: trace?.metrics ?? null,
    tools: counted.tools,
  };
  return { metrics, findings: findingsOf(metrics, catalogue ?? []) };
}

function findingsOf(usage: UsageMetrics, catalogue: readonly Tool[]): McpFinding[] {
  const { tools, tool_catalog_tokens, input_schema_tokens_total, response_tokens_p95 } = usage;
  const largest = (of: Exclude<keyof ToolCost, 'name'>): { tool: string | undefined } => ({
    tool: tools.filter((tool) => tool[of]).sort((one, other) => (other[of] ?? 0) - (one[of] ?? 0))[0]?.name,
  });
  const descriptions = new Map(catalogue.map((tool) => [tool.name, descriptionOf(tool)]));
  const sharers = new Map<string, string[]>();
  for (const [name, text] of descriptions) if (text.trim()) sharers.get(text)?.push(name) ?? sharers.set(text, [name]);
  const totals = [
    ['USAGE-CATALOG-BLOAT', 'The tool definitions take', tool_catalog_tokens, largest('tokens')],
    ['USAGE-SCHEMA-BLOAT', 'The input schemas take', input_schema_tokens_total, largest('input_schema_tokens')],
    ['USAGE-RESPONSE-BLOAT', 'A reply takes', response_tokens_p95, largest('response_tokens')],
  ] as const;
  return [
    ...tools
      .filter(({ description_tokens }) => description_tokens > LONG_DESCRIPTION)
      .slice(0, MOST_OF_ONE_CODE)
      .map(({ name, description_tokens: tokens }) => {
        const summary = `The description of ${code(name)} takes ${tokens.toLocaleString('en')} tokens.`;
        return finding(
          'USAGE-TOOL-DESC-OVERSIZE',
          summary,
          { tool: name, text: excerptOf(descriptions.get(name) ?? '') },
          { tokens },
        );
      }),
    ...totals.flatMap(([found, subject, tokens, evidence]) => {
      if (tokens === null || tokens <= COSTLY) return [];
      const worst = evidence.tool === undefined ? '' : ` The largest is that of ${code(evidence.tool)}.`;
      return finding(found, `${subject} ${tokens.toLocaleString('en')} tokens.${worst}`, evidence, { tokens });
    }),
    ...[...sharers]
      .filter(([, names]) => names.length > 1)
      .slice(0, MOST_OF_ONE_CODE)
      .map(([text, names]) => {
        const summary = `${listOf(names.map(code), MOST_NAMED)} have the same description.`;
        return finding('USAGE-INSTRUCTION-DUPLICATION', summary, { tool: names[0], text: excerptOf(text) });
      }),
  ];
}
