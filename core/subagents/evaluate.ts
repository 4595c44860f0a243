import { offered, type Subagent } from '../harness/claude/subagents';
import { InputError } from '../model/errors';
import {
  type Evaluation,
  type Fault,
  isError,
  type Point,
  percent,
  type RoutingRow,
  SUITES,
  type Suite,
} from '../model/extensions';
import type { Files } from '../model/files';
import type { Machine } from '../model/machine';
import { code } from '../model/words';
import { readCases, routingPoint, routingSuite } from './cases';
import { fenceAudit, schemaSuite, staticSuite } from './conventions';
import { faultsAmong, summaryOf } from './faults';
import { MOST_OVERLAPS, OVERLAPPING, overlapOf, type Pair, similarPairs } from './overlap';
import { point, type SuiteResult } from './point';
import { spawnSuite } from './spawn';
import type { Subject } from './subject';

const PATTERN_MILLISECONDS = 10_000;

interface EvalOptions {
  /** None means those that apply. */
  readonly suites: readonly Suite[];
  readonly threshold?: number;
  readonly strict?: boolean;
}

export function evaluate(
  machine: Pick<Machine, 'files' | 'deadline'>,
  subject: Subject,
  options: EvalOptions,
): Evaluation {
  const { files } = machine;
  const { mode, folder, config, groups } = subject;
  const threshold = options.threshold ?? config.defaultThreshold;
  const strict = options.strict === true || threshold === 1;
  const agents = groups.flat();
  const rivals = rivalsIn(subject);
  const faults = new Map(groups.flatMap((group) => [...faultsAmong(group)]));
  const pairs = groups
    .flatMap((group) => similarPairs(mode === 'faults' ? offered(group) : group, OVERLAPPING))
    .sort((one, other) => other.jaccard - one.jaccard);
  const run: Record<Suite, () => SuiteResult> = {
    static: () => (mode === 'faults' ? faultPoints(faults) : { points: withinDeadline(machine, subject) }),
    schema: () => ({ points: schemaSuite(agents), gaps: fenceAudit(agents) }),
    routing() {
      const cases = readCases(files, config.casesFile);
      if (strict && cases.length === 0)
        throw new InputError(`${config.casesFile} has no case, and a strict run needs one`);
      const rows = routingSuite(rivals, cases);
      const points = cases.map((at, index) => routingPoint(rows[index] as RoutingRow, at, rivals));
      const audited = mode === 'faults' ? [] : strict ? pairs : pairs.slice(0, MOST_OVERLAPS);
      return { points, rows, gaps: audited.map(overlapPoint) };
    },
    spawn: () => spawnSuite(files, mode === 'faults' ? rivals : agents, config, strict),
  };
  const results = (options.suites.length > 0 ? options.suites : suitesThatApply(files, subject)).map((suite) => {
    const { points, gaps = [], rows = [] } = run[suite]();
    return { suite, rows, counted: strict ? [...points, ...gaps] : points, notes: strict ? [] : gaps };
  });
  const tally = (points: readonly Point[]) => ({
    passed: points.filter(({ pass }) => pass).length,
    total: points.length,
  });
  const counted = results.flatMap((result) => result.counted);
  const { passed, total } = tally(counted);
  const score = total && passed / total;
  return {
    mode,
    folder,
    score,
    passed,
    total,
    threshold,
    strict,
    ok: score >= threshold,
    suites: results.map((result) => ({ suite: result.suite, ...tally(result.counted) })),
    failures: counted.filter(({ pass }) => !pass),
    notes: results.flatMap(({ notes }) => notes),
    agents: Array.from(faults, ([agent, found]) => summaryOf(agent, found)),
    routing: results.flatMap(({ rows }) => rows),
    overlaps: pairs.slice(0, MOST_OVERLAPS).map(overlapOf),
    overlap_count: pairs.length,
  };
}

/** The subagents that a prompt is routed among. */
export function rivalsIn({ mode, groups }: Subject): Subagent[] {
  return mode === 'faults' ? offered(groups.flat()) : groups.flat();
}

function suitesThatApply(files: Files, { mode, config }: Subject): readonly Suite[] {
  const isWanted = {
    static: true,
    schema: false,
    routing: files.stat(config.casesFile),
    spawn: files.stat(config.schemasFile),
  };
  return SUITES.filter((suite) => mode === 'conventions' || isWanted[suite]);
}

/** The config's patterns are the user's own, and may run away. */
function withinDeadline({ deadline }: Pick<Machine, 'deadline'>, { groups, config }: Subject): Point[] {
  const points: Point[][] = [];
  if (deadline(() => points.push(staticSuite(groups.flat(), config)), PATTERN_MILLISECONDS)) return points.flat();
  throw new InputError('`triggerPattern` or `scopeSectionPattern` takes too long to match; simplify it');
}

/** One point for each file, which any error loses. */
function faultPoints(faults: ReadonlyMap<Subagent, readonly Fault[]>): SuiteResult {
  const [points, gaps]: [Point[], Point[]] = [[], []];
  for (const [{ name, at }, found] of faults) {
    const errors = found.filter(isError);
    const problem = errors.map(({ message }) => message).join(' ');
    points.push(point('static', errors[0]?.code ?? 'sound', name, errors[0] ?? at, problem));
    for (const fault of found) if (!isError(fault)) gaps.push(point('static', fault.code, name, fault, fault.message));
  }
  return { points, gaps };
}

function overlapPoint({ one, other, jaccard }: Pair<Subagent>): Point {
  const problem = `The descriptions of ${code(one.name)} and ${code(other.name)} share ${percent(jaccard)} of their words.`;
  return point('routing', 'overlap', `${one.name}+${other.name}`, one.header.get('description'), problem);
}
