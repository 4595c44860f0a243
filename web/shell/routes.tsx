import type { ReactElement } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import type { LiveFleet } from '../../core/model/api';
import { ComparePage } from '../pages/compare/compare-page';
import { LastGoodPage } from '../pages/compare/last-good-page';
import { DimensionPage } from '../pages/dimension/dimension-page';
import { DriftPage } from '../pages/drift/drift-page';
import { EventPage } from '../pages/drift/event-page';
import { HistoryPage } from '../pages/drift/history-page';
import { CheckPage } from '../pages/explain/check-page';
import { RubricPage } from '../pages/explain/rubric-page';
import { FleetPage } from '../pages/fleet/fleet-page';
import { FoldersPage } from '../pages/folders/folders-page';
import { HarnessPage } from '../pages/harness/harness-page';
import { ServerPage } from '../pages/mcp/server-page';
import { ServersPage } from '../pages/mcp/servers-page';
import { ThreatsPage } from '../pages/threats/threats-page';
import { TryPage } from '../pages/try/try-page';
import { isGrading } from '../ui/fleet-facts';
import { HistoryGate } from '../ui/history-status';
import { links } from '../ui/links';
import { NotFound } from '../ui/not-found';

function DriftRoutes({ fleet }: { fleet: LiveFleet }): ReactElement {
  return (
    <Switch>
      <Route path="/drift">
        <DriftPage fleet={fleet} />
      </Route>
      <Route path="/drift/harnesses/:id">{({ id }) => <HistoryPage key={id} fleet={fleet} id={id} />}</Route>
      <Route path="/drift/harnesses/:id/last-good">{({ id }) => <LastGoodPage harnessId={id} />}</Route>
      <Route path="/drift/events/:id">{({ id }) => <EventPage key={id} id={id} />}</Route>
      <Route path="/drift/compare">
        <ComparePage fleet={fleet} />
      </Route>
      <Route>
        <NotFound what="page" />
      </Route>
    </Switch>
  );
}

export function Routes({ fleet }: { fleet: LiveFleet }): ReactElement {
  return (
    <Switch>
      <Route path="/">
        <FleetPage fleet={fleet} />
      </Route>
      <Route path="/threats">
        <ThreatsPage fleet={fleet} />
      </Route>
      <Route<{ id: string; tab?: string; item?: string }> path="/harnesses/:id/:tab?/:item?">
        {({ id, tab, item }) => <HarnessPage key={id} fleet={fleet} id={id} tab={tab} item={item} />}
      </Route>
      <Route path="/drift/*?">
        <HistoryGate>
          <DriftRoutes fleet={fleet} />
        </HistoryGate>
      </Route>
      <Route path="/dimensions">
        <Redirect replace to={links.dimension(fleet.weakest_dimension?.id ?? 'D1')} />
      </Route>
      <Route path="/dimensions/:id">{({ id }) => <DimensionPage fleet={fleet} id={id} />}</Route>
      <Route path="/explain">
        <RubricPage fleet={fleet} />
      </Route>
      <Route path="/explain/:id">{({ id }) => <CheckPage fleet={fleet} id={id} />}</Route>
      <Route path="/mcp">
        <ServersPage isGrading={isGrading(fleet.status)} />
      </Route>
      <Route path="/mcp/:id">{({ id }) => <ServerPage key={id} id={id} isGrading={isGrading(fleet.status)} />}</Route>
      <Route path="/try">
        <TryPage fleet={fleet} />
      </Route>
      <Route path="/folders">
        <FoldersPage fleet={fleet} />
      </Route>
      <Route>
        <NotFound what="page" />
      </Route>
    </Switch>
  );
}
