import { changesBetween } from '../../core/drift/changes';
import { fileDiffs } from '../../core/drift/file-diff';
import { compareChecks, compareThreats } from '../../core/drift/sides';
import { droppedFiles, type KeptFile, type Snapshot } from '../../core/drift/snapshot';
import type { Comparison, FileVersion, PointList } from '../../core/model/drift';
import { cursorText, type Paging } from './query';
import type { Store } from './store';
import { type HarnessRow, type PointRow, pointOf } from './timeline';

/** How far back a version that loads is sought. */
const MOST_POINTS_SEARCHED = 200;
const OTHER_RELEASE =
  'Two releases of harness-scorecard graded these points. Only changes to the files are listed; a grade, check or threat may also differ because of the release.';

class Missing extends Error {
  /** Fastify answers with this. */
  readonly statusCode = 404;
}

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Missing(`History has no such ${what}.`);
  return value;
}

export function knownHarness({ timeline }: Store, id: string): HarnessRow {
  return found(timeline.harness(id), 'harness');
}

export function pointList(store: Store, id: string, { cursor, limit }: Paging): PointList {
  const { harness_id, path, harness_type, scope } = knownHarness(store, id);
  const rows = store.timeline.pointsUpTo(id, cursor, limit + 1);
  const points = rows.slice(0, limit).map(pointOf);
  return { harness_id, path, harness_type, scope, points, next_cursor: cursorText(rows[limit]) };
}

export function compare(store: Store, fromId: number, toId: number): Comparison {
  const { timeline } = store;
  const [from, to] = [found(timeline.point(fromId), 'point'), found(timeline.point(toId), 'point')];
  const [old, next] = [timeline.snapshot(from), timeline.snapshot(to)];
  const isOneHarness = from.harness_id === to.harness_id;
  const isOneRuler = !isRegradedBetween(store, from, to);
  const lastSound = from.is_sound || !isOneHarness ? undefined : timeline.lastSound(from);
  // The same standing on both sides leaves only what the files say.
  const comparable = isOneRuler || !old.standing || !next.standing ? old : { ...old, standing: next.standing };
  return {
    from: pointOf(from),
    to: pointOf(to),
    from_failure: old.failure?.message ?? null,
    to_failure: next.failure?.message ?? null,
    caveats: [...(isOneRuler ? [] : [OTHER_RELEASE]), ...(isOneHarness ? [] : ['These are two different harnesses.'])],
    changes: changesBetween(comparable, next, lastSound),
    checks: compareChecks(old.standing, next.standing),
    threats: compareThreats(old.standing, next.standing),
    files: fileDiffs(old, next),
  };
}

/** A new release that grades a harness as the old one did leaves no point, and its points stay comparable. */
function isRegradedBetween({ db }: Store, one: PointRow, other: PointRow): boolean {
  if (one.release === other.release) return false;
  if (one.harness_id !== other.harness_id) return true;
  const sql = `SELECT 1 FROM points WHERE harness_id = :harness AND origin = 'regraded'
    AND id > min(:one, :other) AND id <= max(:one, :other)`;
  return db.get(sql, { harness: one.harness_id, one: one.id, other: other.id }) !== undefined;
}

export function lastGood(store: Store, id: string, file: string, eventId: number | undefined): FileVersion {
  const { timeline, events } = store;
  knownHarness(store, id);
  const event = eventId === undefined ? events.lastWeakening(id, file) : found(events.get(eventId), 'event');
  const start = event?.point_before ? timeline.point(event.point_before) : undefined;
  for (const point of start ? timeline.pointsUpTo(start.harness_id, start, MOST_POINTS_SEARCHED) : []) {
    const kept = loadedFile(timeline.snapshot(point), file);
    if (kept) return { file, point: pointOf(point), text: kept.text, omissions: kept.omissions };
  }
  throw new Missing('History holds no version of this file from before it was weakened.');
}

function loadedFile(snapshot: Snapshot, file: string): KeptFile | undefined {
  if (snapshot.failure || droppedFiles(snapshot).has(file)) return undefined;
  return snapshot.files.find((kept) => kept.file === file);
}
