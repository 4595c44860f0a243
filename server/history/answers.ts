import {
  type Comparison,
  type DriftEvent,
  type DriftFeed,
  type DriftOverview,
  type Exposures,
  type FileVersion,
  MAX_NOTE_LENGTH,
  type PointList,
  type ScoreSeries,
} from '../../core/model/drift';
import { InputError } from '../../core/model/errors';
import type { Machine } from '../../core/model/machine';
import { absolutePath } from '../../core/model/paths';
import { committedAmong, GitError } from '../files/git';
import { exposuresIn } from './exposures';
import { pathInRepository, repositoryOf } from './git-past';
import type { History } from './history';
import { compare, found, knownHarness, lastGood, pointList } from './lookups';
import type { FeedFilter, Paging } from './query';
import type { Store } from './store';
import type { HarnessRow } from './timeline';

/** What can be asked of a history, in the API's terms. Lists are empty while it is off; the rest throw `Outage`. */
export class Answers {
  constructor(
    readonly history: History,
    private readonly machine: Machine,
    /** The ids of the harnesses that the user has hidden. */
    private readonly hidden: () => Iterable<string>,
  ) {}

  feed(filter: FeedFilter, paging: Paging): DriftFeed {
    const page = this.history.read(({ feed }) => feed.page({ ...filter, hidden: [...this.hidden()] }, paging));
    return { events: [], next_cursor: null, ...page, history: this.history.status };
  }

  event(id: number): DriftEvent {
    return this.required(({ feed }) => found(feed.event(id), 'event'));
  }

  /** Without a note, takes the review back. */
  async review(id: number, note: string | undefined): Promise<DriftEvent> {
    if (note !== undefined && note.length > MAX_NOTE_LENGTH)
      throw new InputError(`A note may have at most ${MAX_NOTE_LENGTH} characters.`);
    const review = note === undefined ? null : { at: Date.now(), note: this.history.redact(note.trim()) };
    await this.history.archive.write(({ events }) => events.review(id, review));
    return this.event(id);
  }

  series(harness: string | undefined, since: number | undefined): ScoreSeries {
    const samples = this.history.read(({ trends }) =>
      harness === undefined ? trends.ofFleet(new Set(this.hidden()), since) : trends.ofHarness(harness, since),
    );
    return { samples: samples ?? [] };
  }

  overview(): DriftOverview {
    const hidden = new Set(this.hidden());
    const trends = this.history.read(({ trends, feed }) => {
      const counts = feed.unreviewedWeakening();
      return [...trends.sparklines()]
        .filter(([id]) => !hidden.has(id))
        .map(([id, sparkline]) => [id, { sparkline, unreviewed_weaker: counts.get(id) ?? 0 }] as const);
    });
    return {
      harnesses: Object.fromEntries(trends ?? []),
      unreviewed_weaker: (trends ?? []).reduce((sum, [, trend]) => sum + trend.unreviewed_weaker, 0),
      history: this.history.status,
    };
  }

  points(id: string, paging: Paging): PointList {
    return this.required((store) => pointList(store, id, paging));
  }

  compare(from: number, to: number): Comparison {
    return this.required((store) => compare(store, from, to));
  }

  lastGood(id: string, file: string, event: number | undefined): FileVersion {
    return this.required((store) => lastGood(store, id, file, event));
  }

  async exposures(id: string): Promise<Exposures> {
    const known = this.history.read((store) => ({ harness: knownHarness(store, id), all: exposuresIn(store, id) }));
    if (!known) return { exposures: [] };
    const tracked = await this.trackedAmong(known.harness, [...new Set(known.all.map(({ file }) => file))]);
    return { exposures: known.all.map((exposure) => ({ ...exposure, is_tracked: tracked.includes(exposure.file) })) };
  }

  private async trackedAmong(harness: HarnessRow, files: readonly string[]): Promise<string[]> {
    const { machine } = this;
    const repository = repositoryOf(machine, this.history.targetOf(harness));
    if (!repository) return [];
    const pathOf = (file: string): string =>
      pathInRepository(machine, repository, absolutePath(file, '/', machine.home)) ?? '';
    const inside = files.filter(pathOf);
    try {
      const committed = inside.length > 0 ? await committedAmong(repository, inside.map(pathOf)) : new Set();
      return inside.filter((file) => committed.has(pathOf(file)));
    } catch (error) {
      if (error instanceof GitError) return [];
      throw error;
    }
  }

  private required<T>(work: (store: Store) => T): T {
    const result = this.history.read(work);
    if (result === undefined) throw this.history.archive.outage ?? new InputError('the server is stopping');
    return result;
  }
}
