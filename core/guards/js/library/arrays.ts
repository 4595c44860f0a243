import { call, callMethod, requireFunction } from '../runtime/calls';
import { toKnownNumber, toNumber, toText, truthy, uncertaintyOf } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { cursorOf, cursorOver, JsIterator, listOf, unknownList } from '../runtime/iteration';
import { blend, withType } from '../runtime/opaque';
import { strictlyEqual } from '../runtime/operators';
import { get, read, requireChangeable } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import {
  current,
  JsArray,
  type JsFunction,
  JsObject,
  type Native,
  Opaque,
  PROTOTYPES,
  type Value,
} from '../runtime/values';
import { builtinClass, builtinFunction, type Members, membersOf, methodOf } from './define';

const ITEMS_PER_STEP = 20;

type ListMethod = (realm: Realm, items: Value[], args: readonly Value[], self: JsArray) => Value;

const onArray = methodOf(JsArray);

function withoutGaps(method: ListMethod): Native {
  return onArray((self, realm, args) =>
    self.sparse ? realm.run.unsupported('an array with gaps') : method(realm, self.items, args, self),
  );
}

function onList(method: ListMethod): Native {
  return withoutGaps((realm, items, args, self) => {
    realm.run.step(items.length / ITEMS_PER_STEP);
    const result = method(realm, items, args, self);
    return self.blurred ? giveUpOn(realm, self.blurred.text) : result;
  });
}

/** With `withoutGaps` as `wrap`, the length of the array is not charged for. */
function changing(method: ListMethod, wrap = onList): Native {
  return wrap((realm, items, args, self) => {
    requireChangeable(realm, self);
    return method(realm, items, args, self);
  });
}

/** Calls back for each element until `stops` says so, and gives the index where it did. */
function walk(
  realm: Realm,
  self: JsArray,
  args: readonly Value[],
  stops: (result: Value, item: Value) => boolean,
): number {
  const { items } = self;
  const { length } = items;
  requireFunction(realm, args[0]);
  for (let index = 0; index < length && index < items.length; index++) {
    const item = items[index];
    if (stops(call(realm, args[0], [item, index, self], args[1]), item)) return index;
  }
  return -1;
}

function findIndex(realm: Realm, _: Value[], args: readonly Value[], self: JsArray): number {
  return walk(realm, self, args, (result) => truthy(realm, result));
}

function findLastIndex(realm: Realm, items: Value[], [callback, context]: readonly Value[], self: JsArray): number {
  requireFunction(realm, callback);
  return items.findLastIndex((item, index) => truthy(realm, call(realm, callback, [item, index, self], context)));
}

function mapped(realm: Realm, self: JsArray, args: readonly Value[]): Value[] {
  const results: Value[] = [];
  walk(realm, self, args, (result) => results.push(result) < 0);
  return results;
}

function flattened(realm: Realm, items: readonly Value[], depth: number): Value {
  const flatten = (list: readonly Value[], left: number): Value[] =>
    list.flatMap((item) => {
      realm.run.step(1 / ITEMS_PER_STEP);
      if (left >= 1 && mayBeUnknownList(item)) known = false;
      if (item instanceof JsArray && item.sparse) realm.run.unsupported('an array with gaps');
      return left >= 1 && item instanceof JsArray && !item.blurred ? flatten(item.items, left - 1) : [item];
    });
  let known = true;
  const flat = flatten(items, depth);
  return known ? new JsArray(flat) : blend(realm, flat, 'array');
}

function mayBeUnknownList(given: Value): boolean {
  const value = current(given);
  return value instanceof Opaque && (value.type === undefined || value.type === 'array');
}

function numbers(realm: Realm, args: readonly Value[]): (number | undefined)[] {
  return args.map((argument) => (argument === undefined ? undefined : toKnownNumber(realm, argument)));
}

/** Whether any of the items is `wanted`. An unknown takes one branch, however many items it might equal. */
function isAmong(realm: Realm, items: readonly Value[], wanted: Value): boolean {
  const doubt = uncertaintyOf(wanted);
  if (doubt !== undefined && items.length > 1) return realm.run.choose(doubt);
  return items.some((item) => strictlyEqual(realm, item, wanted) || (Number.isNaN(item) && Number.isNaN(wanted)));
}

function join(realm: Realm, items: Value[], [separator]: readonly Value[]): string {
  const between = separator === undefined ? ',' : toText(realm, separator);
  const texts = items.map((item) => (item === undefined || item === null ? '' : toText(realm, item)));
  realm.run.reserve(texts.reduce((length, text) => length + text.length + between.length, 0));
  return texts.join(between);
}

function sort(realm: Realm, self: JsArray, compare: Value): Value {
  let doubt: string | undefined;
  const order = (left: Value, right: Value): number => {
    realm.run.step(1 / ITEMS_PER_STEP);
    if (compare === undefined) {
      const [first, second] = [toText(realm, left), toText(realm, right)];
      doubt ??= uncertaintyOf(first + second);
      return Number(first > second) - Number(first < second);
    }
    const result = toNumber(realm, call(realm, compare, [left, right]));
    if (!(result instanceof Opaque)) return result;
    doubt ??= result.text;
    return 0;
  };
  self.items.sort(order);
  if (doubt !== undefined) self.blurred = blend(realm, [doubt, self], 'array');
  return self;
}

function reduce(realm: Realm, indexes: number[], [callback, ...initial]: readonly Value[], self: JsArray): Value {
  requireFunction(realm, callback);
  if (indexes.length + initial.length === 0)
    fail(realm, 'TypeError', 'an empty array is reduced without a first value');
  const first = initial.length > 0 ? initial[0] : self.items[indexes.shift() ?? 0];
  return indexes.reduce<Value>((total, index) => call(realm, callback, [total, self.items[index], index, self]), first);
}

const values = onArray((self, realm) => new JsIterator(cursorOver(realm, self)));

const METHODS: Members = {
  some: onList((realm, items, args, self) => findIndex(realm, items, args, self) >= 0),
  every: onList((realm, _, args, self) => walk(realm, self, args, (result) => !truthy(realm, result)) < 0),
  find: onList((realm, items, args, self) => items[findIndex(realm, items, args, self)]),
  findIndex: onList(findIndex),
  findLast: onList((realm, items, args, self) => items[findLastIndex(realm, items, args, self)]),
  findLastIndex: onList(findLastIndex),
  forEach: onList((realm, _, args, self) => void walk(realm, self, args, () => false)),
  map: onList((realm, _, args, self) => new JsArray(mapped(realm, self, args))),
  flatMap: onList((realm, _, args, self) => flattened(realm, mapped(realm, self, args), 1)),
  filter: onList((realm, _, args, self) => {
    const kept: Value[] = [];
    walk(realm, self, args, (result, item) => truthy(realm, result) && kept.push(item) < 0);
    return new JsArray(kept);
  }),
  reduce: onList((realm, items, args, self) => reduce(realm, [...items.keys()], args, self)),
  reduceRight: onList((realm, items, args, self) => reduce(realm, [...items.keys()].reverse(), args, self)),
  includes: onList((realm, items, [wanted, ...from]) => isAmong(realm, items.slice(numbers(realm, from)[0]), wanted)),
  indexOf: onList((realm, items, [wanted, ...from]) => {
    const skipped = items.length - items.slice(numbers(realm, from)[0]).length;
    return items.findIndex((item, index) => index >= skipped && strictlyEqual(realm, item, wanted));
  }),
  lastIndexOf: onList((realm, items, [wanted, ...from]) => {
    if (from.length > 0) realm.run.unsupported('`lastIndexOf` from a position');
    return items.findLastIndex((item) => strictlyEqual(realm, item, wanted));
  }),
  at: onList((realm, items, args) => items.at(numbers(realm, args)[0] ?? 0)),
  slice: onList((realm, items, args) => {
    const unknown = args.some((argument) => argument instanceof Opaque);
    return unknown
      ? blend(realm, [...args, new JsArray(items)], 'array')
      : new JsArray(items.slice(...numbers(realm, args)));
  }),
  concat: onList((realm, _, args, self) => flattened(realm, [self, ...args], 1)),
  flat: onList((realm, items, args) => flattened(realm, items, numbers(realm, args)[0] ?? 1)),
  join: onList(join),
  toString: onList((realm, items) => join(realm, items, [])),
  keys: onList((_, items) => new JsIterator(cursorOf(items.keys()))),
  values,
  entries: onList((_, items) => new JsIterator(cursorOf(pairs(items)))),
  toReversed: onList((_, items) => new JsArray(items.toReversed())),
  toSorted: onList((realm, items, [compare]) => sort(realm, new JsArray(items.slice()), compare)),
  sort: changing((realm, _, [compare], self) => sort(realm, self, compare), withoutGaps),
  push: changing((_, items, args) => items.push(...args), withoutGaps),
  pop: changing((_, items) => items.pop(), withoutGaps),
  shift: changing((_, items) => items.shift()),
  unshift: changing((_, items, args) => items.unshift(...args)),
  reverse: changing((_, items, __, self) => {
    items.reverse();
    return self;
  }),
  splice: changing((realm, items, args) => {
    const [start = 0, count = args.length === 1 ? items.length : 0] = numbers(realm, args.slice(0, 2));
    return new JsArray(items.splice(start, count, ...args.slice(2)));
  }),
  fill: onArray((self, realm, [value, ...range]) => {
    requireChangeable(realm, self);
    realm.run.step(self.items.length / ITEMS_PER_STEP);
    self.items.fill(value, ...numbers(realm, range));
    self.sparse &&= range.length > 0;
    return self;
  }),
};

function* pairs(items: readonly Value[]): Generator<Value> {
  for (const pair of items.entries()) yield new JsArray(pair);
}

function blankItems(realm: Realm, length: number): Value[] {
  realm.run.step(length / ITEMS_PER_STEP);
  return Array.from({ length });
}

function create(realm: Realm, args: readonly Value[]): JsArray {
  const [length] = args;
  if (args.length !== 1 || !(typeof length === 'number' || length instanceof Opaque)) return new JsArray([...args]);
  const size = toKnownNumber(realm, length);
  if (!Number.isInteger(size) || size < 0) fail(realm, 'RangeError', 'an array length is invalid');
  const array = new JsArray(blankItems(realm, size));
  array.sparse = size > 0;
  return array;
}

function from(realm: Realm, [source, callback]: readonly Value[]): Value {
  const unknown = unknownList(source);
  if (unknown) {
    const list = blend(realm, [unknown], 'array');
    return callback === undefined ? list : callMethod(realm, list, 'map', [callback]);
  }
  const iterable = !(source instanceof JsObject) || read(realm, source, Symbol.iterator) !== undefined;
  const items = iterable
    ? listOf(realm, source)
    : blankItems(realm, Math.max(toKnownNumber(realm, get(realm, source, 'length')) || 0, 0)).map((_, index) =>
        get(realm, source, `${index}`),
      );
  return new JsArray(callback === undefined ? items : items.map((item, index) => call(realm, callback, [item, index])));
}

function isArray(realm: Realm, [value]: readonly Value[]): boolean {
  if (!(value instanceof Opaque)) return value instanceof JsArray;
  if (!value.type && !value.nullish && realm.run.choose(value.text, true)) withType(value, 'array');
  return value.type === 'array';
}

export function arrayClass(): JsFunction {
  PROTOTYPES.array.define(Symbol.iterator, builtinFunction('values', values));
  return builtinClass('Array', {
    prototype: PROTOTYPES.array,
    mayHave: membersOf(Array.prototype),
    methods: METHODS,
    statics: { from, isArray, of: (_, args) => new JsArray([...args]) },
    call: create,
    construct: create,
  });
}
