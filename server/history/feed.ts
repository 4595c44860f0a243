import type { DriftEvent, DriftFeed, GradeMove, HarnessName, ReachedProject } from '../../core/model/drift';
import type { Database } from './database';
import { changesIn, type EventRow } from './events';
import { type Cursor, cursorText, type FeedFilter, type Paging } from './query';
import { commitIn, isoTime } from './timeline';

const MOST_REACHED_IN_FEED = 20;

/** The columns of `HarnessName` and `GradeMove`, for a row `e` that names a harness and two points. */
const MOVE = `e.harness_id, path, agent AS harness_type, scope, old.grade AS old_grade, new.grade AS new_grade,
  old.score AS old_score, new.score AS new_score, old.id AS "before", new.id AS "after"`;
const MOVE_JOINS = `JOIN harnesses ON harnesses.id = e.harness_id
  LEFT JOIN points old ON old.id = e.point_before JOIN points new ON new.id = e.point_after`;

const OF_HARNESS = `(SELECT id AS wanted FROM events WHERE harness_id = :harness
  UNION ALL SELECT event_id FROM reaches WHERE harness_id = :harness) CROSS JOIN events ON id = wanted`;

/** Reads events as the API gives them. */
export class Feed {
  constructor(private readonly db: Database) {}

  page(filter: FeedFilter, { cursor, limit }: Paging): Omit<DriftFeed, 'history'> {
    const { harness, direction, unreviewed, since, until, text, hidden = [] } = filter;
    const conditions = [
      'folded_into IS NULL AND (at, id) <= (:at, :id)',
      direction && 'direction = :direction',
      unreviewed && 'reviewed_at IS NULL',
      since !== undefined && 'at >= :since',
      until !== undefined && 'at <= :until',
      text && 'instr(search, :text)',
      !harness && hidden.length > 0 && 'harness_id NOT IN (SELECT value FROM json_each(:hidden))',
    ];
    const found = this.db.all<Cursor>(
      `SELECT at, id FROM ${harness ? OF_HARNESS : 'events INDEXED BY events_by_time'}
       WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY at DESC, id DESC LIMIT :limit`,
      {
        ...cursor,
        harness: harness ?? null,
        direction: direction ?? null,
        since: since ?? null,
        until: until ?? null,
        text: text?.toLowerCase() ?? null,
        hidden: JSON.stringify(hidden),
        limit: limit + 1,
      },
    );
    return {
      events: found.slice(0, limit).flatMap(({ id }) => this.event(id, MOST_REACHED_IN_FEED, harness) ?? []),
      next_cursor: cursorText(found[limit]),
    };
  }

  /** A negative `mostReached` sets no limit. The project `first` leads the list of those reached. */
  event(id: number, mostReached = -1, first = ''): DriftEvent | undefined {
    const row = this.db.get<EventRow & HarnessName & GradeMove>(
      `SELECT e.*, ${MOVE} FROM events e ${MOVE_JOINS} WHERE e.id = :id`,
      { id },
    );
    if (!row) return undefined;
    const { harness_id, path, harness_type, scope, old_grade, new_grade, old_score, new_score, before, after } = row;
    const commit = commitIn(row.commit_json);
    const undoing = this.db.get<EventRow>('SELECT count, point_after FROM events WHERE folded_into = :id', { id });
    const server = before === after ? this.serverOf(id) : undefined;
    return {
      ...{ id, harness_id, path, harness_type, scope, at: isoTime(row.at) },
      ...{ old_grade, new_grade, old_score, new_score, before, after },
      direction: row.direction,
      changes: changesIn(row),
      ...(commit && { commit: commit.hash, author: commit.author, commit_subject: commit.subject }),
      count: row.count,
      first_at: isoTime(row.first_at),
      undone: undoing ? { count: undoing.count, is_current: undoing.point_after > after } : null,
      ...(server && { server }),
      ...(scope === 'user' || server ? this.reach(id, mostReached, first) : { reached: [], reached_count: 0 }),
      review: row.reviewed_at === null ? null : { at: isoTime(row.reviewed_at), note: row.note ?? '' },
    };
  }

  /** By harness id. */
  unreviewedWeakening(): Map<string, number> {
    const rows = this.db.all<{ harness_id: string; count: number }>(
      `SELECT harness_id, count(*) AS count FROM events INDEXED BY events_to_review
       WHERE direction = 'weaker' AND reviewed_at IS NULL GROUP BY harness_id`,
    );
    return new Map(rows.map(({ harness_id, count }) => [harness_id, count]));
  }

  private serverOf(id: number): DriftEvent['server'] {
    const row = this.db.get<{ server_id: string; diffs: string }>(
      "SELECT server_id, change_json -> 'diffs' AS diffs FROM verifications WHERE event_id = :id",
      { id },
    );
    return row && { id: row.server_id, diffs: JSON.parse(row.diffs) };
  }

  private reach(id: number, limit: number, first: string): Pick<DriftEvent, 'reached' | 'reached_count'> {
    const reached = this.db.all<ReachedProject>(
      `SELECT ${MOVE} FROM (
         SELECT harness_id, point_before, point_after, score_change FROM reaches WHERE event_id = :id
         ORDER BY harness_id = :first DESC, score_change LIMIT :limit) e ${MOVE_JOINS}
       ORDER BY e.harness_id = :first DESC, score_change, path`,
      { id, limit, first },
    );
    const total = this.db.get<{ count: number }>('SELECT count(*) AS count FROM reaches WHERE event_id = :id', { id });
    return { reached, reached_count: total?.count ?? 0 };
  }
}
