import { ANY_INPUT, ANY_OTHER_INPUT, HOLE_COUNT, hole, isUncertain, tamed } from '../../unknown';
import { call } from './calls';
import { fail, giveUpOn } from './errors';
import { derivedText, opaqueOf, survey } from './opaque';
import { read } from './properties';
import type { Realm } from './realm';
import { JsFunction, JsObject, type Key, Opaque, type Value } from './values';

/** These holes each stand for many different texts. */
const SHARED = ANY_INPUT + ANY_OTHER_INPUT + hole(HOLE_COUNT - 1);
const SHARED_HOLES = new RegExp(`[${SHARED}${tamed(SHARED)}]`);

function settledEmptiness(): Map<string, boolean> {
  return new Map();
}

export function truthy(realm: Realm, value: Value): boolean {
  if (typeof value === 'boolean') return value;
  if (typeof value === 'string') return !isEmpty(realm, realm.run.bounded(value));
  if (!(value instanceof Opaque)) return Boolean(value);
  value.truthy ??= realm.run.choose(value.text, true);
  if (value.truthy) value.nullish = false;
  return value.truthy;
}

function isEmpty(realm: Realm, text: string): boolean {
  if (!isUncertain(text) || SHARED_HOLES.test(text)) return realm.run.isEmpty(text);
  const settled = realm.part(settledEmptiness);
  const empty = settled.get(text) ?? realm.run.isEmpty(text);
  settled.set(text, empty);
  return empty;
}

export function isNullish(realm: Realm, value: Value): boolean {
  if (!(value instanceof Opaque)) return value === undefined || value === null;
  value.nullish ??= realm.run.choose(value.text);
  if (value.nullish) value.truthy = false;
  return value.nullish;
}

export function toPrimitive(realm: Realm, value: Value, hint: 'string' | 'number'): Exclude<Value, JsObject> {
  if (!(value instanceof JsObject)) return value;
  if (value.blurred) return value.blurred;
  for (const name of hint === 'string' ? ['toString', 'valueOf'] : ['valueOf', 'toString']) {
    const method = read(realm, value, name);
    const result = method instanceof JsFunction || method instanceof Opaque ? call(realm, method, [], value) : value;
    if (!(result instanceof JsObject)) return result;
  }
  return fail(realm, 'TypeError', 'an object cannot be turned into text');
}

export function toText(realm: Realm, value: Value): string {
  if (typeof value === 'string') return value;
  const primitive = toPrimitive(realm, value, 'string');
  if (typeof primitive === 'symbol') fail(realm, 'TypeError', 'a symbol cannot be turned into text');
  if (!(primitive instanceof Opaque)) return String(primitive);
  const text = realm.run.derived(primitive.members ? survey(realm, [primitive]).text : primitive.text);
  return primitive.type === 'number' ? tamed(text) : text;
}

/** Text that must be known for the path to go on. */
export function toKnownText(realm: Realm, value: Value): string {
  const text = toText(realm, value);
  return isUncertain(text) ? giveUpOn(realm, text) : text;
}

/** An argument that Node requires to be a string. */
export function requireText(realm: Realm, value: Value): string {
  if (typeof value === 'string') return value;
  if (value instanceof Opaque && !value.nullish && value.type !== 'number' && value.type !== 'array')
    return toText(realm, value);
  return fail(realm, 'TypeError', `a string is needed, not ${value === null ? null : typeOf(realm, value)}`, {
    code: 'ERR_INVALID_ARG_TYPE',
  });
}

export function toNumber(realm: Realm, value: Value): number | Opaque {
  if (typeof value === 'number') return value;
  const primitive = toPrimitive(realm, value, 'number');
  if (primitive instanceof Opaque) return primitive.type === 'number' ? primitive : opaqueOf(primitive.text, 'number');
  if (typeof primitive === 'symbol') fail(realm, 'TypeError', 'a symbol cannot be turned into a number');
  return typeof primitive === 'string' && isUncertain(primitive) ? opaqueOf(primitive, 'number') : Number(primitive);
}

export function toKnownNumber(realm: Realm, value: Value): number {
  const number = toNumber(realm, value);
  return number instanceof Opaque ? giveUpOn(realm, number.text) : number;
}

export function toKey(realm: Realm, value: Value): Key {
  if (value instanceof Opaque && value.foreign) giveUpOn(realm, value.text);
  return typeof value === 'symbol' ? value : toText(realm, value);
}

export function typeOf(realm: Realm, value: Value): string {
  if (value instanceof JsFunction) return 'function';
  if (!(value instanceof Opaque)) return typeof value;
  return value.type === 'array' ? 'object' : (value.type ?? tamed(derivedText(realm, value.text)));
}

/** The hole in a value that is not fully known, if it is one. */
export function uncertaintyOf(value: Value): string | undefined {
  if (typeof value === 'string') return isUncertain(value) ? value : undefined;
  return value instanceof Opaque ? value.text : value instanceof JsObject ? value.blurred?.text : undefined;
}
