import { memoize } from '../model/memo';
import { wordSet } from '../model/words';

const STOP_WORDS = wordSet(`
  the are was were been being does did have has had this that these those for with from about its and but then use when you
  your our make need want show give get asked ask please can could would should will one any some all not only also just
  still very more`);

const SHORTEST_WORD = 3;

function stem(word: string): string {
  const { length } = word;
  if (length > 5 && word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  if (length > 5 && word.endsWith('ing')) return word.slice(0, -3).replace(/([b-df-hj-np-tv-z])\1$/, '$1');
  if (length > 4 && word.endsWith('ed')) return word.slice(0, -2);
  if (length > 4 && word.endsWith('es')) return word.slice(0, /[sxzho]es$/.test(word) ? -2 : -1);
  return length > 3 && word.endsWith('s') && !word.endsWith('ss') ? word.slice(0, -1) : word;
}

/** The stems of a text's telling words, each with the first spelling that the text gives it. */
export const stemsOf = memoize((text): ReadonlyMap<string, string> => {
  const stems = new Map<string, string>();
  for (const word of text.toLowerCase().split(/[^a-z0-9]+/)) {
    if (word.length < SHORTEST_WORD || STOP_WORDS.has(word)) continue;
    const root = stem(word);
    if (!stems.has(root)) stems.set(root, word);
  }
  return stems;
});
