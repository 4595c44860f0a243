import { changesBetween } from '../../core/drift/changes';
import type { EarlierFile } from '../../core/drift/rewind';
import { differingFiles, type FilePair, type Snapshot } from '../../core/drift/snapshot';
import type { Change, HarnessName } from '../../core/model/drift';
import { filesIn } from './events';
import { type Packed, unpack } from './packing';
import type { Store } from './store';
import type { PointRow } from './timeline';

/** One scan of one harness. */
export interface Sighting {
  readonly name: HarnessName;
  readonly packed: Packed;
  readonly release: string;
  /** When the scan began and ended. */
  readonly startedAt: number;
  readonly at: number;
  /** For a project, the user harness that it inherits. */
  readonly userId?: string;
  /** Hold it back while the user harness has not caught up with an edit that this scan saw. */
  readonly mayWait?: boolean;
  /** The point `of`, as this release grades it. */
  readonly regraded?: { readonly of: number; readonly packed: Packed };
}

export type Recorded =
  | { readonly kind: 'unchanged' | 'point' | 'event' }
  /** Another process stored a state while this scan ran, and either may be the later one. */
  | { readonly kind: 'overtaken' }
  | { readonly kind: 'waits' }
  /** Both the files and our release differ. The earlier files must be graded afresh before they are compared. */
  | { readonly kind: 'needs-regrade'; readonly of: number; readonly earlier: readonly EarlierFile[] };

/** Stores what a scan found, if it is new. Call it inside a write. */
export function record(store: Store, sighting: Sighting): Recorded {
  const { timeline } = store;
  const { name, packed, release, regraded } = sighting;
  const known = timeline.harness(name.harness_id);
  const addPoint = (origin: PointRow['origin'], state: Packed): PointRow => {
    const point = timeline.addPoint({ harness_id: name.harness_id, at: sighting.at, origin, release, packed: state });
    timeline.setHead(name, point.id, release);
    return point;
  };
  if (!known) {
    addPoint('seen', packed);
    return { kind: 'point' };
  }
  const head = timeline.headOf(known);
  if (head.snapshot === packed.digest) {
    if (known.release !== release) timeline.setHead(name, head.id, release);
    return { kind: 'unchanged' };
  }
  // A head that lies in the future means that the clock was put back.
  if (sighting.startedAt < head.at && head.at <= Date.now()) return { kind: 'overtaken' };

  const next = unpack(packed);
  const pairs = differingFiles(timeline.snapshot(head), next);
  const isOtherRelease = known.release !== release;
  if (isOtherRelease && pairs.length === 0) {
    addPoint('regraded', packed);
    return { kind: 'point' };
  }
  if (sighting.mayWait && isUserBehind(store, sighting, pairs)) return { kind: 'waits' };
  // Reached by another path, every file has another name.
  const isRenamed = known.path !== name.path;
  if (isOtherRelease && !isRenamed && regraded?.of !== head.id)
    return { kind: 'needs-regrade', of: head.id, earlier: pairs.map(earlierFile) };

  const isRebased = regraded?.of === head.id && regraded.packed.digest !== head.snapshot;
  const before = isRebased ? addPoint('regraded', regraded.packed) : head;
  const after = addPoint('seen', packed);
  const lastSound = before.is_sound ? undefined : timeline.lastSound(before);
  const changes = changesBetween(timeline.snapshot(before), next, lastSound).filter(
    ({ kind }) => !isRenamed || ['rule', 'setting', 'hook', 'policy'].includes(kind),
  );
  if (changes.length === 0) return { kind: 'point' };
  const isExplained = noteReach(store, sighting, { head, before, after }, pairs);
  const own = isExplained ? ownChanges(changes, pairs, [timeline.snapshot(before), next]) : changes;
  if (own.length === 0) return { kind: 'point' };
  store.events.addOrRepeat({ before, after, changes: own, files: pairs.map(({ file }) => file) });
  return { kind: 'event' };
}

function earlierFile({ file, old }: FilePair): EarlierFile {
  return { file, version: old && { text: old.text, executable: old.executable, omissions: old.omissions } };
}

function isUserBehind({ timeline }: Store, { userId }: Sighting, pairs: readonly FilePair[]): boolean {
  const inherited = pairs.filter(({ isInherited }) => isInherited);
  const user = userId !== undefined && inherited.length > 0 ? timeline.harness(userId) : undefined;
  if (!user) return false;
  const files = new Map(timeline.snapshot(timeline.headOf(user)).files.map((kept) => [kept.file, kept]));
  return inherited.some(({ file, old }) => {
    const kept = files.get(file);
    return kept?.digest === old?.digest && kept?.executable === old?.executable;
  });
}

/** Lists the project on the user harness's events that account for its inherited files. Returns whether any does. */
function noteReach(
  { events }: Store,
  { userId }: Sighting,
  { head, before, after }: Readonly<Record<'head' | 'before' | 'after', PointRow>>,
  pairs: readonly FilePair[],
): boolean {
  const inherited = new Set(pairs.filter(({ isInherited }) => isInherited).map(({ file }) => file));
  if (userId === undefined || inherited.size === 0) return false;
  const causes = events.laterThan(userId, head).filter((event) => filesIn(event).some((file) => inherited.has(file)));
  for (const event of causes) events.addReach(event, before, after);
  return causes.length > 0;
}

/** The changes that the harness's own files account for. */
export function ownChanges(
  changes: readonly Change[],
  pairs: readonly FilePair[],
  sides: readonly Snapshot[],
): Change[] {
  if (pairs.every(({ isInherited }) => isInherited)) return [];
  if (!pairs.some(({ isInherited }) => isInherited)) return [...changes];
  const inherited = new Set(sides.flatMap(({ files }) => files.flatMap((kept) => (kept.isInherited ? kept.file : []))));
  return changes.filter(({ file }) => file === null || !inherited.has(file));
}
