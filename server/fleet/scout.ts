import { lstat } from 'node:fs/promises';
import { setImmediate as breathe } from 'node:timers/promises';
import { dirname, join } from 'pathe';
import { stateFilesOn } from '../../core/harness/claude/layout';
import { LAYOUTS } from '../../core/harness/layouts';
import type { Target } from '../../core/harness/target';
import { AGENTS, type Machine } from '../../core/model/machine';
import { boundNotice, missingRootNotice } from '../files/discovery';
import { MARKERS, projectTargets, recordedFolders, recordNotices, userTargets } from '../files/discovery-places';
import { rootSpot, type Spot, spotBelow, throughLink, walk } from '../files/discovery-walk';
import type { FolderWatcher } from '../watch/folder-watcher';
import { ABSENT, type Observation } from '../watch/observations';
import { trailOf } from '../watch/trail';

/** Of each root, this many of the shallowest folders are watched for new harnesses. Deeper ones wait for a new walk. */
const LOOKOUTS_PER_WALK = 1500;
/** Leaves room for the folders that are made while the server runs. */
const MOST_LOOKOUTS = 5000;
const SETTLE_MILLISECONDS = 100;
const RECORDS_AT_ONCE = 50;

/** The source of what the agents themselves know of, as opposed to a root that is walked. */
export const RECORDS = '';

interface ScoutOptions {
  readonly machine: Machine;
  readonly watcher: FolderWatcher;
  /** May be called many times for one harness. */
  onFound(target: Target, source: string, isNews: boolean): void;
  onStatus(): void;
}

interface Root {
  readonly path: string;
  readonly stop: AbortController;
  /** By real path. */
  readonly lookouts: Map<string, Spot>;
  notice?: string;
}

/** Finds harnesses, and goes on finding those that are made later. */
export class Scout {
  private readonly roots = new Map<string, Root>();
  /** By real path, each under the path that is on record. */
  private readonly recorded = new Map<string, string>();
  private readonly examined = new Set<string>();
  private recordTrail: ReadonlyMap<string, ReadonlySet<string>> = new Map();
  private readonly errands = new Map<string, NodeJS.Timeout>();
  private recordNotices: readonly string[] = [];
  private searches = 0;
  private isClosed = false;

  constructor(private readonly options: ScoutOptions) {
    options.watcher.on('change', (folder, name) => this.noteChange(folder, name));
  }

  get isSearching(): boolean {
    return this.searches > 0;
  }

  get notices(): string[] {
    return [...this.recordNotices, ...[...this.roots.values()].flatMap((root) => root.notice ?? [])];
  }

  addRoot(path: string): void {
    if (!this.roots.has(path)) this.roots.set(path, { path, stop: new AbortController(), lookouts: new Map() });
  }

  removeRoot(path: string): void {
    this.roots.get(path)?.stop.abort();
    this.roots.delete(path);
  }

  /** Reads the agents' records and walks every root, or just the one named. */
  async search(only?: string): Promise<void> {
    this.searches++;
    this.options.onStatus();
    if (this.options.watcher.pause) await this.options.watcher.pause;
    if (only === undefined) {
      this.examined.clear();
      await this.readRecords(false);
    }
    for (const root of this.roots.values()) if (only === undefined || only === root.path) await this.walkRoot(root);
    this.searches--;
    this.options.onStatus();
  }

  /** Finds the user harnesses, and examines the projects that are new on record. */
  async readRecords(isNews: boolean): Promise<void> {
    const { machine, watcher, onFound } = this.options;
    for (const target of userTargets(machine)) onFound(target, RECORDS, true);
    this.watchRecords();
    this.recordNotices = recordNotices(machine);
    this.options.onStatus();
    for (const [index, path] of recordedFolders(machine).entries()) {
      if (this.isClosed) return;
      if (this.examined.has(path)) continue;
      const stat = machine.files.stat(path);
      if (stat?.kind !== 'directory') continue;
      this.examined.add(path);
      this.recorded.set(stat.realPath, path);
      this.examineRecorded(path, isNews);
      void watcher.watch(stat.realPath).then(() => this.examineRecorded(path, true));
      if (index % RECORDS_AT_ONCE === 0) await breathe();
    }
  }

  close(): void {
    this.isClosed = true;
    for (const path of [...this.roots.keys()]) this.removeRoot(path);
    for (const timer of this.errands.values()) clearTimeout(timer);
  }

  private watchRecords(): void {
    const { machine, watcher } = this.options;
    const { home, userFolders } = machine;
    const files = [
      ...stateFilesOn(machine),
      ...AGENTS.map((agent) => `${userFolders[agent]}/${LAYOUTS[agent].mainFile}`),
    ];
    const known = this.recordTrail;
    this.recordTrail = trailOf(
      files.map((file): Observation => ['read', file, ABSENT]),
      home,
    );
    for (const folder of this.recordTrail.keys()) {
      const live = watcher.watch(folder);
      if (!known.has(folder)) void live.then(() => this.soon(RECORDS, () => this.readRecords(true)));
    }
  }

  private examineRecorded(path: string, isNews: boolean): void {
    const { machine, onFound } = this.options;
    if (this.isClosed) return;
    for (const target of projectTargets(machine, path, { isRecorded: true })) onFound(target, RECORDS, isNews);
  }

  private async walkRoot(root: Root): Promise<void> {
    const start = await rootSpot(root.path);
    if (!start) root.notice = missingRootNotice(root.path);
    else root.notice = (await this.walkFrom(root, start, false)) ? undefined : boundNotice(root.path);
  }

  private walkFrom(root: Root, start: Spot, isNews: boolean): Promise<boolean> {
    let visited = 0;
    return walk(start, {
      home: this.options.machine.home,
      signal: root.stop.signal,
      visit: (spot, names) => {
        if (names.some((name) => MARKERS.has(name))) this.examine(root, spot, isNews);
        if (visited++ < LOOKOUTS_PER_WALK) this.postLookout(root, spot, names);
      },
    });
  }

  private examine(root: Root, spot: Spot, isNews: boolean): void {
    const { machine, onFound } = this.options;
    if (root.stop.signal.aborted) return;
    for (const target of projectTargets(machine, spot.path)) onFound(target, root.path, isNews);
  }

  /** What is made between the listing and the start of the watch raises no event, so the folder is listed again. */
  private postLookout(root: Root, spot: Spot, names: readonly string[]): void {
    const { machine, watcher } = this.options;
    if (root.lookouts.has(spot.realPath) || root.lookouts.size >= MOST_LOOKOUTS) return;
    root.lookouts.set(spot.realPath, spot);
    void watcher.watch(spot.realPath).then(() => {
      const listed = new Set(names);
      for (const name of machine.files.list(spot.path)) if (!listed.has(name)) this.noteEntry(root, spot, name);
    });
  }

  private noteChange(folder: string, name: string | undefined): void {
    const recordNames = this.recordTrail.get(folder);
    const recorded = this.recorded.get(folder);
    if (recorded !== undefined && name === undefined) this.examined.delete(recorded);
    if (recordNames && (name === undefined || recordNames.has(name))) this.soon(RECORDS, () => this.readRecords(true));
    if (recorded !== undefined && (name === undefined || MARKERS.has(name)))
      this.soon(recorded, () => this.examineRecorded(recorded, true));
    for (const root of this.roots.values()) {
      const spot = root.lookouts.get(folder);
      if (spot && name !== undefined) this.noteEntry(root, spot, name);
      if (!spot || name !== undefined) continue;
      root.lookouts.delete(folder);
      if (!root.lookouts.has(dirname(folder)) || spot.depth === 0)
        this.soon(`${root.path}\0${folder}`, () => this.walkFrom(root, spot, true));
    }
  }

  private noteEntry(root: Root, parent: Spot, name: string): void {
    if (MARKERS.has(name) || name === '.git')
      this.soon(`${root.path}\0${parent.path}\0`, () => this.examine(root, parent, true));
    const spot = spotBelow(parent, name, this.options.machine.home);
    if (!spot || root.lookouts.has(spot.realPath)) return;
    this.soon(`${root.path}\0${join(parent.realPath, name)}`, async () => {
      const stats = await lstat(spot.path).catch(() => undefined);
      const start = stats?.isSymbolicLink() ? await throughLink(spot) : stats?.isDirectory() ? spot : undefined;
      if (start) await this.walkFrom(root, start, true);
    });
  }

  /** A burst of events about one thing leads to one errand. */
  private soon(key: string, errand: () => unknown): void {
    if (this.isClosed || this.errands.has(key)) return;
    const run = (): void => {
      this.errands.delete(key);
      errand();
    };
    this.errands.set(key, setTimeout(run, SETTLE_MILLISECONDS));
  }
}
