import { closest, distance } from 'fastest-levenshtein';
import { isJsonArray, isJsonObject, type Json } from '../model/json';
import { listOf, words } from '../model/words';
import type { ConfigNode } from '../syntax/config-node';

export type Misfit =
  | { readonly kind: 'bad-value'; readonly node: ConfigNode; readonly expected: string }
  | { readonly kind: 'unknown-key'; readonly node: ConfigNode; readonly meant: string | undefined };

/** Says where a config value departs from what the agent accepts. What follows from that is the adapter's business. */
export type Shape = (node: ConfigNode) => Misfit[];

export function satisfying(expected: string, fits: (value: Json) => boolean): Shape {
  return (node) => (node.value !== undefined && fits(node.value) ? [] : [{ kind: 'bad-value', node, expected }]);
}

export const anything: Shape = () => [];
export const text: Shape = satisfying('a string', (value) => typeof value === 'string');
export const flag: Shape = satisfying('true or false, without quotes', (value) => typeof value === 'boolean');
export const numeric: Shape = satisfying('a number, without quotes', (value) => typeof value === 'number');
export const anyList: Shape = satisfying('a list', isJsonArray);
export const anyTable: Shape = satisfying('a set of keys and values', isJsonObject);

export function wholeNumber(least: number): Shape {
  return satisfying(`a whole number from ${least} up`, (value) => Number.isInteger(value) && Number(value) >= least);
}

export function oneOf(...choices: readonly string[]): Shape {
  const quoted = listOf(choices.map((choice) => `"${choice}"`));
  const expected = choices.length > 1 ? `one of ${quoted}` : quoted;
  return satisfying(expected, (value) => typeof value === 'string' && choices.includes(value));
}

export function listOfShape(item: Shape): Shape {
  return (node) => (isJsonArray(node.value) ? node.items().flatMap(item) : anyList(node));
}

export const texts: Shape = listOfShape(text);

export function tableOf(value: Shape): Shape {
  return (node) => (isJsonObject(node.value) ? node.entries().flatMap(([, child]) => value(child)) : anyTable(node));
}

const MOST_KEYS_TO_GUESS_AT = 1000;

/** A table with known keys. */
export function table(keys: Readonly<Record<string, Shape>>, required: readonly string[] = []): Shape {
  return (node) => {
    if (!isJsonObject(node.value)) return anyTable(node);
    const names = new Set([...Object.keys(node.value), ...required]);
    const known = names.size > MOST_KEYS_TO_GUESS_AT ? [] : Object.keys(keys);
    return [...names].flatMap((name) => {
      const shape = Object.hasOwn(keys, name) ? keys[name] : undefined;
      const child = node.get(name);
      return shape ? shape(child) : [{ kind: 'unknown-key', node: child, meant: nearest(name, known) }];
    });
  };
}

/** Gives several keys one shape, for spreading into a `table`. */
export function keysOf(names: string, shape: Shape): Record<string, Shape> {
  return Object.fromEntries(words(names).map((name) => [name, shape]));
}

const LONGEST_NAME = 100;

/** The known name that a slip of the fingers, or of the case convention, most likely meant. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  if (name.length > LONGEST_NAME || known.length === 0) return undefined;
  const plain = (word: string): string => word.toLowerCase().replace(/[-_]/g, '');
  const candidates = known.map(plain);
  const best = closest(plain(name), candidates);
  return distance(plain(name), best) <= Math.min(2, name.length / 4) ? known[candidates.indexOf(best)] : undefined;
}
