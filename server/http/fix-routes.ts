import type { FastifyInstance } from 'fastify';
import type { Dashboard } from '../fleet/dashboard';
import { type OfHarness, text } from './routes';

export function addFixRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  app.get<OfHarness & { Querystring: { only?: unknown } }>('/api/harnesses/:id/fixes', async ({ params, query }) => {
    const only = query.only === undefined ? undefined : text(query, 'only').split(',');
    return dashboard.options.engine.run('planFixes', dashboard.harness(params.id).target, only);
  });
}
