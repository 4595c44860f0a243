import './fleet.css';
import type { ReactElement } from 'react';
import type { LiveFleet } from '../../../core/model/api';
import { HistoryOffNotice } from '../../ui/history-status';
import { NoHarnesses } from '../../ui/no-harnesses';
import { Notes } from '../../ui/states';
import { useTitle } from '../../ui/use-title';
import { FixesCard } from './fixes-card';
import { FleetHeading } from './fleet-heading';
import { GradesCard } from './grades-card';
import { HeatMap } from './heat-map';
import { ThreatsCard } from './threats-card';

export function FleetPage({ fleet }: { fleet: LiveFleet }): ReactElement {
  useTitle('Fleet');
  const empty = fleet.harnesses.length + fleet.errors.length === 0;
  return (
    <>
      {empty ? <NoHarnesses fleet={fleet} /> : <FleetHeading fleet={fleet} />}
      <Notes texts={fleet.status.notices} />
      <HistoryOffNotice />
      {fleet.harnesses.length > 0 && (
        <div className="fleet-summary">
          <ThreatsCard harnesses={fleet.harnesses} />
          <FixesCard fleet={fleet} />
          <GradesCard fleet={fleet} />
        </div>
      )}
      {!empty && <HeatMap fleet={fleet} />}
    </>
  );
}
