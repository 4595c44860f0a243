import { readFileSync, statSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { join } from 'pathe';
import writeFileAtomic from 'write-file-atomic';
import type { HarnessSummary } from '../../core/grade/fleet';
import type { Target } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { idOf } from '../files/discovery-places';
import { makeFolder } from '../files/make-folder';
import type { PackedObservations } from '../watch/footprints';

/** What a verdict rests on, beside its footprints. */
export interface Provenance {
  /** The date by which its waivers were judged. */
  readonly day: string;
  /** The digest of the state that history was given. */
  readonly snapshot: string;
}

export interface SavedGrade extends Provenance {
  readonly id: string;
  readonly target: Target;
  readonly sources: readonly string[];
  readonly summary: HarnessSummary;
  readonly report: Uint8Array;
  readonly footprints: readonly PackedObservations[];
  readonly milliseconds: number;
}

/** JSON is parsed twice as fast as V8's own format, which is kept for what JSON would have to escape. */
interface Contents {
  readonly json: string;
  readonly reports: readonly Uint8Array[];
  /** Each once, however many harnesses share it. */
  readonly footprints: readonly PackedObservations[];
}

type Entry = Omit<SavedGrade, 'report' | 'footprints'> & { readonly footprints: readonly number[] };

/** The grades of the last run. Losing them costs only time, so no fault here is reported. */
export class GradeCache {
  private readonly file: string;
  private readonly key: string;

  constructor(
    private readonly folder: string,
    { home, userFolders, relocated, managedFolders }: Machine,
    release: string,
  ) {
    this.file = join(folder, 'grades.cache');
    // Node's regex engine runs the guards' patterns.
    this.key = idOf(release, process.version, JSON.stringify([home, userFolders, relocated, managedFolders]));
  }

  /** None from a file that is damaged, or that another release or machine wrote. */
  load(): SavedGrade[] {
    try {
      // Opening a FIFO would block for ever.
      if (!statSync(this.file).isFile()) return [];
      const bytes = readFileSync(this.file);
      const body = bytes.subarray(bytes.indexOf('\n') + 1);
      if (!this.sealOf(body).equals(bytes.subarray(0, -body.length))) return [];
      const { json, reports, footprints }: Contents = deserialize(body);
      return (JSON.parse(json) as Entry[]).map((entry, index) => ({
        ...entry,
        // A view would keep the whole file in memory.
        report: new Uint8Array(reports[index] as Uint8Array),
        footprints: entry.footprints.map((place) => footprints[place] as PackedObservations),
      }));
    } catch {
      return [];
    }
  }

  save(grades: readonly SavedGrade[]): void {
    const footprints = [...new Set(grades.flatMap((grade) => grade.footprints))];
    const places = new Map(footprints.map((packed, place) => [packed, place]));
    const entries = grades.map(
      ({ report, ...grade }): Entry => ({
        ...grade,
        footprints: grade.footprints.map((packed) => places.get(packed) as number),
      }),
    );
    const reports = grades.map(({ report }) => report);
    const body = serialize({ json: JSON.stringify(entries), reports, footprints } satisfies Contents);
    try {
      makeFolder(this.folder, 0o700);
      // The seal gives away a file that a power cut left incomplete.
      writeFileAtomic.sync(this.file, Buffer.concat([this.sealOf(body), body]), { mode: 0o600, fsync: false });
    } catch {}
  }

  private sealOf(body: Buffer): Buffer {
    return Buffer.from(`harness-scorecard grades ${this.key} ${crc32(body)}\n`);
  }
}
