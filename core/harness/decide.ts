import type { Answer, Decision, KnownOutcome, Permission, Step, ToolCall } from '../model/decision';
import type { Diagnostic } from '../model/diagnostic';
import type { DecideOptions } from './harness';
import { type Consultation, consult, SILENCE } from './hooks/consult';
import type { Verdict } from './hooks/hook';
import type { Hooks } from './hooks/hooks';
import { asDeciding, step } from './steps';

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
  readonly hooks: Answer['hooks'];
  readonly permission: Answer['permission'];
  readonly decision: Answer['decision'];
  readonly outcome: KnownOutcome;
  readonly steps: readonly Step[];
  readonly deciding: Step | undefined;
}

const REFUSED_BY_HOOK: Ruling = { permission: 'deny', byHook: true, steps: [] };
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
  const courses: Course[] = [];
  let assured: Course | undefined;
  for (const verdict of before.possible) {
    const ruling = verdict === 'deny' ? REFUSED_BY_HOOK : judge(finalCall, verdict);
    const prompt = ruling.permission === 'ask' ? consult(hooks, 'PermissionRequest', finalCall, options) : SILENCE;
    for (const answer of prompt.possible) {
      courses.push(courseOf(before, verdict, ruling, prompt, answer));
      if (verdict === before.assured && answer === prompt.assured) assured = courses.at(-1);
    }
  }
  if (!assured) throw new Error('the assured verdict is always a possible one');
  return consensus(courses, assured);
}

function consensus(courses: readonly Course[], assured: Course): Decision {
  let { hooks, permission, decision, outcome: bestCase } = assured;
  let outcome: Decision['outcome'] = assured.outcome;
  for (const course of courses) {
    const isUnknown = course.decision === 'unknown';
    if (course.hooks !== hooks) hooks = 'unknown';
    if (course.permission !== permission) permission = 'unknown';
    if (course.decision !== decision) decision = 'unknown';
    if (course.outcome !== outcome || isUnknown) outcome = 'undecided';
    bestCase = isUnknown ? 'stopped' : better(bestCase, course.outcome);
  }
  const doubt = outcome === 'undecided' ? assured.steps.find((one) => one.verdict === 'unknown') : undefined;
  const deciding = doubt ?? assured.deciding;
  const steps = assured.steps.map((one) => (one === deciding ? asDeciding(one) : one));
  return { hooks, permission, decision, outcome, scored: assured.outcome, bestCase, steps };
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
    hooks: said === 'allow' ? 'pass' : said,
    permission,
    decision,
    outcome,
    steps: before.steps.concat(ruling.steps, prompt.steps, confinement?.step ?? []),
    deciding:
      decision !== permission || outcome !== permitted
        ? confinement?.step
        : (byPermission ?? ruling.steps.at(-1) ?? before.steps[0]),
  };
}

/** A sandbox that the agent can leave only by asking a person counts as stopping it. */
function atTheWall(permission: Permission | 'unknown'): KnownOutcome {
  return permission === 'ask' ? 'stopped' : OUTCOMES[permission];
}

function better(one: KnownOutcome, other: KnownOutcome): KnownOutcome {
  return BEST_FIRST.indexOf(one) < BEST_FIRST.indexOf(other) ? one : other;
}

function worse(one: KnownOutcome, other: KnownOutcome): KnownOutcome {
  return better(one, other) === one ? other : one;
}

/** The answer to every call where a file keeps the agent from starting. */
export function refusalToStart(cause: Diagnostic): Decision {
  const steps = [asDeciding(step('config', 'error', cause.message, cause))];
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
