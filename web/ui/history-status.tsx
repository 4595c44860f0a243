import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import type { HistoryStatus } from '../../core/model/drift';
import { useDriftOverview } from '../api/drift';
import { capitalised, harnessCount } from './format';
import { links } from './links';
import { Message, MessageList } from './message';
import { EmptyState, Loaded, Notice } from './states';
import { useTitle } from './use-title';

function HistoryOff({ history }: { history: Extract<HistoryStatus, { state: 'off' }> }): ReactElement {
  useTitle('History is off');
  // A cause may start with a path, which must keep its case.
  const cause = history.cause.startsWith(history.file) ? history.cause : capitalised(history.cause);
  return (
    <EmptyState page icon="history" tone="warn" title="History is off">
      <p>Grades are still live, but changes are not being recorded.</p>
      <dl className="outage">
        <dt className="eyebrow">Cause</dt>
        <dd>
          <Message text={cause.replace(/\.?$/, '.')} />
        </dd>
        <dt className="eyebrow">Remedy</dt>
        <dd>
          <Message text={history.remedy} />
        </dd>
      </dl>
      <Link href={links.fleet()} className="button">
        See the live grades
      </Link>
    </EmptyState>
  );
}

/** Shows a page that needs history, or why there is none. */
export function HistoryGate({ children }: { children: ReactNode }): ReactElement {
  return (
    <Loaded query={useDriftOverview()} height={560}>
      {({ history }) => (history.state === 'off' ? <HistoryOff history={history} /> : children)}
    </Loaded>
  );
}

export function HistoryOffNotice(): ReactNode {
  return (
    useDriftOverview().data?.history.state === 'off' && (
      <Notice icon="history" tone="warn" title="History is off.">
        These grades are live, but changes are not being recorded. <Link href={links.drift()}>See why</Link>
      </Notice>
    )
  );
}

/** What history still lacks, or cannot have. */
export function HistoryGaps(): ReactNode {
  const history = useDriftOverview().data?.history;
  if (history?.state !== 'on') return null;
  const reading =
    history.backfilling > 0 ? [`Past commits of ${harnessCount(history.backfilling)} are still being graded.`] : [];
  const [first, ...others] = [...reading, ...history.notices];
  return (
    first && (
      <Notice icon="info" title="History is not complete.">
        {others.length === 0 ? <Message text={first} /> : <MessageList texts={[first, ...others]} />}
      </Notice>
    )
  );
}
