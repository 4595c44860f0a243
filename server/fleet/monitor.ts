import { EventEmitter } from 'node:events';
import { findTargets, requireTargets, type Target } from '../../core/harness/target';
import type { ServerStatus } from '../../core/model/api';
import type { FleetError } from '../../core/model/fleet';
import type { Machine } from '../../core/model/machine';
import { isInside } from '../../core/model/paths';
import { POLICY_FILE } from '../../core/model/policy';
import { redact } from '../../core/redact';
import { harnessId, idOf } from '../files/discovery-places';
import type { Scanned } from '../history/history';
import type { Provenance, SavedGrade } from '../store/grade-cache';
import type { FolderWatcher } from '../watch/folder-watcher';
import { Footprints, pack } from '../watch/footprints';
import { ABSENT, type Observation, record } from '../watch/observations';
import { Poller } from '../watch/poller';
import { failureOf } from './grade';
import { GradingQueue } from './grading-queue';
import type { Engine, Grading, Verdict } from './jobs';
import { SavedGrades } from './saved-grades';
import { RECORDS, Scout } from './scout';

/** Of the harnesses that a change to a shared file reaches, so many are graded as if someone were waiting. */
const MOST_URGENT = 3;
const POLL_MILLISECONDS = 1000;
const POLLED_SEARCH_MILLISECONDS = 10_000;
const FRESH_SEARCH_MILLISECONDS = 60_000;
const CALENDAR_MILLISECONDS = 60_000;
const givenSource = (path: string): string => `given ${path}`;

const OUT_OF_WATCHES =
  'The system has run out of file watches, so files are polled and changes show a little later. On Linux, raise fs.inotify.max_user_watches and max_user_instances.';

export interface Harness {
  readonly id: string;
  readonly target: Target;
  /** The roots, records and arguments that led to it. It leaves the fleet with the last of them. */
  readonly sources: Set<string>;
  verdict?: Verdict;
  provenance?: Provenance;
  /** How long its last scan took. */
  milliseconds: number;
}

export interface MonitorOptions {
  readonly machine: Machine;
  readonly engine: Engine;
  readonly watcher: FolderWatcher;
}

interface Events {
  /** A harness has a new verdict, or has left the fleet. */
  harness: [id: string];
  scanned: [harness: Harness, scanned: Scanned];
  /** A verdict of an earlier run still holds, so there will be no scan. */
  confirmed: [harness: Harness, snapshot: string];
  /** Anything may have changed. With `isUrgent`, someone is waiting to see it. */
  update: [isUrgent: boolean];
}

/** Keeps a current verdict for every harness on the machine. */
export class Monitor extends EventEmitter<Events> {
  readonly harnesses = new Map<string, Harness>();
  /** By path: those given on the command line that hold no harness yet. */
  readonly barrenPaths = new Map<string, FleetError>();
  readonly saved: SavedGrades;
  private readonly queue: GradingQueue;
  private readonly footprints: Footprints;
  private readonly scout: Scout;
  private pollers: Poller[] = [];
  private readonly calendar: NodeJS.Timeout;
  private day: string;
  private pollingNotice: string | undefined;
  private lastSearch = Number.NEGATIVE_INFINITY;
  /** A search that only catches up is not shown as progress. */
  private isRepeatSearch = false;
  private isClosed = false;

  constructor(private readonly options: MonitorOptions) {
    super();
    const { machine, watcher, engine } = options;
    this.queue = new GradingQueue(
      (id) => this.regrade(id),
      (wasUrgent) => this.emit('update', wasUrgent),
      (pending) => engine.lanesFor?.(pending) ?? 1,
    );
    this.footprints = new Footprints({
      ...machine,
      watcher,
      onStale: (owners, path) => this.refresh(owners, path),
      onConfirmed: (id) => this.noteConfirmed(id),
    });
    const { harnesses, footprints } = this;
    this.saved = new SavedGrades({ machine, watcher, harnesses, footprints, drop: (id) => this.drop(id) });
    this.scout = new Scout({
      machine,
      watcher,
      onFound: (target, source, isNews) => this.admit(target, source, isNews),
      onStatus: () => this.emit('update', false),
    });
    watcher.on('exhausted', () => this.poll(OUT_OF_WATCHES));
    this.day = machine.today();
    // A timer set for midnight would run late on a laptop that has slept.
    this.calendar = setInterval(() => this.noticeNewDay(), CALENDAR_MILLISECONDS).unref();
  }

  get status(): Omit<ServerStatus, 'demo'> {
    return {
      discovering: this.scout.isSearching && !this.isRepeatSearch,
      found: this.harnesses.size,
      pending: this.queue.pending + this.saved.unconfirmed.size,
      unconfirmed: this.saved.unconfirmed.size,
      watching: this.pollingNotice ? 'polling' : 'events',
      notices: [...(this.pollingNotice ? [this.pollingNotice] : []), ...this.scout.notices],
    };
  }

  get isBusy(): boolean {
    return this.queue.pending + this.saved.unconfirmed.size > 0 || (this.scout.isSearching && !this.isRepeatSearch);
  }

  /** `folders` are those added in the page. */
  start(
    paths: readonly string[],
    roots: readonly string[],
    folders: readonly string[],
    saved: readonly SavedGrade[],
  ): void {
    const sources = new Set([RECORDS, ...paths.map(givenSource), ...roots, ...folders]);
    for (const root of roots) this.scout.addRoot(root);
    this.lastSearch = performance.now();
    this.saved.recall(saved.filter((grade) => grade.sources.some((source) => sources.has(source))));
    void this.scout.search().then(() => {
      if (!this.isClosed) this.saved.dropUndiscovered();
    });
    for (const path of paths) this.admitGiven(path);
    for (const folder of folders) this.addFolder(folder);
  }

  /** Keeps a verdict of an earlier run if it holds, and withdraws it if not, without waiting for its turn. */
  confirm(id: string): void {
    if (this.saved.unconfirmed.has(id)) this.footprints.confirm(id);
  }

  /** Finds what was made beyond the watched folders. It runs when a page opens, so that an idle server does nothing. */
  async searchAgain(unlessWithin = FRESH_SEARCH_MILLISECONDS): Promise<void> {
    if (this.scout.isSearching || performance.now() - this.lastSearch < unlessWithin) return;
    this.isRepeatSearch = true;
    await this.scout.search();
    this.isRepeatSearch = false;
    this.lastSearch = performance.now();
  }

  /** Takes the folder as a harness if it is one, as `scan` would, and searches below it. */
  addFolder(path: string): void {
    this.isRepeatSearch = false;
    for (const target of findTargets(this.options.machine, { path, label: path })) this.admit(target, path, true);
    this.scout.addRoot(path);
    void this.scout.search(path);
  }

  removeFolder(path: string): void {
    this.scout.removeRoot(path);
    for (const { id, sources } of this.harnesses.values())
      if (sources.delete(path) && sources.size === 0) this.drop(id);
  }

  /** Someone is looking at this harness, so it should not wait for the rest. */
  hurry(id: string): void {
    if (this.queue.isWaiting(id)) this.queue.add(id, true);
  }

  scanAgain(id: string): void {
    if (this.harnesses.has(id) && !this.saved.unconfirmed.has(id) && !this.isClosed) this.queue.add(id, false);
  }

  /** The files whose text the last scan of a harness asked for and found. The agent's state file is not one. */
  filesRead(id: string): string[] {
    const wasRead = ([kind, , digest]: Observation): boolean => kind === 'read' && digest !== ABSENT;
    return this.footprints
      .observationsOf(id)
      .filter(wasRead)
      .map(([, path]) => path);
  }

  /** Gives up on events. */
  poll(notice: string): void {
    if (this.pollingNotice || this.isClosed) return;
    this.pollingNotice = notice;
    void this.options.watcher.close();
    this.pollers = [
      new Poller(POLL_MILLISECONDS, () => Promise.all([this.footprints.checkAll(), this.scout.readRecords(true)])),
      new Poller(POLLED_SEARCH_MILLISECONDS, () => this.searchAgain(0)),
    ];
    this.emit('update', false);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.calendar);
    for (const poller of this.pollers) poller.stop();
    for (const id of this.harnesses.keys()) this.queue.remove(id);
    this.scout.close();
    this.footprints.close();
    await Promise.all([this.options.watcher.close(), this.options.engine.close()]);
  }

  private noteConfirmed(id: string): void {
    const harness = this.harnesses.get(id);
    if (!harness?.provenance || !this.saved.unconfirmed.has(id)) return;
    if (harness.provenance.day !== this.options.machine.today() && this.hasPolicy(id)) this.refresh([id]);
    else {
      this.saved.unconfirmed.delete(id);
      this.emit('confirmed', harness, harness.provenance.snapshot);
      this.emit('update', false);
    }
  }

  private drop(id: string): void {
    this.harnesses.delete(id);
    this.saved.forget(id);
    this.queue.remove(id);
    this.footprints.track(id, []);
    this.emit('harness', id);
    this.emit('update', false);
  }

  private admit(target: Target, source: string, isUrgent: boolean): void {
    if (this.isClosed) return;
    const id = harnessId(this.options.machine, target);
    this.saved.noteFound(id, target);
    const known = this.harnesses.get(id);
    if (known) {
      known.sources.add(source);
      return;
    }
    this.harnesses.set(id, { id, target, sources: new Set([source]), milliseconds: Number.POSITIVE_INFINITY });
    this.queue.add(id, isUrgent);
    this.emit('update', false);
  }

  /** The path is watched under its own name, since it may gain a harness, or a second one. */
  private admitGiven(path: string): void {
    const { machine } = this.options;
    const { files, observations } = record(machine.files);
    try {
      for (const target of requireTargets({ ...machine, files }, { path, label: path }))
        this.admit(target, givenSource(path), true);
      this.barrenPaths.delete(path);
    } catch (error) {
      const isListed = [...this.harnesses.values()].some(
        ({ id, target }) => target.path === path && !this.saved.unconfirmed.has(id),
      );
      const row = { id: idOf(path), path: redact(path, machine.home), message: failureOf(error, machine.home) };
      if (!isListed) this.barrenPaths.set(path, row);
    }
    this.footprints.track(path, [pack(observations())]);
    this.emit('update', false);
  }

  /** A waiver expires without any file changing. */
  private noticeNewDay(): void {
    const today = this.options.machine.today();
    if (today === this.day) return;
    this.day = today;
    for (const id of this.harnesses.keys()) if (this.hasPolicy(id)) this.scanAgain(id);
  }

  private hasPolicy(id: string): boolean {
    return this.filesRead(id).some((file) => file.endsWith(POLICY_FILE));
  }

  /** An owner is the id of a harness, or a path that was given. */
  private refresh(owners: readonly string[], changed?: string): void {
    for (const owner of owners) {
      const harness = this.harnesses.get(owner);
      if (!harness) this.admitGiven(owner);
      else if (this.saved.withdraw(harness)) this.emit('harness', owner);
      if (harness && this.harnesses.has(owner)) this.queue.add(owner, this.isAwaited(harness, changed));
    }
    this.emit('update', false);
  }

  /** One edit to a shared file makes harnesses stale a few at a time, so the size of a batch says nothing of its reach. */
  private isAwaited({ target: { project } }: Harness, changed = ''): boolean {
    return project === undefined || isInside(changed, project) || this.queue.pending < MOST_URGENT;
  }

  private async regrade(id: string): Promise<void> {
    const { engine, machine } = this.options;
    const harness = this.harnesses.get(id);
    if (!harness) return;
    const grading: Grading | (Grading & Scanned) = await engine.run('grade', id, harness.target).catch(
      (error: unknown): Grading => ({
        verdict: { failure: failureOf(error, machine.home) },
        footprints: [pack(this.configObservations(harness.target))],
        milliseconds: Number.POSITIVE_INFINITY,
      }),
    );
    if (this.isClosed || this.harnesses.get(id) !== harness) return;
    this.footprints.track(id, grading.footprints);
    harness.verdict = grading.verdict;
    harness.provenance = grading.provenance;
    harness.milliseconds = grading.milliseconds;
    if ('packed' in grading) this.emit('scanned', harness, grading);
    this.emit('harness', id);
  }

  /** A scan that took its thread down left no record of what it read, so the files of its folder stand in. */
  private configObservations({ folder }: Target): Observation[] {
    const { files, observations } = record(this.options.machine.files);
    for (const name of files.list(folder))
      if (/^(?:settings|config|hooks)\./.test(name)) files.read(`${folder}/${name}`);
    return observations();
  }
}
