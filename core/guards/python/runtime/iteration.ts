import { isUncertain, Unknown } from '../../unknown';
import { callSpecial } from './calls';
import { doubtIn, typeName } from './conversions';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { refuseScalar, typedFrom } from './typed';
import { Bytes, Dict, Instance, Native, PyClass, PySet, plain, Tuple, type Value } from './values';

/** An item of a list is charged as this much text. */
const CHARACTERS_PER_ITEM = 25;
const GENERATOR = new PyClass('generator');
const DICT_VIEW = new PyClass('dict view');

/** Can be walked once. Leaving a loop over it early does not close it, as it would in JavaScript. */
export class PyIterator extends Native {
  readonly type = GENERATOR;
  private running = false;

  constructor(private readonly source: Iterator<Value>) {
    super();
  }

  static over(items: Iterable<Value>): PyIterator {
    return new PyIterator(items[Symbol.iterator]());
  }

  next(): IteratorResult<Value> {
    if (this.running) raise('ValueError', 'generator already executing');
    this.running = true;
    try {
      return this.source.next();
    } finally {
      this.running = false;
    }
  }

  [Symbol.iterator](): Iterator<Value> {
    return this;
  }

  override iterate(): Iterable<Value> {
    return this;
  }
}

export class DictView extends Native {
  readonly type = DICT_VIEW;

  constructor(
    readonly dict: Dict,
    readonly shows: 'keys' | 'values' | 'items',
  ) {
    super();
  }

  override *iterate(): Iterable<Value> {
    const { entries } = this.dict;
    const { size } = entries;
    for (const [key, value] of entries.values()) {
      yield this.shows === 'keys' ? key : this.shows === 'values' ? value : new Tuple([key, value]);
      if (entries.size !== size) raise('RuntimeError', 'dictionary changed size during iteration');
    }
  }

  override length(): number {
    return this.dict.entries.size;
  }
}

export function iterate(py: Interpreter, given: Value): Iterable<Value> {
  if (Array.isArray(given)) return given;
  const value = plain(given);
  if (value instanceof Tuple) return value.items;
  if (typeof value === 'string') {
    if (py.launch.language === 'starlark') raise('TypeError', 'a string cannot be looped over; put it in a list');
    return isUncertain(value) ? unknownItems(py, value) : value;
  }
  if (value instanceof Dict) return new DictView(value, 'keys').iterate();
  if (value instanceof PySet) return new DictView(value.members, 'keys').iterate();
  refuseScalar(value, 'is not iterable');
  if (value instanceof Unknown) return unknownItems(py, value.text);
  if (value instanceof PyClass && value.members) return value.members;
  if (value instanceof Native && value.iterate) return value.iterate(py);
  const custom = callSpecial(py, value, '__iter__');
  if (custom instanceof PyIterator) return custom;
  if (value instanceof Native || value instanceof Instance || value instanceof Bytes)
    py.run.unsupported(`looping over \`${typeName(value)}\``);
  return raise('TypeError', `'${typeName(value)}' object is not iterable`);
}

/** Each round is a branch, so there is always one more path than we follow, and the answer stays open. */
function* unknownItems(py: Interpreter, text: string): Iterable<Value> {
  // Until it is planned otherwise, a path takes one round: most of what a guard does is inside its loops.
  for (let isFirst = true; py.run.choose(text, isFirst !== py.run.contrary); isFirst = false) yield py.derived(text);
}

/** A new list of the items. */
export function listOf(py: Interpreter, value: Value): Value[] {
  const items = iterate(py, value);
  if (Array.isArray(items)) {
    reserveItems(py, items.length);
    return items.slice();
  }
  const list: Value[] = [];
  for (const item of items) {
    py.run.step(0.1);
    list.push(item);
  }
  return list;
}

/** Charges for a list that a script builds. */
export function reserveItems(py: Interpreter, count: number): void {
  py.run.reserve(Math.max(count, 0) * CHARACTERS_PER_ITEM);
}

/** Applies `compute` to the items, unless they cannot be known, in which case nor can the result. */
export function withItems(py: Interpreter, value: Value, compute: (items: Value[]) => Value, gives = 'any'): Value {
  refuseScalar(value, 'is not iterable');
  const doubt = doubtIn(value);
  return doubt ? typedFrom(py, gives, doubt) : compute(listOf(py, value));
}
