import type { Target } from '../../core/harness/target';
import { changesBetween, type Part, type PartChange } from '../../core/mcp/catalogue';
import { canStart } from '../../core/mcp/inventory';
import { listServers } from '../../core/mcp/listing';
import type { Machine } from '../../core/model/machine';
import type { McpReport } from '../../core/model/mcp-report';
import { harnessId, isPresent } from '../files/discovery-places';
import { inlineEngine, jobsOn } from '../fleet/jobs';
import { History } from '../history/history';
import { record } from '../history/record';
import type { ServerUser } from '../history/verifications';
import type { PreferenceStore } from '../store/preferences';
import { storeAt } from './fleet-places';
import { everyTarget } from './mcp-places';
import type { Subject } from './mcp-subject';
import { note } from './notices';

/** Stores a verification. Where history is off, it says so, and the verification goes on. */
export class Keeper {
  private readonly preferences: PreferenceStore;
  private opened: History | undefined;

  constructor(
    private readonly machine: Machine,
    dataDir: string | undefined,
    private readonly subject: Subject,
  ) {
    this.preferences = storeAt(dataDir, machine, process.env);
  }

  private get history(): History {
    const { machine, preferences } = this;
    this.opened ??= new History({ machine, engine: inlineEngine(jobsOn(machine)), dataFolder: preferences.folder });
    return this.opened;
  }

  changesTo(parts: readonly Part[] | undefined): PartChange[] {
    const { target, entry } = this.subject;
    const before = this.history.read(({ verifications }) => verifications.lastParts(target.server_id, entry?.id));
    return before && parts ? changesBetween(before, parts) : [];
  }

  async keep(report: McpReport, parts: readonly Part[] | undefined, changes: readonly PartChange[]): Promise<void> {
    const { history } = this;
    const users = changes.length > 0 ? await this.users() : [];
    await history.archive.write(({ verifications }) =>
      verifications.add({ report, parts, changes, users, entryId: this.subject.entry?.id }),
    );
    const { outage } = history.archive;
    if (outage)
      note(
        `The result was not stored, or compared with the last: ${outage.cause}. ${outage.remedy}`,
        this.machine.home,
      );
  }

  close(): void {
    this.opened?.close();
  }

  /** The harnesses that would start the server, each with a point in history. The one that the change belongs to is first. */
  private async users(): Promise<ServerUser[]> {
    const { machine, history, subject } = this;
    const recorded = history.read(({ timeline }) => timeline.harnesses().map((row) => history.targetOf(row))) ?? [];
    const asked = subject.entry && isPresent(machine, subject.entry.harness) ? [subject.entry.harness] : [];
    const all = [...asked, ...recorded, ...(await everyTarget(machine, this.preferences))];
    const users = [...new Map(all.map((target) => [harnessId(machine, target), target]))]
      .flatMap(([id, target]) => {
        const entry = listServers(machine, target).servers.find(
          (one) => one.id === subject.target.server_id && canStart(one),
        );
        return entry ? { id, target, name: entry.name, file: entry.file, line: entry.line } : [];
      })
      .sort((one, other) => Number(other.target.scope === 'user') - Number(one.target.scope === 'user'));
    if (users[0]) await this.record(users[0].id, users[0].target);
    return users;
  }

  private async record(id: string, target: Target): Promise<void> {
    if (this.history.read(({ timeline }) => timeline.harness(id))) return;
    const sighting = this.history.sightingOf(id, target, jobsOn(this.machine).grade(id, target));
    await this.history.archive.write((store) => record(store, sighting));
  }
}
