import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import { useUnhide } from '../../api/mutations';
import { isGrading } from '../../ui/fleet-facts';
import { harnessName } from '../../ui/format';
import { HistoryLink } from '../../ui/history-link';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { Message } from '../../ui/message';
import { NotFound } from '../../ui/not-found';
import { EmptyState, Failure } from '../../ui/states';
import { useTitle } from '../../ui/use-title';

/** Why a harness has no report: it is hidden, broken, still to be graded, or gone. */
export function AbsentHarness({ fleet, id }: { fleet: LiveFleet; id: string }): ReactElement {
  useTitle('Harness');
  const unhide = useUnhide();
  const hidden = fleet.hidden.find((row) => row.id === id);
  const broken = fleet.errors.find((row) => row.id === id);
  const back = (
    <Link href={links.fleet()} className="button">
      Go to the fleet
    </Link>
  );
  if (hidden)
    return (
      <EmptyState page icon="hide" title={`${harnessName(hidden)} is hidden`}>
        <p>It is left out of every page until you show it again.</p>
        <div className="cluster">
          <button type="button" className="button primary" onClick={() => unhide.mutate(id)}>
            <Icon name="eye" /> Show again
          </button>
          {back}
        </div>
        <Failure error={unhide.error} />
      </EmptyState>
    );
  if (broken)
    return (
      <EmptyState page icon="caution" tone="warn" title={`${harnessName(broken)} could not be graded`}>
        <p>
          <Message text={broken.message} />
        </p>
        <p>
          Do not count on any guard in <code className="inline-code">{broken.path}</code>. It is graded as soon as you
          mend it.
        </p>
        <div className="cluster">
          <HistoryLink harnessId={id} />
          {back}
        </div>
      </EmptyState>
    );
  if (isGrading(fleet.status))
    return (
      <EmptyState page icon="search" tone="info" title="Waiting for this harness">
        <p>It appears here as soon as it is graded.</p>
      </EmptyState>
    );
  return <NotFound what="harness" hint="It may have been moved or removed." />;
}
