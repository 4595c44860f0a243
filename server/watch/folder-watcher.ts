import { EventEmitter } from 'node:events';
import { lstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type FSWatcher, watch } from 'chokidar';
import { join, normalize } from 'pathe';
import { isInside } from '../../core/model/paths';

/** A chokidar watcher costs three times what one more folder in it does, but only a whole one reports being ready. */
const BATCH_SIZE = 64;
const GATHER_MILLISECONDS = 20;
const OUT_OF_WATCHES = ['ENOSPC', 'EMFILE', 'ENFILE', 'ENOMEM'];

interface Batch {
  readonly folders: Set<string>;
  readonly live: Promise<void>;
  watcher?: FSWatcher;
}

interface Events {
  /** Without a name, anything in the folder may have changed, and it is no longer watched. */
  change: [folder: string, name: string | undefined];
  /** Nothing is watched from here on. */
  exhausted: [];
}

/** Tells which entry of which folder was touched. It uses raw events, as chokidar's own leave out a changed mode. */
export class FolderWatcher extends EventEmitter<Events> {
  /** The end of the last pause, if there was one. */
  pause: Promise<void> | undefined;
  private readonly watched = new Map<string, { readonly identity: string | undefined; batch: Batch }>();
  private readonly batches = new Set<Batch>();
  private gathering: Batch | undefined;
  private turn: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(private readonly openWatcher: typeof watch = watch) {
    super();
  }

  /** Resolves once changes in the folder are reported. The path must have no links in it. */
  watch(folder: string): Promise<void> {
    if (this.isClosed) return Promise.resolve();
    const known = this.watched.get(folder);
    if (known) return known.batch.live;
    const batch = this.enlist(folder);
    this.watched.set(folder, { identity: identityOf(folder), batch });
    return batch.live;
  }

  /** Opens no watch for so long, and asks those who rely on it to leave the disk alone too. */
  pauseFor(milliseconds: number): void {
    this.pause = sleep(milliseconds, undefined, { ref: false });
    this.turn = Promise.all([this.turn, this.pause]);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.watched.clear();
    await Promise.all([...this.batches].map((batch) => this.retire(batch)));
  }

  private enlist(folder: string): Batch {
    if (!this.gathering || this.gathering.folders.size >= BATCH_SIZE) {
      const gathered = new Promise((resolve) => setTimeout(resolve, GATHER_MILLISECONDS));
      const batch: Batch = {
        folders: new Set(),
        live: Promise.all([this.turn, gathered]).then(() => this.open(batch)),
      };
      this.turn = batch.live;
      this.gathering = batch;
      this.batches.add(batch);
    }
    this.gathering.folders.add(folder);
    return this.gathering;
  }

  private async open(batch: Batch): Promise<void> {
    if (this.gathering === batch) this.gathering = undefined;
    const { folders } = batch;
    if (this.isClosed || folders.size === 0) return;
    const watcher = this.openWatcher([...folders], {
      depth: 0,
      backend: 'native',
      atomic: false,
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path) => !folders.has(normalize(path)),
    });
    batch.watcher = watcher;
    watcher.on('raw', (_event, name, details) => {
      const folder = normalize((details as { watchedPath: string }).watchedPath);
      if (this.watched.has(folder)) this.touched(folder, name ?? undefined);
    });
    await new Promise<void>((resolve) => {
      watcher.on('ready', resolve);
      watcher.on('error', (error) => {
        if (!OUT_OF_WATCHES.includes((error as NodeJS.ErrnoException).code ?? '')) return;
        resolve();
        this.giveUp();
      });
    });
  }

  private touched(folder: string, name: string | undefined): void {
    for (const path of name === undefined ? [folder] : [folder, join(folder, name)]) {
      // A folder's own removal or move is reported under its own name.
      const isConcerned = path !== folder || name === undefined || folder.endsWith(`/${name}`);
      const known = isConcerned ? this.watched.get(path) : undefined;
      if (known && known.identity !== identityOf(path)) this.forget(path);
    }
    this.emit('change', folder, name);
  }

  /** A watch follows the folder and not its path, so the watches at and below a replaced folder are worthless. */
  private forget(top: string): void {
    const lost = [...this.watched].filter(([folder]) => isInside(folder, top));
    for (const [folder, { batch }] of lost) {
      this.watched.delete(folder);
      batch.folders.delete(folder);
    }
    for (const batch of new Set(lost.map(([, entry]) => entry.batch))) if (batch.watcher) this.reopen(batch);
    for (const [folder] of lost) this.emit('change', folder, undefined);
  }

  /** The folders that remain move to a new batch first, so that they are never unwatched. */
  private reopen(old: Batch): void {
    this.gathering = undefined;
    for (const folder of old.folders) {
      const entry = this.watched.get(folder);
      if (entry) entry.batch = this.enlist(folder);
    }
    // chokidar shares one handle among all who watch a path, so a lost path is watched again only after this.
    this.gathering = undefined;
    this.turn = this.turn.then(() => this.retire(old));
  }

  private async retire(batch: Batch): Promise<void> {
    this.batches.delete(batch);
    await batch.watcher?.close();
  }

  /** The watches go back to the system, whose other programs need them too. */
  private giveUp(): void {
    if (this.isClosed) return;
    void this.close();
    this.emit('exhausted');
  }
}

/** A new folder may get the inode of one just removed, and a folder that could not be read has no watch. */
function identityOf(folder: string): string | undefined {
  try {
    const { ino, birthtimeMs, mode } = lstatSync(folder);
    return `${ino} ${birthtimeMs} ${mode}`;
  } catch {
    return undefined;
  }
}
