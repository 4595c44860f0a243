import { hasWildHole, isUncertain, knownPieces, Unknown } from '../../unknown';
import { classOf } from './attributes';
import { callSpecial } from './calls';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { Bytes, Dict, Float, Instance, Native, PySet, plain, Tuple, Typed, type Value } from './values';

const SURROGATE = /[\ud800-\udfff]/;

export function typeName(value: Value): string {
  return classOf(value).name;
}

export function isTrue(py: Interpreter, value: Value): boolean {
  if (typeof value === 'boolean') return value;
  if (typeof value === 'string') return value !== '' && !py.run.isEmpty(py.run.bounded(value));
  if (value === null || typeof value === 'number') return Boolean(value);
  if (value instanceof Unknown) return py.decide(value);
  if (value instanceof Float) return value.value !== 0;
  if (value instanceof Bytes) return isTrue(py, value.text);
  if (value instanceof Instance) {
    const answer = callSpecial(py, value, '__bool__') ?? callSpecial(py, value, '__len__') ?? value.primitive;
    return answer === undefined || isTrue(py, answer);
  }
  return sizeOf(py, value) !== 0;
}

/** The length of a container. */
export function sizeOf(py: Interpreter, value: Value): number | undefined {
  if (Array.isArray(value)) return value.length;
  if (value instanceof Tuple) return value.items.length;
  if (value instanceof Dict) return value.entries.size;
  if (value instanceof PySet) return value.members.entries.size;
  return value instanceof Native ? value.length?.(py) : undefined;
}

/** An argument that must be a string. An unknown value is taken to be one. Reading a long one is charged for. */
export function textOf(py: Interpreter, value: Value): string {
  if (typeof value === 'string') return py.run.bounded(value);
  if (value instanceof Typed) raise('TypeError', `expected a string, not ${value.type}`);
  if (value instanceof Unknown) return holeFor(py, value);
  const inner = plain(value);
  if (typeof inner === 'string') return inner;
  if (value instanceof Bytes || (value instanceof Native && !value.identity))
    py.run.unsupported(`\`${typeName(value)}\` in place of a string`);
  return raise('TypeError', `expected a string, not ${typeName(value)}`);
}

/** Stands for the text of an unknown value. */
export function holeFor(py: Interpreter, { text }: Unknown): string {
  return hasWildHole(text) ? text : py.run.derived(text);
}

export function knownTextOf(py: Interpreter, value: Value): string {
  return py.requireKnown(textOf(py, value));
}

export function integerOf(py: Interpreter, value: Value): number {
  const inner = plain(value);
  if (typeof inner === 'number' || typeof inner === 'boolean') return Number(inner);
  if (value instanceof Unknown) py.requireKnown(value.text);
  return raise('TypeError', `'${typeName(value)}' object cannot be interpreted as an integer`);
}

/** The size of an int, a bool or a float. */
export function numberIn(value: Value): number | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  return value instanceof Float ? value.value : undefined;
}

export function exactInteger(py: Interpreter, value: number): number {
  if (!Number.isSafeInteger(value)) py.run.unsupported('so large a number');
  return value + 0;
}

/** Indexed as Python does, by code point. */
export function charactersOf(text: string): string | string[] {
  return SURROGATE.test(text) ? Array.from(text) : text;
}

/** The text that makes a string or an unknown value uncertain; empty for anything else. */
export function doubtIn(value: Value): string {
  if (typeof value === 'string') return isUncertain(value) ? value : '';
  return value instanceof Unknown ? value.text : '';
}

/** The known text before the first hole and after the last. */
export function knownEnds(text: string): [string, string] {
  const pieces = knownPieces(text);
  return [pieces[0] ?? '', pieces.at(-1) ?? ''];
}
