import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { onInterrupt } from './interrupt';

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  /** The whole environment: nothing is inherited. */
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs?: number;
  /** How long it may take to obey SIGTERM. */
  readonly graceMs?: number;
  /** How much of the end of each stream is kept. */
  readonly keptBytes?: number;
}

export interface Ending {
  /** `unstarted`: the program is missing or cannot be run, and `stderr` says why. */
  readonly cause: 'exit' | 'unstarted' | 'timeout' | 'stopped' | 'interrupted';
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Running {
  readonly stdin: Writable;
  /** Already flowing, so listen before the next `await`. */
  readonly stdout: Readable;
  /** Settles once the program and all that it started are gone. It never rejects. */
  readonly ended: Promise<Ending>;
  stop(): Promise<Ending>;
}

const GRACE_MS = 2000;
const KEPT_BYTES = 2 ** 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A daemon that escaped us may hold the pipes open for ever. */
const DRAIN_MS = 1000;

/** Starts a program in a process group of its own, which ends with it, on a timeout, on Ctrl-C, or with us. */
export function start({ command, args, cwd, env, timeoutMs, graceMs = GRACE_MS, keptBytes }: Launch): Running {
  const child = spawn(command, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
  const [stdout, stderr] = [tailOf(child.stdout, keptBytes), tailOf(child.stderr, keptBytes)];
  const timers: NodeJS.Timeout[] = [];
  const family = new Set<number>();
  let cause: Ending['cause'] = 'exit';
  let failure = '';

  const send = (signal: NodeJS.Signals): void => {
    if (child.pid === undefined) return;
    const isAlive = child.exitCode === null && child.signalCode === null;
    // Agents put their commands in groups of their own.
    if (isAlive) for (const pid of descendantsOf(child.pid)) family.add(pid);
    for (const pid of [child.pid, ...family]) quietly(() => process.kill(-pid, signal));
    for (const pid of family) quietly(() => process.kill(pid, signal));
    if (process.platform === 'win32') child.kill(signal);
  };
  const kill = (): void => send('SIGKILL');
  let isOver = false;
  const end = (why: Ending['cause']): void => {
    if (isOver) return;
    isOver = true;
    cause = why;
    send('SIGTERM');
    timers.push(setTimeout(kill, graceMs));
  };

  process.setMaxListeners(0).on('exit', kill);
  const forget = onInterrupt(() => end('interrupted'));
  if (timeoutMs !== undefined) timers.push(setTimeout(() => end('timeout'), Math.min(timeoutMs, LONGEST_TIMER_MS)));
  // A program may exit without reading its input.
  child.stdin.on('error', () => {});
  child.on('error', (error: NodeJS.ErrnoException) => {
    cause = 'unstarted';
    failure = error.code === 'ENOENT' ? `${command} was not found` : `${command} cannot be run (${error.code})`;
  });
  child.on('exit', () => {
    isOver = true;
    kill();
    timers.push(setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], DRAIN_MS));
  });
  const ended = new Promise<Ending>((resolve) => {
    child.on('close', (code, signal) => {
      isOver = true;
      timers.forEach(clearTimeout);
      process.off('exit', kill);
      forget();
      resolve({ cause, code: failure ? null : code, signal, stdout: stdout(), stderr: failure || stderr() });
    });
  });
  const stop = (): Promise<Ending> => {
    end('stopped');
    return ended;
  };
  return { stdin: child.stdin, stdout: child.stdout, ended, stop };
}

/** Runs a program to its end, with `input` as all of its standard input. */
export function run(launch: Launch, input = ''): Promise<Ending> {
  const running = start(launch);
  running.stdin.end(input);
  return running.ended;
}

function tailOf(stream: Readable, keptBytes = KEPT_BYTES): () => string {
  const chunks: Buffer[] = [];
  let held = 0;
  stream.on('data', (chunk: Buffer | string) => {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    chunks.push(bytes);
    held += bytes.length;
    while (held - (chunks[0]?.length ?? 0) >= keptBytes) held -= chunks.shift()?.length ?? 0;
  });
  return () => Buffer.concat(chunks).subarray(-keptBytes).toString();
}

/** Empty where there is no `/proc`. */
function descendantsOf(pid: number): number[] {
  const threads = quietly(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return threads
    .flatMap(
      (thread) => quietly(() => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g)) ?? [],
    )
    .flatMap((child) => [Number(child), ...descendantsOf(Number(child))]);
}

/** For what fails only because a process is already gone. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
