import type { Point, RoutingRow } from '../model/extensions';
import type { Files } from '../model/files';
import type { Location } from '../model/location';
import { code } from '../model/words';
import { inputErrorAt, parseJsonObject, readText } from './inputs';
import { point } from './point';
import { type Described, route } from './routing';

/** A prompt, and the subagent that it should go to. */
export interface RoutingCase {
  readonly id: string;
  readonly prompt: string;
  readonly expect_agent: string;
}

export function readCases(files: Files, file: string): (RoutingCase & Location)[] {
  const ids = new Set<string>();
  const lines = readText(files, file, 'cases').split(/\r\n?|\n/);
  return lines.flatMap((text, index) => {
    if (text.trim() === '') return [];
    const at = { file, line: index + 1 };
    const root = parseJsonObject(file, text, at.line);
    const field = (key: keyof RoutingCase): string => {
      const value = root.get(key).string;
      if (!value?.trim()) throw inputErrorAt(at, `a case needs ${code(key)}, as text that is not empty`);
      return value;
    };
    const id = field('id');
    if (ids.has(id)) throw inputErrorAt(at, `an earlier case has the id ${code(id)}; give each its own`);
    ids.add(id);
    return { id, prompt: field('prompt'), expect_agent: field('expect_agent'), ...at };
  });
}

/** One row for each case. It passes where the expected agent comes first, and not by a tie. */
export function routingSuite(agents: readonly Described[], cases: readonly RoutingCase[]): RoutingRow[] {
  return cases.map(({ id, prompt, expect_agent: expected }) => {
    const { ranking, margin, winner } = route(agents, prompt);
    const [first, second] = ranking;
    return {
      id,
      expected,
      got: first?.agent ?? null,
      score: first?.score ?? 0,
      margin,
      ratio: first && second?.score ? first.score / second.score : null,
      runner_up: second?.agent ?? null,
      pass: winner === expected,
    };
  });
}

export function routingPoint(row: RoutingRow, at: Location, agents: readonly Described[]): Point {
  const { id, expected, got, runner_up, score, margin, pass } = row;
  const failure = (check: string, problem: string): Point =>
    point('routing', check, id, at, `It should go to ${code(expected)}, but ${problem}.`);
  if (pass) return point('routing', 'routes', id, at);
  if (!agents.some(({ name }) => name === expected)) return failure('wrong-agent', 'there is no such subagent');
  if (margin > 0) return failure('wrong-agent', `${code(got ?? '')} matches more of its words`);
  const tie = `${code(got ?? '')} and ${code(runner_up ?? '')} are tied`;
  return failure('zero-margin', score === 0 ? 'no description has any of its words' : tie);
}
