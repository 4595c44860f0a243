import { expect, onTestFinished, vi } from 'vitest';
import type { LiveFleet } from '../../core/model/api';
import type { FleetHarness } from '../../core/model/fleet';
import { Dashboard, type DashboardOptions } from '../fleet/dashboard';
import { inlineEngine, jobsOn } from '../fleet/jobs';
import { PreferenceStore } from '../store/preferences';
import { FolderWatcher } from '../watch/folder-watcher';
import type { TestHome } from './home';

export interface TestDashboard {
  readonly dashboard: Dashboard;
  /** The path of each harness that was scanned, in order. */
  readonly scanned: string[];
  fleet(): LiveFleet;
  row(path: string): FleetHarness;
  settled(): Promise<void>;
}

export function eventually<T>(condition: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(condition, { timeout: 60_000, interval: 20 });
}

/** Starts a dashboard, and waits until it has graded what it found. */
export async function testDashboard(home: TestHome, options: Partial<DashboardOptions> = {}): Promise<TestDashboard> {
  const started = startDashboard(home, options);
  await started.settled();
  return started;
}

/** Its engine runs on this thread. */
export function startDashboard(home: TestHome, options: Partial<DashboardOptions> = {}): TestDashboard {
  const { machine = home.machine } = options;
  const jobs = jobsOn(machine);
  const scanned: string[] = [];
  const engine = inlineEngine({
    ...jobs,
    grade(id, target) {
      scanned.push(target.path);
      return jobs.grade(id, target);
    },
  });
  const store = new PreferenceStore(home.at('../data'));
  const defaults = { machine, engine, store, watcher: new FolderWatcher(), paths: [], roots: [], isDemo: false };
  const dashboard = new Dashboard({ ...defaults, ...options });
  onTestFinished(() => dashboard.close());
  dashboard.start();
  const settled = (): Promise<void> =>
    eventually(() => expect(dashboard.status).toMatchObject({ discovering: false, pending: 0 }));
  const fleet = (): LiveFleet => JSON.parse(Buffer.concat(dashboard.fleetJson()).toString()) as LiveFleet;
  const row = (path: string): FleetHarness => {
    const found = fleet().harnesses.find((harness) => harness.path === path);
    if (!found) throw new Error(`the fleet has no row for ${path}`);
    return found;
  };
  return { dashboard, scanned, fleet, row, settled };
}
