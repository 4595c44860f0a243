import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import fastifyStatic from '@fastify/static';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { InputError } from '../../core/model/errors';
import { type Dashboard, NotFound } from '../fleet/dashboard';
import { addDriftRoutes } from './drift-routes';
import { addEventStream } from './events';
import { addExportRoutes } from './export-routes';
import { addRoutes } from './routes';
import { guard, isApiPath, refuse, SECURITY_HEADERS } from './security';

export const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 7345;
const PORTS_TO_TRY = 50;
const BODY_LIMIT = 256 * 1024;

interface AppOptions {
  readonly dashboard: Dashboard;
  readonly token: string;
  /** Holds the built page. */
  readonly pageFolder: string;
}

export function createApp({ dashboard, token, pageFolder }: AppOptions): FastifyInstance {
  const app = Fastify({
    bodyLimit: BODY_LIMIT,
    forceCloseConnections: true,
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
    frameworkErrors: (_error, _request, reply) => {
      refuse(reply.headers(SECURITY_HEADERS), 400, 'The address is malformed.');
    },
  });
  guard(app, token);
  addRoutes(app, dashboard);
  addDriftRoutes(app, dashboard.drift);
  addExportRoutes(app, dashboard);
  addEventStream(app, dashboard);
  app.register(fastifyStatic, { root: pageFolder, cacheControl: false });

  // Every other address belongs to the page's own router.
  app.setNotFoundHandler(({ method, url }, reply) => {
    if (!['GET', 'HEAD'].includes(method) || isApiPath(url) || url.startsWith('/assets/'))
      return refuse(reply, 404, 'There is nothing at this address.');
    if (!existsSync(`${pageFolder}/index.html`))
      return refuse(reply, 503, 'The page is not built. Run "npm run build".');
    return reply.sendFile('index.html');
  });
  app.setErrorHandler((error: FastifyError, _request, reply) =>
    refuse(reply, statusOf(error), dashboard.redact(error.message)),
  );
  return app;
}

/** Routes check their own input, and Fastify's compilers would take longer to load than all the rest of it. */
function noSchemas(): never {
  throw new Error('a route has a schema, and there is no compiler for it');
}

function statusOf(error: FastifyError): number {
  if (error instanceof NotFound) return 404;
  return error instanceof InputError ? 400 : (error.statusCode ?? 500);
}

/** Returns the port. Without one given, takes the first free port from `first` on. */
export async function listen(app: FastifyInstance, given: number | undefined, first = DEFAULT_PORT): Promise<number> {
  const ports = given === undefined ? Array.from({ length: PORTS_TO_TRY }, (_, offset) => first + offset) : [given];
  for (const port of ports) {
    try {
      await app.listen({ host: LOOPBACK, port });
      return (app.server.address() as AddressInfo).port;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EACCES') throw new InputError(`port ${port} needs privileges; choose one above 1023`);
      if (code !== 'EADDRINUSE') throw error;
    }
  }
  const busy = given === undefined ? `ports ${first} to ${ports.at(-1)} are` : `port ${given} is`;
  throw new InputError(`${busy} in use; choose another with --port, or let --port 0 pick one`);
}
