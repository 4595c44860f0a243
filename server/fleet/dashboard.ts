import { EventEmitter } from 'node:events';
import { inflateRawSync } from 'node:zlib';
import { isAbsolute, resolve } from 'pathe';
import { fleetOf } from '../../core/grade/fleet';
import type {
  Configuration,
  FleetEvent,
  LiveFleet,
  Rubric,
  ServerStatus,
  SourceText,
  TryRequest,
} from '../../core/model/api';
import type { Answer } from '../../core/model/decision';
import { InputError } from '../../core/model/errors';
import type { FleetHarness } from '../../core/model/fleet';
import { AGENTS, MODES } from '../../core/model/machine';
import { expandHome } from '../../core/model/paths';
import { RUBRIC_VERSION } from '../../core/model/rubric';
import { redact } from '../../core/redact';
import { Answers } from '../history/answers';
import { type LiveHistoryOptions, liveHistory } from '../history/live';
import { thisRelease } from '../history/release';
import { GradeCache } from '../store/grade-cache';
import type { PreferenceStore } from '../store/preferences';
import { Announcer } from './announcer';
import { checksByAgent } from './checks';
import { type Engine, inlineEngine, jobsOn } from './jobs';
import { type Harness, Monitor, type MonitorOptions } from './monitor';
import { rosterOf } from './roster';
import { keepSaving } from './saved-grades';
import { sourceOf } from './source';

/** A harness that was scanned in this time is safe to load on the thread that answers requests. */
const QUICK_SCAN_MILLISECONDS = 1000;

export class NotFound extends Error {}

export interface DashboardOptions extends MonitorOptions, Pick<LiveHistoryOptions, 'prelude' | 'release'> {
  readonly store: PreferenceStore;
  /** Absolute paths of harnesses to list wherever they lie. */
  readonly paths: readonly string[];
  /** Absolute paths of folders to search, beside the home folder. */
  readonly roots: readonly string[];
  readonly isDemo: boolean;
}

/** What the page can ask and do. Everything that it returns is redacted. */
export class Dashboard extends EventEmitter<{ change: [event: FleetEvent] }> {
  readonly monitor: Monitor;
  readonly drift: Answers;
  readonly rubric: Rubric = { rubric_version: RUBRIC_VERSION, checks: checksByAgent(), modes: MODES };
  private readonly roots: readonly string[];
  private readonly cache: GradeCache;
  private readonly saveGrades: () => void;
  private readonly announcer: Announcer;
  private readonly rowJson = new WeakMap<FleetHarness, Buffer>();
  private cachedFleet: Buffer[] | undefined;

  constructor(readonly options: DashboardOptions) {
    super();
    this.setMaxListeners(0);
    this.roots = [...new Set([options.machine.home, ...options.roots])];
    this.monitor = new Monitor(options);
    this.monitor.on('update', () => {
      this.cachedFleet = undefined;
    });
    this.announcer = new Announcer(
      this.monitor,
      () => this.status,
      (event) => this.emit('change', event),
    );
    const { machine, store } = options;
    this.cache = new GradeCache(store.folder, machine, options.release ?? thisRelease());
    this.saveGrades = keepSaving(this.monitor, this.cache);
    const history = liveHistory(this.monitor, { ...options, dataFolder: store.folder });
    this.drift = new Answers(history, machine, () => store.hiddenIds);
    history.on('change', () => this.noteDrift());
  }

  start(): void {
    const { paths, store } = this.options;
    this.monitor.start(paths, this.roots, store.current.folders, this.cache.load());
  }

  async close(): Promise<void> {
    this.saveGrades();
    this.monitor.removeAllListeners();
    this.drift.history.removeAllListeners().close();
    this.announcer.close();
    await this.monitor.close();
  }

  get status(): ServerStatus {
    const { store, isDemo } = this.options;
    const { status, harnesses } = this.monitor;
    return {
      ...status,
      found: status.found - store.current.hidden.filter(({ id }) => harnesses.has(id)).length,
      notices: [...(store.notice ? [store.notice] : []), ...status.notices].map((notice) => this.redact(notice)),
      demo: isDemo,
    };
  }

  /** A `LiveFleet` as JSON, in pieces: a row is serialised once, however often the fleet around it changes. */
  fleetJson(): readonly Buffer[] {
    this.cachedFleet ??= this.serialiseFleet();
    return this.cachedFleet;
  }

  /** A `Report` as JSON. */
  async reportJson(id: string): Promise<Buffer> {
    this.monitor.confirm(id);
    this.monitor.hurry(id);
    while (!this.harness(id).verdict || this.monitor.saved.unconfirmed.has(id))
      await new Promise((resolve) => this.once('change', resolve));
    const { verdict } = this.harness(id);
    if (verdict && 'report' in verdict) return inflateRawSync(verdict.report);
    throw new InputError(verdict?.failure);
  }

  async configuration(id: string): Promise<Configuration> {
    const harness = this.harness(id);
    return { settings: await this.engineFor(harness).run('configuration', harness.target) };
  }

  tryCall(id: string, request: TryRequest): Promise<Answer> {
    const harness = this.harness(id);
    return this.engineFor(harness).run('tryCall', harness.target, request);
  }

  source(id: string, file: string): SourceText {
    const source = sourceOf(this.options.machine, this.monitor.filesRead(this.harness(id).id), file);
    if (!source) throw new NotFound('Only files that the scan read are shown, and never one that holds sign-in state.');
    return source;
  }

  addFolder(typed: string): void {
    const { machine, store } = this.options;
    const expanded = expandHome(typed.trim(), machine.home);
    if (!isAbsolute(expanded)) throw new InputError('Give the full path of the folder, starting with / or ~/.');
    const path = resolve(expanded);
    const kind = machine.files.stat(path)?.kind;
    if (!kind) throw new InputError(`${path} does not exist, or its folder may not be read.`);
    if (kind !== 'directory') throw new InputError(`${path} is not a folder; give the folder that holds it.`);
    store.update((saved) => ({ ...saved, folders: [...new Set([...saved.folders, path])] }));
    this.monitor.addFolder(path);
    this.noteChoice();
  }

  removeFolder(typed: string): void {
    const { machine, store } = this.options;
    const meant = resolve('/', expandHome(typed, machine.home));
    const path = store.current.folders.find((folder) => folder === meant || this.redact(folder) === typed);
    if (path === undefined) throw new NotFound(`${typed} is not one of the added folders.`);
    store.update((saved) => ({ ...saved, folders: saved.folders.filter((folder) => folder !== path) }));
    if (!this.roots.includes(path)) this.monitor.removeFolder(path);
    this.noteChoice();
  }

  hide(id: string): void {
    const barren = [...this.monitor.barrenPaths.values()].find((row) => row.id === id);
    const { path, agent } = barren ? { path: barren.path, agent: AGENTS[0] } : this.harness(id).target;
    const entry = { id, path: this.redact(path), harness_type: agent };
    this.options.store.update((saved) => ({
      ...saved,
      hidden: [...saved.hidden.filter((one) => one.id !== id), entry],
    }));
    this.noteChoice();
  }

  show(id: string): void {
    this.options.store.update((saved) => ({ ...saved, hidden: saved.hidden.filter((one) => one.id !== id) }));
    this.noteChoice();
  }

  /** Has the pages ask about history again. */
  noteDrift(): void {
    this.announcer.noteDrift();
  }

  redact(text: string): string {
    return redact(text, this.options.machine.home);
  }

  harness(id: string): Harness {
    this.monitor.confirm(id);
    const harness = this.monitor.harnesses.get(id);
    if (!harness) throw new NotFound('There is no such harness in the fleet.');
    return harness;
  }

  /** A lookup costs a small part of a scan, and on the grading thread it would wait for a whole one. */
  engineFor({ milliseconds }: Harness): Engine {
    return milliseconds < QUICK_SCAN_MILLISECONDS ? inlineEngine(jobsOn(this.options.machine)) : this.options.engine;
  }

  private serialiseFleet(): Buffer[] {
    const { machine, store } = this.options;
    const { folders, hidden } = store.current;
    const { hiddenIds } = store;
    const roster = rosterOf(machine, this.monitor.harnesses, hiddenIds);
    const barren = [...this.monitor.barrenPaths.values()].filter(({ id }) => !hiddenIds.has(id));
    const { harnesses, ...rest }: LiveFleet = {
      ...fleetOf(roster.harnesses, [...barren, ...roster.errors], this.rubric.checks),
      status: this.status,
      roots: this.roots.map((root) => this.redact(root)),
      folders: folders.map((folder) => this.redact(folder)),
      hidden: hidden.map((entry) => ({ ...entry, path: this.redact(entry.path) })),
    };
    const rows = harnesses.map((row, index) => {
      const json = this.rowJson.get(row) ?? Buffer.from(`,${JSON.stringify(row)}`);
      this.rowJson.set(row, json);
      return index === 0 ? json.subarray(1) : json;
    });
    return [Buffer.from(`${JSON.stringify(rest).slice(0, -1)},"harnesses":[`), ...rows, Buffer.from(']}')];
  }

  private noteChoice(): void {
    this.cachedFleet = undefined;
    this.announcer.noteDrift({ isUrgent: true });
  }
}
