import type { Change, ThreatComparison } from './drift';
import type { Agent } from './machine';
import type { CheckResult, DimensionResult, Report } from './report';
import type { Grade, Status } from './rubric';

export type SavedCheck = Pick<
  CheckResult,
  | 'id'
  | 'title'
  | 'status'
  | 'is_gate'
  | 'gate_cap'
  | 'message'
  | 'probes'
  | 'waived'
  | 'waiver_reason'
  | 'dispatcher_credited'
  | 'credit_source'
>;

/** The part of a report that is compared. Every `Report` is one, and so is a report of the Python tool once read. */
export interface SavedReport
  extends Pick<Report, 'rubric_version' | 'harness_path' | 'harness_type' | 'grade' | 'overall_score'>,
    Pick<Report, 'without_policy' | 'effective' | 'threats' | 'diagnostics' | 'inventory'>,
    Partial<Pick<Report, 'policy_entries' | 'scope' | 'score_truth'>> {
  readonly dimensions: readonly (Omit<DimensionResult, 'checks'> & { readonly checks: readonly SavedCheck[] })[];
}

/** Null stands for absent on that side. */
export interface CheckChange {
  readonly id: string;
  readonly dimension: string;
  readonly title: string;
  readonly old_status: Status | null;
  readonly new_status: Status | null;
  /** Whether the newer status is left out of the score, or is owed to a credit. */
  readonly waived: boolean;
  readonly credit_source: CheckResult['credit_source'];
}

export interface DimensionMove {
  readonly id: string;
  readonly name: string;
  readonly old_score: number | null;
  readonly new_score: number | null;
}

export interface GateChange {
  readonly id: string;
  readonly title: string;
  readonly cap: Grade;
  readonly old_tripped: boolean;
  readonly new_tripped: boolean;
  /** The gate still fails, and only the policy lifts its cap. */
  readonly lifted_by_policy: boolean;
}

/** The answer of `diff`. */
export interface Diff {
  readonly old_grade: Grade;
  readonly new_grade: Grade;
  readonly grade_regressed: boolean;
  readonly grade_improved: boolean;
  readonly old_overall: number;
  readonly new_overall: number;
  readonly old_harness_type: Agent;
  readonly new_harness_type: Agent;
  readonly checks_changed: readonly CheckChange[];
  readonly dimensions_moved: readonly DimensionMove[];
  readonly gates_changed: readonly GateChange[];
  readonly old_harness_path: string;
  readonly new_harness_path: string;
  readonly old_rubric_version: string;
  readonly new_rubric_version: string;
  readonly old_without_policy: Report['without_policy'];
  readonly new_without_policy: Report['without_policy'];
  readonly threats_changed: readonly ThreatComparison[];
  /** The weaker first. */
  readonly changes: readonly Change[];
  /** False where a side lacks what is needed to find every change. `warnings` then says why. */
  readonly changes_complete: boolean;
  /** Whether any of `changes` is weaker. */
  readonly weakened: boolean;
  readonly warnings: readonly string[];
}
