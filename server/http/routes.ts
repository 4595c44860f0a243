import type { FastifyInstance, FastifyReply } from 'fastify';
import type { TryRequest } from '../../core/model/api';
import { InputError } from '../../core/model/errors';
import { isJsonObject } from '../../core/model/json';
import type { Dashboard } from '../fleet/dashboard';
import { SECURITY_HEADERS } from './security';

export interface OfHarness {
  Params: { id: string };
}

export function addRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  app.get('/api/fleet', (_request, reply) => sendJson(reply, dashboard.fleetJson()));
  app.get('/api/rubric', async () => dashboard.rubric);

  app.get<OfHarness>('/api/harnesses/:id', async ({ params }, reply) =>
    sendJson(reply, [await dashboard.reportJson(params.id)]),
  );
  app.get<OfHarness>('/api/harnesses/:id/configuration', async ({ params }) => dashboard.configuration(params.id));
  app.get<OfHarness>('/api/harnesses/:id/source', async ({ params, query }) =>
    dashboard.source(params.id, text(query, 'file')),
  );
  app.post<OfHarness>('/api/harnesses/:id/try', async ({ params, body }) =>
    dashboard.tryCall(params.id, tryRequestIn(body)),
  );

  app.post('/api/folders', ({ body }, reply) => {
    dashboard.addFolder(text(body, 'path'));
    return reply.code(204).send();
  });
  app.delete('/api/folders', ({ body }, reply) => {
    dashboard.removeFolder(text(body, 'path'));
    return reply.code(204).send();
  });
  app.put<OfHarness>('/api/hidden/:id', ({ params }, reply) => {
    dashboard.hide(params.id);
    return reply.code(204).send();
  });
  app.delete<OfHarness>('/api/hidden/:id', ({ params }, reply) => {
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

export function text(fields: unknown, key: string): string {
  const value = isJsonObject(fields) ? fields[key] : undefined;
  if (typeof value !== 'string' || value.trim() === '') throw new InputError(`The request needs "${key}" as text.`);
  return value;
}

function tryRequestIn(body: unknown): TryRequest {
  const call = text(body, 'call');
  return isJsonObject(body) && body.mode ? { call, mode: text(body, 'mode') } : { call };
}
