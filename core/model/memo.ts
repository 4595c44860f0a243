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
