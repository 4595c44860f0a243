import { Unknown } from '../../unknown';
import { builtinMethod } from '../runtime/attributes';
import { call } from '../runtime/calls';
import { areEqual, isSubset, order } from '../runtime/comparisons';
import { doubtIn, integerOf, isTrue, sizeOf } from '../runtime/conversions';
import { dictOf, discard, keysOf, lookUp, setOf, store } from '../runtime/dicts';
import { traceOf } from '../runtime/display';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { DictView, listOf, withItems } from '../runtime/iteration';
import { combineSets, extend } from '../runtime/operators';
import { builtin, builtinClass, type Method } from '../runtime/signatures';
import { positionIn } from '../runtime/subscripts';
import { Dict, Native, type PySet, Tuple, type Value } from '../runtime/values';

/** For a method that changes its object and gives `None`. */
function changing<Self>(change: (py: Interpreter, self: Self, ...args: Value[]) => unknown): Method<Self> {
  return (py, self, ...args) => {
    change(py, self, ...args);
    return null;
  };
}

/** Charges for moving the items of a list. */
function shifted(py: Interpreter, list: Value[]): Value[] {
  py.run.reserve(list.length);
  return list;
}

function indexOf(py: Interpreter, items: readonly Value[], item: Value, from = 0): number {
  py.run.step(items.length / 20);
  const start = from < 0 ? items.length + from : from;
  const index = items.findIndex((other, position) => position >= start && areEqual(py, other, item));
  return index >= 0 ? index : raise('ValueError', 'the item is not in the list');
}

function countOf(py: Interpreter, items: Value, item: Value): number {
  return listOf(py, items).filter((other) => areEqual(py, other, item)).length;
}

export function sorted(py: Interpreter, items: readonly Value[], key: Value, reverse: Value): Value[] {
  const sign = isTrue(py, reverse) ? -1 : 1;
  const keyed = items.map((item) => ({ item, rank: key === null ? item : call(py, key, [item]) }));
  py.run.step(items.length / 2);
  return keyed.sort((left, right) => sign * order(py, left.rank, right.rank)).map(({ item }) => item);
}

export const LIST = builtinClass<Value[]>(
  'list',
  {
    'append(item)': changing((_, self, item) => self.push(item)),
    'extend(items)': changing(extend),
    'insert(index, item)': changing((py, self, index, item) => shifted(py, self).splice(integerOf(py, index), 0, item)),
    'remove(item)': changing((py, self, item) => self.splice(indexOf(py, self, item), 1)),
    'pop(index?)': (py, self, index = -1) =>
      shifted(py, self).splice(positionIn(py, self.length, index, 'pop'), 1)[0] ?? null,
    'clear()': changing((_, self) => self.splice(0)),
    'reverse()': changing((py, self) => shifted(py, self).reverse()),
    'sort(*, key=, reverse=)': changing((py, self, key = null, reverse = false) =>
      Object.assign(self, sorted(py, self, key, reverse)),
    ),
    'copy()': listOf,
    'index(item, start?)': (py, self, item, start = 0) => indexOf(py, self, item, integerOf(py, start)),
    'count(item)': countOf,
  },
  builtin('list(items?)', (py, items = []) => withItems(py, items, (list) => list, 'list')),
);

export const TUPLE = builtinClass<Tuple>(
  'tuple',
  { 'index(item)': (py, self, item) => indexOf(py, self.items, item), 'count(item)': countOf },
  builtin('tuple(items?)', (py, items = []) => withItems(py, items, (list) => new Tuple(list))),
);

/** The entries of a mapping or of a sequence of pairs. */
export function pairsOf(py: Interpreter, source: Value): (readonly [Value, Value])[] {
  if (source instanceof Dict) return [...source.entries.values()];
  if (source instanceof Unknown) py.requireKnown(source.text);
  const items = source instanceof Native ? builtinMethod(source, 'items') : undefined;
  return listOf(py, items ? call(py, items, [source]) : source).map((pair) => {
    const parts = listOf(py, pair);
    return parts.length === 2 ? (parts as [Value, Value]) : raise('ValueError', 'a dict needs pairs');
  });
}

function view(shows: DictView['shows']): Method<Dict> {
  return (py, self) =>
    py.launch.language === 'starlark' ? listOf(py, new DictView(self, shows)) : new DictView(self, shows);
}

export const DICT = builtinClass<Dict>(
  'dict',
  {
    'get(key, fallback?)': (py, self, key, fallback = null) => {
      const found = lookUp(py, self, key);
      return found === undefined ? fallback : found;
    },
    'setdefault(key, fallback?)': (py, self, key, fallback = null) => {
      const found = lookUp(py, self, key);
      if (found === undefined) store(py, self, key, fallback);
      return found === undefined ? fallback : found;
    },
    'pop(key, fallback?)': (py, self, key, fallback) => {
      const found = self.entries.size > 0 ? discard(py, self, key) : undefined;
      return found !== undefined ? found : fallback !== undefined ? fallback : raise('KeyError', key);
    },
    'update(source?, **others)': changing((py, self, source = [], others = []) => {
      for (const pair of [...pairsOf(py, source), ...pairsOf(py, others)]) store(py, self, ...pair);
    }),
    'clear()': changing((_, self) => self.entries.clear()),
    'copy()': (py, self) => Object.assign(dictOf(py, self.entries.values()), { factory: self.factory }),
    'keys()': view('keys'),
    'values()': view('values'),
    'items()': view('items'),
  },
  builtin('dict(source?, **others)', (py, source = [], others = []) =>
    doubtIn(source)
      ? py.derived(traceOf(py, [source, others]))
      : dictOf(py, [...pairsOf(py, source), ...pairsOf(py, others)]),
  ),
);
DICT.attributes.set(
  'fromkeys',
  builtin('fromkeys(keys, value?)', (py, keys, value = null) =>
    withItems(py, keys, (items) =>
      dictOf(
        py,
        items.map((key) => [key, value]),
      ),
    ),
  ),
);

function combining(operator: string): Method<PySet> {
  return (py, self, others) =>
    (others as Value[]).some(doubtIn)
      ? py.derived(traceOf(py, [self, others]))
      : (others as Value[]).reduce(
          (result: PySet, other) => combineSets(py, operator, result, setOf(py, listOf(py, other))) ?? result,
          setOf(py, keysOf(self.members), self.frozen),
        );
}

function relating(holds: (py: Interpreter, self: PySet, other: PySet) => boolean): Method<PySet> {
  return (py, self, other) => withItems(py, other, (items) => holds(py, self, setOf(py, items)));
}

const SET_QUERIES: Readonly<Record<string, Method<PySet>>> = {
  'union(*others)': combining('|'),
  'intersection(*others)': combining('&'),
  'difference(*others)': combining('-'),
  'symmetric_difference(*others)': combining('^'),
  'issubset(other)': relating((py, self, other) => isSubset(py, self, other)),
  'issuperset(other)': relating((py, self, other) => isSubset(py, other, self)),
  'isdisjoint(other)': relating((py, self, other) => sizeOf(py, combineSets(py, '&', self, other) ?? null) === 0),
  'copy()': (py, self) => setOf(py, keysOf(self.members), self.frozen),
};

export const SET = builtinClass<PySet>(
  'set',
  {
    ...SET_QUERIES,
    'add(item)': changing((py, self, item) => store(py, self.members, item, true)),
    'discard(item)': changing((py, self, item) => discard(py, self.members, item)),
    'remove(item)': changing((py, self, item) => discard(py, self.members, item) ?? raise('KeyError', item)),
    'update(*others)': changing((py, self, others) => {
      for (const other of others as Value[]) for (const item of listOf(py, other)) store(py, self.members, item, true);
    }),
  },
  builtin('set(items?)', (py, items = []) => withItems(py, items, (list) => setOf(py, list), 'set')),
);

export const FROZEN_SET = builtinClass<PySet>(
  'frozenset',
  SET_QUERIES,
  builtin('frozenset(items?)', (py, items = []) => withItems(py, items, (list) => setOf(py, list, true))),
);
