import { isUncertain } from '../../unknown';
import { call, callMethod } from './calls';
import { truthy } from './conversions';
import { fail, giveUpOn } from './errors';
import { mayThrow, opaqueOf, partOf } from './opaque';
import { get, read } from './properties';
import type { Realm } from './realm';
import { ABSENT, type Absent, current, isAbsent, JsArray, JsObject, Opaque, PROTOTYPES, type Value } from './values';

const MOST_UNKNOWN_ROUNDS = 2;

export interface Cursor {
  next(): Value | Absent;
  /** A generator also takes a value in, and gives one out at its end. */
  advance?(sent?: Value): IteratorResult<Value, Value>;
  /** Called when a loop is left early. */
  close?(): void;
}

export class JsIterator extends JsObject {
  constructor(readonly cursor: Cursor) {
    super(PROTOTYPES.iterator);
  }

  override contents(): Value[] {
    return [new Opaque('', 'an iterator', true)];
  }
}

export function cursorOf(items: Iterable<Value>): Cursor {
  const iterator = items[Symbol.iterator]();
  return {
    next: () => {
      const step = iterator.next();
      return step.done ? ABSENT : step.value;
    },
  };
}

export function cursorOver(realm: Realm, given: Value): Cursor {
  const value = current(given);
  if (value instanceof JsArray) {
    let index = 0;
    return {
      next: () => {
        if (value.blurred) giveUpOn(realm, value.blurred.text);
        return index < value.items.length ? value.items[index++] : ABSENT;
      },
    };
  }
  if (value instanceof Opaque) return cursorOverUnknown(realm, value);
  if (typeof value === 'string')
    return isUncertain(value) ? cursorOverUnknown(realm, opaqueOf(value, 'array')) : cursorOf(value);
  if (value instanceof JsIterator) return value.cursor;
  const method = value instanceof JsObject ? read(realm, value, Symbol.iterator) : undefined;
  if (method === undefined) return fail(realm, 'TypeError', 'a value is not iterable');
  const iterator = call(realm, method, [], value);
  return iterator instanceof JsIterator ? iterator.cursor : cursorOverProtocol(realm, iterator);
}

function cursorOverProtocol(realm: Realm, iterator: Value): Cursor {
  return {
    next: () => {
      const step = callMethod(realm, iterator, 'next');
      return truthy(realm, get(realm, step, 'done')) ? ABSENT : get(realm, step, 'value');
    },
    close: () => {
      if (get(realm, iterator, 'return') !== undefined) callMethod(realm, iterator, 'return');
    },
  };
}

/** One unknown element stands for them all, as long as a round leaves everything as it was. */
function cursorOverUnknown(realm: Realm, list: Opaque): Cursor {
  if (list.type !== 'array') mayThrow(realm, list);
  let rounds = 0;
  let changesBefore = -1;
  return {
    next: () => {
      if (realm.changes === changesBefore) return ABSENT;
      if (rounds === MOST_UNKNOWN_ROUNDS) {
        realm.run.clouded ??= realm.run.doubtAbout(list.text);
        return ABSENT;
      }
      if (!realm.run.choose(list.text, rounds === 0)) return ABSENT;
      rounds += 1;
      changesBefore = realm.changes;
      return partOf(list);
    },
  };
}

/** The stand-in for an iterable whose elements cannot be listed. */
export function unknownList(given: Value): Opaque | undefined {
  const value = current(given);
  if (value instanceof Opaque) return value;
  return typeof value === 'string' && isUncertain(value) ? opaqueOf(value, 'array') : undefined;
}

export function listOf(realm: Realm, value: Value): Value[] {
  const unknown = unknownList(value);
  if (unknown) giveUpOn(realm, unknown.text);
  if (value instanceof JsArray) {
    realm.run.step(value.items.length / 20);
    return value.items.slice();
  }
  const items: Value[] = [];
  const cursor = cursorOver(realm, value);
  for (let item = cursor.next(); !isAbsent(item); item = cursor.next()) {
    realm.run.step(0.1);
    items.push(item);
  }
  return items;
}
