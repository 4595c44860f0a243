import { identityOf } from '../../core/drift/changes';
import { overallDirection } from '../../core/drift/directions';
import type { Change, Commit, Direction } from '../../core/model/drift';
import type { Database } from './database';
import { digestOf } from './packing';
import { DAY } from './query';
import { commitIn, type PointRow } from './timeline';

/** The same changes after a longer pause are news again. */
const REPEAT_WINDOW = 14 * DAY;
/** From this many repeats, a change and its undoing are shown as one entry. */
const FLAPPING_COUNT = 3;
const MOST_AWAITING_COMMITS = 200;
const COMMIT_WINDOW = 14 * DAY;

export interface EventRow {
  readonly id: number;
  readonly harness_id: string;
  readonly at: number;
  readonly first_at: number;
  readonly count: number;
  readonly direction: Direction;
  readonly point_before: number | null;
  readonly point_after: number;
  readonly folded_into: number | null;
  readonly reviewed_at: number | null;
  readonly note: string | null;
  readonly commit_json: string | null;
  readonly files_json: string;
  readonly changes_json: string;
}

interface NewEvent {
  readonly before: PointRow | undefined;
  readonly after: PointRow;
  readonly changes: readonly Change[];
  /** The files that differ between the two points. */
  readonly files: readonly string[];
}

export function changesIn({ changes_json }: EventRow): Change[] {
  return JSON.parse(changes_json) as Change[];
}

export function filesIn({ files_json }: EventRow): string[] {
  return JSON.parse(files_json) as string[];
}

/** Writes events, and finds those that a write depends on. */
export class Events {
  constructor(private readonly db: Database) {}

  get(id: number): EventRow | undefined {
    return this.db.get('SELECT * FROM events WHERE id = :id', { id });
  }

  /** Without a signature, no later event is taken for a repeat of it. Returns its id. */
  add({ before, after, changes, files }: NewEvent, signature: string | null = null): number {
    const id = this.db.run(
      `INSERT INTO events (harness_id, at, first_at, direction, point_before, point_after, signature, commit_json,
         files_json, changes_json, search)
       VALUES (:harness, :at, :at, :direction, :before, :after, :signature, :commit, :files, :changes, '')`,
      {
        harness: after.harness_id,
        at: after.at,
        direction: overallDirection(changes),
        before: before?.id ?? null,
        after: after.id,
        signature,
        commit: after.commit_json,
        files: JSON.stringify(files),
        changes: JSON.stringify(changes),
      },
    );
    this.index(id);
    return id;
  }

  /** An event that was seen on disk. A repeat is counted on the earlier one, until that has been reviewed. */
  addOrRepeat(event: NewEvent & { readonly before: PointRow }): void {
    const { before, after, changes } = event;
    const signature = digestOf(JSON.stringify(changes.map(identityOf).sort()));
    const earlier = this.db.get<EventRow>(
      `SELECT e.* FROM events e INDEXED BY events_by_signature LEFT JOIN events lead ON lead.id = e.folded_into
       WHERE e.harness_id = :harness AND e.signature = :signature AND e.at > :since
         AND e.reviewed_at IS NULL AND lead.reviewed_at IS NULL
       ORDER BY e.at DESC LIMIT 1`,
      { harness: after.harness_id, signature, since: after.at - REPEAT_WINDOW },
    );
    if (!earlier) {
      this.add(event, signature);
      return;
    }
    this.db.run(
      'UPDATE events SET at = :at, count = count + 1, point_before = :before, point_after = :after WHERE id = :id',
      { id: earlier.id, at: after.at, before: before.id, after: after.id },
    );
    if (earlier.count + 1 >= FLAPPING_COUNT && earlier.folded_into === null)
      this.foldWithUndoing(earlier, before, after);
  }

  /** The events of a harness that ended later than the given point was stored. */
  laterThan(harness: string, { id, at }: PointRow): EventRow[] {
    return this.db.all(
      `SELECT * FROM events WHERE harness_id = :harness AND at >= :since AND point_after > :id AND signature IS NOT NULL`,
      { harness, id, since: at - DAY },
    );
  }

  addReach(event: Pick<EventRow, 'id'>, before: PointRow, after: PointRow): void {
    this.db.run('INSERT OR REPLACE INTO reaches VALUES (:event, :harness, :before, :after, :change)', {
      event: event.id,
      change: (after.score ?? 0) - (before.score ?? 0),
      harness: after.harness_id,
      before: before.id,
      after: after.id,
    });
  }

  /** Recent events that were seen on disk and may yet turn out to be commits. Newest first. */
  awaitingCommits(harness: string, now: number): EventRow[] {
    return this.db.all(
      `SELECT events.* FROM events JOIN points ON points.id = point_after
       WHERE events.harness_id = :harness AND events.at > :since AND events.commit_json IS NULL AND origin = 'seen'
         AND point_before IS NOT point_after
       ORDER BY events.at DESC, events.id DESC LIMIT ${MOST_AWAITING_COMMITS}`,
      { harness, since: now - COMMIT_WINDOW },
    );
  }

  /** `commits` gives the commit of each change that has one. The event takes that of its gravest such change. */
  attribute(event: EventRow, commits: ReadonlyMap<Change, Commit>, changes: readonly Change[]): void {
    const [commit] = changes.flatMap((change) => commits.get(change) ?? []);
    if (!commit) return;
    const marked = changes.map((change) => ({ ...change, commit: commits.get(change)?.hash }));
    this.db.run('UPDATE events SET commit_json = :commit, changes_json = :changes WHERE id = :id', {
      id: event.id,
      commit: JSON.stringify(commit),
      changes: JSON.stringify(marked),
    });
    this.index(event.id);
  }

  /** Null takes the review back. */
  review(id: number, review: { readonly at: number; readonly note: string } | null): void {
    this.db.run('UPDATE events SET reviewed_at = :at, note = :note WHERE id = :id', {
      id,
      at: review?.at ?? null,
      note: review?.note ?? null,
    });
    this.index(id);
  }

  /** The newest event of a harness that has a change with this summary. */
  lastWith(harness: string, summary: string): EventRow | undefined {
    return this.db.get(
      `SELECT * FROM events WHERE harness_id = :harness AND instr(changes_json, :summary)
       ORDER BY at DESC, id DESC LIMIT 1`,
      { harness, summary: JSON.stringify(summary) },
    );
  }

  /** The newest weakening of a file, in the harness itself or in the user harness that it inherits. */
  lastWeakening(harness: string, file: string): Pick<EventRow, 'point_before'> | undefined {
    return this.db.get(
      `SELECT point_before FROM (
         SELECT at, id, direction, files_json, point_before FROM events WHERE harness_id = :harness
         UNION ALL
         SELECT at, id, direction, files_json, r.point_before FROM reaches r JOIN events ON id = event_id
         WHERE r.harness_id = :harness)
       WHERE direction = 'weaker' AND instr(files_json, :file) ORDER BY at DESC, id DESC LIMIT 1`,
      { harness, file: JSON.stringify(file) },
    );
  }

  private foldWithUndoing(event: EventRow, before: PointRow, after: PointRow): void {
    const undoing = this.db.get<EventRow>(
      `SELECT e.* FROM events e JOIN points ON points.id = e.point_before
       WHERE e.harness_id = :harness AND e.at = :at AND e.point_after = :point AND points.snapshot = :snapshot
         AND e.count > 1 AND e.reviewed_at IS NULL AND e.folded_into IS NULL`,
      { harness: event.harness_id, at: before.at, point: before.id, snapshot: after.snapshot },
    );
    if (!undoing) return;
    const [lead, folded] = undoing.direction === 'weaker' ? [undoing, event] : [event, undoing];
    const isInGroup = this.db.get('SELECT 1 FROM events WHERE folded_into IN (:lead, :folded)', {
      lead: lead.id,
      folded: folded.id,
    });
    // Where both ways lose something, each needs its own review.
    if (isInGroup || folded.direction === 'weaker') return;
    this.db.run('UPDATE events SET folded_into = :lead WHERE id = :folded', { lead: lead.id, folded: folded.id });
  }

  private index(id: number): void {
    const event = this.db.get<EventRow & { path: string }>(
      'SELECT events.*, path FROM events JOIN harnesses ON harnesses.id = harness_id WHERE events.id = :id',
      { id },
    );
    if (!event) return;
    const commit = commitIn(event.commit_json);
    const summaries = changesIn(event).map(({ summary }) => summary);
    const texts = [...summaries, event.path, commit?.author, commit?.hash, commit?.subject, event.note];
    const search = texts.filter(Boolean).join('\n').toLowerCase();
    this.db.run('UPDATE events SET search = :search WHERE id = :id', { id, search });
  }
}
