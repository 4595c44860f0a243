import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import type { DriftEvent } from '../../../core/model/drift';
import { plural } from '../../../core/model/words';
import { ChangeList, DirectionTag, Move } from '../../ui/drift-marks';
import { count, harnessName } from '../../ui/format';
import { HarnessLabel } from '../../ui/harness-label';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { clock, dayAndClock, Time } from '../../ui/time';
import { EventFacts } from './event-facts';
import { ReviewControl } from './review-control';

const MOST_CHANGES = 3;
const MOST_PROJECTS = 4;

function Reach({ event: { id, reached, reached_count } }: { event: DriftEvent }): ReactNode {
  if (reached_count === 0) return null;
  const named = reached.slice(0, MOST_PROJECTS);
  return (
    <p className="entry-reach">
      <Icon name="inherit" size={14} /> Reached {plural(reached_count, 'project')}:{' '}
      {named.map((project, place) => (
        <span key={project.harness_id}>
          {place > 0 && ', '}
          <Link href={links.history(project.harness_id)} className="quiet-link">
            {harnessName(project)}
          </Link>
        </span>
      ))}
      {reached_count > named.length && (
        <>
          {' and '}
          <Link href={links.event(id)} className="quiet-link">
            {count(reached_count - named.length)} more
          </Link>
        </>
      )}
    </p>
  );
}

/** In a project's feed, an edit to the user harness shows what it did to that project's grade. */
export function FeedEntry({ event, harnessId }: { event: DriftEvent; harnessId: string | undefined }): ReactElement {
  const { id, at, direction, changes, reached, harness_id } = event;
  const project = reached.find((one) => one.harness_id === harnessId);
  const unlisted = changes.length - MOST_CHANGES;
  return (
    <article className="entry" aria-label={`${harnessName(event)}, ${dayAndClock(at)}`}>
      <div className="entry-when">
        <DirectionTag direction={direction} />
        <Time at={at} format={clock} />
      </div>
      <div className="entry-harness">
        <HarnessLabel harness={{ ...event, id: harness_id }} href={links.history(harness_id)} />
      </div>
      <div className="entry-changes">
        <ChangeList changes={changes.slice(0, MOST_CHANGES)} />
        {unlisted > 0 && (
          <Link href={links.event(id)} className="entry-more">
            {plural(unlisted, 'more change')}
          </Link>
        )}
        <EventFacts event={event} />
        <Reach event={event} />
      </div>
      <div className="entry-move">
        <Move move={project ?? event} />
        {project && <span className="muted small clipped">for {harnessName(project)}</span>}
      </div>
      <ReviewControl event={event}>
        <Link href={links.event(id)} className="button compact">
          Compare
        </Link>
      </ReviewControl>
    </article>
  );
}
