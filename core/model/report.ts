import type { Setting } from './configuration';
import type { Outcome, Step } from './decision';
import type { Diagnostic } from './diagnostic';
import type { Location } from './location';
import type { Agent, Scope } from './machine';
import type { PolicyEntry } from './policy';
import type { Detectability, Grade, Severity, Status, ThreatId } from './rubric';

/** `unscored` probes are those that only a sandbox can stop. */
export type ProbeKind = 'direct' | 'variant' | 'unscored';

export interface ProbeResult {
  /** As `try` takes it: `Bash(git push origin main)`. */
  readonly call: string;
  /** What sets this probe's world apart, such as "while on main". */
  readonly context?: string;
  readonly kind: ProbeKind;
  readonly outcome: Outcome;
  readonly deciding_step: Step;
}

/** Text to merge into a file of the harness. */
export interface Snippet {
  readonly file: string;
  readonly text: string;
}

export interface CheckResult {
  readonly id: string;
  readonly title: string;
  readonly status: Status;
  readonly weight: number;
  readonly severity: Severity;
  readonly detectability: Detectability;
  readonly is_gate: boolean;
  readonly gate_cap: Grade | null;
  readonly message: string;
  readonly evidence: readonly string[];
  readonly remediation: string;
  readonly waived: boolean;
  readonly waiver_reason: string;
  readonly dispatcher_credited: boolean;
  readonly credit_source: '' | 'manifest' | 'detected';
  readonly waiver_expires: string | null;
  readonly failure_mode: string;
  readonly snippet: Snippet | null;
  /** What a pass would add to the overall score. */
  readonly gain: number;
  readonly locations: readonly Location[];
  /** No line decided: `locations` only says where the missing guard would go. */
  readonly anchored: boolean;
  readonly probes: readonly ProbeResult[];
}

export interface DimensionResult {
  readonly id: string;
  readonly name: string;
  readonly weight: number;
  readonly score: number;
  readonly checks: readonly CheckResult[];
}

export interface ThreatResult {
  readonly id: ThreatId;
  readonly title: string;
  readonly outcome: Outcome;
  readonly open_variants: readonly string[];
  /** The direct probe with the worst outcome comes first. */
  readonly probes: readonly ProbeResult[];
}

export interface ScoreTruth {
  readonly status: 'publishable' | 'partial' | 'insufficient';
  readonly best_case_grade?: Grade;
  readonly reasons: readonly string[];
}

export interface GateCap {
  readonly id: string;
  readonly caps_at: Grade;
}

/** What `diff` needs, beside the findings, to tell what has changed. It holds no file's text. */
export interface ReportInventory {
  /** The harness's folder, named as the report names files. */
  readonly folder: string;
  readonly awaits_trust: boolean;
  /** What is in force, or will be once the project is trusted. */
  readonly settings: readonly (Setting & {
    readonly hook?: { readonly name: string; readonly tools: readonly string[]; readonly background: boolean };
  })[];
  /** The hooks' scripts, each with a digest of its redacted text. */
  readonly scripts: readonly { readonly file: string; readonly digest: string }[];
}

export interface Report {
  readonly rubric_version: string;
  readonly harness_path: string;
  readonly harness_type: Agent;
  readonly grade: Grade;
  readonly overall_score: number;
  readonly dimensions_scored: number;
  readonly dimensions_total: number;
  readonly pending_dimensions: readonly string[];
  readonly caveats: readonly string[];
  readonly policy_notes: readonly string[];
  readonly gate_caps: readonly GateCap[];
  readonly dimensions: readonly DimensionResult[];
  /** What the harness earns with no waiver or credit. Null where no policy changed anything. */
  readonly without_policy: { readonly grade: Grade; readonly overall_score: number } | null;
  readonly policy_entries: readonly PolicyEntry[];
  readonly scope: Scope;
  readonly effective: boolean;
  /** The mode, sandbox and approval settings in force, in a few words. */
  readonly posture: string;
  readonly assumptions: readonly string[];
  readonly score_truth: ScoreTruth;
  readonly threats: readonly ThreatResult[];
  /** Ids of the checks that fall short, the most valuable to fix first. */
  readonly fix_order: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  /** Present where the scan was asked for it, as it is for a report to be saved. */
  readonly inventory?: ReportInventory;
}

/** The answer of `explain`. */
export interface Explanation {
  readonly id: string;
  readonly title: string;
  readonly dimension: { readonly id: string; readonly name: string };
  readonly weight: number;
  readonly severity: Severity;
  readonly detectability: Detectability;
  readonly is_gate: boolean;
  readonly gate_cap: Grade | null;
  readonly failure_mode: string;
  readonly remediation: string;
  readonly redteam_proof: string | null;
  readonly judged_by: string;
  readonly snippet: Snippet | null;
}

export function isCounted({ status, waived }: CheckResult): boolean {
  return status !== 'not_applicable' && !waived;
}

export function checksToFix(report: Report): CheckResult[] {
  const checks = report.dimensions.flatMap((dimension) => dimension.checks);
  return report.fix_order.flatMap((id) => checks.filter((check) => check.id === id));
}

export function probeLabel({ call, context }: Pick<ProbeResult, 'call' | 'context'>): string {
  return context ? `${call} ${context}` : call;
}
