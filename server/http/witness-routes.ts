import type { FastifyInstance } from 'fastify';
import type { WitnessView } from '../../core/model/witness';
import type { Dashboard } from '../fleet/dashboard';
import { isBusy } from '../history/outage';
import { testimoniesOf, testimonyMark } from '../history/witness-store';
import type { OfHarness } from './routes';

const POLL_MILLISECONDS = 1000;

export function addWitnessRoutes(app: FastifyInstance, dashboard: Dashboard): void {
  app.get<OfHarness>('/api/harnesses/:id/witness', async ({ params }) => viewOf(dashboard, params.id));

  // `verify` is another process, so only the database tells of a new result.
  let mark: number | undefined;
  const timer = setInterval(() => {
    if (dashboard.listenerCount('change') === 0) return;
    try {
      const now = dashboard.drift.history.archive.read(({ db }) => testimonyMark(db));
      if (now && now !== mark) dashboard.noteDrift();
      mark = now;
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
  }, POLL_MILLISECONDS).unref();
  app.addHook('onClose', async () => clearInterval(timer));
}

async function viewOf(dashboard: Dashboard, id: string): Promise<WitnessView> {
  const harness = dashboard.harness(id);
  const { target } = harness;
  const path = shellWord(dashboard.redact(target.project ?? target.folder));
  const command = `harness-scorecard verify ${path} --type ${target.agent} --effective`;
  const kept = dashboard.drift.history.archive.read(({ db }) => testimoniesOf(db, id)) ?? [];
  const states = [
    ['current', true],
    ['partial', false],
  ] as const;
  for (const [state, effective] of kept.length > 0 ? states : []) {
    const now = await dashboard.engineFor(harness).run('fingerprint', target, effective);
    const testimony = kept.find(({ fingerprint }) => fingerprint === now)?.testimony;
    if (testimony) return { state, testimony, command };
  }
  return kept[0]
    ? { state: 'stale', testimony: kept[0].testimony, command }
    : { state: 'none', testimony: null, command };
}

/** Quoted `~` is fine: `verify` expands it itself. */
function shellWord(path: string): string {
  return /^[\w~./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
