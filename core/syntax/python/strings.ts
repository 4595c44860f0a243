const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  f: '\f',
  v: '\v',
  a: '\x07',
  '\\': '\\',
  "'": "'",
  '"': '"',
  '\n': '',
};

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([0-7]{1,3})|([\s\S]))/g;

export interface Quoting {
  readonly raw: boolean;
  readonly openLength: number;
  readonly closeLength: number;
}

export function quotingOf(literal: string): Quoting {
  const [opening = '', prefix = '', quote = ''] = /^([a-zA-Z]*)('''|"""|'|")/.exec(literal) ?? [];
  return { raw: /r/i.test(prefix), openLength: opening.length, closeLength: quote.length };
}

/** An escape that Python does not know, such as `\s`, keeps its backslash. */
export function decodeEscapes(body: string): string {
  return body.replace(ESCAPE, (text, byte?: string, short?: string, long?: string, octal?: string, other?: string) => {
    const hex = byte ?? short ?? long;
    if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
    return octal ? String.fromCodePoint(Number.parseInt(octal, 8)) : (SIMPLE_ESCAPES[other ?? ''] ?? text);
  });
}
