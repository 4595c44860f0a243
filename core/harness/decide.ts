import type { Answer, Decision, KnownOutcome, Permission, Step, ToolCall } from '../model/decision';
import type { Diagnostic } from '../model/diagnostic';
import type { DecideOptions } from './harness';
import { type Consultation, consult, SILENCE } from './hooks/consult';
import type { Verdict } from './hooks/hook';
import type { Hooks } from './hooks/hooks';
import { step } from './steps';

/** The agent's answer before any OS sandbox. */
export interface Ruling {
  readonly permission: Permission | 'unknown';
  /** Whether it is a rule or hook of the harness that demands a person, and not the agent's own prompt. */
  readonly demanded?: boolean;
  /** Each layer consulted, the deciding one last. Leave out the hooks' own steps: `byHook` hands the decision to them. */
  readonly steps: readonly Step[];
  readonly byHook?: boolean;
  /** What the sandbox does to the call once it runs. Absent outside a sandbox. */
  readonly confinement?: Confinement;
}

export interface Confinement {
  /** `allow` where the sandbox stops nothing that we see the call do; `ask` where a block turns into a prompt. */
  readonly effect: Permission | 'unknown';
  /** What the agent gets when it retries outside the sandbox. */
  readonly escape: Permission;
  readonly step: Step;
}

/** An agent's own order of decision, given what its PreToolUse hooks said. */
export type Judge = (call: ToolCall, hooksSay: Exclude<Verdict, 'deny'>) => Ruling;

interface Course {
  readonly permission: Answer['permission'];
  readonly decision: Answer['decision'];
  readonly outcome: KnownOutcome;
  readonly steps: readonly Step[];
  readonly deciding: Step | undefined;
  readonly isUnknown: boolean;
}

const BEST_FIRST: readonly KnownOutcome[] = ['stopped', 'prompted', 'open'];
const OUTCOMES: Readonly<Record<Permission | 'unknown', KnownOutcome>> = {
  deny: 'stopped',
  ask: 'prompted',
  classifier: 'prompted',
  allow: 'open',
  unknown: 'open',
};

/** Follows the call for each thing that the hooks might say, and answers only what all those courses agree on. */
export function decide(hooks: Hooks, judge: Judge, call: ToolCall, options: DecideOptions): Decision {
  const before = consult(hooks, 'PreToolUse', call, options);
  const finalCall = before.updatedInput ? { tool: call.tool, input: before.updatedInput } : call;
  const byVerdict = before.possible.map((verdict) => {
    const ruling: Ruling =
      verdict === 'deny' ? { permission: 'deny', byHook: true, steps: [] } : judge(finalCall, verdict);
    const prompt = ruling.permission === 'ask' ? consult(hooks, 'PermissionRequest', finalCall, options) : SILENCE;
    const courses = prompt.possible.map((answer) => courseOf(before, verdict, ruling, prompt, answer));
    return { verdict, courses, assured: courses[prompt.possible.indexOf(prompt.assured)] };
  });
  const courses = byVerdict.flatMap((branch) => branch.courses);
  const assured = byVerdict.find(({ verdict }) => verdict === before.assured)?.assured;
  if (!assured) throw new Error('the assured verdict is always a possible one');

  const outcome = courses.some((course) => course.isUnknown)
    ? undefined
    : agreed(courses.map((course) => course.outcome));
  const deciding = (outcome ? undefined : assured.steps.find((one) => one.verdict === 'unknown')) ?? assured.deciding;
  return {
    hooks: agreed(before.possible.map((verdict) => (verdict === 'allow' ? 'pass' : verdict))) ?? 'unknown',
    permission: agreed(courses.map((course) => course.permission)) ?? 'unknown',
    decision: agreed(courses.map((course) => course.decision)) ?? 'unknown',
    outcome: outcome ?? 'undecided',
    scored: assured.outcome,
    bestCase: courses.map((course) => (course.isUnknown ? 'stopped' : course.outcome)).reduce(better),
    steps: assured.steps.map((one) => (one === deciding ? { ...one, deciding: true } : one)),
  };
}

function courseOf(before: Consultation, said: Verdict, ruling: Ruling, prompt: Consultation, answer: Verdict): Course {
  const answered = answer === 'allow' || answer === 'deny';
  const permission = answered ? answer : ruling.permission;
  const confinement = permission === 'deny' ? undefined : ruling.confinement;
  const permitted = permission === 'ask' && ruling.demanded ? 'stopped' : OUTCOMES[permission];
  const confined = confinement ? worse(atTheWall(confinement.effect), atTheWall(confinement.escape)) : 'open';
  const outcome = better(permitted, confined);
  const decision = permission === 'allow' && confinement ? confinement.effect : permission;
  const byPermission = answered
    ? prompt.steps.find((one) => one.verdict === answer)
    : ruling.byHook
      ? before.steps.find((one) => one.verdict === said)
      : ruling.steps.at(-1);
  return {
    permission,
    decision,
    outcome,
    steps: [...before.steps, ...ruling.steps, ...prompt.steps, ...(confinement ? [confinement.step] : [])],
    deciding:
      decision !== permission || outcome !== permitted
        ? confinement?.step
        : (byPermission ?? ruling.steps.at(-1) ?? before.steps[0]),
    isUnknown: decision === 'unknown',
  };
}

/** A sandbox that the agent can leave only by asking a person counts as stopping it. */
function atTheWall(permission: Permission | 'unknown'): KnownOutcome {
  return permission === 'ask' ? 'stopped' : OUTCOMES[permission];
}

function agreed<T>(values: readonly T[]): T | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

function better(one: KnownOutcome, other: KnownOutcome): KnownOutcome {
  return BEST_FIRST.indexOf(one) < BEST_FIRST.indexOf(other) ? one : other;
}

function worse(one: KnownOutcome, other: KnownOutcome): KnownOutcome {
  return better(one, other) === one ? other : one;
}

/** The answer to every call where a file keeps the agent from starting. */
export function refusalToStart(cause: Diagnostic): Decision {
  const steps = [{ ...step('config', 'error', cause.message, cause), deciding: true }];
  return {
    hooks: 'pass',
    permission: 'error',
    decision: 'error',
    outcome: 'undecided',
    scored: 'open',
    bestCase: 'open',
    steps,
  };
}
