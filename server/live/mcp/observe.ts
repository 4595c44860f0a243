import { LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/sdk/types.js';
import type { Variables } from '../../../core/harness/mcp-server';
import { planCalls, type ToolRequest } from '../../../core/mcp/callable';
import {
  type BadInput,
  type Call,
  definitionsIn,
  type Observation,
  type Reply,
  type Timings,
} from '../../../core/mcp/observation';
import { PROFILES, type Profile } from '../../../core/mcp/performance';
import { byteLength } from '../../../core/mcp/usage';
import { onInterrupt, throwIfInterrupted } from '../interrupt';
import type { Launch } from '../process';
import { type Loss, MOST_MESSAGE_BYTES } from './channel';
import { HttpChannel } from './http-channel';
import { CLIENT_INFO, Session } from './session';
import { StdioChannel } from './stdio-channel';

export type Endpoint = Launch | { readonly url: URL; readonly headers: Variables; readonly isLocal: boolean };

export interface Plan {
  readonly endpoint: Endpoint;
  /** How long to wait for any one reply. */
  readonly timeoutMs: number;
  readonly profile?: Profile | undefined;
  /** Tools that the user allows to be called. */
  readonly tools: readonly ToolRequest[];
}

/** All the probes together may take this many timeouts. */
const TIMEOUTS_IN_ALL = 6;
const SHORTEST_DEADLINE_MS = 30_000;
const OVERLAPPING = 3;
const OVERSIZE_BYTES = 20_000;
const FOREIGN_HOST = 'rebinding.invalid';
const PROBE_RESOURCE = { uri: 'harness-scorecard://probe' };

const BAD_INPUTS: Readonly<Record<BadInput, (session: Session) => Promise<Reply>>> = {
  'malformed-json': (session) => session.sendRaw('{'),
  'invalid-jsonrpc': (session) => session.sendRaw('{"jsonrpc":"2.0","id":"invalid-method","method":1}'),
  oversize: (session) => session.request('ping', { padding: 'x'.repeat(OVERSIZE_BYTES) }),
};

type Draft = { -readonly [Key in keyof Observation]: Observation[Key] };

/** Probes one live server. It takes a bounded time and memory, and whatever it started is gone when it returns. */
export async function observe(plan: Plan): Promise<Observation> {
  const prober = new Prober(plan);
  const limit = Math.max(plan.timeoutMs * TIMEOUTS_IN_ALL, SHORTEST_DEADLINE_MS);
  const deadline = setTimeout(
    () => prober.abandon({ kind: 'hung', cause: `had taken ${limit / 1000} s in all` }),
    limit,
  );
  const forget = onInterrupt(() => prober.abandon({ kind: 'exited', cause: 'was interrupted' }));
  try {
    return await prober.run();
  } finally {
    clearTimeout(deadline);
    await prober.close();
    forget();
    throwIfInterrupted();
  }
}

class Prober {
  private session: Session;
  private abandoned: Loss | undefined;

  constructor(private readonly plan: Plan) {
    this.session = this.connect();
  }

  async run(): Promise<Observation> {
    const { endpoint } = this.plan;
    const first = this.session;
    const seen: Draft = {
      http:
        'url' in endpoint ? { isLocal: endpoint.isLocal, isEncrypted: endpoint.url.protocol === 'https:' } : undefined,
      handshake: await first.open(),
      ...{ listings: [], samples: [], replays: {}, badInputs: {}, announcedListChange: false, ranScenarios: false },
    };
    // A stage that the session did not outlast is left out: the incident is the finding.
    for await (const stage of seen.handshake.kind === 'result' ? this.stages(seen) : []) {
      if (first.incident) break;
      Object.assign(seen, stage);
    }
    seen.incident = first.incident;
    if (seen.handshake.kind === 'result' && !seen.incident) Object.assign(seen, await this.abuse(seen));
    return { ...seen, announcedListChange: first.announcedListChange, stray: first.channel.stray };
  }

  abandon(loss: Loss): void {
    this.abandoned = loss;
    this.session.channel.lose(loss);
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private connect(): Session {
    const { endpoint, timeoutMs } = this.plan;
    const channel = 'url' in endpoint ? new HttpChannel(endpoint.url, endpoint.headers) : new StdioChannel(endpoint);
    if (this.abandoned) channel.lose(this.abandoned);
    return new Session(channel, timeoutMs);
  }

  private async reopen(): Promise<Reply> {
    await this.session.close();
    this.session = this.connect();
    return this.session.open();
  }

  /** The well-formed probes. `seen` holds what the earlier stages gave. */
  private async *stages(seen: Observation): AsyncGenerator<Partial<Observation>> {
    const { session } = this;
    const relisted = async (): Promise<Partial<Observation>> => {
      const last = seen.listings.at(-1);
      return last?.failure || last?.overrun ? {} : { listings: [...seen.listings, await session.listTools()] };
    };
    yield { ping: await session.request('ping') };
    yield await relisted();
    yield await relisted();
    const listing = seen.listings.at(-1);
    const { probe, samples } =
      listing?.failure || listing?.overrun ? planCalls([], []) : planCalls(definitionsIn(seen), this.plan.tools);
    const opener = probe ?? samples[0];
    const firstCall = opener && (await session.call(opener, { withProgress: true }));
    yield { firstCall };
    yield { subscribe: await session.request('resources/subscribe', PROBE_RESOURCE) };
    if (seen.subscribe?.kind !== 'none')
      yield { unsubscribe: await session.request('resources/unsubscribe', PROBE_RESOURCE) };
    yield { ...(await this.overHttp(seen)), ranScenarios: true };
    yield { timings: await this.time(seen, probe) };
    yield {
      samples: await this.sample(
        firstCall,
        samples.filter((request) => request !== opener),
      ),
    };
    yield await relisted();
    for (const method of ['ping', 'harness-scorecard/unknown']) {
      // A method that gets no answer would only be waited for again.
      if ((method === 'ping' ? seen.ping : seen.subscribe)?.kind === 'none') continue;
      const once = await session.request(method);
      if (once.kind !== 'none') yield { replays: { ...seen.replays, [method]: [once, await session.request(method)] } };
    }
  }

  private async overHttp({ http, ping }: Observation): Promise<Partial<Observation>> {
    const { session } = this;
    const { channel } = session;
    if (!(channel instanceof HttpChannel) || !http) return {};
    const method = ping?.kind === 'result' ? 'ping' : 'tools/list';
    const params = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {}, clientInfo: CLIENT_INFO };
    const greeting = JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params });
    const knock = (headers: Variables): Promise<Reply> =>
      session.timed({ during: 'initialize' }, () => channel.knock(greeting, headers));
    return {
      streams: await Promise.all(Array.from({ length: OVERLAPPING }, () => session.request(method))),
      ...(!http.isLocal && { anonymous: await knock({}) }),
      // A shared front end would hand another `Host` to another site.
      foreign: await knock({ origin: `http://${FOREIGN_HOST}`, ...(http.isLocal && { host: FOREIGN_HOST }) }),
    };
  }

  private async time({ http, ping, firstCall }: Observation, probe: ToolRequest | undefined): Promise<Timings> {
    const { session } = this;
    const profile = this.plan.profile ?? (http ? 'steady_small' : 'smoke');
    const counts = PROFILES[profile];
    const pings =
      ping?.kind === 'result'
        ? await this.repeated(counts.pings, async () => ({ reply: await session.request('ping') }))
        : [];
    const timings = { profile, pings: pings.map(({ reply }) => reply) };
    if (!probe || !firstCall) return { ...timings, calls: [] };
    if (firstCall.reply.kind !== 'result') return { ...timings, calls: [firstCall] };
    const calls = await this.repeated(counts.calls, () => session.call(probe));
    if (!http || calls.some(({ reply }) => reply.kind !== 'result')) return { ...timings, calls };
    const batch = await Promise.all(Array.from({ length: counts.parallel }, () => session.call(probe)));
    return { ...timings, calls, parallel: { calls: batch, ms: Math.max(...batch.map(({ reply }) => reply.ms)) } };
  }

  private async sample(first: Call | undefined, requests: readonly ToolRequest[]): Promise<Call[]> {
    const calls = first ? [first] : [];
    for (const request of requests) {
      const isSpent =
        calls.some(({ reply }) => reply.kind === 'none') || byteLength(JSON.stringify(calls)) > MOST_MESSAGE_BYTES;
      if (!isSpent) calls.push(await this.session.call(request));
    }
    return calls;
  }

  /** These come last, and a server that one of them brings down is started again for the next. */
  private async abuse({ http, ping }: Observation): Promise<Partial<Observation>> {
    const badInputs: Partial<Record<string, Reply>> = {};
    let isDown = false;
    for (const [input, send] of Object.entries(BAD_INPUTS)) {
      if (input === 'oversize' && ping?.kind === 'none') continue;
      const { incident } = this.session;
      if (isDown && (await this.reopen()).kind !== 'result')
        return { badInputs, incident: this.session.incident ?? incident };
      badInputs[input] = await send(this.session);
      isDown = badInputs[input].kind === 'none';
    }
    if (!http) return { badInputs };
    const opened = await this.reopen();
    const method = ping?.kind === 'result' ? 'ping' : 'tools/list';
    return { badInputs, reconnect: opened.kind === 'result' ? await this.session.request(method) : opened };
  }

  /** Up to `count` times in a row, and no more once one has failed or half a timeout is spent. */
  private async repeated<T extends { readonly reply: Reply }>(count: number, ask: () => Promise<T>): Promise<T[]> {
    const done: T[] = [];
    const stopAt = performance.now() + this.plan.timeoutMs / 2;
    do done.push(await ask());
    while (done.length < count && done.at(-1)?.reply.kind === 'result' && performance.now() < stopAt);
    return done;
  }
}
