import { fleetServersOf } from '../../core/mcp/fleet';
import { type ListedHarness, surveyOf } from '../../core/mcp/survey';
import type { FleetServers, ServerDetail, ServerSurvey } from '../../core/model/mcp';
import { harnessNameOf } from '../history/names';
import { type Dashboard, NotFound } from './dashboard';
import type { Verdict } from './jobs';
import type { Harness } from './monitor';

const LOOK_MILLISECONDS = 500;

/** What the page can ask about MCP servers. Nothing here starts one. */
export class McpServers {
  /** A scan reads every file that a listing does, so a listing holds for as long as its verdict. */
  private readonly listings = new WeakMap<Verdict, Promise<ListedHarness>>();

  constructor(private readonly dashboard: Dashboard) {}

  async all(): Promise<FleetServers> {
    const { servers, ...rest } = await this.survey();
    const { history } = this.dashboard.drift;
    const verified = history.read(({ verifications }) => verifications.latest()) ?? new Map();
    return { servers: fleetServersOf(servers, verified), ...rest, history: history.status };
  }

  async one(id: string): Promise<ServerDetail> {
    const entries = (await this.survey()).servers.filter((entry) => entry.id === id);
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

  /** Tells the pages when another process, such as `mcp scan`, writes to the history. Returns how to stop. */
  follow(): () => void {
    const version = (): unknown =>
      this.dashboard.drift.history.archive.read(({ db }) => db.connection.pragma('data_version', { simple: true }));
    let known = version();
    const timer = setInterval(() => {
      const before = known;
      known = version();
      if (known !== before) this.dashboard.noteDrift();
    }, LOOK_MILLISECONDS);
    return () => clearInterval(timer);
  }

  private async survey(): Promise<ServerSurvey> {
    const { monitor, options } = this.dashboard;
    const hidden = new Set(options.store.current.hidden.map(({ id }) => id));
    const listed: ListedHarness[] = [];
    // One at a time, so that other requests are answered in between.
    for (const harness of [...monitor.harnesses.values()]) {
      const { id, verdict } = harness;
      if (!verdict || hidden.has(id)) continue;
      const listing = this.listings.get(verdict) ?? this.list(harness);
      this.listings.set(verdict, listing);
      listed.push(await listing);
    }
    return surveyOf(listed);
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
