import type { FastifyInstance } from 'fastify';
import type { Dashboard } from '../fleet/dashboard';
import { McpServers } from '../fleet/mcp-servers';

export function addMcpRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  const servers = new McpServers(dashboard);
  app.get('/api/mcp', () => servers.all());
  app.get<{ Params: { id: string } }>('/api/mcp/:id', ({ params }) => servers.one(params.id));
  app.addHook('preClose', async () => servers.close());
  // Only while a page listens, so that an idle server does nothing.
  app.addHook('preHandler', async ({ routeOptions }, { raw }) => {
    if (routeOptions.url === '/api/events' && !raw.destroyed) raw.once('close', servers.follow());
  });
}
