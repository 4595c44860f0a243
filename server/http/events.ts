import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';
import type { FleetEvent } from '../../core/model/api';
import type { Dashboard } from '../fleet/dashboard';
import { isBusy } from '../history/outage';
import { SECURITY_HEADERS } from './security';

const RECONNECT_MILLISECONDS = 1000;
const POLL_MILLISECONDS = 500;
/** A page that has stopped reading is dropped. It catches up when it connects again. */
const MOST_UNSENT_BYTES = 1024 * 1024;

export function addEventStream(app: FastifyInstance, dashboard: Dashboard): void {
  const streams = new Set<ServerResponse>();
  const send = (stream: ServerResponse, event: FleetEvent): void => {
    if (stream.writableLength > MOST_UNSENT_BYTES) stream.destroy();
    else stream.write(`data: ${JSON.stringify(event)}\n\n`);
  };
  dashboard.on('change', (event) => {
    for (const stream of streams) send(stream, event);
  });

  app.get('/api/events', { exposeHeadRoute: false }, (_request, reply) => {
    const stream = reply.hijack().raw;
    if (stream.destroyed) return;
    stream.writeHead(200, { ...SECURITY_HEADERS, 'content-type': 'text/event-stream' });
    stream.write(`retry: ${RECONNECT_MILLISECONDS}\n\n`);
    send(stream, { changed: [], status: dashboard.status });
    streams.add(stream);
    const timer = pollHistory(dashboard);
    stream.on('close', () => {
      streams.delete(stream);
      clearInterval(timer);
    });
    void dashboard.monitor.searchAgain();
  });

  app.addHook('preClose', async () => {
    for (const stream of streams) stream.end();
    streams.clear();
  });
}

/** `verify` and `mcp scan` are other processes, so only the database tells of their results. */
function pollHistory(dashboard: Dashboard): NodeJS.Timeout {
  const { archive } = dashboard.drift.history;
  const version = (): unknown => {
    try {
      return archive.read(({ db }) => db.connection.pragma('data_version', { simple: true }));
    } catch (error) {
      if (isBusy(error)) return undefined;
      throw error;
    }
  };
  let known = version();
  return setInterval(() => {
    const before = known;
    known = version();
    if (known !== before) dashboard.noteDrift();
  }, POLL_MILLISECONDS).unref();
}
