import { wordSet } from '../../../model/words';
import { request } from '../../programs/network';
import { ANY_INPUT, hasWildHole, tamed } from '../../unknown';
import { call, callMethod } from './calls';
import { truthy } from './conversions';
import { type ErrorKind, fail } from './errors';
import { cursorOver } from './iteration';
import { promiseOf } from './promises';
import type { Realm } from './realm';
import { Accessor, arrayIndex, isAbsent, JsArray, JsFunction, JsObject, type Key, Opaque, type Value } from './values';

const MUTATORS = wordSet('add clear delete fill pop push reverse set shift sort splice unshift');
const ITERATING = wordSet('every filter find findIndex findLast findLastIndex flatMap forEach map some');
const GIVES_ARRAY = wordSet('filter flat flatMap map reverse sort split');
const GIVES_TEXT = wordSet(
  'charAt join padEnd padStart replace replaceAll substring toFixed toISOString toLowerCase toString toUpperCase trim',
);
/** An unknown array also stands for a match, and for the iterator of `matchAll`. */
const BESIDE_ARRAY_METHODS = /^(?:\d+|groups|index|indices|input|next|toArray)$/;
const SENDERS = /^(?:axios|dgram|got|http2|ky|net|node-fetch|superagent|tls|undici|WebSocket|ws)(?:\.|$)/;
const MOST_PARTS_SEEN = 2000;

export function opaqueOf(text: string, type?: Opaque['type']): Opaque {
  const value = withType(new Opaque(text), type);
  value.wellFormed = type !== undefined;
  return value;
}

/** The pieces of unknown text, of which there is at least one. */
export function unknownPieces(text: string): Opaque {
  return Object.assign(opaqueOf(text, 'array'), { holdsText: true });
}

export function withType(value: Opaque, type: Opaque['type']): Opaque {
  value.type = type;
  if (type) value.nullish = false;
  if (type && type !== 'number') value.truthy = true;
  return value;
}

export function unknownNumber(realm: Realm, reason: string): Opaque {
  return opaqueOf(realm.run.unknownWord(reason), 'number');
}

/** A module or function that exists but that we have not read. */
export function unmodelled(realm: Realm, name: string, foreign = true): Opaque {
  return new Opaque(realm.run.unknown(`what \`${name}\` does`), name, foreign);
}

/** Something else that is unknown for the same reason: a member, an element, a result. */
export function partOf(whole: Opaque, name = whole.name, type?: Opaque['type']): Opaque {
  const part = new Opaque(whole.text, name, whole.foreign);
  part.wellFormed = whole.wellFormed;
  part.aliased = whole.aliased;
  return withType(part, type);
}

/** Unknown text, as tame as the text that it is made from. */
export function derivedText(realm: Realm, text: string): string {
  const result = realm.run.derived(text);
  return hasWildHole(text) ? result : tamed(result);
}

/** An unknown that is made from these values, and so may hold any of their parts. */
export function blend(realm: Realm, values: readonly Value[], type?: Opaque['type']): Opaque {
  const { text, foreign, aliased, wellFormed } = survey(realm, values);
  const result = withType(new Opaque(realm.run.derived(text), '', foreign), type);
  result.aliased = aliased;
  result.wellFormed = wellFormed;
  return result;
}

interface Survey {
  /** All the text within the values, holes included. */
  text: string;
  /** Whether they hold code, which could do anything when called. */
  foreign: boolean;
  aliased: boolean;
  wellFormed: boolean;
}

export function survey(realm: Realm, values: readonly Value[]): Survey {
  const found: Survey = { text: '', foreign: false, aliased: false, wellFormed: true };
  const parts = new Set<Value>(values);
  for (const part of parts) {
    if (typeof part === 'string') found.text = realm.run.bounded(`${found.text} ${part}`);
    else if (part instanceof Opaque) {
      found.text += ` ${part.text}`;
      found.foreign ||= part.foreign;
      found.aliased ||= part.aliased;
      found.wellFormed &&= part.wellFormed;
      for (const member of part.members?.values() ?? []) parts.add(member);
    } else if (part instanceof JsObject) {
      found.foreign ||= part instanceof JsFunction || part.library !== undefined || hasScriptMethods(part);
      found.aliased ||= !values.includes(part);
      if (part.library || part instanceof JsFunction) continue;
      if (parts.size > MOST_PARTS_SEEN) realm.run.giveUp('it mixes unknown values into a large structure');
      const slots = part instanceof JsArray ? part.items : [...(part.properties?.values() ?? [])];
      realm.run.step(slots.length / 5);
      for (const slot of [part.blurred, ...slots, ...(part.contents?.() ?? [])]) {
        if (slot instanceof Accessor) found.foreign = true;
        else parts.add(slot);
      }
    }
  }
  return found;
}

function hasScriptMethods({ prototype }: JsObject): boolean {
  return prototype !== null && !prototype.library;
}

export function blur(realm: Realm, object: JsObject, added: readonly Value[]): void {
  if (object.library || object === realm.global) realm.run.unsupported('changing a built-in object');
  realm.changes += 1;
  object.blurred = blend(realm, [object, ...added], object instanceof JsArray ? 'array' : 'object');
}

function survivedStages(): Map<string, number> {
  return new Map();
}

/** Data of unknown shape may make any use of it throw. Uses with the same consequences share one branch. */
export function mayThrow(realm: Realm, value: Opaque, kind: ErrorKind = 'TypeError'): void {
  const survived = realm.part(survivedStages);
  if (value.wellFormed || survived.get(value.text) === realm.stage) return;
  if (realm.run.choose(value.text)) fail(realm, kind, 'unknown data has an unexpected shape');
  survived.set(value.text, realm.stage);
}

export function opaqueMember(realm: Realm, whole: Opaque, key: Key): Value {
  if (whole.nullish) fail(realm, 'TypeError', `cannot read \`${String(key)}\` of a missing value`);
  if (whole.members?.has(key)) return whole.members.get(key);
  if (whole.type === 'number' && !(key in Number.prototype)) return undefined;
  if (whole.type === 'array' && whole.wellFormed && !(key in Array.prototype || BESIDE_ARRAY_METHODS.test(String(key))))
    return undefined;
  if (whole.holdsText && key === '0') return derivedText(realm, whole.text);
  // With known text in place of the input, the member might be missing.
  realm.run.inexact ||= whole.text.includes(ANY_INPUT);
  if (whole.nullish === undefined && !whole.foreign) mayThrow(realm, whole);
  const name = whole.name === '' ? '' : `${whole.name}.${String(key)}`;
  const member = partOf(whole, name, key === 'length' && whole.wellFormed ? 'number' : undefined);
  // Any element but the first may be missing, as may the groups of a match.
  if (arrayIndex(key) || key === 'groups') member.wellFormed = false;
  whole.members ??= new Map();
  whole.members.set(key, member);
  return member;
}

export function changeOpaque(realm: Realm, whole: Opaque, added: readonly Value[]): void {
  realm.changes += 1;
  if (whole.aliased || whole.foreign) realm.run.cloud('it changes an object that we have lost track of');
  const { foreign } = survey(realm, added);
  if (foreign) realm.run.cloud('it stores code in an unknown object');
}

export function callOpaque(realm: Realm, callee: Opaque, args: readonly Value[], self: Value): Value {
  const { run } = realm;
  if (callee.type === 'number') fail(realm, 'TypeError', 'a number is not a function');
  const method = self instanceof Opaque ? methodName(self, callee) : '';
  if (self instanceof Opaque) {
    if (/^(then|catch|finally)$/.test(method)) return callMethod(realm, promiseOf(realm, self), method, args);
    if (!callee.foreign || self.type === 'array') return callDataMethod(realm, self, method, args);
  }
  const given = survey(realm, args);
  const response = SENDERS.test(callee.name) ? request(run, given.text, given.text) : '';
  if (callee.foreign || callee.name !== '') {
    const name = callee.name || 'an unknown function';
    run.record({ kind: 'run', argv: [name], input: run.trace(given.text), opaque: callee.foreign });
  }
  if (callee.foreign || given.foreign) {
    const { reason, at } = run.doubtAbout(callee.text);
    run.clouded ??= callee.name === '' ? { reason, at } : { reason: `what \`${callee.name}\` does`, at: run.here() };
    // The verdict is lost by now, but the callbacks still show what the hook can do.
    for (const argument of args) if (argument instanceof JsFunction) call(realm, argument, [partOf(callee)]);
  } else mayThrow(realm, callee);
  return new Opaque(run.derived(callee.text + given.text + response), callee.name, callee.foreign);
}

function methodName(self: Opaque, callee: Opaque): string {
  for (const [key, member] of self.members ?? []) if (member === callee) return String(key);
  return '';
}

function callDataMethod(realm: Realm, self: Opaque, method: string, args: readonly Value[]): Value {
  const [callback] = args;
  if (self.type !== 'array') mayThrow(realm, self);
  const data = args.filter((argument) => !(argument instanceof JsFunction));
  if (ITERATING.has(method) && callback instanceof JsFunction)
    data.push(...visitElements(realm, self, method, callback));
  else if (data.length < args.length && method !== 'sort') realm.run.cloud(realm.run.doubtAbout(self.text).reason);
  if (MUTATORS.has(method)) {
    changeOpaque(realm, self, data);
    // Whatever was added stays within reach of `survey`, under a key that no script can spell.
    self.members = new Map([[Symbol(), blend(realm, [self, ...data])]]);
  }
  const result = blend(
    realm,
    [self, ...data],
    (GIVES_ARRAY.has(method) || (method === 'slice' && self.type === 'array')) && self.name === ''
      ? 'array'
      : undefined,
  );
  if (self.name !== '') return new Opaque(result.text, self.name, result.foreign);
  if (/^(find|match|exec|pop|shift|at)/.test(method)) result.wellFormed = false;
  return GIVES_TEXT.has(method) ? derivedText(realm, result.text) : result;
}

function visitElements(realm: Realm, list: Opaque, method: string, callback: JsFunction): Value[] {
  const results: Value[] = [];
  if (callback.library?.name === 'Boolean') return results;
  const cursor = cursorOver(realm, list);
  for (let element = cursor.next(); !isAbsent(element); element = cursor.next()) {
    const before = realm.changes;
    const result = call(realm, callback, [element, opaqueOf(list.text, 'number'), list]);
    results.push(result);
    // Only a callback with effects makes it matter where the search stops.
    const searching = realm.changes !== before && /^(some|every|find)/.test(method);
    if (searching && truthy(realm, result) !== (method === 'every')) break;
  }
  return results;
}
