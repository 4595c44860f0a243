import './drift.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Direction, DriftEvent } from '../../../core/model/drift';
import { AGENT_NAMES } from '../../../core/model/machine';
import { useComparison, useEvent } from '../../api/drift';
import { hasStatus } from '../../api/request';
import { Card } from '../../ui/card';
import { Move } from '../../ui/drift-marks';
import { FileDiffView } from '../../ui/file-diff';
import { harnessName } from '../../ui/format';
import { links } from '../../ui/links';
import { NotFound } from '../../ui/not-found';
import { Crumbs } from '../../ui/page-heading';
import { Loaded, Notice } from '../../ui/states';
import { Time } from '../../ui/time';
import { useTitle } from '../../ui/use-title';
import { ChangesCard, Differences } from '../compare/differences';
import { EventFacts } from './event-facts';
import { ReachedCard } from './reached-card';
import { ReviewControl } from './review-control';

const VERBS: Readonly<Record<Direction, string>> = {
  weaker: 'got weaker',
  stronger: 'got stronger',
  neutral: 'changed',
};

function titleOf(event: DriftEvent): string {
  return event.server
    ? `An MCP server of ${harnessName(event)} changed`
    : `${harnessName(event)} ${VERBS[event.direction]}`;
}

function Summary({ event }: { event: DriftEvent }): ReactElement {
  return (
    <section className="card event-summary" aria-label="Summary">
      <div className="stack">
        <h1>{titleOf(event)}</h1>
        <p className="muted">
          <Time at={event.at} /> · {AGENT_NAMES[event.harness_type]} · {event.path}
        </p>
        <EventFacts event={event} />
      </div>
      <Move move={event} />
      <ReviewControl event={event}>
        <Link href={links.history(event.harness_id)} className="button compact">
          History
        </Link>
      </ReviewControl>
    </section>
  );
}

function BeforeAndAfter({ event, before }: { event: DriftEvent; before: number }): ReactElement {
  return (
    <Loaded query={useComparison(String(before), String(event.after))}>
      {(comparison) => <Differences comparison={comparison} event={event} />}
    </Loaded>
  );
}

export function EventPage({ id }: { id: string }): ReactElement {
  const query = useEvent(id);
  useTitle(query.data ? titleOf(query.data) : 'Change');
  if (hasStatus(query.error, 404) || hasStatus(query.error, 400)) return <NotFound what="change" />;
  return (
    <Loaded query={query} height={560}>
      {(event) => (
        <>
          <Crumbs href={links.drift()} parent="Drift" here={titleOf(event)} />
          <Summary event={event} />
          <ChangesCard
            changes={event.changes}
            aside={
              !event.server &&
              event.before !== null && <Link href={links.compare(event.before, event.after)}>Compare other points</Link>
            }
          />
          {event.server && (
            <Card title="What the server tells the model" aside="Secrets are redacted">
              <div className="card-body stack">
                {event.server.diffs.map((diff) => (
                  <FileDiffView key={diff.file} diff={diff} isOfServer />
                ))}
              </div>
            </Card>
          )}
          <ReachedCard projects={event.reached} />
          {event.before === null ? (
            <Notice icon="info" title="History starts here,">
              so there is no earlier point to compare with.
            </Notice>
          ) : (
            !event.server && <BeforeAndAfter event={event} before={event.before} />
          )}
        </>
      )}
    </Loaded>
  );
}
