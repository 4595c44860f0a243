import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { type Browser, chromium } from 'playwright';
import type { FleetEvent, LiveFleet, ServerStatus } from '../../core/model/api';
import { CLI, type Scratch } from './scratch';

const MILLISECONDS_PER_TICK = 10;

/** The built `serve`. What it says of the process comes from /proc, so only Linux has it. */
export class Server {
  status: ServerStatus | undefined;
  changes = 0;

  private constructor(
    readonly child: ChildProcess,
    readonly address: URL,
  ) {}

  static async start({ env }: Scratch, nodeFlags: readonly string[] = []): Promise<Server> {
    const child = spawn(process.execPath, [...nodeFlags, CLI, 'serve', '--port', '0', '--no-open'], { env });
    process.prependOnceListener('exit', () => child.kill('SIGKILL'));
    let complaints = '';
    child.stderr.on('data', (chunk) => {
      complaints += chunk;
    });
    child.once('close', (code) => {
      if (!child.killed) throw new Error(`serve ended with ${code}: ${complaints}`);
    });
    const [address] = await once(createInterface(child.stdout), 'line');
    return new Server(child, new URL(address));
  }

  get isSettled(): boolean {
    return this.status?.pending === 0 && !this.status.discovering;
  }

  get cpuMilliseconds(): number {
    const [user, system] = this.proc('stat')
      .replace(/^.*\) /, '')
      .split(' ')
      .slice(11);
    return (Number(user) + Number(system)) * MILLISECONDS_PER_TICK;
  }

  /** In use now, or at the peak. */
  megabytes(field: 'VmRSS' | 'VmHWM'): number {
    return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(this.proc('status'))?.[1]) / 1024);
  }

  proc(file: string): string {
    return readFileSync(`/proc/${this.child.pid}/${file}`, 'utf8');
  }

  async ask(path: string, body?: object): Promise<Response> {
    const authorization = `Bearer ${this.address.searchParams.get('token')}`;
    const response = await fetch(new URL(path, this.address), {
      headers: { authorization, ...(body && { 'content-type': 'application/json' }) },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }

  async fleet(): Promise<LiveFleet> {
    return (await this.ask('/api/fleet')).json();
  }

  /** Keeps `status` and `changes` current until the server stops. */
  follow(): this {
    this.readEvents().catch(() => {});
    return this;
  }

  async stop(): Promise<void> {
    if (this.child.kill()) await once(this.child, 'exit');
  }

  private async readEvents(): Promise<void> {
    const reader = (await this.ask('/api/events')).body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = '';
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const messages = (unread + chunk.value).split('\n\n');
      unread = messages.pop() ?? '';
      for (const message of messages.filter((text) => text.startsWith('data: '))) {
        const event: FleetEvent = JSON.parse(message.slice('data: '.length));
        this.status = event.status;
        this.changes += event.changed.length;
      }
    }
  }
}

export async function withBrowser<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}
