import type { FastifyInstance, FastifyReply } from 'fastify';
import type { TryRequest } from '../../core/model/api';
import { InputError } from '../../core/model/errors';
import { isJsonObject } from '../../core/model/json';
import type { Dashboard } from '../fleet/dashboard';
import { McpServers } from '../fleet/mcp-servers';
import { SECURITY_HEADERS } from './security';
import { witnessView } from './witness-view';

export interface ById {
  Params: { id: string };
}

export function addRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  app.get('/api/fleet', (_request, reply) => sendJson(reply, dashboard.fleetJson()));
  app.get('/api/rubric', async () => dashboard.rubric);
  addHarnessRoutes(app, dashboard);
  addPreferenceRoutes(app, dashboard);

  const servers = new McpServers(dashboard);
  app.get('/api/mcp', () => servers.all());
  app.get<ById>('/api/mcp/:id', ({ params }) => servers.one(params.id));
  app.addHook('preClose', async () => servers.close());
}

function addHarnessRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  app.get<ById>('/api/harnesses/:id', async ({ params }, reply) =>
    sendJson(reply, [await dashboard.reportJson(params.id)]),
  );
  app.get<ById>('/api/harnesses/:id/configuration', async ({ params }) => dashboard.configuration(params.id));
  app.get<ById>('/api/harnesses/:id/source', async ({ params, query }) =>
    dashboard.source(params.id, textIn(query, 'file')),
  );
  app.post<ById>('/api/harnesses/:id/try', async ({ params, body }) =>
    dashboard.tryCall(params.id, tryRequestIn(body)),
  );
  app.get<ById & { Querystring: { only?: unknown } }>('/api/harnesses/:id/fixes', async ({ params, query }) => {
    const only = query.only === undefined ? undefined : textIn(query, 'only').split(',');
    return dashboard.options.engine.run('planFixes', dashboard.harness(params.id).target, only);
  });
  app.get<ById>('/api/harnesses/:id/extensions', async ({ params }) => {
    const harness = dashboard.harness(params.id);
    return dashboard.engineFor(harness).run('extensions', harness.target);
  });
  app.post<ById>('/api/harnesses/:id/route', async ({ params, body }) => {
    const harness = dashboard.harness(params.id);
    return dashboard.engineFor(harness).run('route', harness.target, textIn(body, 'prompt'));
  });
  app.get<ById>('/api/harnesses/:id/witness', ({ params }) => witnessView(dashboard, params.id));
}

function addPreferenceRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  app.post('/api/folders', ({ body }, reply) => {
    dashboard.addFolder(textIn(body, 'path'));
    return reply.code(204).send();
  });
  app.delete('/api/folders', ({ body }, reply) => {
    dashboard.removeFolder(textIn(body, 'path'));
    return reply.code(204).send();
  });
  app.put<ById>('/api/hidden/:id', ({ params }, reply) => {
    dashboard.hide(params.id);
    return reply.code(204).send();
  });
  app.delete<ById>('/api/hidden/:id', ({ params }, reply) => {
    dashboard.show(params.id);
    return reply.code(204).send();
  });
}

/** Joining the pieces of a large fleet would leave megabytes of garbage at each request. */
function sendJson(reply: FastifyReply, pieces: readonly Buffer[]): void {
  const response = reply.hijack().raw;
  response.writeHead(200, {
    ...SECURITY_HEADERS,
    'content-type': 'application/json; charset=utf-8',
    'content-length': pieces.reduce((length, piece) => length + piece.length, 0),
  });
  response.cork();
  for (const piece of pieces) response.write(piece);
  response.end();
}

export function textIn(fields: unknown, key: string): string {
  const value = isJsonObject(fields) ? fields[key] : undefined;
  if (typeof value !== 'string' || value.trim() === '') throw new InputError(`The request needs "${key}" as text.`);
  return value;
}

function tryRequestIn(body: unknown): TryRequest {
  const call = textIn(body, 'call');
  return isJsonObject(body) && body.mode ? { call, mode: textIn(body, 'mode') } : { call };
}
