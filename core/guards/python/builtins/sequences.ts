import { Unknown } from '../../unknown';
import { call, callSpecial } from '../runtime/calls';
import { order } from '../runtime/comparisons';
import { charactersOf, doubtIn, integerOf, isTrue, sizeOf, typeName } from '../runtime/conversions';
import { traceOf } from '../runtime/display';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { iterate, listOf, PyIterator, reserveItems, withItems } from '../runtime/iteration';
import { operate } from '../runtime/operators';
import { type Body, functions } from '../runtime/signatures';
import { kindOf, refuseScalar, typedFrom } from '../runtime/typed';
import { Bytes, Instance, Native, PyClass, PySet, plain, Tuple, Typed, type Value } from '../runtime/values';
import { sorted } from './collections';

const RANGE = new PyClass('range');

/** Though nothing is drawn yet, a source that cannot be looped over is refused at once. */
function drawingOn(py: Interpreter, sources: readonly Value[], items: Iterable<Value>): PyIterator {
  for (const source of sources) if (source === null || typeof source === 'number') iterate(py, source);
  return PyIterator.over(items);
}

/** The lazy result of `zip` and its kin, which in Starlark is a list. */
function lazily(py: Interpreter, sources: readonly Value[], items: () => Iterable<Value>): Value {
  if (sources.some(doubtIn)) return py.derived(traceOf(py, sources));
  const iterator = drawingOn(py, sources, items());
  return py.launch.language === 'starlark' ? listOf(py, iterator) : iterator;
}

function* zipped(py: Interpreter, sources: readonly Value[]): Iterable<Value[]> {
  const iterators = sources.map((source) => iterate(py, source)[Symbol.iterator]());
  while (iterators.length > 0) {
    const row: Value[] = [];
    for (const iterator of iterators) {
      const { done, value } = iterator.next();
      if (done) return;
      row.push(value);
    }
    py.run.step(0.1);
    yield row;
  }
}

function length(py: Interpreter, given: Value): Value {
  const value = plain(given);
  const text = value instanceof Bytes ? value.text : value;
  refuseScalar(value, 'has no len()');
  if (value instanceof Typed && value.type === 'generator') raise('TypeError', 'a generator has no len()');
  if (doubtIn(text)) return typedFrom(py, 'number', doubtIn(text));
  if (value instanceof Bytes) return new TextEncoder().encode(py.run.bounded(value.text)).length;
  if (typeof value === 'string') return charactersOf(py.run.bounded(value)).length;
  const size =
    sizeOf(py, value) ?? (value instanceof PyClass ? value.members?.length : callSpecial(py, value, '__len__'));
  if (size === undefined && value instanceof Native) py.run.unsupported(`the length of \`${typeName(value)}\``);
  return size ?? raise('TypeError', `object of type '${typeName(value)}' has no len()`);
}

function findsTruth(wanted: boolean): Body {
  return (py, items) => {
    if (doubtIn(items)) return py.derived(doubtIn(items));
    for (const item of iterate(py, items)) {
      py.run.step(0.05);
      if (isTrue(py, item) === wanted) return wanted;
    }
    return !wanted;
  };
}

function extreme(sign: number): Body {
  return (py, args, key = null, fallback) => {
    const given = args as Value[];
    return withItems(py, given.length === 1 ? (given[0] ?? null) : given, (items) => {
      if (items.length === 0) return fallback === undefined ? raise('ValueError', 'the sequence is empty') : fallback;
      if (key === null && items.some((item) => item instanceof Unknown))
        return typedFrom(py, items.every((item) => kindOf(item) === 'number') ? 'number' : 'any', traceOf(py, items));
      const ranked = items.map((item) => ({ item, rank: key === null ? item : call(py, key, [item]) }));
      return ranked.reduce((best, next) => (sign * order(py, next.rank, best.rank) > 0 ? next : best)).item;
    });
  };
}

export const SEQUENCE_FUNCTIONS = functions({
  'len(value)': length,
  'any(items)': findsTruth(true),
  'all(items)': findsTruth(false),
  'max(*items, key=, default=)': extreme(1),
  'min(*items, key=, default=)': extreme(-1),
  'sum(items, start=)': (py, items, start = 0) =>
    typeof start === 'string'
      ? raise('TypeError', "sum() can't sum strings")
      : withItems(py, items, (list) => list.reduce((total: Value, item) => operate(py, '+', total, item), start)),
  'sorted(items, *, key=, reverse=)': (py, items, key = null, reverse = false) =>
    withItems(py, items, (list) => sorted(py, list, key, reverse), 'list'),
  'reversed(items)': (py, items) => {
    if (items instanceof PyIterator || items instanceof PySet || items instanceof Instance)
      raise('TypeError', `'${typeName(items)}' object is not reversible`);
    return lazily(py, [items], () => listOf(py, items).reverse());
  },
  'range(first, stop?, step?)': (py, ...bounds) => {
    if (bounds.some(doubtIn)) return py.derived(traceOf(py, bounds));
    const [from = 0, to = 0, step = 1] = (bounds.length === 1 ? [0, ...bounds] : bounds).map((each) =>
      integerOf(py, each),
    );
    if (step === 0) raise('ValueError', 'range() arg 3 must not be zero');
    const count = Math.max(Math.ceil((to - from) / step), 0);
    reserveItems(py, count);
    return new Tuple(
      Array.from({ length: count }, (_, index) => from + index * step),
      RANGE,
    );
  },
  'enumerate(items, start=)': (py, items, start = 0) =>
    lazily(py, [items], function* () {
      let index = integerOf(py, start);
      for (const item of iterate(py, items)) yield new Tuple([index++, item]);
    }),
  'zip(*sources)': (py, sources) =>
    lazily(py, sources as Value[], function* () {
      for (const row of zipped(py, sources as Value[])) yield new Tuple(row);
    }),
  'map(transform, *sources)': (py, transform, sources) =>
    drawingOn(
      py,
      sources as Value[],
      (function* () {
        for (const row of zipped(py, sources as Value[])) yield call(py, transform, row);
      })(),
    ),
  'filter(test, items)': (py, test, items) =>
    drawingOn(
      py,
      [items],
      (function* () {
        for (const [item = null] of zipped(py, [items]))
          if (isTrue(py, test === null ? item : call(py, test, [item]))) yield item;
      })(),
    ),
  'iter(items)': (py, items) => (items instanceof PyIterator ? items : lazily(py, [items], () => iterate(py, items))),
  'next(iterator, fallback?)': (py, iterator, fallback) => {
    if (!(iterator instanceof Native || iterator instanceof Unknown || iterator instanceof Instance))
      raise('TypeError', `'${typeName(iterator)}' object is not an iterator`);
    const { done, value } = iterate(py, iterator)[Symbol.iterator]().next();
    return !done ? value : fallback === undefined ? raise('StopIteration', '') : fallback;
  },
});
