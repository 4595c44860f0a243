import './mcp.css';
import type { ReactElement } from 'react';
import { Route, Switch } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import { NotFound } from '../../ui/not-found';
import { ServerPage } from './server-page';
import { ServersPage } from './servers-page';

export function McpRoutes({ fleet: { status } }: { fleet: LiveFleet }): ReactElement {
  const isGrading = status.discovering || status.pending > 0;
  return (
    <Switch>
      <Route path="/mcp">
        <ServersPage isGrading={isGrading} />
      </Route>
      <Route path="/mcp/:id">{({ id }) => <ServerPage key={id} id={id} isGrading={isGrading} />}</Route>
      <Route>
        <NotFound what="page" />
      </Route>
    </Switch>
  );
}
