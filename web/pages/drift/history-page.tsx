import './drift.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import { AGENT_NAMES } from '../../../core/model/machine';
import { usePoints } from '../../api/drift';
import { hasStatus } from '../../api/request';
import { harnessName } from '../../ui/format';
import { HistoryGaps } from '../../ui/history-status';
import { links } from '../../ui/links';
import { NotFound } from '../../ui/not-found';
import { Crumbs, PageHeading } from '../../ui/page-heading';
import { Loaded } from '../../ui/states';
import { useTitle } from '../../ui/use-title';
import { ExposuresCard } from './exposures-card';
import { Feed } from './feed';
import { PointsCard } from './points-card';
import { ScopeControls } from './scope-controls';
import { ScoreChart } from './score-chart';

/** Needs no report, since a harness that is broken or gone still has a past. */
export function HistoryPage({ fleet, id }: { fleet: LiveFleet; id: string }): ReactElement {
  const query = usePoints(id);
  useTitle(query.data ? `History of ${harnessName(query.data)}` : 'History');
  if (hasStatus(query.error, 404)) return <NotFound what="history" hint="Nothing is on record for this harness." />;
  const isPresent = [...fleet.harnesses, ...fleet.errors, ...fleet.hidden].some((row) => row.id === id);
  return (
    <Loaded query={query} height={560}>
      {(list) => (
        <>
          <Crumbs href={links.drift()} parent="Drift" here={harnessName(list)} />
          <PageHeading
            title={`History of ${harnessName(list)}`}
            lead={
              <>
                {AGENT_NAMES[list.harness_type]} · {list.path} ·{' '}
                {isPresent ? (
                  <Link href={links.harness(id)} className="lead-link">
                    See its report
                  </Link>
                ) : (
                  'not in the fleet now'
                )}
              </>
            }
          >
            <ScopeControls fleet={fleet} shown={list} />
          </PageHeading>
          <HistoryGaps />
          <div className="with-aside drift-summary">
            <ScoreChart harnessId={id} />
            <PointsCard points={list.points} />
          </div>
          <ExposuresCard harnessId={id} />
          <Feed harnessId={id} />
        </>
      )}
    </Loaded>
  );
}
