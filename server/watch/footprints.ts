import { setImmediate as breathe } from 'node:timers/promises';
import type { Files } from '../../core/model/files';
import { isWholeState } from './agent-state';
import type { FolderWatcher } from './folder-watcher';
import { digestNow, type Observation, snapshotOf } from './observations';
import { ANY_NAME, trailOf } from './trail';

/** Long enough for an editor to finish a save made in several steps. */
const SETTLE_MILLISECONDS = 25;
const SLICE_MILLISECONDS = 8;
/** How long a state file that does not parse is taken for one being rewritten. */
const TORN_STATE_MILLISECONDS = 1000;

/** Observations as JSON: smaller than the objects, and equal ones are found by a lookup. */
export type PackedObservations = string;

interface Footprint {
  readonly packed: PackedObservations;
  readonly owners: Set<string>;
  folders: readonly string[];
  /** Whether watches on all of `folders` have been asked for. */
  isArmed: boolean;
}

export function pack(observations: readonly Observation[]): PackedObservations {
  return JSON.stringify(observations);
}

function unpack(packed: PackedObservations): Observation[] {
  return JSON.parse(packed) as Observation[];
}

interface FootprintOptions {
  readonly files: Files;
  readonly home: string;
  readonly watcher: FolderWatcher;
  /** The disk no longer answers as it did for these owners. `path` is the first that differs. */
  onStale(owners: readonly string[], path: string): void;
  /** The disk still answers as it did in the run that this owner was recalled from. */
  onConfirmed?(owner: string): void;
}

/** Knows what each scan saw of the disk, and says when that is no longer true. An event is only a reason to look. */
export class Footprints {
  private readonly byContent = new Map<PackedObservations, Footprint>();
  private readonly byOwner = new Map<string, readonly Footprint[]>();
  /** By folder, who depends on it and on which names, joined as `/one/other/`. */
  private readonly byFolder = new Map<string, Map<Footprint, string>>();
  /** Those that an event touched wait to settle, are then due, and go ahead of routine checks. */
  private readonly touched = new Set<Footprint>();
  private readonly due = new Set<Footprint>();
  private readonly routine = new Set<Footprint>();
  /** From an earlier run, and not yet found to hold. */
  private readonly unconfirmed = new Set<Footprint>();
  private timer: NodeJS.Timeout | undefined;
  private checking: Promise<void> | undefined;
  private tornSince: number | undefined;

  constructor(private readonly options: FootprintOptions) {
    options.watcher.on('change', (folder, name) => this.noteChange(folder, name));
  }

  /** Replaces what the owner depends on. A part that several owners share is watched and checked once. */
  track(owner: string, parts: readonly PackedObservations[]): void {
    const footprints = parts.map((packed) => {
      const footprint = this.byContent.get(packed) ?? {
        packed,
        owners: new Set<string>(),
        folders: [],
        isArmed: false,
      };
      this.byContent.set(packed, footprint);
      footprint.owners.add(owner);
      if (!footprint.isArmed) this.schedule(footprint, this.routine);
      return footprint;
    });
    for (const old of this.byOwner.get(owner) ?? []) if (!footprints.includes(old)) this.release(old, owner);
    if (footprints.length > 0) this.byOwner.set(owner, footprints);
    else this.byOwner.delete(owner);
  }

  /** Takes up the footprints of an earlier run. They are all confirmed before any is watched, the most shared first. */
  recall(owners: ReadonlyMap<string, readonly PackedObservations[]>): void {
    for (const [owner, parts] of owners) this.track(owner, parts);
    const footprints = new Set([...owners.keys()].flatMap((owner) => this.byOwner.get(owner) ?? []));
    for (const footprint of [...footprints].sort((one, other) => other.owners.size - one.owners.size)) {
      this.routine.delete(footprint);
      this.routine.add(footprint);
      this.unconfirmed.add(footprint);
    }
    void this.drain();
  }

  /** Looks at once at what was recalled for this owner. */
  confirm(owner: string): void {
    const files = snapshotOf(this.options.files);
    for (const footprint of this.byOwner.get(owner) ?? [])
      if (this.unconfirmed.has(footprint)) this.check(footprint, files);
  }

  partsOf(owner: string): PackedObservations[] {
    return (this.byOwner.get(owner) ?? []).map(({ packed }) => packed);
  }

  observationsOf(owner: string): Observation[] {
    return this.partsOf(owner).flatMap(unpack);
  }

  /** Looks at everything again, for when there are no events to go by. */
  async checkAll(): Promise<void> {
    for (const footprint of this.byContent.values()) this.routine.add(footprint);
    await this.drain();
  }

  close(): void {
    clearTimeout(this.timer);
    for (const owner of [...this.byOwner.keys()]) this.track(owner, []);
  }

  private release(footprint: Footprint, owner: string): void {
    footprint.owners.delete(owner);
    if (footprint.owners.size > 0) return;
    this.byContent.delete(footprint.packed);
    this.unconfirmed.delete(footprint);
    this.index(footprint, new Map());
  }

  private noteChange(folder: string, name: string | undefined): void {
    for (const [footprint, names] of this.byFolder.get(folder) ?? []) {
      if (name === undefined) footprint.isArmed = false;
      if (name === undefined || names.includes(`/${name}/`) || names.includes(ANY_NAME))
        this.schedule(footprint, this.touched);
    }
  }

  private schedule(footprint: Footprint, queue: Set<Footprint>): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const settled of this.touched) this.due.add(settled);
      this.touched.clear();
      void this.drain();
    }, SETTLE_MILLISECONDS);
    queue.add(footprint);
  }

  private drain(): Promise<void> {
    this.checking ??= this.checkInSlices().finally(() => {
      this.checking = undefined;
    });
    return this.checking;
  }

  private async checkInSlices(): Promise<void> {
    while (this.due.size + this.routine.size > 0) {
      const files = snapshotOf(this.options.files);
      const until = performance.now() + SLICE_MILLISECONDS;
      for (const footprint of [...this.due, ...this.routine]) {
        this.check(footprint, files);
        if (performance.now() > until) break;
      }
      await this.options.watcher.pause;
      await breathe();
    }
  }

  private check(footprint: Footprint, files: Files): void {
    this.due.delete(footprint);
    this.routine.delete(footprint);
    if (footprint.owners.size === 0) return;
    const observations = unpack(footprint.packed);
    const changed = observations.find((observation) => digestNow(files, observation) !== observation[2]);
    if (!changed) {
      if (this.unconfirmed.delete(footprint)) this.noteConfirmed(footprint);
      else this.arm(footprint, observations);
    } else if (this.isTorn(changed, files)) {
      this.schedule(footprint, this.touched);
    } else {
      footprint.isArmed = false;
      this.options.onStale([...footprint.owners], changed[1]);
    }
  }

  private noteConfirmed(footprint: Footprint): void {
    this.schedule(footprint, this.routine);
    for (const owner of [...footprint.owners])
      if (this.byOwner.get(owner)?.every((part) => !this.unconfirmed.has(part))) this.options.onConfirmed?.(owner);
  }

  private isTorn([kind, path]: Observation, files: Files): boolean {
    if (kind !== 'state') return false;
    const content = files.read(path);
    const now = performance.now();
    if (content.kind !== 'text' || isWholeState(content.text)) return false;
    if (this.tornSince === undefined || now - this.tornSince > 2 * TORN_STATE_MILLISECONDS) this.tornSince = now;
    return now - this.tornSince < TORN_STATE_MILLISECONDS;
  }

  /** A change made before a new watch is live raises no event, so the footprint is checked once more after that. */
  private arm(footprint: Footprint, observations: readonly Observation[]): void {
    const trail = trailOf(observations, this.options.home);
    const needsWatches = !footprint.isArmed || [...trail.keys()].some((folder) => !footprint.folders.includes(folder));
    this.index(footprint, trail);
    footprint.isArmed = true;
    if (!needsWatches) return;
    void Promise.all(footprint.folders.map((folder) => this.options.watcher.watch(folder))).then(() => {
      if (footprint.owners.size > 0) this.schedule(footprint, this.routine);
    });
  }

  private index(footprint: Footprint, trail: ReadonlyMap<string, ReadonlySet<string>>): void {
    for (const folder of footprint.folders) {
      const dependents = this.byFolder.get(folder);
      dependents?.delete(footprint);
      if (dependents?.size === 0) this.byFolder.delete(folder);
    }
    for (const [folder, names] of trail) {
      const dependents = this.byFolder.get(folder) ?? new Map<Footprint, string>();
      this.byFolder.set(folder, dependents.set(footprint, ['', ...names, ''].join('/')));
    }
    footprint.folders = [...trail.keys()];
  }
}
