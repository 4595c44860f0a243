import { isJsonObject, type Json } from '../model/json';
import type { McpFinding } from '../model/mcp-report';
import { code, listOf } from '../model/words';
import { type Code, type Evidence, finding, type Judgement } from './codes';
import { isAnswered, isRejected, type Observation, offers, type Reply, told } from './observation';

type Scenario = Exclude<Extract<Code, `CONFORMANCE.${string}`>, 'CONFORMANCE.FAIL'>;
type Fault = Evidence & { readonly summary: string };

const MOST_ILL_DEFINED = 10;

/** The faults found, or undefined for a scenario that does not apply or was not reached. */
const SCENARIOS: Readonly<Record<Scenario, (seen: Observation) => readonly Fault[] | undefined>> = {
  'CONFORMANCE.server-initialize': () => [],
  'CONFORMANCE.ping': ({ ping }) => expecting('ping', ping, ({ kind }) => kind === 'result'),
  'CONFORMANCE.tools-list': ({ listings, handshake }) => {
    const [first] = listings;
    if (!first || (first.failure?.kind === 'error' && !offers(handshake, 'tools'))) return undefined;
    const { failure, overrun } = listings.find((listing) => listing.failure ?? listing.overrun) ?? first;
    if (overrun) return [{ summary: `\`tools/list\` ${overrun}.` }];
    if (failure?.kind === 'result') return [{ summary: 'The result of `tools/list` holds no `tools` array.' }];
    return failure ? expecting('tools/list', failure, () => false) : [];
  },
  'CONFORMANCE.tool-definitions': ({ listings: [first] }) =>
    first?.tools.length && !first.overrun ? illDefined(first.tools).slice(0, MOST_ILL_DEFINED) : undefined,
  'CONFORMANCE.tools-call-with-progress': ({ firstCall }) =>
    expecting('tools/call', firstCall?.reply)?.map((fault) => ({ ...fault, tool: firstCall?.tool })),
  'CONFORMANCE.resources-subscribe': ({ subscribe }) =>
    expecting('resources/subscribe', subscribe, isRefusedOrAnswered),
  'CONFORMANCE.resources-unsubscribe': ({ unsubscribe }) =>
    expecting('resources/unsubscribe', unsubscribe, isRefusedOrAnswered),
  'CONFORMANCE.server-sse-multiple-streams': ({ streams }) =>
    streams
      ?.filter((reply) => !isAnswered(reply))
      .slice(0, 1)
      .map((reply) => ({ summary: `Of ${streams.length} requests that were open at once, one ${told(reply)}.` })),
  'CONFORMANCE.dns-rebinding-protection': ({ http, foreign }) => {
    if (!http?.isLocal || !foreign) return undefined;
    return foreign.kind === 'result'
      ? [{ summary: "It opened a session for another site's `Host` and `Origin`." }]
      : [];
  },
  'CONFORMANCE.stdout-clean': ({ http, stray }) => (http ? undefined : strayFaults(stray)),
};

/** Over HTTP, a method that is not offered may get a 404. */
function isRefusedOrAnswered(reply: Reply): boolean {
  return isAnswered(reply) || isRejected(reply);
}

function expecting(method: string, reply: Reply | undefined, passes = isAnswered): Fault[] | undefined {
  return reply && (passes(reply) ? [] : [{ summary: `${code(method)} ${told(reply)}.` }]);
}

function strayFaults(text: string | undefined): Fault[] {
  return text === undefined ? [] : [{ summary: 'A line on stdout is not a JSON-RPC message.', text }];
}

function isObjectSchema(schema: Json | undefined): boolean {
  return isJsonObject(schema) && schema.type === 'object';
}

const TEXT = { expected: 'text', fits: (value?: Json): boolean => typeof value === 'string' };
const OPTIONAL_FIELDS = {
  title: TEXT,
  description: TEXT,
  outputSchema: { expected: 'a schema of type `object`', fits: isObjectSchema },
  annotations: { expected: 'an object', fits: isJsonObject },
};

function illDefined(tools: readonly Json[]): Fault[] {
  const names = new Set<string>();
  return tools.flatMap((tool, index): Fault | [] => {
    if (!isJsonObject(tool) || typeof tool.name !== 'string' || tool.name === '')
      return { summary: `Tool ${index + 1} of the list has no name.` };
    const { name, inputSchema } = tool;
    if (names.has(name)) return { summary: `Two tools are named ${code(name)}.`, tool: name };
    names.add(name);
    if (!isObjectSchema(inputSchema))
      return { summary: `${code(name)} has no \`inputSchema\` of type \`object\`.`, tool: name };
    const [key, { expected = '' } = {}] =
      Object.entries(OPTIONAL_FIELDS).find(([field, { fits }]) => tool[field] != null && !fits(tool[field])) ?? [];
    return key ? { summary: `The ${code(key)} of ${code(name)} is not ${expected}.`, tool: name } : [];
  });
}

export function judgeConformance(seen: Observation): Judgement {
  if (seen.handshake.kind !== 'result') return { score: null, findings: failedHandshake(seen), metrics: {} };
  const results = Object.entries(SCENARIOS).map(([scenario, judge]) => ({
    name: scenario.replace('CONFORMANCE.', ''),
    findings: judge(seen)?.map(({ summary, ...evidence }) => finding(scenario as Scenario, summary, evidence)),
  }));
  const run = results.filter(({ findings }) => findings);
  const passed = run.filter(({ findings }) => findings?.length === 0).length;
  const broken = run.filter(({ findings }) => findings?.[0]?.severity === 'critical').map(({ name }) => code(name));
  const outcome = ({ findings }: (typeof results)[number]): string =>
    findings ? (findings[0] ? 'fail' : 'pass') : 'skipped';
  return {
    score: seen.ranScenarios ? Math.floor((100 * passed) / run.length) : null,
    findings: [
      ...run.flatMap(({ findings }) => findings ?? []),
      ...(broken.length > 0 ? [finding('CONFORMANCE.FAIL', `It fails ${listOf(broken)}.`)] : []),
    ],
    metrics: {
      passed,
      total: run.length,
      scenarios: Object.fromEntries(results.map((result) => [result.name, outcome(result)])),
    },
  };
}

function failedHandshake({ handshake, incident, stray }: Observation): McpFinding[] {
  const summary = `\`initialize\` ${told(handshake)}.`;
  const wantsCredentials = handshake.kind === 'status' && [401, 403].includes(handshake.status);
  return [
    finding('SCAN-PROBE-FAILED', wantsCredentials ? `${summary} It wants credentials.` : summary, {
      text: incident?.text,
    }),
    ...(handshake.kind === 'error' || handshake.kind === 'invalid'
      ? [finding('CONFORMANCE.server-initialize', summary)]
      : []),
    ...strayFaults(stray).map((fault) => finding('CONFORMANCE.stdout-clean', fault.summary, fault)),
  ];
}
