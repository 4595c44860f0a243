import { once } from 'node:events';
import type { Monitor } from '../fleet/monitor';
import { History, type HistoryOptions } from './history';

export interface LiveHistoryOptions extends Omit<HistoryOptions, 'whenIdle'> {
  /** Writes a past before the first live scan is recorded. */
  readonly prelude?: (history: History) => Promise<void>;
}

/** A history that follows a monitor. */
export function liveHistory(monitor: Monitor, options: LiveHistoryOptions): History {
  const whenIdle = async (): Promise<void> => {
    while (monitor.isBusy) await once(monitor, 'update');
  };
  const history = new History({ ...options, whenIdle });
  // Stopping the server ends the engine, which fails the scans that these two wait for.
  const started = options.prelude?.(history).catch(() => {});
  const noteVanished = async (): Promise<void> => {
    await whenIdle();
    for (const [id, target] of history.vanished())
      if (!monitor.harnesses.has(id)) history.note(id, target, await options.engine.run('grade', id, target));
  };
  monitor.once('update', () => setImmediate(() => noteVanished().catch(() => {})));
  monitor.on('scanned', ({ id, target }, scanned) => {
    if (started) void started.then(() => history.note(id, target, scanned));
    else history.note(id, target, scanned);
  });
  monitor.on('confirmed', ({ id, target }, snapshot) => {
    if (!history.noteUnchanged(id, target, snapshot)) monitor.scanAgain(id);
  });
  history.on('overtaken', (id) => monitor.scanAgain(id));
  return history;
}
