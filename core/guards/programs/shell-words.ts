interface WordRules {
  /** Characters that form words of their own, in runs. */
  readonly punctuation?: string;
  readonly comments?: boolean;
}

/** Splits text as `shlex` and `xargs` do: quotes and backslashes, but no expansion. Undefined if a quote is left open. */
export function splitShellWords(
  text: string,
  { punctuation = '', comments = false }: WordRules = {},
): string[] | undefined {
  const words: string[] = [];
  let word: string | undefined;
  let inPunctuation = false;
  const finish = (): void => {
    if (word !== undefined) words.push(word);
    word = undefined;
  };
  const tokens = comments
    ? /'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\([\s\S])|#.*|[\s\S]/g
    : /'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\([\s\S])|[\s\S]/g;
  for (const [token, single, double, escaped] of text.matchAll(tokens)) {
    if (/^['"\\]$/.test(token)) return undefined;
    const isPunctuation = token.length === 1 && punctuation.includes(token);
    if (isPunctuation !== inPunctuation) finish();
    inPunctuation = isPunctuation;
    if (/^[ \t\r\n]$/.test(token) || (comments && token.startsWith('#'))) finish();
    else word = (word ?? '') + (single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? token);
  }
  finish();
  return words;
}
