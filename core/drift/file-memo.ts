const MOST_CHARACTERS = 6_000_000;

/** Caches a pure function of a file's text. Files differ so much in size that the bound is on their total length. */
export function memoizeFiles<T extends object>(compute: (text: string) => T): (text: string) => T {
  const cache = new Map<string, T>();
  let characters = 0;
  return (text) => {
    const known = cache.get(text);
    if (known) return known;
    characters += text.length;
    if (characters > MOST_CHARACTERS) {
      cache.clear();
      characters = text.length;
    }
    const value = compute(text);
    cache.set(text, value);
    return value;
  };
}
