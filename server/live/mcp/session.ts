import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { McpError, ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { ToolRequest } from '../../../core/mcp/callable';
import { type Call, type Incident, isAnswered, type Listing, type Reply } from '../../../core/mcp/observation';
import { byteLength } from '../../../core/mcp/usage';
import { isJsonArray, type Json, type JsonObject } from '../../../core/model/json';
import { MAX_NESTING } from '../../../core/model/limits';
import { nestingExceeds } from '../../../core/syntax/config-node';
import { name, version } from '../../../package.json';
import type { Answer, Channel } from './channel';
import { networkCause } from './http-channel';

export const CLIENT_INFO = { name, version };
const MOST_PAGES = 200;
const MOST_TOOLS = 5000;
const MOST_CATALOGUE_BYTES = 2 * 2 ** 20;
/** Our own timer decides, so that a server's error cannot pass for a timeout. */
const NEVER = { timeout: 2 ** 31 - 1 };

/** One session of the SDK's client. Nothing here throws, or waits for longer than the timeout. */
export class Session {
  announcedListChange = false;
  private readonly client = new Client(CLIENT_INFO);
  private greeting: JsonObject | undefined;
  private busy: Pick<Incident, 'during' | 'tool'> = { during: 'initialize' };
  /** When a request last timed out, if none has been answered since. */
  private silentSince: number | undefined;
  /** A method that is known to be answered. */
  private pulse = 'tools/list';

  constructor(
    readonly channel: Channel,
    private readonly timeoutMs: number,
  ) {
    // The client calls a listener that was there before it.
    channel.transport.onmessage = (message) => {
      channel.countMessage();
      if ('result' in message) this.greeting ??= message.result as JsonObject;
      if ('method' in message && message.method === 'notifications/tools/list_changed') this.announcedListChange = true;
    };
  }

  get incident(): Incident | undefined {
    return this.channel.loss && { ...this.channel.loss, ...this.busy };
  }

  open(): Promise<Reply> {
    // With nothing answered yet, one silence is a hang.
    this.silentSince = 0;
    return this.timed({ during: 'initialize' }, async () => {
      await this.client.connect(this.channel.transport, NEVER);
      return resultOf(this.greeting ?? {});
    });
  }

  async request(method: string, params?: JsonObject, { withProgress = false } = {}): Promise<Reply> {
    const tool = method === 'tools/call' ? String(params?.name) : undefined;
    const options = { ...NEVER, ...(withProgress && { onprogress: () => {} }) };
    const reply = await this.timed({ during: method, tool }, async () =>
      resultOf((await this.client.request({ method, ...(params && { params }) }, ResultSchema, options)) as JsonObject),
    );
    if (method === 'ping' && isAnswered(reply)) this.pulse = method;
    return reply;
  }

  async call(request: ToolRequest, options?: { withProgress: boolean }): Promise<Call> {
    const reply = await this.request('tools/call', { ...request }, options);
    // One slow tool is not a server that hangs.
    if (reply.kind === 'none') await this.request(this.pulse);
    return { tool: request.name, reply };
  }

  async listTools(): Promise<Listing> {
    const cursors = new Set<Json>();
    let tools: readonly Json[] = [];
    let bytes = 0;
    for (let params: JsonObject | undefined; ; ) {
      const reply = await this.request('tools/list', params);
      const { tools: page, nextCursor: cursor } = reply.kind === 'result' ? reply.value : {};
      if (!isJsonArray(page)) return { tools, failure: reply };
      bytes += byteLength(JSON.stringify(page));
      if (bytes > MOST_CATALOGUE_BYTES) return { tools, overrun: `went past ${MOST_CATALOGUE_BYTES / 2 ** 20} MiB` };
      if (tools.length + page.length > MOST_TOOLS) return { tools, overrun: `went past ${MOST_TOOLS} tools` };
      tools = [...tools, ...page];
      if (!cursor) return { tools };
      if (cursors.has(cursor)) return { tools, overrun: 'gave the same cursor twice' };
      if (cursors.add(cursor).size === MOST_PAGES) return { tools, overrun: `went past ${MOST_PAGES} pages` };
      params = { cursor };
    }
  }

  sendRaw(text: string): Promise<Reply> {
    const isServing = async (): Promise<boolean> => isAnswered(await this.request(this.pulse));
    return this.timed({ during: 'a malformed message' }, () => this.channel.sendRaw(text, isServing));
  }

  async close(): Promise<void> {
    await this.channel.close();
    await this.client.close();
  }

  async timed(busy: Session['busy'], ask: () => Promise<Answer>): Promise<Reply> {
    const { channel, timeoutMs } = this;
    const lost = (): Answer => ({ kind: 'none', cause: `the server ${channel.loss?.cause}` });
    if (channel.loss) return { ...lost(), ms: 0 };
    this.busy = busy;
    const start = performance.now();
    const done = new AbortController();
    let waitedMs = 0;
    const answer = await new Promise<Answer>((settle) => {
      const timer = setTimeout(() => {
        // A timer may fire a little before the clock says that it is due.
        waitedMs = timeoutMs;
        const wait = `${timeoutMs / 1000} s`;
        if (this.silentSince !== undefined && this.silentSince <= start)
          channel.lose({ kind: 'hung', cause: `was silent for ${wait}` });
        this.silentSince ??= performance.now();
        settle({ kind: 'none', cause: `nothing came within ${wait}` });
      }, timeoutMs);
      done.signal.addEventListener('abort', () => clearTimeout(timer));
      channel.lost.addEventListener('abort', () => settle(lost()), { signal: done.signal });
      ask().then(settle, (error: unknown) => settle(failureOf(error)));
    });
    done.abort();
    if (answer.kind !== 'none') this.silentSince = undefined;
    return { ...answer, ms: Math.max(waitedMs, Math.round((performance.now() - start) * 10) / 10) };
  }
}

function resultOf(value: JsonObject): Answer {
  if (!nestingExceeds(value, MAX_NESTING)) return { kind: 'result', value };
  return { kind: 'invalid', problem: `it nests deeper than ${MAX_NESTING} levels` };
}

function failureOf(error: unknown): Answer {
  if (error instanceof McpError)
    return { kind: 'error', code: error.code, message: error.message.replace(/^(?:MCP error -?\d+: )+/, '') };
  if (error instanceof StreamableHTTPError && error.code && error.code > 0)
    return { kind: 'status', status: error.code };
  const { message, issues } = error as Error & { issues?: { path: PropertyKey[]; message: string }[] };
  if (issues?.[0])
    return { kind: 'invalid', problem: `${issues[0].path.join('.') || 'message'}: ${issues[0].message}` };
  if (error instanceof SyntaxError) return { kind: 'invalid', problem: 'it is not JSON' };
  if (error instanceof StreamableHTTPError || /protocol version/.test(message))
    return { kind: 'invalid', problem: message };
  return { kind: 'none', cause: networkCause(error) };
}
