import type { Snapshot } from '../../core/drift/snapshot';
import type { Commit, HarnessName, Point } from '../../core/model/drift';
import type { Grade } from '../../core/model/rubric';
import type { Database } from './database';
import { damaged } from './outage';
import { type Packed, unpacker } from './packing';
import type { Cursor } from './query';

export interface HarnessRow extends HarnessName {
  readonly head: number;
  readonly release: string;
  readonly git_head: string | null;
}

export interface PointRow {
  readonly id: number;
  readonly harness_id: string;
  readonly at: number;
  readonly origin: Point['origin'];
  readonly grade: Grade | null;
  readonly score: number | null;
  readonly is_sound: 0 | 1;
  readonly snapshot: string;
  readonly release: string;
  readonly commit_json: string | null;
}

interface NewPoint extends Pick<PointRow, 'harness_id' | 'at' | 'origin' | 'release'> {
  readonly packed: Packed;
  readonly commit?: Commit;
}

const HARNESSES = 'SELECT id AS harness_id, path, agent AS harness_type, scope, head, release, git_head FROM harnesses';
const UP_TO = 'FROM points WHERE harness_id = :harness_id AND (at, id) <= (:at, :id)';

export function isoTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString();
}

export function commitIn(json: string | null): Commit | null {
  return json === null ? null : (JSON.parse(json) as Commit);
}

export function pointOf({ id, harness_id, at, grade, score, origin, commit_json }: PointRow): Point {
  return { id, harness_id, at: isoTime(at), grade, score, origin, commit: commitIn(commit_json) };
}

/** The harnesses that have a history, their points, and the snapshots behind those. */
export class Timeline {
  private readonly unpack = unpacker((digest) => {
    const row = this.db.get<{ data: Uint8Array }>('SELECT data FROM blobs WHERE digest = :digest', { digest });
    if (!row) throw damaged(this.db.connection.name, 'part of a snapshot is missing');
    return row.data;
  });

  constructor(private readonly db: Database) {}

  harness(id: string): HarnessRow | undefined {
    return this.db.get(`${HARNESSES} WHERE id = :id`, { id });
  }

  harnesses(): HarnessRow[] {
    return this.db.all(HARNESSES);
  }

  setHead({ harness_id, path, harness_type, scope }: HarnessName, head: number, release: string): void {
    this.db.run(
      `INSERT INTO harnesses (id, path, agent, scope, head, release)
       VALUES (:harness_id, :path, :harness_type, :scope, :head, :release)
       ON CONFLICT DO UPDATE SET path = :path, scope = :scope, head = :head, release = :release`,
      { harness_id, path, harness_type, scope, head, release },
    );
  }

  setGitHead(id: string, commit: string, notice: string | null): void {
    this.db.run('UPDATE harnesses SET git_head = :commit, git_notice = coalesce(:notice, git_notice) WHERE id = :id', {
      id,
      commit,
      notice,
    });
  }

  gitNotices(): { path: string; notice: string }[] {
    return this.db.all('SELECT path, git_notice AS notice FROM harnesses WHERE git_notice IS NOT NULL');
  }

  addPoint({ packed, commit, ...point }: NewPoint): PointRow {
    const isStored = (digest: string): boolean =>
      this.db.get('SELECT 1 FROM blobs WHERE digest = :digest', { digest }) !== undefined;
    for (const [digest, data] of isStored(packed.digest) ? [] : packed.blobs)
      if (!isStored(digest)) this.db.run('INSERT INTO blobs VALUES (:digest, :data)', { digest, data });
    const row: Omit<PointRow, 'id'> = {
      ...point,
      grade: packed.grade,
      score: packed.score,
      is_sound: packed.isSound ? 1 : 0,
      snapshot: packed.digest,
      commit_json: commit ? JSON.stringify(commit) : null,
    };
    const id = this.db.run(
      `INSERT INTO points (harness_id, at, origin, grade, score, is_sound, snapshot, release, commit_json)
       VALUES (:harness_id, :at, :origin, :grade, :score, :is_sound, :snapshot, :release, :commit_json)`,
      row,
    );
    return { ...row, id };
  }

  point(id: number): PointRow | undefined {
    return this.db.get('SELECT * FROM points WHERE id = :id', { id });
  }

  headOf({ head }: HarnessRow): PointRow {
    const point = this.point(head);
    if (!point) throw damaged(this.db.connection.name, 'the latest state of a harness is missing');
    return point;
  }

  /** The first state that was seen on disk. */
  firstSeen(harness_id: string): PointRow | undefined {
    const sql = "SELECT * FROM points WHERE harness_id = :harness_id AND origin = 'seen' ORDER BY at, id LIMIT 1";
    return this.db.get(sql, { harness_id });
  }

  oldest(harness_id: string): PointRow | undefined {
    return this.db.get('SELECT * FROM points WHERE harness_id = :harness_id ORDER BY at, id LIMIT 1', { harness_id });
  }

  /** Newest first, starting with the given point. */
  pointsUpTo(harness_id: string, { at, id }: Cursor, limit: number): PointRow[] {
    return this.db.all(`SELECT * ${UP_TO} ORDER BY at DESC, id DESC LIMIT :limit`, { harness_id, at, id, limit });
  }

  /** The last state up to this one in which every file loaded. */
  lastSound({ harness_id, at, id }: PointRow): Snapshot | undefined {
    const sql = `SELECT * ${UP_TO} AND is_sound ORDER BY at DESC, id DESC LIMIT 1`;
    const point = this.db.get<PointRow>(sql, { harness_id, at, id });
    return point && this.snapshot(point);
  }

  snapshot({ snapshot }: PointRow): Snapshot {
    return this.unpack(snapshot);
  }
}
