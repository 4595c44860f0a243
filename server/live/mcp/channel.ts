import { setMaxListeners } from 'node:events';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { Incident, Reply } from '../../../core/mcp/observation';
import { isJsonObject, type Json } from '../../../core/model/json';

export const MOST_MESSAGE_BYTES = 4 * 2 ** 20;
const MOST_BYTES = 64 * 2 ** 20;
const MOST_MESSAGES = 10_000;

/** A reply before it is timed. */
export type Answer = Reply extends infer One ? (One extends Reply ? Omit<One, 'ms'> : never) : never;

export type Loss = Pick<Incident, 'kind' | 'cause' | 'text'>;

/** One connection to a server, which bounds what the server may send. */
export abstract class Channel {
  abstract readonly transport: Transport;
  /** Why nothing more can be asked of the server. */
  loss: Loss | undefined;
  /** The first output that was no message. */
  stray: string | undefined;
  private readonly ending = new AbortController();
  private bytes = 0;
  private messages = 0;

  constructor() {
    setMaxListeners(0, this.ending.signal);
  }

  /** Aborts when the server is lost. */
  get lost(): AbortSignal {
    return this.ending.signal;
  }

  /** Sends what the SDK would refuse to. `isServing` tells whether a proper request is still answered afterwards. */
  abstract sendRaw(text: string, isServing: () => Promise<boolean>): Promise<Answer>;

  /** Nothing of the connection is left afterwards. */
  abstract close(): Promise<void>;

  lose(loss: Loss): void {
    this.loss ??= loss;
    this.ending.abort();
  }

  countMessage(): void {
    if (++this.messages > MOST_MESSAGES)
      this.lose({ kind: 'flooded', cause: `sent more than ${MOST_MESSAGES.toLocaleString('en')} messages` });
  }

  /** `inMessage` is the size that the message being read has reached. */
  protected countBytes(more: number, inMessage: number): void {
    this.bytes += more;
    if (inMessage > MOST_MESSAGE_BYTES)
      this.lose({ kind: 'flooded', cause: `sent a message of more than ${MOST_MESSAGE_BYTES / 2 ** 20} MiB` });
    if (this.bytes > MOST_BYTES) this.lose({ kind: 'flooded', cause: `sent more than ${MOST_BYTES / 2 ** 20} MiB` });
  }
}

/** Reads a response as leniently as a client that only wants to know yes or no. Undefined for anything else. */
export function answerIn(message: Json | undefined): Answer | undefined {
  if (!isJsonObject(message)) return undefined;
  const { error, result } = message;
  if (isJsonObject(error) && typeof error.code === 'number')
    return { kind: 'error', code: error.code, message: typeof error.message === 'string' ? error.message : '' };
  return 'jsonrpc' in message && result !== undefined ? { kind: 'result', value: {} } : undefined;
}
