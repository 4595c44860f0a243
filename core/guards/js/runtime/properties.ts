import { isUncertain, knownPieces } from '../../unknown';
import { toNumber } from './conversions';
import { fail, giveUpOn } from './errors';
import { blend, blur, changeOpaque, derivedText, mayThrow, opaqueMember, opaqueOf, partOf, unmodelled } from './opaque';
import type { Realm } from './realm';
import {
  ABSENT,
  type Absent,
  Accessor,
  arrayIndex,
  current,
  isAbsent,
  JsArray,
  JsObject,
  type Key,
  Opaque,
  ParsedObject,
  PROTOTYPES,
  type Slot,
  type Value,
} from './values';

const LONGEST_CHAIN = 50;
const MOST_KEYS_BRANCHED_ON = 8;

export function lookup(realm: Realm, start: JsObject, key: Key): Slot | Absent {
  let hops = 0;
  for (let object: JsObject | null = start; object; object = object.prototype) {
    if (++hops > LONGEST_CHAIN) realm.run.giveUp('its prototypes nest too deeply');
    if (object.blurred) return opaqueMember(realm, object.blurred, key);
    const slot = object.own(key, realm);
    if (!isAbsent(slot)) return slot;
    if (typeof key === 'string' && object.library?.mayHave(key))
      return unmodelled(realm, object.library.name === '' ? key : `${object.library.name}.${key}`);
  }
  return ABSENT;
}

/** Reads a property on behalf of the library, which is no sign of what the script looks for. */
export function read(realm: Realm, object: JsObject, key: Key, self: Value = object): Value {
  const slot = lookup(realm, object, key);
  if (slot instanceof Accessor) return slot.get?.(realm, [], self);
  return isAbsent(slot) ? undefined : slot;
}

/** `target[key]`, for a key without holes. */
export function get(realm: Realm, target: Value, key: Key): Value {
  if (target instanceof JsObject) {
    if (target instanceof ParsedObject && typeof key === 'string' && !(key in Object.prototype))
      realm.run.payload.noteField(key, (each) => target.properties?.has(each) === true);
    return read(realm, target, key);
  }
  if (typeof target === 'string') return stringMember(realm, target, key);
  if (target instanceof Opaque) return opaqueMember(realm, target, key);
  if (target === undefined || target === null)
    return fail(realm, 'TypeError', `cannot read \`${String(key)}\` of ${target}`);
  return read(realm, PROTOTYPES[typeof target as 'number' | 'boolean' | 'symbol'], key, target);
}

function stringMember(realm: Realm, text: string, key: Key): Value {
  const index = arrayIndex(key);
  if (key !== 'length' && index === undefined) return read(realm, PROTOTYPES.string, key, text);
  if (!isUncertain(realm.run.bounded(text))) return index === undefined ? text.length : text[index];
  const pieces = knownPieces(text);
  if (index !== undefined) return pieces[0]?.[index] ?? opaqueOf(derivedText(realm, text));
  const length = opaqueOf(text, 'number');
  length.count = true;
  if (pieces.some(Boolean)) length.truthy = true;
  return length;
}

/** `target[key]`, for any key. */
export function getComputed(realm: Realm, given: Value, key: Key): Value {
  const target = current(given);
  if (typeof key !== 'string' || !isUncertain(key) || target === undefined || target === null)
    return get(realm, target, key);
  if (target instanceof Opaque && !target.type) mayThrow(realm, target);
  if (target instanceof JsObject && target.prototype === PROTOTYPES.object && !target.library) {
    const keys = enumerableKeys(realm, target);
    if (keys.length <= MOST_KEYS_BRANCHED_ON) {
      const found = keys.find((each) => realm.run.equal(each, key));
      return found === undefined ? undefined : read(realm, target, found);
    }
  }
  const member = partOf(blend(realm, [key, target]));
  member.wellFormed = false;
  return member;
}

export function set(realm: Realm, given: Value, key: Key, value: Value): void {
  const target = current(given);
  const uncertain = typeof key === 'string' && isUncertain(key);
  realm.changes += 1;
  if (target === undefined || target === null) fail(realm, 'TypeError', `cannot set \`${String(key)}\` of ${target}`);
  if (target instanceof Opaque) {
    if (target.nullish !== false) mayThrow(realm, target);
    changeOpaque(realm, target, [value]);
    if (uncertain) target.members = new Map([[Symbol(), blend(realm, [target, value])]]);
    else target.members = (target.members ?? new Map<Key, Value>()).set(key, value);
  } else if (!(target instanceof JsObject)) realm.run.unsupported('setting a property of a primitive');
  else if (uncertain) blur(realm, target, [key, value]);
  else setKnown(realm, target, key, value);
}

function setKnown(realm: Realm, target: JsObject, key: Key, value: Value): void {
  for (let object: JsObject | null = target; object; object = object.prototype) {
    realm.run.step(1 / LONGEST_CHAIN);
    const slot = object.properties?.get(key);
    if (slot instanceof Accessor) {
      if (!slot.set) realm.run.unsupported(`setting \`${String(key)}\`, which has no setter,`);
      slot.set(realm, [value], target);
      return;
    }
    if (slot !== undefined) break;
  }
  if (key === '__proto__') realm.run.unsupported('setting `__proto__`');
  requireChangeable(realm, target);
  const index = target instanceof JsArray ? arrayIndex(key) : undefined;
  if (!(target instanceof JsArray) || (index === undefined && key !== 'length')) {
    target.define(key, value);
    return;
  }
  const { items } = target;
  const position = index ?? toNumber(realm, value);
  if (typeof position !== 'number' || !Number.isInteger(position) || position < 0 || position > items.length)
    realm.run.unsupported('an array with gaps');
  if (index === undefined) items.length = position;
  else items[index] = value;
}

export function requireChangeable(realm: Realm, object: JsObject): void {
  realm.changes += 1;
  if (object.library) realm.run.unsupported(`changing the built-in \`${object.library.name}\``);
  if (object.frozen) realm.run.unsupported('changing a frozen object');
}

export function remove(realm: Realm, given: Value, key: Key): void {
  const target = current(given);
  if (target instanceof JsArray || !(target instanceof JsObject || target instanceof Opaque))
    realm.run.unsupported('this use of `delete`');
  if (target instanceof Opaque || (typeof key === 'string' && isUncertain(key))) set(realm, target, key, undefined);
  else {
    requireChangeable(realm, target);
    target.remove(key);
  }
}

export function has(realm: Realm, given: Value, key: Key, inherited: boolean): boolean {
  const target = current(given);
  if (target instanceof Opaque) return realm.run.choose(target.text);
  if (!(target instanceof JsObject))
    return inherited
      ? fail(realm, 'TypeError', '`in` is used on a primitive')
      : realm.run.unsupported('looking for a key in a primitive');
  if (typeof key === 'string' && isUncertain(key)) return realm.run.choose(key);
  if (!isAbsent(target.own(key, realm))) return true;
  const slot = inherited || target.library ? lookup(realm, target, key) : ABSENT;
  return slot instanceof Opaque && slot.foreign ? realm.run.choose(slot.text) : !isAbsent(slot);
}

/** In the order that the language gives them: indexes first. */
export function enumerableKeys(realm: Realm, object: JsObject): string[] {
  if (object.blurred) giveUpOn(realm, object.blurred.text);
  if (object.library) realm.run.unsupported(`listing the members of \`${object.library.name}\``);
  const keys = object
    .ownKeys(realm)
    .filter((key): key is string => typeof key === 'string' && !object.hidden?.has(key));
  realm.run.step(keys.length / 10);
  if (!keys.some((key) => arrayIndex(key) !== undefined)) return keys;
  const rank = (key: string): number => arrayIndex(key) ?? Number.MAX_SAFE_INTEGER;
  return keys.sort((left, right) => rank(left) - rank(right));
}

/** Copies properties, as `...` in an object does, or through `put`. */
export function copyProperties(realm: Realm, target: JsObject, given: Value, put = define): void {
  const source = current(given);
  if (source instanceof Opaque) blur(realm, target, [source]);
  else if (typeof source === 'string' && source !== '') realm.run.unsupported('spreading a string into an object');
  else if (source instanceof JsObject)
    for (const key of enumerableKeys(realm, source)) put(realm, target, key, read(realm, source, key));
}

/** Adds a property to an object that is being built, passing over any setter. */
export function define(realm: Realm, target: JsObject, key: Key, value: Value): void {
  if (target.blurred || (typeof key === 'string' && isUncertain(key))) set(realm, target, key, value);
  else target.define(key, value);
}

/** A member of an options argument, which may itself be left out. */
export function option(realm: Realm, options: Value, key: string): Value {
  const given = current(options);
  if (given instanceof Opaque) giveUpOn(realm, given.text);
  return given instanceof JsObject ? read(realm, given, key) : undefined;
}
