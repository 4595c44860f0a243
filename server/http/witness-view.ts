import type { WitnessView } from '../../core/model/witness';
import type { Dashboard } from '../fleet/dashboard';
import { testimoniesOf } from '../history/witness-store';

/** A harness's last `verify`, and whether it still describes the harness. */
export async function witnessView(dashboard: Dashboard, id: string): Promise<WitnessView> {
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
