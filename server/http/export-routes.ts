import { once } from 'node:events';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { LiveFleet } from '../../core/model/api';
import type { Report } from '../../core/model/report';
import { type Dashboard, NotFound } from '../fleet/dashboard';
import { FLEET_DOCUMENTS, HARNESS_DOCUMENTS, type KeptReport } from '../fleet/documents';

const FILE_TYPES = {
  json: ['json', 'application/json'],
  html: ['html', 'text/html'],
  sarif: ['sarif', 'application/sarif+json'],
  badge: ['svg', 'image/svg+xml'],
  summary: ['md', 'text/markdown'],
} as const;
type Format = keyof typeof FILE_TYPES;

export function addExportRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  const { machine } = dashboard.options;
  // Where the server happened to start means nothing to a download.
  const origin = { machine, workingFolder: machine.home };

  app.get<{ Params: { id: string; format: string } }>(
    '/api/harnesses/:id/export/:format',
    async ({ params }, reply) => {
      const format = oneOf(HARNESS_DOCUMENTS, params.format);
      const shown = await dashboard.reportJson(params.id);
      const harness = dashboard.harness(params.id);
      const { target } = harness;
      const report: Report =
        format === 'json' ? await dashboard.engineFor(harness).run('baseline', target) : JSON.parse(shown.toString());
      const name = `${report.harness_path.split('/').at(-1)}-${report.harness_type}`;
      return download(reply, name, format, HARNESS_DOCUMENTS[format]({ ...origin, target, report }));
    },
  );

  app.get<{ Params: { format: string } }>('/api/fleet/export/:format', async ({ params }, reply) => {
    const format = oneOf(FLEET_DOCUMENTS, params.format);
    // A file outlives the page, and would not show that harnesses were still to come.
    while (!isWhole(dashboard)) await once(dashboard, 'change');
    const live: LiveFleet = JSON.parse(Buffer.concat(dashboard.fleetJson()).toString());
    const { harness_count, grades, weakest_dimension, worst_offender, harnesses, errors, fixes } = live;
    const fleet = { harness_count, grades, weakest_dimension, worst_offender, harnesses, errors, fixes };
    const reports = new Map<string, KeptReport>();
    for (const [id, { target, verdict }] of dashboard.monitor.harnesses)
      if (verdict && 'report' in verdict) reports.set(id, { target, report: verdict.report });
    return download(reply, 'fleet', format, FLEET_DOCUMENTS[format]({ ...origin, fleet, reports }));
  });
}

function isWhole({ status, monitor }: Dashboard): boolean {
  return (
    !status.discovering && status.unconfirmed === 0 && [...monitor.harnesses.values()].every(({ verdict }) => verdict)
  );
}

function oneOf<Name extends Format>(documents: Readonly<Record<Name, unknown>>, format: string): Name {
  if (Object.hasOwn(documents, format)) return format as Name;
  throw new NotFound(`There is no such export. The formats are ${Object.keys(documents).join(', ')}.`);
}

function download(reply: FastifyReply, name: string, format: Format, text: string): FastifyReply {
  const [extension, type] = FILE_TYPES[format];
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').match(/\w+/g) ?? [];
  return reply
    .type(`${type}; charset=utf-8`)
    .header(
      'content-disposition',
      `attachment; filename="${['scorecard', ...words].join('-').slice(0, 100)}.${extension}"`,
    )
    .send(text);
}
