import { EventEmitter } from 'node:events';
import type { EarlierFile } from '../../core/drift/rewind';
import type { Target } from '../../core/harness/target';
import type { Archive } from './archive';
import { isBusy } from './outage';
import type { Packed } from './packing';
import { type Recorded, record, type Sighting } from './record';
import type { Store } from './store';

/** Scans that end within this time share one write to the disk. */
const BATCH_MILLISECONDS = 100;
/** No answer waits longer than this for a batch. */
const WORK_MILLISECONDS = 15;
const USER_WAIT_MILLISECONDS = 3000;

interface Entry {
  readonly target: Target;
  sighting: Sighting;
  isRegrading?: boolean;
}

interface Events {
  recorded: [entry: Entry, outcome: Recorded['kind']];
  /** A bug of ours kept a scan out of the history. */
  failed: [entry: Entry, error: unknown];
}

/** Writes scans to the store in batches, each harness's in the order in which they were made. */
export class Recorder extends EventEmitter<Events> {
  private queue: Entry[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly archive: Archive,
    private readonly regrade: (target: Target, earlier: readonly EarlierFile[]) => Promise<Packed>,
  ) {
    super();
  }

  get pending(): number {
    return this.queue.length;
  }

  add(target: Target, sighting: Sighting): void {
    if (!this.archive.isOpen) return;
    this.queue.push({ target, sighting });
    this.flushIn(BATCH_MILLISECONDS);
  }

  /** Writes what can be written in the time given. */
  flush(milliseconds = WORK_MILLISECONDS): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.queue.length === 0) return;
    const stopAt = performance.now() + milliseconds;
    let outcomes = new Map<Entry, Recorded | undefined>();
    try {
      outcomes = this.archive.writeNow((store) => this.recordUntil(stopAt, store)) ?? outcomes;
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
    this.queue = this.archive.isOpen
      ? this.queue.filter((entry) => !outcomes.has(entry) || staysQueued(outcomes.get(entry)))
      : [];
    for (const [entry, outcome] of outcomes) {
      if (outcome?.kind === 'needs-regrade') void this.fetchRegrade(entry, outcome.of, outcome.earlier);
      else if (outcome && !staysQueued(outcome)) this.emit('recorded', entry, outcome.kind);
    }
    const isBehind = outcomes.size > 0 && performance.now() >= stopAt;
    if (this.queue.length > 0) this.flushIn(isBehind ? 0 : BATCH_MILLISECONDS);
  }

  /** What cannot be written now is found again at the next start. */
  close(): void {
    this.flush(Number.POSITIVE_INFINITY);
    clearTimeout(this.timer);
    this.queue = [];
  }

  private flushIn(milliseconds: number): void {
    this.timer ??= setTimeout(() => this.flush(), milliseconds);
  }

  private recordUntil(stopAt: number, store: Store): Map<Entry, Recorded | undefined> {
    const outcomes = new Map<Entry, Recorded | undefined>();
    const held = new Set<string>();
    // Projects wait for their user harness, so it goes first.
    const isUser = ({ target }: Entry): number => Number(target.scope === 'user');
    for (const entry of this.queue.toSorted((one, other) => isUser(other) - isUser(one))) {
      const { name, at } = entry.sighting;
      if (entry.isRegrading) held.add(name.harness_id);
      if (held.has(name.harness_id)) continue;
      const outcome = this.recordOne(store, entry, Math.abs(Date.now() - at) < USER_WAIT_MILLISECONDS);
      outcomes.set(entry, outcome);
      if (staysQueued(outcome)) held.add(name.harness_id);
      if (performance.now() >= stopAt) break;
    }
    return outcomes;
  }

  private recordOne(store: Store, entry: Entry, mayWait: boolean): Recorded | undefined {
    try {
      return store.db.write(() => record(store, { ...entry.sighting, mayWait }));
    } catch (error) {
      if (this.archive.isFault(error)) throw error;
      this.emit('failed', entry, error);
      return undefined;
    }
  }

  private async fetchRegrade(entry: Entry, of: number, earlier: readonly EarlierFile[]): Promise<void> {
    entry.isRegrading = true;
    try {
      entry.sighting = { ...entry.sighting, regraded: { of, packed: await this.regrade(entry.target, earlier) } };
      entry.isRegrading = false;
    } catch (error) {
      this.queue = this.queue.filter((other) => other !== entry);
      this.emit('failed', entry, error);
    }
  }
}

function staysQueued(outcome: Recorded | undefined): boolean {
  return outcome?.kind === 'waits' || outcome?.kind === 'needs-regrade';
}
