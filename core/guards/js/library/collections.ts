import { call, requireFunction } from '../runtime/calls';
import { uncertaintyOf } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { cursorOf, JsIterator, listOf, unknownList } from '../runtime/iteration';
import { blend, blur, partOf } from '../runtime/opaque';
import { get } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import {
  type Construct,
  isAbsent,
  JsArray,
  type JsFunction,
  JsObject,
  type Native,
  objectOf,
  PROTOTYPES,
  type Value,
} from '../runtime/values';
import { anyMember, builtinClass, builtinFunction, fill, getter, type Members, membersOf, methodOf } from './define';

/** A Map, or a Set whose keys are its values. An unknown key blurs it. */
export class Collection extends JsObject {
  readonly entries = new Map<Value, Value>();

  override contents(): Value[] {
    return [...this.entries].flat();
  }

  put(realm: Realm, key: Value, value: Value): this {
    realm.changes += 1;
    if (this.blurred || uncertaintyOf(key) !== undefined) blur(realm, this, [key, value]);
    else this.entries.set(key, value);
    return this;
  }
}

const method = methodOf(Collection);

function* pairs({ entries }: Collection): Generator<Value> {
  for (const pair of entries) yield new JsArray(pair);
}

function iterating(items: (self: Collection) => Iterable<Value>): Native {
  return method((self, realm) => {
    const cursor = cursorOf(items(self));
    return new JsIterator({ next: () => (self.blurred ? giveUpOn(realm, self.blurred.text) : cursor.next()) });
  });
}

const keys = iterating((self) => self.entries.keys());
const entries = iterating(pairs);

const SHARED: Members = {
  keys,
  entries,
  values: iterating((self) => self.entries.values()),
  size: getter(method((self) => self.entries.size)),
  has: method((self, { run }, [key]) => {
    const doubt = uncertaintyOf(key);
    return doubt === undefined ? self.entries.has(key) : self.entries.size > 0 && run.choose(doubt);
  }),
  delete: method((self, realm, [key]) => {
    const doubt = uncertaintyOf(key);
    realm.changes += 1;
    return doubt === undefined ? self.entries.delete(key) : giveUpOn(realm, doubt);
  }),
  clear: method((self, realm) => {
    realm.changes += 1;
    return void self.entries.clear();
  }),
  forEach: method((self, realm, [callback, context]) => {
    requireFunction(realm, callback);
    for (const [key, value] of self.entries) call(realm, callback, [value, key, self], context);
    return self.blurred && giveUpOn(realm, self.blurred.text);
  }),
};

export function entryOf(realm: Realm, item: Value): [Value, Value] {
  if (typeof item !== 'object') fail(realm, 'TypeError', 'an entry is not a pair of a key and a value');
  return [get(realm, item, '0'), get(realm, item, '1')];
}

function creating(pairOf: (realm: Realm, item: Value) => [Value, Value]): Construct {
  return (realm, [source], prototype) => {
    const collection = new Collection(prototype);
    if (unknownList(source)) blur(realm, collection, [source]);
    else if (source !== undefined && source !== null)
      for (const item of listOf(realm, source)) collection.put(realm, ...pairOf(realm, item));
    return collection;
  };
}

export function mapClass(): JsFunction {
  PROTOTYPES.map.define(Symbol.iterator, builtinFunction('entries', entries));
  return builtinClass('Map', {
    prototype: PROTOTYPES.map,
    mayHave: membersOf(Map.prototype),
    construct: creating(entryOf),
    methods: {
      ...SHARED,
      set: method((self, realm, [key, value]) => self.put(realm, key, value)),
      get: method((self, realm, [key]) => {
        if (uncertaintyOf(key) === undefined || self.entries.size === 0) return self.entries.get(key);
        const value = partOf(blend(realm, [key, self]));
        value.wellFormed = false;
        return value;
      }),
    },
  });
}

export function setClass(): JsFunction {
  PROTOTYPES.set.define(Symbol.iterator, builtinFunction('values', keys));
  return builtinClass('Set', {
    prototype: PROTOTYPES.set,
    mayHave: membersOf(Set.prototype),
    construct: creating((_, item) => [item, item]),
    methods: { ...SHARED, add: method((self, realm, [item]) => self.put(realm, item, item)) },
  });
}

export function fillIteratorPrototype(): void {
  PROTOTYPES.iterator.define(
    Symbol.iterator,
    builtinFunction('iterator', (_, __, self) => self),
  );
  const next = methodOf(JsIterator)(({ cursor }, realm, [sent]) => {
    realm.changes += 1;
    if (cursor.advance) {
      const { value, done = false } = cursor.advance(sent);
      return objectOf({ value, done });
    }
    const item = cursor.next();
    return objectOf({ value: isAbsent(item) ? undefined : item, done: isAbsent(item) });
  });
  fill(PROTOTYPES.iterator, 'Iterator', { next }, (key) => key !== 'length' && anyMember(key));
}
