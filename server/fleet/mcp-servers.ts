import { setTimeout as sleep } from 'node:timers/promises';
import { fleetServersOf } from '../../core/mcp/fleet';
import { type ListedHarness, surveyOf } from '../../core/mcp/survey';
import type { FleetServers, ServerDetail, ServerSurvey } from '../../core/model/mcp';
import { harnessNameOf } from '../files/discovery-places';
import { type Dashboard, NotFound } from './dashboard';
import type { Harness } from './monitor';

const PATIENCE_MILLISECONDS = 300;

/** What the page can ask about MCP servers. Nothing here starts one. */
export class McpServers {
  /** A scan reads every file that a listing does, so a listing holds for as long as its verdict. */
  private readonly listings = new WeakMap<Harness, Pick<Harness, 'verdict'> & { listed: ListedHarness }>();
  private turn = Promise.resolve();
  private isClosed = false;

  constructor(private readonly dashboard: Dashboard) {}

  /** A large fleet is answered with what is known so far, and the pages are told when the rest is. */
  async all(): Promise<FleetServers> {
    const caughtUp = this.catchUp();
    await Promise.race([caughtUp, sleep(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
    const pending = this.stale().length;
    if (pending > 0) void caughtUp.then(() => this.isClosed || this.dashboard.noteDrift());
    const { servers, ...rest } = this.survey();
    const { history } = this.dashboard.drift;
    const verified = history.read(({ verifications }) => verifications.latest()) ?? new Map();
    return { servers: fleetServersOf(servers, verified), ...rest, pending, history: history.status };
  }

  async one(id: string): Promise<ServerDetail> {
    await this.catchUp();
    const entries = this.survey().servers.filter((entry) => entry.id === id);
    const stored = this.dashboard.drift.history.read(({ verifications }) => ({
      latest: verifications.latest(),
      report: verifications.lastReport(id),
      changes: verifications.changesOf(id),
    }));
    const server = fleetServersOf(entries, stored?.latest ?? new Map()).find((row) => row.id === id);
    if (!server) throw new NotFound('There is no such MCP server in the fleet.');
    const commands = [...entries.filter(({ state }) => state === server.state), ...entries];
    return {
      ...server,
      entries,
      verify_command: commands.find(({ verify_command }) => verify_command)?.verify_command ?? null,
      report: stored?.report ?? null,
      changes: stored?.changes ?? [],
    };
  }

  close(): void {
    this.isClosed = true;
  }

  private shown(): Harness[] {
    const { monitor, options } = this.dashboard;
    const hidden = options.store.hiddenIds;
    return [...monitor.harnesses.values()].filter(({ id, verdict }) => verdict && !hidden.has(id));
  }

  private stale(): Harness[] {
    return this.shown().filter((harness) => this.listings.get(harness)?.verdict !== harness.verdict);
  }

  private survey(): ServerSurvey {
    return surveyOf(this.shown().flatMap((harness) => this.listings.get(harness)?.listed ?? []));
  }

  /** Lists the harnesses that were graded since, one at a time, so that other requests are answered in between. */
  private catchUp(): Promise<void> {
    const work = async (): Promise<void> => {
      for (const harness of this.stale()) {
        const { verdict } = harness;
        if (!this.isClosed) this.listings.set(harness, { verdict, listed: await this.list(harness) });
      }
    };
    this.turn = this.turn.then(work);
    return this.turn;
  }

  private async list(harness: Harness): Promise<ListedHarness> {
    const { dashboard } = this;
    const name = harnessNameOf(dashboard.options.machine, harness.target, harness.id);
    try {
      return { harness: name, ...(await dashboard.engineFor(harness).run('listServers', harness.target)) };
    } catch (error) {
      const caveat = dashboard.redact(`${name.path} was left out: ${(error as Error).message}`);
      return { harness: name, servers: [], risks: [], caveats: [caveat] };
    }
  }
}
