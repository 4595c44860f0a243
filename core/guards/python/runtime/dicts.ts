import { isUncertain, Unknown } from '../../unknown';
import { areEqual } from './comparisons';
import { typeName } from './conversions';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { Bytes, Dict, Float, Instance, Native, PySet, plain, Tuple, type Value } from './values';

/** Keeps the hashes of other values apart from those of strings. */
const TAG = '\0\0';
/** The hash of a key that can only be found by comparing it with each of the others. */
const INCOMPARABLE = Symbol('incomparable');

function hashOf(py: Interpreter, key: Value): unknown {
  if (typeof key === 'string') return isUncertain(py.run.bounded(key)) || key.startsWith(TAG) ? INCOMPARABLE : key;
  if (key === null || typeof key === 'number') return key;
  if (typeof key === 'boolean') return Number(key);
  if (key instanceof Float) return key.value;
  if (Array.isArray(key) || key instanceof Dict || (key instanceof PySet && !key.frozen))
    raise('TypeError', `unhashable type: '${typeName(key)}'`);
  if (key instanceof Tuple) {
    py.run.step(key.items.length / 10);
    const parts = key.items.map((item) => hashOf(py, item));
    return parts.every((part) => typeof part === 'string' || typeof part === 'number')
      ? TAG + JSON.stringify(parts)
      : INCOMPARABLE;
  }
  if (key instanceof Instance) {
    if (key.type.find('__eq__') || (key.type.fields && !key.type.frozen)) py.run.unsupported('such an object as a key');
    return key.type.fields ? INCOMPARABLE : key.primitive === undefined ? key : hashOf(py, plain(key));
  }
  const comparesByContent = key instanceof Native ? key.identity : key instanceof PySet || key instanceof Bytes;
  return comparesByContent || key instanceof Unknown ? INCOMPARABLE : key;
}

/** The hash under which the dict holds the key, or would. */
function slotFor(py: Interpreter, dict: Dict, key: Value): unknown {
  const hash = hashOf(py, key);
  if (hash !== INCOMPARABLE && (!dict.uncertain || dict.entries.has(hash))) return hash;
  py.run.step(dict.entries.size / 10);
  for (const [slot, [other]] of dict.entries) if (other === key || areEqual(py, other, key)) return slot;
  return hash;
}

export function lookUp(py: Interpreter, dict: Dict, key: Value): Value | undefined {
  if (dict.fromJson && typeof key === 'string') py.run.payload.noteField(key, (name) => dict.entries.has(name));
  return dict.entries.get(slotFor(py, dict, key))?.[1];
}

export function store(py: Interpreter, dict: Dict, key: Value, value: Value): void {
  const slot = slotFor(py, dict, key);
  const entry = dict.entries.get(slot);
  dict.uncertain ||= slot === INCOMPARABLE;
  if (entry) entry[1] = value;
  else dict.entries.set(slot === INCOMPARABLE ? Symbol() : slot, [key, value]);
}

export function discard(py: Interpreter, dict: Dict, key: Value): Value | undefined {
  const slot = slotFor(py, dict, key);
  const value = dict.entries.get(slot)?.[1];
  dict.entries.delete(slot);
  return value;
}

export function dictOf(py: Interpreter, pairs: Iterable<readonly [Value, Value]>): Dict {
  const dict = new Dict();
  for (const [key, value] of pairs) store(py, dict, key, value);
  py.run.step(dict.entries.size / 20);
  return dict;
}

export function setOf(py: Interpreter, items: Iterable<Value>, frozen = false): PySet {
  const set = new PySet(frozen);
  for (const item of items) store(py, set.members, item, true);
  py.run.step(set.members.entries.size / 20);
  return set;
}

export function keysOf(dict: Dict): Value[] {
  return Array.from(dict.entries.values(), ([key]) => key);
}

export function hasMember(py: Interpreter, set: PySet, item: Value): boolean {
  const key = item instanceof PySet ? setOf(py, keysOf(item.members), true) : item;
  return lookUp(py, set.members, key) !== undefined;
}
