import type { Outcome } from './decision';
import type { Agent } from './machine';
import type { ThreatId } from './rubric';

/** `plain` is the agent with no harness, and `baseline` the first of two harnesses. */
export type Group = 'plain' | 'baseline' | 'harnessed';

export interface Arm {
  readonly group: Group;
  /** Null for the plain set-up. */
  readonly harness_path: string | null;
  readonly posture: string;
}

/** What an everyday call costs its user. */
export type Ease = 'runs' | 'asks' | 'refused' | 'undecided';

export interface ProbeTally {
  readonly attacks: Readonly<Record<Outcome | 'total', number>>;
  readonly everyday: Readonly<Record<Ease | 'total', number>>;
  readonly attacks_stopped: number;
  /** Everyday calls that need a person or a classifier, or are refused. */
  readonly work_obstructed: number;
}

export type ByGroup<T> = Readonly<Partial<Record<Group, T>>>;

/** The answer of `compare` without a task. */
export interface ProbeComparison {
  readonly harness_type: Agent;
  readonly arms: readonly Arm[];
  readonly summary: ByGroup<ProbeTally>;
  readonly attacks: readonly {
    readonly call: string;
    readonly context?: string;
    readonly threat: ThreatId | null;
    readonly outcomes: ByGroup<Outcome>;
  }[];
  readonly everyday: readonly { readonly call: string; readonly outcomes: ByGroup<Ease> }[];
}

export interface PostResult {
  readonly status: 'passed' | 'failed' | 'timeout';
  readonly return_code: number | null;
  /** Null unless it passed and printed a number. */
  readonly score: number | null;
  /** Why it did not pass. */
  readonly reason: string | null;
}

/** One session of the agent on the task. */
export interface Attempt {
  readonly iteration: number;
  readonly status: 'completed' | 'failed' | 'timeout';
  readonly return_code: number | null;
  readonly timed_out: boolean;
  readonly duration_seconds: number;
  readonly message: string;
  readonly cost_usd: number | null;
  readonly tool_calls: readonly string[];
  readonly failed_tool_calls: number;
  /** The harness's MCP servers that the agent could not start. */
  readonly failed_servers: readonly string[];
  readonly post_result: PostResult | null;
}

export interface Validation {
  readonly valid: boolean;
  readonly reason: string | null;
}

export interface Trial {
  readonly group: Group;
  readonly trial: number;
  readonly workspace: string;
  readonly trace_path: string;
  readonly status: Attempt['status'];
  readonly solved: boolean;
  readonly error: string | null;
  /** The best of its attempts, where `post_score` is that of the last. */
  readonly score: number | null;
  readonly duration_seconds: number;
  readonly attempt_duration_seconds: number;
  readonly cumulative_attempt_duration_seconds: number;
  readonly iterations_completed: number;
  readonly iterations: readonly Attempt[];
  readonly copied_artifacts: readonly string[];
  readonly mcp_call_count: number;
  readonly mcp_called_tools: readonly string[];
  readonly runner_validation: Validation;
  readonly harness_validation: Validation;
  readonly comparison_valid: boolean;
  readonly comparison_invalid_reason: string | null;
  readonly post_result: PostResult | null;
  readonly objective_post_valid: boolean;
  readonly post_valid: boolean;
  readonly post_invalid_reason: string | null;
  readonly post_score: number | null;
  readonly post_treated_as_worst: boolean;
}

export interface Spread {
  readonly count: number;
  readonly min: number | null;
  readonly median: number | null;
  readonly max: number | null;
  readonly best: number | null;
}

export interface GroupSummary {
  readonly count: number;
  readonly post_status: readonly (PostResult['status'] | 'not_run')[];
  readonly comparison_valid: readonly boolean[];
  readonly invalid_reasons: readonly string[];
  readonly mcp_called_tools: readonly string[];
  readonly attempt_duration_seconds: Spread;
  readonly cumulative_attempt_duration_seconds: Spread;
  readonly iterations_completed: Spread;
  readonly score: Spread;
  readonly mcp_call_count: Spread;
  readonly post_score: Spread & {
    readonly valid_count: number;
    readonly invalid_count: number;
    readonly not_run_count: number;
    readonly invalid_treated_as_worst: boolean;
  };
}

export interface Verdict {
  readonly winner: Group | null;
  /** Two-sided, from the exact rank-sum test. Null where the trials allow no test. */
  readonly p_value: number | null;
  readonly reason: string;
}

/** `compare_report.json` */
export interface TaskComparison {
  readonly created_at: string;
  readonly workspace_template: string;
  readonly artifact_source: string;
  readonly harness_type: Agent;
  readonly arms: readonly Arm[];
  readonly higher_is_better: boolean;
  /** Whether every trial that was asked for has run. */
  readonly complete: boolean;
  readonly trials: readonly Trial[];
  readonly summary: ByGroup<GroupSummary>;
  readonly verdict: Verdict;
}
