import { rounded } from '../../core/grade/score';
import type { ScoreSample } from '../../core/model/drift';
import type { Database } from './database';
import { isoTime, type PointRow } from './timeline';

const MOST_SAMPLES = 300;
const SPARKLINE_LENGTH = 20;

type Mark = Pick<PointRow, 'id' | 'at' | 'grade' | 'score' | 'origin'> & { readonly harness: Track };

interface Track {
  readonly id: string;
  /** Oldest first. */
  readonly marks: Mark[];
}

interface Sample extends Omit<ScoreSample, 'at'> {
  readonly at: number;
}

const inTimeOrder = (one: Mark, other: Mark): number => one.at - other.at || one.id - other.id;

/** Scores over time. Points are only ever added, so each is read from the database once. */
export class Trends {
  private readonly marks: Mark[] = [];
  private readonly tracks = new Map<string, Track>();
  private lastId = 0;

  constructor(private readonly db: Database) {}

  /** By harness id. A line starts again where a new release of ours moved the score, since that is not drift. */
  sparklines(): Map<string, number[]> {
    this.catchUp();
    const lineOf = ({ marks }: Track): number[] => {
      const recent = marks.slice(-SPARKLINE_LENGTH);
      const start = recent.findLastIndex(
        (mark, at) => mark.origin === 'regraded' && mark.score !== recent[at - 1]?.score,
      );
      return recent.slice(Math.max(start, 0)).flatMap(({ score }) => score ?? []);
    };
    return new Map([...this.tracks.values()].map((track) => [track.id, lineOf(track)]));
  }

  ofHarness(id: string, since: number | undefined): ScoreSample[] {
    this.catchUp();
    const samples = (this.tracks.get(id)?.marks ?? []).map(
      ({ at, score, grade, id: point, origin }): Sample => ({
        ...{ at, score, grade, point },
        harness_count: score === null ? 0 : 1,
        is_regraded: origin === 'regraded',
      }),
    );
    return published(samples, since);
  }

  ofFleet(hidden: ReadonlySet<string>, since: number | undefined): ScoreSample[] {
    this.catchUp();
    const scores = new Map<Track, number>();
    const samples: Sample[] = [];
    const first = Math.max(since ?? Number.NEGATIVE_INFINITY, this.marks[0]?.at ?? 0);
    const step = ((this.marks.at(-1)?.at ?? 0) - first) / MOST_SAMPLES;
    const stepOf = (at: number): number => (at < first ? -1 : Math.floor((at - first) / (step || 1)));
    let [sum, is_regraded] = [0, false];
    this.marks.forEach(({ at, harness, score, origin }, index) => {
      if (!hidden.has(harness.id)) {
        is_regraded ||= origin === 'regraded' && score !== scores.get(harness);
        sum += (score ?? 0) - (scores.get(harness) ?? 0);
        if (score === null) scores.delete(harness);
        else scores.set(harness, score);
      }
      const next = this.marks[index + 1];
      if (next && stepOf(next.at) === stepOf(at)) return;
      const mean = scores.size > 0 ? rounded(Math.max(sum, 0) / scores.size) : null;
      samples.push({ at, score: mean, grade: null, point: null, harness_count: scores.size, is_regraded });
      is_regraded = false;
    });
    return published(samples, since);
  }

  private catchUp(): void {
    const rows = this.db.all<Omit<Mark, 'harness'> & { harness_id: string }>(
      'SELECT id, at, grade, score, origin, harness_id FROM points WHERE id > :id ORDER BY id',
      { id: this.lastId },
    );
    const disordered = new Set<Mark[]>();
    for (const { id, at, grade, score, origin, harness_id } of rows) {
      const harness = this.tracks.get(harness_id) ?? { id: harness_id, marks: [] };
      this.tracks.set(harness_id, harness);
      const mark = { id, at, grade, score, origin, harness };
      for (const list of [this.marks, harness.marks]) {
        if (at < (list.at(-1)?.at ?? at)) disordered.add(list);
        list.push(mark);
      }
      this.lastId = id;
    }
    for (const list of disordered) list.sort(inTimeOrder);
  }
}

function published(samples: readonly Sample[], since = Number.NEGATIVE_INFINITY): ScoreSample[] {
  const standing = samples.findLast(({ at }) => at < since);
  const later = samples.filter(({ at }) => at >= since);
  const stride = Math.ceil(later.length / (2 * MOST_SAMPLES));
  // Counted from the end, so that the latest sample stays.
  const thinned = later.filter(({ is_regraded }, index) => is_regraded || (later.length - 1 - index) % stride === 0);
  const all = standing ? [{ ...standing, at: since, is_regraded: false }, ...thinned] : thinned;
  return all.map((sample) => ({ ...sample, at: isoTime(sample.at) }));
}
