import type { FastifyInstance } from 'fastify';
import type { Dashboard } from '../fleet/dashboard';
import { type OfHarness, text } from './routes';

export function addExtensionRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  app.get<OfHarness>('/api/harnesses/:id/extensions', async ({ params }) => {
    const harness = dashboard.harness(params.id);
    return dashboard.engineFor(harness).run('extensions', harness.target);
  });
  app.post<OfHarness>('/api/harnesses/:id/route', async ({ params, body }) => {
    const harness = dashboard.harness(params.id);
    return dashboard.engineFor(harness).run('route', harness.target, text(body, 'prompt'));
  });
}
