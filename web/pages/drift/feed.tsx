import './feed.css';
import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { DIRECTIONS, type DriftEvent } from '../../../core/model/drift';
import { useFeed } from '../../api/drift';
import { Filter, NoMatch, Search } from '../../ui/filters';
import { Icon } from '../../ui/icon';
import { DIRECTION_LOOKS } from '../../ui/looks';
import type { Option } from '../../ui/select';
import { EmptyState, Loaded } from '../../ui/states';
import { dayHeading } from '../../ui/time';
import { setParameters, useParameters } from '../../ui/use-parameters';
import { FeedEntry } from './feed-entry';

const DIRECTION_OPTIONS = DIRECTIONS.map((direction): Option => [direction, DIRECTION_LOOKS[direction].label]);

const FEED_ID = 'changes';

/** For filters set from the summary, whose effect would otherwise be out of sight. */
export function revealFeed(): void {
  document.getElementById(FEED_ID)?.scrollIntoView();
}

function Days({ events, harnessId }: { events: readonly DriftEvent[]; harnessId: string | undefined }): ReactNode {
  const days = new Map<string, DriftEvent[]>();
  for (const event of events) {
    const heading = dayHeading(event.at);
    days.set(heading, [...(days.get(heading) ?? []), event]);
  }
  return [...days].map(([heading, entries]) => (
    <div key={heading}>
      <h3 className="feed-day">{heading}</h3>
      {entries.map((event) => (
        <FeedEntry key={event.id} event={event} harnessId={harnessId} />
      ))}
    </div>
  ));
}

/** A cursor leads only to older events, so the address keeps the `trail` of those that led here. */
function FeedPager({
  trail,
  next,
  isBusy,
}: {
  trail: readonly string[];
  next: string | null;
  isBusy: boolean;
}): ReactNode {
  if (trail.length === 0 && next === null) return null;
  const turnTo = (cursors: readonly (string | null)[]) => (event: MouseEvent) => {
    if (isBusy) return;
    setParameters({ page: cursors.join(' ') });
    event.currentTarget.closest('.card')?.scrollIntoView();
  };
  return (
    <nav className="card-footer" aria-label="Pages of changes">
      <span className="number">Page {trail.length + 1}</span>
      <span className="cluster">
        <button
          type="button"
          className="button compact"
          disabled={trail.length === 0}
          onClick={turnTo(trail.slice(0, -1))}
        >
          <Icon name="left" size={12} /> Newer
        </button>
        <button type="button" className="button compact" disabled={next === null} onClick={turnTo([...trail, next])}>
          Older <Icon name="right" size={12} />
        </button>
      </span>
    </nav>
  );
}

/** Without a harness it is the fleet's. */
export function Feed({ harnessId }: { harnessId?: string }): ReactElement {
  const { q, direction, unreviewed, since, page } = useParameters();
  const trail = page ? page.split(' ') : [];
  const query = useFeed({ harness: harnessId, text: q?.trim(), direction, unreviewed, since, cursor: trail.at(-1) });
  const empty = [q, direction, unreviewed, since, page].some(Boolean) ? (
    <NoMatch what="change" />
  ) : (
    <EmptyState icon="history" tone="info" title="No changes yet">
      <p>Each edit appears here as you save it. So do past commits, and edits made while the server was off.</p>
    </EmptyState>
  );
  return (
    <section className="card feed" id={FEED_ID} aria-label="Changes">
      <div className="toolbar">
        <h2>Changes</h2>
        <Search label="Rule, path, author or note" />
        <Filter label="Direction" parameter="direction" any="Any direction" options={DIRECTION_OPTIONS} />
        <Filter label="Review" parameter="unreviewed" any="Reviewed or not" options={[['true', 'Not reviewed']]} />
      </div>
      <Loaded query={query}>
        {({ events, next_cursor }) => (
          <>
            {events.length === 0 ? empty : <Days events={events} harnessId={harnessId} />}
            <FeedPager trail={trail} next={next_cursor} isBusy={query.isPlaceholderData} />
          </>
        )}
      </Loaded>
    </section>
  );
}
