import type { Diagnostic } from '../model/diagnostic';
import { extended } from '../model/extended';
import type { Location } from '../model/location';
import { RunawayRegex } from '../syntax/regex/runner';
import type { Effect } from './effects';
import type { Lookup } from './payload-use';
import { Capture, environmentOf, Input, type Output } from './process';
import { launch } from './programs/launch';
import { type Budget, type Choice, GiveUp, Run } from './run';
import { type Path, specialiser } from './specialise';
import { doubtAtStart } from './startup';
import { ANY_INPUT, type Doubt, isUncertain } from './unknown';
import type { World } from './world';

const MAX_PATHS = 64;
const MAX_STEPS = 150_000;
/** A search for effects goes on past this many paths only for branches that it has not yet seen. */
const USUAL_PATHS = 12;

/** What an evaluation is for. Paths that could add nothing to that are not followed. */
export type Goal = 'verdict' | 'effects';

export interface Invocation {
  readonly argv: readonly string[];
  readonly stdin: string;
  readonly env: ReadonlyMap<string, string>;
  /** Where the command is written. */
  readonly at: Location;
  /** The shell command that the payload asks about, if any. */
  readonly command?: string;
}

/** How one path through a hook ends. */
export interface Ending {
  /** Undefined for a failure of unknown kind, and for a path that we could not follow to its end. */
  readonly status: number | undefined;
  readonly stdout: string;
  readonly stderr: string;
  /** Why the status or the output is not fully known. */
  readonly doubt: Doubt | undefined;
  /** Whether code that we have not read may have ended the hook in some other way. */
  readonly clouded: boolean;
  readonly exits: Run['exits'];
  readonly slept: number;
  readonly printedAt: Location | undefined;
  /** Whether the path turned off the usual way because of what the payload holds. */
  readonly reactsToInput: boolean;
}

export interface Evaluation {
  readonly endings: readonly Ending[];
  /** The first unknown that a path branched on. */
  readonly branching: Doubt | undefined;
  /** Whether every path was followed. */
  readonly complete: boolean;
  readonly outOfSteps: boolean;
  readonly effects: readonly Effect[];
  readonly faults: readonly Diagnostic[];
  readonly scripts: readonly string[];
  readonly readsStdin: boolean;
  readonly foundFields: ReadonlySet<string>;
  readonly missingFields: readonly Lookup[];
  readonly unsetVariables: readonly Lookup[];
  /** For a payload with `ANY_INPUT`: the evaluation with this text in its place, where the paths already show it. */
  given?(input: string): Evaluation | undefined;
}

/** Works out, without executing anything, every way in which a command can end. */
export function evaluate(invocation: Invocation, world: World, goal?: Goal): Evaluation {
  const budget: Budget = { steps: MAX_STEPS };
  const plans = new Plans();
  const paths: Path[] = [];
  const startDoubt = doubtAtStart(invocation.env, world);
  while (paths.length < MAX_PATHS && budget.steps > 0) {
    if (goal === 'verdict' && paths.at(-1)?.ending.clouded) break;
    const plan = plans.next(goal === 'effects' && paths.length >= USUAL_PATHS);
    if (!plan) break;
    const run = new Run(world, { locate: () => invocation.at }, launch, plan, budget);
    if (startDoubt) run.cloud(startDoubt);
    const stdin = new Input(invocation.stdin, true);
    const ending = follow(run, invocation, stdin, plan);
    paths.push({ run, ending, readsStdin: stdin.touched });
    plans.branchFrom(run.choices, plan.length);
  }
  const evaluation = evaluationOf(paths, plans.next() === undefined, budget.steps <= 0);
  return goal === 'effects'
    ? extended(evaluation, { given: specialiser(paths, (path) => evaluationOf([path])) })
    : evaluation;
}

function evaluationOf(paths: readonly Path[], complete = true, outOfSteps = false): Evaluation {
  const runs = paths.map(({ run }) => run);
  const first = runs[0] as Run;
  const firstChoice = first.choices[0];
  const gathered = <T>(pick: (run: Run) => readonly T[]): readonly T[] =>
    runs.length === 1 ? pick(first) : runs.flatMap(pick);
  return {
    endings: paths.map(({ ending }) => ending),
    branching: firstChoice && first.doubtAbout(firstChoice.on),
    complete,
    outOfSteps,
    effects: gathered((run) => run.effects),
    faults: gathered((run) => run.faults),
    scripts: gathered((run) => [...run.scripts]),
    readsStdin: paths.some(({ readsStdin }) => readsStdin),
    foundFields:
      runs.length === 1 ? first.payload.foundFields : new Set(gathered((run) => [...run.payload.foundFields])),
    missingFields: gathered((run) => run.payload.missingFields),
    unsetVariables: gathered((run) => run.payload.unsetVariables),
  };
}

function follow(run: Run, invocation: Invocation, stdin: Input, plan: readonly boolean[]): Ending {
  const [printed, stderr] = [new Capture(run), new Capture(run)];
  let printedAt: Location | undefined;
  const stdout: Output = {
    toAgent: true,
    write: (text) => {
      printedAt ??= run.here();
      printed.write(text);
    },
  };
  let status: number | undefined;
  let doubt: Doubt | undefined;
  run.payload.command = invocation.command ?? '';
  try {
    const result = run.spawn({
      run,
      argv: invocation.argv,
      env: environmentOf(invocation.env),
      cwd: run.world.project,
      stdin,
      stdout,
      stderr: { toAgent: true, write: (text) => stderr.write(text) },
    });
    status = run.settle(result);
    run.errors.report(status);
    if (status === undefined && typeof result !== 'number') doubt = run.doubtAbout(result.text);
    else if (isUncertain(printed.text)) doubt = run.doubtAbout(printed.text);
  } catch (error) {
    run.clouded = doubtOf(error, run);
  }
  const turn = run.choices[plan.length - 1];
  return {
    status,
    stdout: printed.text,
    stderr: stderr.text,
    doubt: run.clouded ?? doubt,
    clouded: run.clouded !== undefined,
    exits: run.exits,
    slept: run.slept,
    printedAt,
    reactsToInput: turn !== undefined && (turn.on.includes(ANY_INPUT) || run.trace(turn.on).includes(ANY_INPUT)),
  };
}

function doubtOf(error: unknown, run: Run): Doubt {
  if (error instanceof GiveUp) return error.doubt;
  if (error instanceof RunawayRegex) return { reason: `the regex \`${error.message}\` runs away`, at: run.here() };
  if (error instanceof RangeError) return { reason: 'it nests too deeply or builds too large a value', at: run.here() };
  throw error;
}

/** The paths still to follow. Branches at lines not yet tried go first, so that a small budget sees most of a script. */
class Plans {
  private readonly novel: boolean[][] = [[]];
  private readonly familiar: boolean[][] = [];
  private readonly tried = new Set<string>();

  next(onlyNovel = false): readonly boolean[] | undefined {
    return this.novel.shift() ?? (onlyNovel ? undefined : this.familiar.shift());
  }

  branchFrom(choices: readonly Choice[], plannedCount: number): void {
    for (let index = plannedCount; index < choices.length; index++) {
      const { at, taken } = choices[index] as Choice;
      const site = `${at.file}:${at.line}:${taken}`;
      const queue = this.tried.has(site) ? this.familiar : this.novel;
      this.tried.add(site);
      if (queue.length <= MAX_PATHS) queue.push([...choices.slice(0, index).map((choice) => choice.taken), !taken]);
    }
  }
}
