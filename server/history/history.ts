import { EventEmitter } from 'node:events';
import type { EarlierFile } from '../../core/drift/rewind';
import { LAYOUTS } from '../../core/harness/layouts';
import type { Target } from '../../core/harness/target';
import type { HistoryStatus } from '../../core/model/drift';
import type { Machine } from '../../core/model/machine';
import { expandHome } from '../../core/model/paths';
import { listOf } from '../../core/model/words';
import { redact } from '../../core/redact';
import { harnessId, harnessNameOf, isPresent, userTarget } from '../files/discovery-places';
import type { Engine } from '../fleet/jobs';
import { Archive } from './archive';
import { Backfill } from './backfill';
import type { Database } from './database';
import type { Packed } from './packing';
import type { Recorded, Sighting } from './record';
import { Recorder } from './recorder';
import { thisRelease } from './release';
import type { Store } from './store';
import type { HarnessRow } from './timeline';

const MOST_NAMED = 3;

export interface HistoryOptions {
  readonly machine: Machine;
  readonly engine: Engine;
  readonly dataFolder: string;
  /** Resolves when no live scan is waiting. */
  readonly whenIdle?: () => Promise<void>;
  readonly release?: string;
  readonly open?: (file: string) => Database;
}

export type Scanned = Pick<Sighting, 'packed' | 'startedAt' | 'at'>;

interface Events {
  /** An answer about history may have changed. */
  change: [];
  /** The harness must be scanned again, as another process recorded it during the last scan. */
  overtaken: [id: string];
}

/** Keeps the history of the harnesses whose scans it is given. Nothing that goes wrong here stops a live grade. */
export class History extends EventEmitter<Events> {
  readonly archive: Archive;
  private readonly release: string;
  private readonly recorder: Recorder;
  private readonly backfill: Backfill;
  private readonly met = new Set<string>();
  private readonly bugs = new Map<string, { readonly path: string; readonly notice: string }>();

  constructor(private readonly options: HistoryOptions) {
    super();
    const { machine, engine, dataFolder, whenIdle = async () => {}, open } = options;
    const archive = new Archive(dataFolder, open);
    this.archive = archive;
    this.release = options.release ?? thisRelease();
    this.recorder = new Recorder(archive, (target, earlier) => this.gradeEarlier(target, earlier));
    this.backfill = new Backfill({
      ...{ machine, archive, whenIdle },
      release: this.release,
      grade: (target, revision) => engine.run('gradeRevision', target, revision),
    });
    archive.on('change', () => this.emit('change'));
    this.backfill.on('progress', () => this.emit('change'));
    this.recorder.on('recorded', ({ target, sighting }, outcome) =>
      this.follow(sighting.name.harness_id, target, outcome),
    );
    this.recorder.on('failed', ({ target, sighting }, error) => {
      const notice = `a bug in harness-scorecard kept a scan out of the history: ${String(error)}`;
      this.bugs.set(sighting.name.harness_id, { path: target.label, notice });
    });
  }

  get status(): HistoryStatus {
    const stored = this.archive.read(({ timeline }) => timeline.gitNotices()) ?? [];
    const { outage } = this.archive;
    const file = this.redact(this.archive.file);
    if (outage) return { state: 'off', file, cause: this.redact(outage.cause), remedy: this.redact(outage.remedy) };
    const paths = new Map<string, Set<string>>();
    for (const { path, notice } of [...this.bugs.values(), ...this.backfill.problems.values(), ...stored])
      paths.set(notice, (paths.get(notice) ?? new Set<string>()).add(path));
    const notices = [...paths].map(([notice, where]) => this.redact(`${listOf([...where], MOST_NAMED)}: ${notice}.`));
    return { state: 'on', file, backfilling: this.backfill.pending, notices };
  }

  /** Whether every scan is stored and every repository read. */
  get isSettled(): boolean {
    return !this.archive.isOpen || this.recorder.pending + this.backfill.pending === 0;
  }

  note(id: string, target: Target, scanned: Scanned): void {
    this.recorder.add(target, this.sightingOf(id, target, scanned));
  }

  /** Stands in for a scan that would find this snapshot again. False where history lacks it, and needs the scan. */
  noteUnchanged(id: string, target: Target, snapshot: string): boolean {
    const isRecorded = this.archive.read(({ timeline }) => {
      const known = timeline.harness(id);
      return known?.release === this.release && timeline.headOf(known).snapshot === snapshot;
    });
    if (isRecorded) this.follow(id, target, 'unchanged');
    return isRecorded !== false;
  }

  sightingOf(harness_id: string, target: Target, { packed, startedAt, at }: Scanned): Sighting {
    const { machine } = this.options;
    const { agent, scope } = target;
    const name = harnessNameOf(machine, target, harness_id);
    const userId = scope === 'project' ? harnessId(machine, userTarget(machine, agent)) : undefined;
    return { name, packed, startedAt, at, userId, release: this.release };
  }

  gradeEarlier(target: Target, earlier: readonly EarlierFile[]): Promise<Packed> {
    return this.options.engine.run('gradeEarlier', target, earlier);
  }

  /** Harnesses that were deleted while nobody watched. No search finds them, and a scan tells that they are gone. */
  vanished(): Map<string, Target> {
    const { machine } = this.options;
    const gone = this.archive.read(({ timeline }) =>
      timeline.harnesses().flatMap((row): [string, Target][] => {
        if (this.met.has(row.harness_id)) return [];
        const target = this.targetOf(row);
        const isGone = harnessId(machine, target) === row.harness_id && !isPresent(machine, target);
        return isGone && timeline.headOf(row).grade !== null ? [[row.harness_id, target]] : [];
      }),
    );
    return new Map(gone);
  }

  /** Where a recorded harness is, as far as its redacted path tells. */
  targetOf({ path: shown, harness_type: agent, scope }: HarnessRow): Target {
    const path = expandHome(shown, this.options.machine.home);
    const project = scope === 'project' ? path : undefined;
    return {
      path,
      label: path,
      agent,
      scope,
      project,
      folder: project ? `${path}/${LAYOUTS[agent].folderName}` : path,
    };
  }

  /** Undefined while history is off. The scans that have ended are stored first. */
  read<T>(work: (store: Store) => T): T | undefined {
    this.recorder.flush();
    return this.archive.read(work);
  }

  redact(text: string): string {
    return redact(text, this.options.machine.home);
  }

  close(): void {
    this.backfill.close();
    this.recorder.close();
    this.archive.close();
  }

  private follow(id: string, target: Target, outcome: Recorded['kind']): void {
    const isFirst = !this.met.has(id);
    this.met.add(id);
    if (outcome === 'overtaken') this.emit('overtaken', id);
    if (outcome === 'event' || (isFirst && this.mayHaveUnreadCommits(id))) this.backfill.add(id, target, !isFirst);
    if (outcome !== 'unchanged') this.emit('change');
  }

  private mayHaveUnreadCommits(id: string): boolean | undefined {
    return this.archive.read(
      ({ timeline, events }) => !timeline.harness(id)?.git_head || events.awaitingCommits(id, Date.now()).length > 0,
    );
  }
}
