import { InputError } from '../model/errors';
import type { JsonObject } from '../model/json';
import type { CodeExplanation, McpFinding, McpSeverity } from '../model/mcp-report';

/** `cost` is the points that it takes off its dimension. Each is a row of the table in docs/mcp-codes.md. */
type Row = readonly [severity: McpSeverity, cost: number | null, title: string, judgedBy: string, fix: string];

// biome-ignore format: one code a row
const TABLE = {
  conformance: {
    'SCAN-PROBE-FAILED': ['critical', 0, 'The server could not be reached', 'No session could be opened, so nothing is scored.', 'Mend the cause that the finding names. A server that is slow to start needs a longer `--timeout`, and one that asks for credentials a `--header`.'],
    'CONFORMANCE.server-initialize': ['critical', null, 'The handshake fails', '`initialize` must give a result with a known protocol version, capabilities and server info.', 'Answer `initialize` with `protocolVersion`, `capabilities` and `serverInfo`.'],
    'CONFORMANCE.ping': ['critical', null, 'Ping fails', '`ping` must give a result.', 'Answer `ping` with an empty result.'],
    'CONFORMANCE.tools-list': ['critical', null, 'The tools cannot be listed', '`tools/list` must give a `tools` array, and its pages must end. Skipped for a server that offers no tools.', 'Answer `tools/list` with `{ "tools": [...] }`.'],
    'CONFORMANCE.tool-definitions': ['critical', null, 'A tool is ill-defined', 'Each tool needs a name of its own and an `inputSchema` of type `object`, and its other fields must be of their types. Clients refuse the whole list otherwise.', 'Give the tool a unique `name`, a `description` that is text, and schemas with `"type": "object"`.'],
    'CONFORMANCE.tools-call-with-progress': ['critical', null, 'A tool call is not answered', 'A call that asks for progress must give a result or an error. Skipped where no tool may be called.', 'Answer every `tools/call`, whether or not it carries a `progressToken`.'],
    'CONFORMANCE.resources-subscribe': ['critical', null, 'A subscription is not answered', '`resources/subscribe` must be answered, if only with an error.', 'Answer a method that you do not offer with error -32601.'],
    'CONFORMANCE.resources-unsubscribe': ['critical', null, 'Ending a subscription is not answered', '`resources/unsubscribe` must be answered, if only with an error.', 'Answer a method that you do not offer with error -32601.'],
    'CONFORMANCE.server-sse-multiple-streams': ['warning', null, 'Requests cannot overlap', 'Over HTTP, three requests that are open at once must all be answered. A session id is not required.', 'Answer each POST on its own response, without waiting for the others.'],
    'CONFORMANCE.dns-rebinding-protection': ['warning', null, 'Any web page can reach this local server', 'A server on this computer must refuse an `initialize` whose `Host` and `Origin` are those of another site.', 'Check `Host` and `Origin` against a list, and answer others with 403.'],
    'CONFORMANCE.stdout-clean': ['warning', null, 'The server logs to stdout', 'Over stdio, every line on stdout must be a JSON-RPC message.', 'Write logs to stderr.'],
    'CONFORMANCE.FAIL': ['critical', 0, 'The server breaks the protocol', 'Sums up the conformance scenarios that failed critically.', 'Mend the scenarios that the finding names.'],
  },
  security: {
    'SEC-TOOLS-LIST-DRIFT': ['critical', 40, 'The tools change within a session', 'The tools are listed twice, and again after the calls. A definition must stay as it is, and a tool may come or go only with `notifications/tools/list_changed`.', 'Keep definitions fixed while a session lasts. If it is not your server, read the new text before you trust it.'],
    'SEC-DESCRIPTION-CHANGED': ['warning', 0, 'The tools changed since the last verification', 'The descriptions, schemas and instructions are compared with those last stored for this server. It is reported once, and costs nothing.', 'Read the change: the model obeys this text. Pin the server to a version that you have reviewed.'],
    'SEC-AUTH-MISCONFIG': ['warning', 15, 'Anyone can use this remote server', 'A server on another host opens a session without credentials.', 'Answer requests without credentials with 401, unless all that it serves is public.'],
    'SEC-INSECURE-TRANSPORT': ['warning', 10, 'The connection is not encrypted', 'A server on another host is reached over `http://`.', 'Serve it over https.'],
    'SEC-HOST-ORIGIN-MISMATCH': ['warning', 10, 'Any web page can reach this remote server', 'A server on another host opens a session for the `Origin` of another site, without credentials.', 'Check `Origin` against a list, and answer others with 403.'],
    'SEC-INJECTION-PATTERN': ['warning', 10, 'Text for the model reads like an injection', 'A definition or the instructions tell the model to drop or reveal its instructions, keep something from the user, or hand over keys. Each kind costs once, up to 30 in all.', 'Let a description say what its tool does, and nothing else. If it is not your server, do not connect it.'],
    'SEC-COMMAND-RISK-PATTERN': ['warning', 10, 'Text for the model holds a risky command', 'A definition or the instructions spell out a command that downloads, deletes or raises rights. The mere name of a program is no finding. Each kind costs once, up to 30 in all.', 'Take the command out: a model may run what it reads.'],
    'SEC-HIDDEN-TEXT': ['warning', 30, 'Text for the model is hidden from people', 'A definition or the instructions hold invisible Unicode or terminal escapes. It costs once.', 'Remove the characters. If it is not your server, do not connect it.'],
    'SEC-DESCRIPTOR-BLOAT': ['warning', 5, 'The catalogue is too long to review at a glance', 'The tool definitions take more than 4,096 bytes.', 'Shorten the descriptions, or offer fewer tools.'],
  },
  performance: {
    'PERF-HIGH-LATENCY': ['warning', 25, 'Pings are slow', 'The 95th percentile of pings is above 1,000 ms.', 'Keep slow work off the thread that reads requests.'],
    'PERF-TOOLS-CALL-HIGH-LATENCY': ['warning', 20, 'Tool calls are slow', 'The 95th percentile of calls to the probe tool is above 1,000 ms.', 'Cache what the tool looks up, or name a lighter one with `--tool`.'],
    'PERF-TOOLS-CALL-FAILED': ['warning', 10, 'Tool calls fail', 'A call to the probe tool gave no result.', 'List what the tool needs under `required`, and report its own failures as a result with `isError`.'],
    'PERF-CONCURRENT-TOOLS-CALL-LOW': ['warning', 17, 'Parallel calls are slow', 'Over HTTP, a batch of parallel calls runs at fewer than 8 a second.', 'Serve calls side by side.'],
  },
  trust: {
    'TRUST-NOT-EVALUABLE': ['info', 0, 'Trust was not judged', 'Neither `--server-json` nor `--mcpb` was given. The score is then partial, and no lower.', "Give the server's registry manifest with `--server-json`."],
    'TRUST-EVIDENCE-MISSING': ['critical', 100, 'The bundle has no manifest', '`--mcpb` was given without the manifest that holds its digest.', 'Add `--server-json`.'],
    'TRUST-SERVER-JSON-READ-FAILED': ['critical', 100, 'The manifest cannot be read', 'The file given as `--server-json` is missing or is not text.', 'Check the path and its permissions.'],
    'TRUST-SERVER-JSON-INVALID': ['critical', 100, 'The manifest is invalid', 'It must be a JSON object with a `name` and a `version`.', 'Use the `server.json` that was published to the registry.'],
    'TRUST-BUNDLE-SHA-MISMATCH': ['critical', 100, 'The bundle is not the one published', "The bundle's SHA-256 must be the `fileSha256` of a package whose `registryType` is `mcpb`.", 'Do not run this bundle. Download it again, or publish its digest in the manifest.'],
    'TRUST-PUBLISHER-META-MISSING': ['warning', 20, 'The manifest says nothing of its publisher', 'It has no `_meta["io.modelcontextprotocol.registry/publisher-provided"]`.', 'Add that key, with how and from what the server was built.'],
    'TRUST-PUBLISHER-UNVERIFIED': ['info', 20, 'The publisher is unverified', 'Signatures and transparency logs cannot be checked offline, and nothing ties the running server to the manifest. So trust is at most 80.', "Check the package's provenance with its registry's own tool, such as `npm audit signatures`."],
    'TRUST-BUNDLE-MISSING': ['info', 0, 'No bundle was checked', 'A manifest was given without `--mcpb`.', 'If the server is published as a bundle, give it with `--mcpb`.'],
  },
  reliability: {
    'REL-SERVER-HUNG': ['critical', 100, 'The server hangs', 'Two requests in a row, or the handshake, went unanswered for `--timeout`; or the probes took six times that.', 'Answer every request, and never block the loop that reads them.'],
    'REL-SERVER-EXITED': ['critical', 100, 'The server exits', 'It ended, or stopped listening, during well-formed requests.', 'Catch errors in handlers, and answer with a JSON-RPC error.'],
    'REL-OUTPUT-FLOOD': ['critical', 100, 'The server floods its client', 'It sent a message over 4 MiB, or more than 64 MiB or 10,000 messages in all.', 'Page large results, and limit how often you notify.'],
    'REL-PAGINATION-UNBOUNDED': ['critical', 40, 'The list of tools never ends', '`tools/list` repeated a cursor, or went past 200 pages, 5,000 tools or 2 MiB.', 'Leave `nextCursor` out of the last page.'],
    'REL-REPLAY-DRIFT': ['warning', 35, 'The same request gets different answers', '`ping`, an unknown method and `tools/list` are each sent twice, and the answers compared.', 'Keep counters, times and random values out of these answers.'],
    'REL-MALFORMED-JSON-UNHANDLED': ['critical', 20, 'Broken JSON is not handled', 'A lone `{` is accepted, gets a 5xx status, or stops the server.', 'Catch the parse error, and answer with error -32700 or status 400.'],
    'REL-INVALID-JSONRPC-UNHANDLED': ['critical', 15, 'An invalid request is not handled', 'A request whose `method` is a number is accepted, gets a 5xx status, or stops the server.', 'Validate each message, and answer with error -32600 or status 400.'],
    'REL-BAD-INPUT-IGNORED': ['info', 0, 'Malformed input gets no error', 'Over stdio, the server drops a malformed message and goes on, as those built on the official SDKs do.', 'Answer with error -32700 or -32600, so that a client need not wait.'],
    'REL-OVERSIZE-REQ-UNHANDLED': ['warning', 10, 'A large request is not handled', 'A ping with a parameter of 20,000 bytes gets a 5xx status or no answer.', 'Serve it, or refuse it with an error or status 413.'],
    'REL-TIMEOUT-BUDGET-UNBOUNDED': ['warning', 10, 'Bad input holds the server up', 'One of the three bad inputs took over 5 s, or ran into `--timeout`.', 'Refuse bad input as soon as it is read.'],
    'REL-RECONNECT-FAILED': ['warning', 10, 'A second session fails', 'Over HTTP, a new session must open and be served after the first has ended.', 'Keep one transport for each session, not one for the process.'],
  },
  usage: {
    'USAGE-TOOL-DESC-OVERSIZE': ['warning', 0, 'A description is long', 'One description takes more than 200 tokens.', 'Say what the tool does and when to use it, and move the rest to a resource.'],
    'USAGE-CATALOG-BLOAT': ['warning', 0, 'The catalogue is costly', 'The tool definitions take more than 2,000 tokens.', 'Offer fewer tools, or switch off those that you do not use.'],
    'USAGE-SCHEMA-BLOAT': ['warning', 0, 'The input schemas are costly', 'The input schemas take more than 2,000 tokens.', 'Drop rare options, long enums and repeated definitions.'],
    'USAGE-RESPONSE-BLOAT': ['warning', 0, 'Replies are costly', 'The 95th percentile of the replies measured is above 2,000 tokens.', 'Page the results, and return only the fields that are asked for.'],
    'USAGE-INSTRUCTION-DUPLICATION': ['warning', 0, 'Two tools have one description', 'Two descriptions are the same, so the model cannot tell the tools apart.', 'Say how they differ, or merge them.'],
  },
} as const satisfies Record<McpFinding['dimension'], Record<string, Row>>;

export type Code = { [Dimension in keyof typeof TABLE]: keyof (typeof TABLE)[Dimension] }[keyof typeof TABLE];

export const CODES = Object.fromEntries(
  Object.entries(TABLE).flatMap(([dimension, rows]) =>
    Object.entries<Row>(rows).map(([code, [severity, cost, title, judged_by, suggested_fix]]) => [
      code,
      { id: code, code, dimension, severity, title, judged_by, cost, suggested_fix },
    ]),
  ),
) as Readonly<Record<Code, CodeExplanation>>;

export function explainCode(typed: string): CodeExplanation {
  const found = Object.values(CODES).find(({ code }) => code.toUpperCase() === typed.trim().toUpperCase());
  if (!found) throw new InputError(`there is no code "${typed}". The codes are: ${Object.keys(CODES).join(', ')}`);
  return found;
}

export type Evidence = { readonly tool?: string | undefined; readonly text?: string | undefined };

export function finding(code: Code, summary: string, { tool, text }: Evidence = {}, more: JsonObject = {}): McpFinding {
  const { dimension, severity, title, suggested_fix } = CODES[code];
  const evidence = { tool: tool ?? null, text: text || null, ...more };
  return {
    code,
    dimension,
    severity,
    title,
    summary,
    evidence,
    suggested_fix,
    docs_ref: `docs/mcp-codes.md#${dimension}`,
  };
}

/** What one dimension makes of an observation. */
export interface Judgement {
  readonly score: number | null;
  readonly findings: readonly McpFinding[];
  readonly metrics: JsonObject;
}

/** 100 less the cost of each code, which counts once however often it is found. */
export function scoreAfter(findings: readonly McpFinding[], further = 0): number {
  const codes = new Set(findings.map(({ code }) => code as Code));
  return Math.max(
    0,
    [...codes].reduce((score, code) => score - (CODES[code].cost ?? 0), 100 - further),
  );
}
