import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { join } from 'pathe';
import { openDatabase } from './database';
import { isBusy, type Outage, outageOf } from './outage';
import { type Store, storeOn } from './store';

const RETRY_MILLISECONDS = 100;
const MOST_TRIES = 200;

/** Holds the store for as long as it works. After a fault of the disk or the file, nothing touches it again. */
export class Archive extends EventEmitter<{ change: [] }> {
  readonly file: string;
  outage: Outage | undefined;
  private store: Store | undefined;

  constructor(dataFolder: string, open: typeof openDatabase = openDatabase) {
    super();
    this.file = join(dataFolder, 'history.db');
    try {
      this.store = storeOn(open(this.file));
    } catch (error) {
      this.fail(error);
    }
  }

  get isOpen(): boolean {
    return this.store !== undefined;
  }

  /** Undefined while history is off. */
  read<T>(work: (store: Store) => T): T | undefined {
    try {
      return this.store && work(this.store);
    } catch (error) {
      if (isBusy(error)) throw error;
      this.fail(error);
      return undefined;
    }
  }

  /** One transaction. Throws a busy error while another process writes. */
  writeNow<T>(work: (store: Store) => T): T | undefined {
    return this.read((store) => store.db.write(() => work(store)));
  }

  /** Waits its turn without holding up the thread. */
  async write<T>(work: (store: Store) => T): Promise<T | undefined> {
    for (let tries = 1; ; tries++) {
      try {
        const result = this.writeNow(work);
        this.emit('change');
        return result;
      } catch (error) {
        if (!isBusy(error)) throw error;
        if (tries === MOST_TRIES) this.fail(error);
        else await sleep(RETRY_MILLISECONDS);
      }
    }
  }

  /** Whether an error comes from the disk or the file. */
  isFault(error: unknown): boolean {
    return outageOf(error, this.file) !== undefined;
  }

  close(): void {
    this.store?.db.close();
    this.store = undefined;
  }

  /** Rethrows an error that is a bug or a bad request. */
  private fail(error: unknown): void {
    const outage = outageOf(error, this.file);
    if (!outage) throw error;
    this.outage = outage;
    this.close();
    this.emit('change');
  }
}
