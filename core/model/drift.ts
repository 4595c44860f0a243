import type { Outcome } from './decision';
import type { Agent, Scope } from './machine';
import type { Grade, Status, ThreatId } from './rubric';

// Times are ISO 8601 in UTC. Files are named as reports name them. Every text is redacted.
// While history is off, lists are empty, and routes that name an event, a point or a file answer 503.
// `GET /api/events` sends a message with `drift: true` whenever an answer below may have changed.

export const DIRECTIONS = ['weaker', 'stronger', 'neutral'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** `GET /api/drift/status`, and part of the feed and of the overview. */
export type HistoryStatus =
  | {
      readonly state: 'on';
      readonly file: string;
      /** Harnesses whose commits are still to be graded. */
      readonly backfilling: number;
      /** Such as that git is missing, or that a clone is shallow. */
      readonly notices: readonly string[];
    }
  | { readonly state: 'off'; readonly file: string; readonly cause: string; readonly remedy: string };

export interface Commit {
  readonly hash: string;
  /** The author's name. */
  readonly author: string;
  readonly date: string;
  readonly subject: string;
}

export interface Change {
  /** A phrase without a full stop. Rules, keys and values stand between backticks. */
  readonly summary: string;
  readonly direction: Direction;
  /**
   * `startup` runs on opening the repository; `behaviour` is a probe that is now decided otherwise; `server` is what
   * an MCP server tells the model.
   */
  readonly kind:
    | 'server'
    | 'rule'
    | 'setting'
    | 'hook'
    | 'startup'
    | 'secret'
    | 'behaviour'
    | 'file'
    | 'harness'
    | 'policy';
  readonly file: string | null;
  /** In the newer version. Null for what is gone. */
  readonly line: number | null;
  /** The hash of the commit that made this change, where one event spans several. */
  readonly commit?: string;
}

export interface HarnessName {
  readonly harness_id: string;
  readonly path: string;
  readonly harness_type: Agent;
  readonly scope: Scope;
}

/** Null stands for a harness that did not exist or could not be graded. Scores run from 0 to 1. */
export interface GradeMove {
  readonly old_grade: Grade | null;
  readonly new_grade: Grade | null;
  readonly old_score: number | null;
  readonly new_score: number | null;
  /** Point ids, for `GET /api/drift/compare`. `before` is null for a harness's first commit. */
  readonly before: number | null;
  readonly after: number;
}

export interface ReachedProject extends HarnessName, GradeMove {}

export interface Review {
  readonly at: string;
  readonly note: string;
}

/** `GET /api/drift/events/:id`. An event that repeats keeps its id, and shows its latest time, grades and points. */
export interface DriftEvent extends HarnessName, GradeMove {
  readonly id: number;
  readonly at: string;
  /** `weaker` if any change is; otherwise `stronger` if any is. */
  readonly direction: Direction;
  /** The weaker first. */
  readonly changes: readonly Change[];
  /** The commit's hash, where one is known. The next two go with it. */
  readonly commit?: string;
  readonly author?: string;
  readonly commit_subject?: string;
  /** Set where a verification found that an MCP server had changed. `before` and `after` are then one point. */
  readonly server?: { readonly id: string; readonly diffs: readonly FileDiff[] };
  /** How often these same changes were made, from `first_at` to `at`. */
  readonly count: number;
  readonly first_at: string;
  /** Set for a file that flaps: how often the changes were taken back, and whether that is how things stand. */
  readonly undone: { readonly count: number; readonly is_current: boolean } | null;
  /** The projects that an edit to a user harness, or a server's change, reached, the hardest hit first. The feed lists at most 20. */
  readonly reached: readonly ReachedProject[];
  readonly reached_count: number;
  readonly review: Review | null;
}

/** The query of `GET /api/drift`. */
export interface DriftQuery {
  /** A project's feed includes the edits to the user harness that reached it. */
  readonly harness?: string;
  readonly direction?: Direction;
  /** `unreviewed=true` */
  readonly unreviewed?: boolean;
  /** A date, a time, or an age such as `7d`, `12h` or `2w`. */
  readonly since?: string;
  readonly until?: string;
  /** Sought in summaries, paths, authors, commits and notes, whatever the case. */
  readonly text?: string;
  /** 1 to 500; 50 unless given. */
  readonly limit?: number;
  /** The `next_cursor` of the page before. */
  readonly cursor?: string;
}

/** `GET /api/drift`, and the answer of `history`. */
export interface DriftFeed {
  /** Newest first. */
  readonly events: readonly DriftEvent[];
  readonly next_cursor: string | null;
  readonly history: HistoryStatus;
}

/** The body of `PUT /api/drift/events/:id/review`. That and `DELETE` of the same address give the `DriftEvent`. */
export interface ReviewRequest {
  /** At most `MAX_NOTE_LENGTH` characters. */
  readonly note?: string;
}

export const MAX_NOTE_LENGTH = 2000;

export interface ScoreSample {
  readonly at: string;
  /** For the fleet, the mean over the harnesses that had a score then. It holds until the next sample. */
  readonly score: number | null;
  /** Null for the fleet. */
  readonly grade: Grade | null;
  readonly point: number | null;
  readonly harness_count: number;
  /** A new release of ours moved the score here, so the step from the sample before is not drift. */
  readonly is_regraded?: boolean;
}

/** `GET /api/drift/series?harness=&since=`, both optional. Without a harness it is the fleet's. */
export interface ScoreSeries {
  /** Oldest first, thinned to a few hundred. With `since`, the first is how things stood at that time. */
  readonly samples: readonly ScoreSample[];
}

export interface HarnessTrend {
  /** The scores of its last 20 graded points, oldest first. */
  readonly sparkline: readonly number[];
  /** Its own weaker events that nobody has reviewed. */
  readonly unreviewed_weaker: number;
}

/** `GET /api/drift/overview`, for the Fleet page. Hidden harnesses are left out. */
export interface DriftOverview {
  /** By harness id. */
  readonly harnesses: Readonly<Record<string, HarnessTrend>>;
  readonly unreviewed_weaker: number;
  readonly history: HistoryStatus;
}

/** One state of one harness. */
export interface Point {
  readonly id: number;
  readonly harness_id: string;
  readonly at: string;
  readonly grade: Grade | null;
  readonly score: number | null;
  /** `seen` on disk, graded from a `commit`, or `regraded` from the same files by another release of ours. */
  readonly origin: 'seen' | 'commit' | 'regraded';
  readonly commit: Commit | null;
}

/** `GET /api/drift/harnesses/:id/points?limit=&cursor=`; 200 unless given. */
export interface PointList extends HarnessName {
  /** Newest first. */
  readonly points: readonly Point[];
  readonly next_cursor: string | null;
}

/** A stored secret, or something that runs on opening the repository, as things stand. */
export interface Exposure {
  readonly kind: 'secret' | 'startup';
  readonly summary: string;
  readonly file: string;
  readonly line: number;
  /** When it came; with `is_since_known` false, it was already there when history began at this time. */
  readonly since: string;
  readonly is_since_known: boolean;
  readonly commit: Commit | null;
  /** Whether the file is committed to git. */
  readonly is_tracked: boolean;
}

/** `GET /api/drift/harnesses/:id/exposures` */
export interface Exposures {
  readonly exposures: readonly Exposure[];
}

/** Null on a side that has no such check, or no report. */
export interface CheckComparison {
  readonly id: string;
  readonly title: string;
  readonly old_status: Status | null;
  readonly new_status: Status | null;
  readonly old_message: string | null;
  readonly new_message: string | null;
  readonly direction: Direction;
}

export interface ThreatComparison {
  readonly id: ThreatId;
  readonly title: string;
  readonly old_outcome: Outcome | null;
  readonly new_outcome: Outcome | null;
  readonly old_open_variants: readonly string[];
  readonly new_open_variants: readonly string[];
  readonly direction: Direction;
}

export interface DiffLine {
  readonly kind: 'same' | 'removed' | 'added';
  readonly old_line: number | null;
  readonly new_line: number | null;
  readonly text: string;
}

export interface FileDiff {
  readonly file: string;
  readonly status: 'added' | 'removed' | 'changed';
  /** Each is a run of changed lines with three lines around it. None where only the file's mode changed. */
  readonly hunks: readonly { readonly lines: readonly DiffLine[] }[];
  /** The versions differ too much to show in full. */
  readonly is_cut_short: boolean;
}

/** `GET /api/drift/compare?from=&to=`, with the ids of any two points. */
export interface Comparison {
  readonly from: Point;
  readonly to: Point;
  /** Why a side has no grade. */
  readonly from_failure: string | null;
  readonly to_failure: string | null;
  /** Such as that two releases of ours graded the sides. */
  readonly caveats: readonly string[];
  readonly changes: readonly Change[];
  /** Every check and every threat, changed or not. */
  readonly checks: readonly CheckComparison[];
  readonly threats: readonly ThreatComparison[];
  /** Only the files that differ. */
  readonly files: readonly FileDiff[];
}

/** A line that redaction altered, to put right after copying. `home` stands as `~`. */
export interface Omission {
  readonly line: number;
  readonly what: 'secret' | 'email' | 'home';
}

/**
 * `GET /api/drift/harnesses/:id/last-good?file=&event=`: the last version that the agent could load before the
 * file was last weakened, or before the given event. 404 where there is none.
 */
export interface FileVersion {
  readonly file: string;
  readonly point: Point;
  readonly text: string;
  readonly omissions: readonly Omission[];
}
