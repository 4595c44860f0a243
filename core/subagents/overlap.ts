import type { Overlap } from '../model/extensions';
import type { Described } from './routing';
import { stemsOf } from './words';

/** The share of words from which two descriptions overlap, and from which they may collide. */
export const OVERLAPPING = 0.2;
export const COLLIDING = 0.5;

/** Descriptions from one template make thousands of pairs, and nobody reads past the closest. */
export const MOST_OVERLAPS = 200;

export interface Pair<T> {
  readonly one: T;
  readonly other: T;
  readonly jaccard: number;
}

/** The pairs whose descriptions share at least `least` of their words, the closest first. */
export function similarPairs<T extends Described>(agents: readonly T[], least: number): Pair<T>[] {
  // Counting through each word's holders never touches a pair that has nothing in common.
  const holders = new Map<string, number[]>();
  const sizes: number[] = [];
  const pairs: Pair<T>[] = [];
  agents.forEach((other, position) => {
    const stems = stemsOf(other.description);
    const shared = new Uint32Array(position);
    for (const stem of stems.keys()) {
      const earlier = holders.get(stem) ?? [];
      for (const index of earlier) shared[index] = (shared[index] ?? 0) + 1;
      earlier.push(position);
      holders.set(stem, earlier);
    }
    for (let index = 0; index < position; index += 1) {
      const count = shared[index] ?? 0;
      const jaccard = count / (stems.size + (sizes[index] ?? 0) - count);
      if (jaccard >= least) pairs.push({ one: agents[index] as T, other, jaccard });
    }
    sizes.push(stems.size);
  });
  return pairs.sort((first, second) => second.jaccard - first.jaccard);
}

/** `python-reviewer` and `go-reviewer` may share most words, yet each description names its own subject. */
export function collides({ one, other, jaccard }: Pair<Described>): boolean {
  return jaccard >= COLLIDING && !(hasOwnSubject(one, other) && hasOwnSubject(other, one));
}

function hasOwnSubject({ name, description }: Described, rival: Described): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^\p{L}\p{N}]+/u);
  const [own, rivals] = [wordsOf(description), wordsOf(`${rival.name} ${rival.description}`)];
  // `golang-pro` writes "Go".
  const isInName = (word: string): boolean => word.length > 1 && wordsOf(name).some((part) => part.startsWith(word));
  return own.some((word) => isInName(word) && !rivals.includes(word));
}

export function overlapOf(pair: Pair<Described>): Overlap {
  const { one, other, jaccard } = pair;
  const others = stemsOf(other.description);
  const shared = [...stemsOf(one.description)].filter(([stem]) => others.has(stem)).map(([, word]) => word);
  return { a: one.name, b: other.name, jaccard, shared, collides: collides(pair) };
}
