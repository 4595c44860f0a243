import { identityOf } from '../../core/drift/changes';
import type { Change, Commit } from '../../core/model/drift';
import { changesIn } from './events';
import { differences, type GitPast, type GradedCommit } from './git-past';
import type { Store } from './store';
import type { PointRow } from './timeline';

/** Git's times are coarse, and a commit is made a little before its files are seen. */
const CLOCK_SLACK = 60_000;

interface PastOf {
  readonly id: string;
  /** The harness's `git_head` when the reading began. */
  readonly after: string | undefined;
  readonly release: string;
}

/**
 * The first reading of a repository becomes the harness's past. Later commits were seen on disk as they landed, so
 * they only put a name to those events. Call it inside a write.
 */
export function recordPast(store: Store, { id, after, release }: PastOf, past: GitPast): void {
  const { timeline } = store;
  const firstSeen = timeline.firstSeen(id);
  // Another process has read the same commits in the meantime.
  if (!firstSeen || (timeline.harness(id)?.git_head ?? undefined) !== after) return;
  timeline.setGitHead(id, past.head, after === undefined ? past.notice : null);
  const recent = past.commits.filter(
    ({ committedAt }) => after !== undefined || committedAt > firstSeen.at - CLOCK_SLACK,
  );
  const alreadySeen = attribute(store, id, recent);
  if (after !== undefined) return;

  const points = new Map<string, PointRow>();
  const earlier = past.commits.filter(({ commit }) => !alreadySeen.has(commit));
  for (const { commit, packed, parent, changes, files } of earlier) {
    // A commit's date is whatever its author's clock said.
    const at = Math.min(Date.parse(commit.date), firstSeen.at - 1);
    const point = timeline.addPoint({ harness_id: id, at, origin: 'commit', release, packed, commit });
    points.set(commit.hash, point);
    if (changes.length > 0) store.events.add({ before: points.get(parent ?? ''), after: point, changes, files });
  }
  const last = earlier.at(-1);
  if (!last || last.committedAt > firstSeen.at || firstSeen.release !== release) return;
  const uncommitted = differences(last.packed, timeline.snapshot(firstSeen));
  if (uncommitted.changes.length > 0)
    store.events.add({ before: points.get(last.commit.hash), after: firstSeen, ...uncommitted });
}

/** Gives each change that was seen on disk the newest commit that made the same one. Returns the commits used. */
function attribute({ events }: Store, id: string, commits: readonly GradedCommit[]): Set<Commit> {
  const makers = new Map(
    commits.flatMap(({ commit, changes }) => changes.map((change) => [identityOf(change), commit])),
  );
  const used = new Set<Commit>();
  for (const event of makers.size > 0 ? events.awaitingCommits(id, Date.now()) : []) {
    const changes = changesIn(event);
    const matched = new Map<Change, Commit>();
    for (const change of changes) {
      const commit = makers.get(identityOf(change));
      if (!commit) continue;
      makers.delete(identityOf(change));
      matched.set(change, commit);
      used.add(commit);
    }
    events.attribute(event, matched, changes);
  }
  return used;
}
