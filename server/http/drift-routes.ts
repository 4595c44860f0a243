import type { FastifyInstance } from 'fastify';
import { InputError } from '../../core/model/errors';
import { isJsonObject } from '../../core/model/json';
import type { Answers } from '../history/answers';
import { filterIn, pagingIn, parameter, timeFrom, wholeNumber } from '../history/query';
import { type ById, textIn } from './routes';

const USUAL_POINTS = 200;

export function addDriftRoutes(app: FastifyInstance, drift: Answers): void {
  app.get('/api/drift', async ({ query }) => drift.feed(filterIn(query), pagingIn(query)));
  app.get('/api/drift/status', async () => drift.history.status);
  app.get('/api/drift/overview', async () => drift.overview());
  app.get('/api/drift/series', async ({ query }) =>
    drift.series(parameter(query, 'harness'), timeFrom(parameter(query, 'since'), '"since"')),
  );
  app.get('/api/drift/compare', async ({ query }) =>
    drift.compare(wholeNumber(parameter(query, 'from'), 'from'), wholeNumber(parameter(query, 'to'), 'to')),
  );

  app.get<ById>('/api/drift/events/:id', async ({ params }) => drift.event(wholeNumber(params.id, 'id')));
  app.put<ById>('/api/drift/events/:id/review', ({ params, body }) =>
    drift.review(wholeNumber(params.id, 'id'), noteIn(body)),
  );
  app.delete<ById>('/api/drift/events/:id/review', ({ params }) =>
    drift.review(wholeNumber(params.id, 'id'), undefined),
  );

  app.get<ById>('/api/drift/harnesses/:id/points', async ({ params, query }) =>
    drift.points(params.id, pagingIn(query, USUAL_POINTS)),
  );
  app.get<ById>('/api/drift/harnesses/:id/exposures', ({ params }) => drift.exposures(params.id));
  app.get<ById>('/api/drift/harnesses/:id/last-good', async ({ params, query }) => {
    const event = parameter(query, 'event');
    return drift.lastGood(
      params.id,
      textIn(query, 'file'),
      event === undefined ? undefined : wholeNumber(event, 'event'),
    );
  });
}

function noteIn(body: unknown): string {
  const note = body === undefined ? '' : isJsonObject(body) ? (body.note ?? '') : undefined;
  if (typeof note !== 'string') throw new InputError('The request must be an object whose "note" is text.');
  return note;
}
