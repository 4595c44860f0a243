const DEFAULT_CAPACITY = 2000;

/** Caches a pure function of text. Bounded, so that a long-running server does not grow with each edit it sees. */
export function memoize<T>(compute: (text: string) => T, capacity = DEFAULT_CAPACITY): (text: string) => T {
  const cache = new Map<string, T>();
  return (text) => {
    const known = cache.get(text);
    if (known !== undefined || cache.has(text)) return known as T;
    const value = compute(text);
    if (cache.size >= capacity) cache.clear();
    cache.set(text, value);
    return value;
  };
}

interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The cache's entry for the key, made if there is none. */
export function remembered<Key, Value>(cache: Cache<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = make(key);
  cache.set(key, value);
  return value;
}

/** Since it returns the object that it is given, a subclass puts its private fields on that one. */
class Adopter {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is its purpose
    return object;
  }
}

/**
 * Caches a pure function of an object on that object, where copies and comparisons do not see it.
 * A `WeakMap` would keep each graded harness alive until the next full collection.
 */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  class Holder extends Adopter {
    #value: Value | undefined;

    static valueFor(key: Key): Value {
      const holder = #value in key ? (key as Holder) : new Holder(key);
      holder.#value ??= compute(key);
      return holder.#value;
    }
  }
  return Holder.valueFor;
}
