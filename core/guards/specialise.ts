import { RunawayRegex } from '../syntax/regex/runner';
import type { Ending, Evaluation } from './evaluate';
import { type Choice, GiveUp, type Run } from './run';
import { ANY_INPUT, isUncertain, tamed } from './unknown';

export interface Path {
  readonly run: Run;
  readonly ending: Ending;
  readonly readsStdin: boolean;
}

/** A branch on the input, or the end of a path. */
interface Fork {
  test?: (input: string) => boolean;
  yes?: Fork;
  no?: Fork;
  end?: (input: string) => Evaluation;
}

/** One line of ASCII that `echo`, `read` and globbing leave as it is, as they are taken to leave a hole. */
const PLAIN_INPUT = /^(?![- ])(?!.*(?: {2}| $|[\\*?[]))[ -~]+$/;
/** No other hole, and nothing that a tool might read otherwise than we do. */
const ASCII_AND_INPUT = new RegExp(`^[\t-~${ANY_INPUT}]*$`);
const ANY_INPUT_IN_JSON = tamed(ANY_INPUT);

/**
 * Most guards do no more than hold the command against patterns. The paths that were followed for any input then form
 * a decision tree, and a call is decided by walking it, many times faster than by running the script again.
 * Where a path rests on anything but such tests, there is no answer here.
 */
export function specialiser(
  paths: readonly Path[],
  evaluationOf: (path: Path) => Evaluation,
): (input: string) => Evaluation | undefined {
  let root: Fork | undefined;
  return (input) => {
    if (!PLAIN_INPUT.test(input)) return undefined;
    root ??= treeOf(paths.filter(restsOnTests), evaluationOf);
    let fork: Fork | undefined = root;
    try {
      while (fork?.test) fork = fork.test(input) ? fork.yes : fork.no;
    } catch (error) {
      if (error instanceof GiveUp || error instanceof RunawayRegex) return undefined;
      throw error;
    }
    return fork?.end?.(input);
  };
}

function restsOnTests({ run, ending }: Path): boolean {
  return (
    ending.status !== undefined &&
    !ending.clouded &&
    !run.inexact &&
    run.effects.length + run.faults.length === 0 &&
    !isUncertain(filled(ending.stdout + ending.stderr, '')) &&
    run.choices.every(({ on, test }) => test && ASCII_AND_INPUT.test(on))
  );
}

function treeOf(paths: readonly Path[], evaluationOf: (path: Path) => Evaluation): Fork {
  const root: Fork = {};
  for (const path of paths) {
    let fork = root;
    for (const choice of path.run.choices) {
      fork.test ??= testOf(choice);
      fork[choice.taken ? 'yes' : 'no'] ??= {};
      fork = fork[choice.taken ? 'yes' : 'no'] as Fork;
    }
    fork.end = endOf(path, evaluationOf);
  }
  return root;
}

function testOf({ on, test }: Choice): Fork['test'] {
  const pieces = on.split(ANY_INPUT);
  return on === ANY_INPUT ? test : (input) => test?.(pieces.join(input)) === true;
}

function endOf(path: Path, evaluationOf: (path: Path) => Evaluation): Fork['end'] {
  const { stdout, stderr } = path.ending;
  let shared: Evaluation | undefined;
  return (input) => {
    if (shared) return shared;
    const printed = { stdout: filled(stdout, input), stderr: filled(stderr, input) };
    const ending = { ...path.ending, ...printed, doubt: undefined, reactsToInput: false };
    const evaluation = { ...evaluationOf({ ...path, ending }), branching: undefined };
    if (!isUncertain(stdout + stderr)) shared = evaluation;
    return evaluation;
  };
}

function filled(text: string, input: string): string {
  if (!isUncertain(text)) return text;
  return text.replaceAll(ANY_INPUT, () => input).replaceAll(ANY_INPUT_IN_JSON, () => input.replaceAll('"', '\\"'));
}
