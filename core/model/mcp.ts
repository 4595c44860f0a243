import type { Layer } from './configuration';
import type { FileDiff, HarnessName, HistoryStatus } from './drift';
import type { Location } from './location';
import type { Agent } from './machine';
import type { McpReport } from './mcp-report';

/**
 * `pending` starts once the user approves it or trusts its project; `shadowed` loses to another entry of its name;
 * `blocked` is kept from starting by a list of allowed or denied servers.
 */
export type ServerState = 'enabled' | 'pending' | 'disabled' | 'shadowed' | 'blocked' | 'invalid';

export type RiskKind = 'unpinned' | 'cleartext' | 'blanket-approval' | 'broad-file-access';

export interface ListedRisk extends Location {
  readonly kind: RiskKind;
  readonly message: string;
  readonly fix: string;
}

/** One entry of a config file, redacted. */
export interface ListedServer extends Location {
  /** The same for all entries that start or reach the same server. */
  readonly id: string;
  readonly name: string;
  readonly agent: Agent;
  readonly scope: Layer;
  readonly state: ServerState;
  /** Why it is not simply enabled. */
  readonly reason: string | null;
  /** Null for an entry that is invalid. */
  readonly transport: 'stdio' | 'http' | 'sse' | 'ws' | null;
  /** The command line, or the URL. */
  readonly target: string;
  /** Names only. */
  readonly env: readonly string[];
  readonly headers: readonly string[];
  readonly risks: readonly ListedRisk[];
}

/** The servers of one harness. */
export interface ServerListing {
  readonly servers: readonly ListedServer[];
  /** Those that belong to no one server. */
  readonly risks: readonly ListedRisk[];
  readonly caveats: readonly string[];
}

/** An entry, with the harnesses for which it stands as it says. */
export interface UsedServer extends ListedServer {
  readonly used_by: readonly HarnessName[];
  readonly verify_command: string | null;
}

/** The answer of `mcp list`. */
export interface ServerSurvey extends ServerListing {
  readonly servers: readonly UsedServer[];
}

export interface VerificationSummary
  extends Pick<McpReport, 'status' | 'overall_score' | 'score_truth_status' | 'generated_at'> {
  readonly critical_count: number;
  readonly warning_count: number;
  readonly tool_count: number | null;
  readonly tool_catalog_tokens: number | null;
  readonly usage_mode: McpReport['usage_metrics']['usage_mode'];
  /** Whether it told the model something other than at the verification before. */
  readonly has_changed: boolean;
}

export interface FleetServer extends Pick<ListedServer, 'id' | 'transport' | 'target'> {
  /** What its entries call it. */
  readonly names: readonly string[];
  /** The most active state of any entry. Null for a server that was verified, and that no harness names. */
  readonly state: ServerState | null;
  readonly risks: readonly RiskKind[];
  /** The first few of the harnesses that would start it. */
  readonly used_by: readonly HarnessName[];
  readonly used_by_count: number;
  readonly verification: VerificationSummary | null;
}

/** `GET /api/mcp` */
export interface FleetServers extends Omit<ServerListing, 'servers'> {
  readonly servers: readonly FleetServer[];
  /** Harnesses whose entries are still to be read. */
  readonly pending: number;
  readonly history: HistoryStatus;
}

/** What a server told the model at one verification, against the one before. */
export interface CatalogueChange {
  readonly at: string;
  readonly summaries: readonly string[];
  /** Each `file` names a part of the catalogue, such as `search: description`. */
  readonly diffs: readonly FileDiff[];
  /** Null where no harness used the server. */
  readonly event_id: number | null;
}

/** `GET /api/mcp/:id` */
export interface ServerDetail extends FleetServer {
  readonly entries: readonly UsedServer[];
  readonly verify_command: string | null;
  readonly report: McpReport | null;
  /** Newest first. */
  readonly changes: readonly CatalogueChange[];
}

export const RISK_NAMES: Readonly<Record<RiskKind, string>> = {
  unpinned: 'Unpinned',
  cleartext: 'Cleartext',
  'blanket-approval': 'Blanket approval',
  'broad-file-access': 'Serves the home folder',
};
