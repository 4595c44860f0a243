import { setTimeout as sleep } from 'node:timers/promises';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import { excerptOf } from '../../../core/mcp/patterns';
import { isJsonObject, tryParseJson } from '../../../core/model/json';
import { MAX_NESTING } from '../../../core/model/limits';
import { nestingExceeds } from '../../../core/syntax/config-node';
import { type Ending, type Launch, type Running, start } from '../process';
import { type Answer, answerIn, Channel } from './channel';

const NEWLINE = 0x0a;
const KEPT_BYTES = 8192;
const GRACE_MS = 1000;
/** A server that answers out of turn may send its error a little after the next result. */
const LATE_ERROR_MS = 200;

/** The SDK's own stdio transport leaves a server's children running, and hides what it could not parse. */
export class StdioChannel extends Channel {
  readonly transport: Transport = {
    start: async () => {},
    send: async (message) => void this.running.stdin.write(`${JSON.stringify(message)}\n`),
    close: async () => this.transport.onclose?.(),
  };
  private readonly running: Running;
  private unfinished: Buffer[] = [];
  private unfinishedBytes = 0;
  /** The last response that was to none of the SDK's requests, which it numbers. */
  private unasked: Answer | undefined;

  constructor(launch: Launch) {
    super();
    this.running = start({ ...launch, keptBytes: KEPT_BYTES, graceMs: GRACE_MS });
    this.running.stdout.on('data', (chunk: Buffer) => this.read(chunk));
    void this.running.ended.then((ending) => {
      if (!this.loss) this.take(Buffer.concat(this.unfinished).toString());
      this.lose({ kind: 'exited', ...lossOf(ending) });
    });
  }

  async sendRaw(text: string, isServing: () => Promise<boolean>): Promise<Answer> {
    this.unasked = undefined;
    this.running.stdin.write(`${text}\n`);
    if (!(await isServing())) return { kind: 'none', cause: `the server ${this.loss?.cause ?? 'stopped answering'}` };
    if (!this.unasked) await sleep(LATE_ERROR_MS);
    return this.loss ? { kind: 'none', cause: `the server ${this.loss.cause}` } : (this.unasked ?? { kind: 'ignored' });
  }

  async close(): Promise<void> {
    this.running.stdin.end();
    await this.running.stop();
  }

  private read(chunk: Buffer): void {
    for (let from = 0; from < chunk.length && !this.loss; ) {
      const newline = chunk.indexOf(NEWLINE, from);
      const piece = chunk.subarray(from, newline < 0 ? undefined : newline + 1);
      from += piece.length;
      this.unfinished.push(piece);
      this.unfinishedBytes += piece.length;
      this.countBytes(piece.length, this.unfinishedBytes);
      if (newline < 0 || this.loss) break;
      this.take(Buffer.concat(this.unfinished.splice(0)).toString());
      this.unfinishedBytes = 0;
    }
  }

  private take(text: string): void {
    const line = text.trim();
    const value = line.startsWith('{') ? tryParseJson(line) : undefined;
    const isShallow = isJsonObject(value) && !nestingExceeds(value, MAX_NESTING);
    const unasked = isShallow && typeof value.id !== 'number' ? answerIn(value) : undefined;
    const message = isShallow && !unasked ? JSONRPCMessageSchema.safeParse(value).data : undefined;
    if (message) {
      this.transport.onmessage?.(message);
      return;
    }
    this.countMessage();
    if (unasked) this.unasked = unasked;
    else if (line) this.stray ??= excerptOf(line);
  }
}

function lossOf({ cause, code, signal, stderr }: Ending): { cause: string; text?: string } {
  if (cause === 'unstarted') return { cause: `could not be started, as ${stderr}` };
  // What is kept may start in the middle of a line, and so of a secret.
  const lines = stderr
    .split('\n')
    .slice(Buffer.byteLength(stderr) < KEPT_BYTES ? 0 : 1)
    .filter((line) => line.trim());
  return {
    cause: signal ? `was ended by ${signal}` : `exited with code ${code}`,
    text: (lines.findLast((line) => /^\s*[\w.]*(?:error|exception|fatal|panic)\b/i.test(line)) ?? lines.at(-1))?.trim(),
  };
}
