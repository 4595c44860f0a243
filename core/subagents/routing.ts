import type { RankedAgent, Routing } from '../model/extensions';
import { stemsOf } from './words';

/** All that the model sees of a subagent when it chooses one. */
export interface Described {
  readonly name: string;
  readonly description: string;
}

/** Ranks subagents by how much of a prompt their descriptions match. A word counts for more the fewer of them have it. */
export function route(agents: readonly Described[], prompt: string): Routing {
  const described = agents.map(({ name, description }) => ({ name, stems: stemsOf(description) }));
  const asked = Array.from(stemsOf(prompt), ([stem, word]) => {
    const holders = described.filter(({ stems }) => stems.has(stem)).length;
    return { stem, word, holders, weight: holders === 0 ? 1 : Math.log((agents.length + 1) / (holders + 1)) + 1 };
  }).sort((one, other) => other.weight - one.weight);
  const weightOf = (words: typeof asked): number => words.reduce((sum, { weight }) => sum + weight, 0);
  const whole = weightOf(asked);
  const ranking = described
    .map(({ name, stems }): RankedAgent => {
      const matched = asked.filter(({ stem }) => stems.has(stem));
      return { agent: name, score: whole && weightOf(matched) / whole, words: matched.map(({ word }) => word) };
    })
    .sort((one, other) => other.score - one.score);
  const [first, second] = ranking;
  const margin = (first?.score ?? 0) - (second?.score ?? 0);
  const winner = margin > 0 ? first : undefined;
  return {
    prompt,
    method: 'word-match proxy',
    winner: winner?.agent ?? null,
    runner_up: winner && second?.score ? second.agent : null,
    margin,
    deciding_words: winner?.words.filter((word) => !second?.words.includes(word)) ?? [],
    unmatched_words: asked.filter(({ holders }) => holders === 0).map(({ word }) => word),
    ranking,
  };
}
