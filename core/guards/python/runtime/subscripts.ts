import { isUncertain, Unknown } from '../../unknown';
import { call, callSpecial } from './calls';
import { charactersOf, doubtIn, integerOf, typeName } from './conversions';
import { discard, lookUp, store } from './dicts';
import { traceOf } from './display';
import { raise, UNKNOWN_ERROR } from './errors';
import type { Interpreter } from './interpreter';
import { listOf, reserveItems } from './iteration';
import { refuseScalar, typedFrom } from './typed';
import { Bytes, Callable, Dict, Instance, Native, PyClass, plain, Tuple, Typed, type Value } from './values';

function sequenceIn(py: Interpreter, value: Value): ArrayLike<Value> | undefined {
  if (typeof value === 'string') return charactersOf(py.run.bounded(value));
  return Array.isArray(value) ? value : value instanceof Tuple ? value.items : undefined;
}

export function positionIn(py: Interpreter, length: number, index: Value, container: string): number {
  const position = integerOf(py, index);
  if (position >= length || position < -length) raise('IndexError', `${container} index out of range`);
  return position < 0 ? position + length : position;
}

function cannot(py: Interpreter, target: Value, complaint: string): never {
  if ([Native, Instance, Bytes, PyClass, Callable].some((kind) => target instanceof kind))
    py.run.unsupported(`\`[]\` on \`${typeName(target)}\``);
  return raise('TypeError', `'${typeName(target)}' object ${complaint}`);
}

/** A type such as `list[str]`, which can be called but not tested for. */
function aliasOf(py: Interpreter, type: PyClass): PyClass {
  if (/^(?:str|int|bool|float|bytes|object)$/.test(type.name))
    raise('TypeError', `type '${type.name}' is not subscriptable`);
  const alias = new PyClass(`${type.name}[]`, [type]);
  alias.construct = (_, args, keywords) => call(py, type, args, keywords);
  return alias;
}

export function getItem(py: Interpreter, given: Value, key: Value): Value {
  const target = plain(given);
  if (target instanceof Dict) {
    const found = lookUp(py, target, key);
    if (found !== undefined) return found;
    if (target.factory === null) raise('KeyError', key);
    const made = call(py, target.factory, []);
    store(py, target, key, made);
    return made;
  }
  refuseScalar(target, 'is not subscriptable');
  // What comes straight from a module, as `Optional[str]` does, is a type.
  if (target instanceof Unknown && target.name !== '' && !target.foreign)
    return new Unknown(target.text, `${target.name}[]`);
  const sequence = sequenceIn(py, target);
  const doubt = doubtIn(target) || (sequence === undefined ? '' : doubtIn(key));
  if (doubt) {
    py.mayRaise(UNKNOWN_ERROR, doubt);
    return py.derived(traceOf(py, [target, key]));
  }
  if (sequence !== undefined)
    return sequence[positionIn(py, sequence.length, key, typeName(target).replace('str', 'string'))] ?? null;
  if (target instanceof Native && target.item) return target.item(py, key);
  if (target instanceof PyClass && target.members) {
    const member = target.attributes.get(py.requireKnown(typeof key === 'string' ? key : doubtIn(key)));
    return member instanceof Instance ? member : raise('KeyError', key);
  }
  if (target instanceof PyClass) return target.definedByScript ? target : aliasOf(py, target);
  const custom = callSpecial(py, target, '__getitem__', key);
  return custom === undefined ? cannot(py, target, 'is not subscriptable') : custom;
}

export function setItem(py: Interpreter, target: Value, key: Value, value: Value): void {
  if (target instanceof Dict) store(py, target, key, value);
  else if (Array.isArray(target)) target[positionIn(py, target.length, key, 'list assignment')] = value;
  else if (target instanceof Unknown) changeUnknown(py, target, [key, value]);
  else if (target instanceof Native && target.setItem) target.setItem(py, key, value);
  else if (callSpecial(py, target, '__setitem__', key, value) === undefined)
    cannot(py, target, 'does not support item assignment');
}

/** What is put into an unknown container stays part of its trace, so that a log shows what it holds. */
export function changeUnknown(py: Interpreter, target: Unknown, added: Value[]): void {
  if (target.foreign) py.run.cloud(`it changes \`${target.name}\`, which is not modelled`);
  py.forgetDecisions();
  Object.assign(target, { text: py.run.derived(traceOf(py, [target, ...added])) });
}

export function deleteItem(py: Interpreter, target: Value, key: Value): void {
  if (Array.isArray(target)) target.splice(positionIn(py, target.length, key, 'list assignment'), 1);
  else if (target instanceof Unknown) changeUnknown(py, target, []);
  else if (!(target instanceof Dict)) cannot(py, target, "doesn't support item deletion");
  else if (discard(py, target, key) === undefined) raise('KeyError', key);
}

function sliceRange(py: Interpreter, length: number, bounds: readonly Value[]): [number, number, number] {
  const [from = null, to = null, stride = null] = bounds;
  const step = stride === null ? 1 : integerOf(py, stride);
  if (step === 0) raise('ValueError', 'slice step cannot be zero');
  const [least, most] = step > 0 ? [0, length] : [-1, length - 1];
  const clamp = (bound: Value, fallback: number): number => {
    if (bound === null) return fallback;
    const position = integerOf(py, bound);
    return Math.min(Math.max(position < 0 ? position + length : position, least), most);
  };
  return [clamp(from, step > 0 ? least : most), clamp(to, step > 0 ? most : least), step];
}

export function getSlice(py: Interpreter, given: Value, bounds: readonly Value[]): Value {
  if (
    Array.isArray(given) &&
    bounds.length < 3 &&
    bounds.every((bound) => bound === null || typeof bound === 'number')
  ) {
    reserveItems(py, given.length);
    return given.slice((bounds[0] as number | null) ?? 0, (bounds[1] as number | null) ?? undefined);
  }
  const target = plain(given);
  refuseScalar(target, 'is not subscriptable');
  if (target instanceof Unknown || bounds.some(doubtIn) || (typeof target === 'string' && isUncertain(target))) {
    const type =
      typeof target === 'string' ? 'str' : target instanceof Typed && target.type === 'list' ? 'list' : 'any';
    return typedFrom(py, type, traceOf(py, [target, ...bounds]));
  }
  const sequence = sequenceIn(py, target) ?? cannot(py, target, 'is not subscriptable');
  const [from, to, step] = sliceRange(py, sequence.length, bounds);
  if (typeof sequence === 'string' && step === 1) return sequence.slice(from, to);
  const length = Math.max(Math.ceil((to - from) / step), 0);
  reserveItems(py, length);
  const items = Array.from({ length }, (_, index) => sequence[from + index * step] ?? null);
  return typeof target === 'string' ? items.join('') : target instanceof Tuple ? new Tuple(items) : items;
}

export function setSlice(py: Interpreter, target: Value, bounds: readonly Value[], value: Value): void {
  if (target instanceof Unknown) changeUnknown(py, target, [value]);
  else if (!Array.isArray(target) || (bounds[2] ?? null) !== null) py.run.unsupported('assigning to such a slice');
  else {
    const [from, to] = sliceRange(py, target.length, bounds);
    target.splice(from, to - from, ...listOf(py, value));
  }
}
