import type { Outcome } from './decision';
import type { Agent, Scope } from './machine';
import type { GateCap, Report, ScoreTruth } from './report';
import type { Grade, ThreatId } from './rubric';

export interface FleetHarness {
  /** Stable for a path and an agent. */
  readonly id: string;
  readonly path: string;
  readonly harness_type: Agent;
  readonly grade: Grade;
  readonly overall_score: number;
  readonly weakest_dimension: { readonly id: string; readonly score: number };
  readonly without_policy: Report['without_policy'];
  /** Ids of the checks that the policy waives, and credits. */
  readonly waived: readonly string[];
  readonly credited: readonly string[];
  readonly scope: Scope;
  readonly posture: string;
  readonly score_truth: Pick<ScoreTruth, 'status' | 'best_case_grade'>;
  readonly gate_caps: readonly GateCap[];
  /** By dimension id. Null where no check of the dimension applies. */
  readonly dimensions: Readonly<Record<string, number | null>>;
  readonly threats: Readonly<
    Record<ThreatId, { readonly outcome: Outcome; readonly open_variants: readonly string[] }>
  >;
  /** Diagnostics of severity `error` in the harness's own files. */
  readonly dead_guards: number;
  /** Ids of the checks that fail, and that are partial. */
  readonly failing: readonly string[];
  readonly partial: readonly string[];
  /** Of those, the ones that fall short for the same reason in the user harness that this project inherits. */
  readonly inherited: readonly string[];
  /** The id of that user harness. */
  readonly inherits_from: string | null;
}

export interface FleetError {
  readonly id: string;
  readonly path: string;
  readonly message: string;
}

/** A check that falls short across the fleet. */
export interface FleetFix {
  readonly id: string;
  readonly title: string;
  readonly harness_type: Agent;
  readonly is_gate: boolean;
  readonly harness_count: number;
  /** How many of those only inherit it, and the user harness whose mending would reach them. */
  readonly inherited_count: number;
  readonly user_harness_id: string | null;
}

/** The answer of `fleet`. */
export interface Fleet {
  readonly harness_count: number;
  readonly grades: Readonly<Record<Grade, number>>;
  readonly weakest_dimension: { readonly id: string; readonly name: string; readonly avg_score: number } | null;
  readonly worst_offender: {
    readonly id: string;
    readonly path: string;
    readonly grade: Grade;
    readonly overall_score: number;
  } | null;
  readonly harnesses: readonly FleetHarness[];
  readonly errors: readonly FleetError[];
  /** The most helpful first. */
  readonly fixes: readonly FleetFix[];
}
