import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Variables } from '../../../core/harness/mcp-server';
import { tryParseJson } from '../../../core/model/json';
import { type Answer, answerIn, Channel } from './channel';

const MOST_RAW_CHARACTERS = 64 * 1024;
const FAREWELL_MS = 1000;
const POSTED = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'the connection was refused',
  ENOTFOUND: 'the host name is not known',
  EAI_AGAIN: 'the host name could not be looked up',
  ECONNRESET: 'the server closed the connection',
  UND_ERR_SOCKET: 'the server closed the connection',
};

export function networkCause(error: unknown): string {
  const { code = '', message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

export class HttpChannel extends Channel {
  readonly transport: StreamableHTTPClientTransport;
  /** Where the server answered, if it has. */
  private address: URL | undefined;

  constructor(
    private readonly url: URL,
    private readonly headers: Variables,
  ) {
    super();
    this.transport = new StreamableHTTPClientTransport(url, {
      requestInit: { headers },
      fetch: (address, init) => this.fetch(new URL(address), init),
    });
  }

  async sendRaw(text: string, isServing: () => Promise<boolean>): Promise<Answer> {
    const { sessionId, protocolVersion } = this.transport;
    const answer = await this.exchange('POST', text, {
      ...this.headers,
      ...(sessionId && { 'mcp-session-id': sessionId }),
      ...(protocolVersion && { 'mcp-protocol-version': protocolVersion }),
    });
    if (await isServing()) return answer;
    return { kind: 'none', cause: `the server ${this.loss?.cause ?? 'stopped answering'}` };
  }

  /** Posts as a stranger would: with these headers, and none of the user's. */
  knock(text: string, headers: Variables): Promise<Answer> {
    return this.exchange('POST', text, headers);
  }

  async close(): Promise<void> {
    if (!this.loss)
      await Promise.race([this.transport.terminateSession().catch(() => {}), sleep(FAREWELL_MS, null, { ref: false })]);
    this.lose({ kind: 'exited', cause: 'was left' });
    await this.transport.close();
  }

  /** The SDK follows a redirect within one origin, headers and all. With headers, we follow none. */
  private async fetch(url: URL, init: RequestInit | undefined): Promise<Response> {
    const response = await fetch(url, { ...init, redirect: 'manual' }).catch((error: unknown) => {
      if (this.address && networkCause(error) === CAUSES.ECONNREFUSED)
        this.lose({ kind: 'exited', cause: 'stopped listening' });
      throw error;
    });
    const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
    const next = location !== null && URL.canParse(location, url.href) ? new URL(location, url) : undefined;
    if (next && (next.origin !== url.origin || Object.keys(this.headers).length > 0)) {
      await response.body?.cancel();
      throw new Error(
        `it redirects to ${next.origin}${next.pathname}, which was not followed; if you trust that URL, give it`,
      );
    }
    if (response.ok && init?.method === 'POST') this.address = url;
    let size = 0;
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, stream) => {
        size += chunk.length;
        this.countBytes(chunk.length, size);
        if (this.loss) stream.terminate();
        else stream.enqueue(chunk);
      },
    });
    return response.body ? new Response(response.body.pipeThrough(bounded), response) : response;
  }

  /** `fetch` will not send another `Host`. This follows no redirect, and ends any session that it opens. */
  private async exchange(method: string, text: string, headers: Variables): Promise<Answer> {
    const url = this.address ?? this.url;
    const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
    const request = send(url, { method, headers: { ...POSTED, ...headers }, agent: false, signal: this.lost });
    try {
      const [response] = (await once(request.on('error', () => {}).end(text), 'response')) as [IncomingMessage];
      const {
        statusCode: status = 0,
        headers: { 'mcp-session-id': session },
      } = response;
      const answer: Answer = status < 300 ? await firstAnswer(response) : { kind: 'status', status };
      if (typeof session === 'string' && !headers['mcp-session-id'])
        void this.exchange('DELETE', '', { ...headers, 'mcp-session-id': session });
      return answer;
    } catch (error) {
      return { kind: 'none', cause: networkCause(error) };
    } finally {
      request.destroy();
    }
  }
}

/** From a JSON body or an event stream. A success that holds no error has accepted the request. */
async function firstAnswer(response: IncomingMessage): Promise<Answer> {
  let body = '';
  for await (const chunk of response.setEncoding('utf8')) {
    body += chunk;
    const texts = [body, ...(body.match(/(?<=^data:).*/gm) ?? [])];
    const [answer] = texts.flatMap((text) => answerIn(tryParseJson(text)) ?? []);
    if (answer) return answer;
    if (body.length > MOST_RAW_CHARACTERS) break;
  }
  return { kind: 'result', value: {} };
}
