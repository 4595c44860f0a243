import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const EXIT_BY_SIGNAL = 128;

const listeners = new Set<() => void>();
let received: NodeJS.Signals | undefined;

class Interrupted extends Error {}

function receive(signal: NodeJS.Signals): void {
  // Whoever asks twice will not wait. The `exit` listeners still kill what is left.
  if (received) process.exit(EXIT_BY_SIGNAL + constants.signals[signal]);
  received = signal;
  for (const listener of [...listeners]) listener();
}

/** Calls `listener` on Ctrl-C or a request to end, at once if one has come. Returns how to stop listening. */
export function onInterrupt(listener: () => void): () => void {
  if (listeners.size === 0) for (const signal of SIGNALS) process.on(signal, receive);
  listeners.add(listener);
  if (received) listener();
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) for (const signal of SIGNALS) process.off(signal, receive);
  };
}

export function throwIfInterrupted(): void {
  if (received) throw new Interrupted();
}

/** Wraps a command that starts programs: after Ctrl-C its `finally` blocks run, and it exits as a shell expects. */
export async function interruptible(work: () => Promise<void>): Promise<void> {
  const forget = onInterrupt(() => {});
  try {
    await work();
  } catch (error) {
    if (!received) throw error;
  } finally {
    forget();
  }
  if (!received) return;
  process.stderr.write('Interrupted. Everything that was started has been stopped.\n');
  process.exitCode = EXIT_BY_SIGNAL + constants.signals[received];
}
