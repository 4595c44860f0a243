import type { Part, PartChange } from '../../core/mcp/catalogue';
import type { LastVerification } from '../../core/mcp/fleet';
import type { Change } from '../../core/model/drift';
import type { Location } from '../../core/model/location';
import type { CatalogueChange, VerificationSummary } from '../../core/model/mcp';
import type { McpReport } from '../../core/model/mcp-report';
import { code } from '../../core/model/words';
import type { Database } from './database';
import type { Events } from './events';
import type { PointRow, Timeline } from './timeline';

const MOST_CHANGES_SHOWN = 20;

/** A harness that would start a server, with its entry for it. */
export interface ServerUser extends Location {
  readonly id: string;
  readonly name: string;
}

interface NewVerification {
  readonly report: McpReport;
  readonly entryId: string | undefined;
  readonly parts: readonly Part[] | undefined;
  readonly changes: readonly PartChange[];
  /** A change is an event of the first, which reached the others. */
  readonly users: readonly ServerUser[];
}

/** The stored results of verifying MCP servers. */
export class Verifications {
  constructor(
    private readonly db: Database,
    private readonly timeline: Timeline,
    private readonly events: Events,
  ) {}

  /** Call it inside a write. */
  add({ report, entryId, parts, changes, users }: NewVerification): void {
    const { target, generated_at, status, overall_score, score_truth_status, findings } = report;
    const { tool_count, tool_catalog_tokens, usage_mode } = report.usage_metrics;
    const count = (severity: string): number => findings.filter((found) => found.severity === severity).length;
    const summary: VerificationSummary = {
      ...{ generated_at, status, overall_score, score_truth_status, tool_count, tool_catalog_tokens, usage_mode },
      critical_count: count('critical'),
      warning_count: count('warning'),
      has_changed: changes.length > 0,
    };
    const change: Omit<CatalogueChange, 'event_id'> = {
      at: generated_at,
      summaries: changes.map((one) => one.summary),
      diffs: changes.map(({ diff }) => diff),
    };
    const keys = { server: target.meta.server_id, entry: entryId ?? null };
    // A run that listed nothing must not cost us the catalogue to compare the next with.
    this.db.run(
      `DELETE FROM verifications WHERE server_id = :server AND entry_id IS :entry AND change_json IS NULL
         AND (:listed OR parts_json IS NULL)`,
      { ...keys, listed: Number(parts !== undefined) },
    );
    this.db.run(
      `INSERT INTO verifications (server_id, entry_id, event_id, summary_json, change_json, parts_json, report_json)
       VALUES (:server, :entry, :event, :summary, :change, :parts, :report)`,
      {
        ...keys,
        event: changes.length > 0 ? this.addEvent(Date.parse(generated_at), changes, users) : null,
        summary: JSON.stringify({ target, summary } satisfies LastVerification),
        change: changes.length > 0 ? JSON.stringify(change) : null,
        parts: parts ? JSON.stringify(parts) : null,
        report: JSON.stringify(report),
      },
    );
  }

  /** What this server last told the model; or, where the entry now starts something else, what its last server did. */
  lastParts(server: string, entry: string | undefined): Part[] | undefined {
    const row = this.db.get<{ parts_json: string }>(
      `SELECT parts_json FROM verifications WHERE parts_json IS NOT NULL
         AND (entry_id = :entry OR server_id = :server AND (entry_id IS NULL OR :entry IS NULL
           OR NOT EXISTS (SELECT 1 FROM verifications WHERE entry_id = :entry AND parts_json IS NOT NULL)))
       ORDER BY id DESC LIMIT 1`,
      { server, entry: entry ?? null },
    );
    return row && JSON.parse(row.parts_json);
  }

  /** By server id. */
  latest(): Map<string, LastVerification> {
    const rows = this.db.all<{ server_id: string; summary_json: string }>(
      'SELECT server_id, summary_json FROM verifications WHERE id IN (SELECT max(id) FROM verifications GROUP BY server_id)',
    );
    return new Map(rows.map(({ server_id, summary_json }) => [server_id, JSON.parse(summary_json)]));
  }

  lastReport(server: string): McpReport | undefined {
    const sql = 'SELECT report_json FROM verifications WHERE server_id = :server ORDER BY id DESC LIMIT 1';
    const row = this.db.get<{ report_json: string }>(sql, { server });
    return row && JSON.parse(row.report_json);
  }

  changesOf(server: string): CatalogueChange[] {
    const rows = this.db.all<{ change_json: string; event_id: number | null }>(
      `SELECT change_json, event_id FROM verifications WHERE server_id = :server AND change_json IS NOT NULL
       ORDER BY id DESC LIMIT ${MOST_CHANGES_SHOWN}`,
      { server },
    );
    return rows.map(({ change_json, event_id }) => ({ ...JSON.parse(change_json), event_id }));
  }

  /** No file of the harness changed, so the event starts and ends at its present point. */
  private addEvent(at: number, changes: readonly PartChange[], users: readonly ServerUser[]): number | null {
    const [owner, ...reached] = users.flatMap((user): (ServerUser & { head: PointRow }) | [] => {
      const harness = this.timeline.harness(user.id);
      return harness ? { ...user, head: this.timeline.headOf(harness) } : [];
    });
    if (!owner) return null;
    const { name, file, line, head } = owner;
    const told = changes.map(
      ({ summary, direction }): Change => ({
        summary: `MCP server ${code(name)}: ${summary}`,
        direction,
        kind: 'server',
        file,
        line,
      }),
    );
    const id = this.events.add({ before: head, after: { ...head, at, commit_json: null }, changes: told, files: [] });
    for (const other of reached) this.events.addReach({ id }, other.head, other.head);
    return id;
  }
}
