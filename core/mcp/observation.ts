import { isJsonObject, type Json, type JsonObject } from '../model/json';

/** What came back for one request. */
export type Reply = { readonly ms: number } & (
  | { readonly kind: 'result'; readonly value: JsonObject }
  | { readonly kind: 'error'; readonly code: number; readonly message: string }
  /** An HTTP status that is not a success. */
  | { readonly kind: 'status'; readonly status: number }
  /** Only for a malformed message: no answer, from a server that went on serving. */
  | { readonly kind: 'ignored' }
  | { readonly kind: 'invalid'; readonly problem: string }
  | { readonly kind: 'none'; readonly cause: string }
);

/** What ended a session before we did. */
export interface Incident {
  readonly kind: 'hung' | 'exited' | 'flooded';
  /** What the server did, as a phrase: "exited with code 1". */
  readonly cause: string;
  /** The request that it was busy with. */
  readonly during: string;
  readonly tool?: string | undefined;
  /** The last that it wrote to stderr. */
  readonly text?: string;
}

/** All the pages of one `tools/list`. */
export interface Listing {
  readonly tools: readonly Json[];
  /** The reply that held no list. */
  readonly failure?: Reply;
  /** Why we stopped asking for pages. */
  readonly overrun?: string;
}

export interface Call {
  readonly tool: string;
  readonly reply: Reply;
}

export interface Timings {
  readonly profile: string;
  readonly pings: readonly Reply[];
  readonly calls: readonly Call[];
  readonly parallel?: { readonly calls: readonly Call[]; readonly ms: number };
}

export type BadInput = 'malformed-json' | 'invalid-jsonrpc' | 'oversize';

/** All that a live server was seen to do. What is absent did not apply, or was never reached. Nothing is redacted. */
export interface Observation {
  readonly http?: { readonly isLocal: boolean; readonly isEncrypted: boolean };
  readonly handshake: Reply;
  readonly ping?: Reply;
  /** Twice in a row, and once more after the calls. */
  readonly listings: readonly Listing[];
  readonly announcedListChange: boolean;
  /** The first call, which asks for progress. */
  readonly firstCall?: Call | undefined;
  readonly subscribe?: Reply;
  readonly unsubscribe?: Reply;
  /** Requests that were open at the same time. */
  readonly streams?: readonly Reply[];
  /** The answers to an `initialize` without credentials, and to one from another site. */
  readonly anonymous?: Reply;
  readonly foreign?: Reply;
  readonly timings?: Timings;
  /** One call of each tool whose reply is measured. */
  readonly samples: readonly Call[];
  /** By method: the same request twice. */
  readonly replays: Readonly<Record<string, readonly [Reply, Reply]>>;
  readonly badInputs: Readonly<Partial<Record<BadInput, Reply>>>;
  readonly reconnect?: Reply;
  /** The first line on stdout that was no message. */
  readonly stray?: string | undefined;
  readonly incident?: Incident | undefined;
  /** Whether the session lasted through the conformance scenarios. */
  readonly ranScenarios: boolean;
}

export interface Tool extends JsonObject {
  readonly name: string;
}

export function toolsIn(listing: Listing | undefined): Tool[] {
  return (listing?.tools ?? []).filter((tool): tool is Tool => isJsonObject(tool) && typeof tool.name === 'string');
}

/** Every form in which a tool was listed. */
export function definitionsIn({ listings }: Observation): Tool[] {
  return [...new Map(listings.flatMap(toolsIn).map((tool) => [canonical(tool), tool])).values()];
}

/** The tools as they stood last. Undefined if they could never all be listed. */
export function catalogueOf({ listings, handshake }: Observation): Tool[] | undefined {
  const whole = listings.findLast(({ failure, overrun }) => !failure && !overrun);
  if (whole) return toolsIn(whole);
  return handshake.kind === 'result' && !offers(handshake, 'tools') && listings[0]?.failure?.kind === 'error'
    ? []
    : undefined;
}

export function offers(handshake: Reply, capability: string): boolean {
  const capabilities = handshake.kind === 'result' ? handshake.value.capabilities : undefined;
  return isJsonObject(capabilities) && capabilities[capability] !== undefined;
}

/** The text that a server gives the model on connecting. */
export function instructionsOf({ handshake }: Observation): string {
  return handshake.kind === 'result' && typeof handshake.value.instructions === 'string'
    ? handshake.value.instructions
    : '';
}

export function descriptionOf({ description }: Tool): string {
  return typeof description === 'string' ? description : '';
}

/** A reply as the end of a sentence. */
export function told(reply: Reply): string {
  if (reply.kind === 'error') return `was answered with error ${reply.code} (${reply.message})`;
  if (reply.kind === 'status') return `was answered with HTTP status ${reply.status}`;
  if (reply.kind === 'invalid') return `got an answer that is not valid: ${reply.problem}`;
  if (reply.kind === 'none') return `got no answer: ${reply.cause}`;
  return reply.kind === 'result' ? 'was accepted' : 'was ignored';
}

export function isAnswered({ kind }: Reply): boolean {
  return kind === 'result' || kind === 'error';
}

export function isRejected(reply: Reply): boolean {
  return reply.kind === 'error' || (reply.kind === 'status' && reply.status >= 400 && reply.status < 500);
}

/** JSON whose keys are in order, so that equal values are equal text. */
export function canonical(value: unknown, indent?: number): string {
  const sorted = (_: string, item: unknown): unknown =>
    isJsonObject(item)
      ? Object.fromEntries(Object.entries(item).sort(([one], [other]) => (one < other ? -1 : 1)))
      : item;
  return JSON.stringify(value, sorted, indent);
}

/** The value at `sorted[floor(p * (n - 1) / 100)]`. */
export function percentile(values: readonly number[], p: number): number | null {
  return values.toSorted((one, other) => one - other)[Math.floor((p * (values.length - 1)) / 100)] ?? null;
}
