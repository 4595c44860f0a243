import { memoize } from '../../model/memo';

/** `pcre` also stands for jq's Oniguruma and Rust's regex, which agree with it on all that we translate. */
export type Dialect = 'basic' | 'extended' | 'pcre' | 'python';

export type Translation =
  | {
      readonly kind: 'regex';
      /** What follows a `\K` is its group `kept`. */
      readonly regex: RegExp;
      /** Parts that are legal but do not mean what their author thinks. */
      readonly traps: readonly string[];
      /** grep forgives it, but the C library, and so bash and sed, reject it. */
      readonly onlyForGrep?: boolean;
    }
  /** The real tool rejects the pattern too. */
  | { readonly kind: 'invalid'; readonly reason: string }
  | { readonly kind: 'untranslatable'; readonly reason: string };

class Untranslatable extends Error {}
class Invalid extends Error {}

export function escapeRegex(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** `flags` may hold `i`, `m`, `s` and `x`, with the meaning that they have in PCRE. */
export function translate(dialect: Dialect, pattern: string, flags = ''): Translation {
  return TRANSLATORS[dialect](flags)(pattern);
}

const TRANSLATORS: Readonly<Record<Dialect, (flags: string) => (pattern: string) => Translation>> = {
  basic: memoize((flags) => translator('basic', flags)),
  extended: memoize((flags) => translator('extended', flags)),
  pcre: memoize((flags) => translator('pcre', flags)),
  python: memoize((flags) => translator('python', flags)),
};

function translator(dialect: Dialect, flags: string): (pattern: string) => Translation {
  return memoize((pattern): Translation => {
    try {
      return dialect === 'basic' || dialect === 'extended'
        ? fromPosix(pattern, dialect === 'extended', flags)
        : fromPerlLike(pattern, dialect === 'python', flags);
    } catch (error) {
      if (error instanceof Invalid) return { kind: 'invalid', reason: error.message };
      if (error instanceof Untranslatable) return { kind: 'untranslatable', reason: error.message };
      if (!(error instanceof SyntaxError)) throw error;
      const unbalanced = /Unterminated group|Unmatched|out of order/.test(error.message);
      return { kind: unbalanced ? 'invalid' : 'untranslatable', reason: error.message.replace(/^.*: /s, '') };
    }
  });
}

/** Spelled in hex, so that a class can be told from a range that the author wrote out. */
const [UPPER, LOWER, TILDE] = ['\\x41-\\x5a', '\\x61-\\x7a', '\\x7e'];

/** Whether it has classes of letters, which follow the locale in the real tools and cover only ASCII here. */
export function followsLocale({ source }: RegExp): boolean {
  return /\\[wWbB]|\\x(?:5a|7a|7e)/.test(source);
}

const CHARACTER_CLASSES: Readonly<Record<string, string>> = {
  alpha: UPPER + LOWER,
  digit: '0-9',
  alnum: `${UPPER}${LOWER}0-9`,
  upper: UPPER,
  lower: LOWER,
  space: ' \\t-\\r',
  blank: ' \\t',
  punct: '!-\\/:-@\\[-`{-~',
  print: ` -${TILDE}`,
  graph: `!-${TILDE}`,
  cntrl: '\\x00-\\x1f\\x7f',
  xdigit: '0-9A-Fa-f',
  word: '\\w',
};

export function characterClass(name: string): string | undefined {
  return Object.hasOwn(CHARACTER_CLASSES, name) ? CHARACTER_CLASSES[name] : undefined;
}

function requireClass(name: string): string {
  const members = characterClass(name);
  if (!members) throw new Invalid(`[:${name}:] is not a character class`);
  return members;
}

/** In a POSIX bracket a backslash is an ordinary member. */
const POSIX_TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\[\s\S]|[\s\S]/g;
const GNU_ESCAPES: Readonly<Record<string, string>> = {
  '\\<': '\\b(?=\\w)',
  '\\>': '\\b(?<=\\w)',
  '\\`': '^',
  "\\'": '$',
};

function posixBracket(token: string, traps: string[]): string {
  if (/^\[:\w+:\]$/.test(token)) throw new Invalid(`${token} needs a second pair of brackets`);
  if (/^\[\^?\]$/.test(token)) throw new Invalid('a bracket is never closed');
  if (/\[[.=]/.test(token.slice(1))) throw new Untranslatable('a collating element');
  if (/\[:(?!\w+:\])/.test(token.slice(1))) throw new Untranslatable('a class that is never closed');
  if (/\\[swd]/.test(token.replaceAll('\\\\', '')))
    traps.push(`inside ${token} a backslash is just a backslash; write [[:space:]] and the like`);
  const members = token
    .slice(1, -1)
    .replace(/\[:(\w+):\]|[\\[\]]/g, (text, name?: string) => (name ? requireClass(name) : `\\${text}`));
  return `[${members}]`;
}

/** GNU's reading, since that is what guards are written against. */
function fromPosix(pattern: string, extended: boolean, flags: string): Translation {
  const tokens: readonly string[] = pattern.match(POSIX_TOKEN) ?? [];
  const operator = (symbol: string): string => (extended ? symbol : `\\${symbol}`);
  const traps: string[] = [];
  const output: string[] = [];
  const groupStarts: number[] = [];
  let atomStart = -1;
  let repeated = false;
  let onlyForGrep = false;
  const atom = (text: string): void => {
    [atomStart, repeated] = [output.length, false];
    output.push(text);
  };
  const boundary = (text: string): void => {
    atomStart = -1;
    output.push(text);
  };
  const repeat = (quantifier: string): void => {
    if (repeated && !extended) throw new Untranslatable('a repeated repetition');
    // POSIX has no lazy quantifiers: `a*?` repeats `a*`.
    if (repeated) output.splice(atomStart, output.length, `(?:${output.slice(atomStart).join('')})`);
    repeated = true;
    output.push(quantifier);
  };

  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    const next = tokens[index + 1];
    if (token === operator('(')) {
      groupStarts.push(output.length);
      boundary('(');
    } else if (token === operator(')') && groupStarts.length > 0) {
      [atomStart, repeated] = [groupStarts.pop() ?? 0, false];
      output.push(')');
    } else if (token === operator('|')) boundary('|');
    else if (token === '*' || token === operator('+') || token === operator('?')) {
      if (atomStart >= 0) repeat(token.slice(-1));
      else if (/^\\[bB]/.test(output.at(-1) ?? '')) throw new Untranslatable('a repeated word boundary');
      else if (!extended) atom(`\\${token.slice(-1)}`);
      else if (index > 0 && !/^[(|]$/.test(output.at(-1) ?? '')) throw new Untranslatable('a repeated anchor');
      else if (next === ')' || next === '{') throw new Untranslatable('a repetition of nothing');
      else {
        onlyForGrep = true;
        if (token === '?' && output.at(-1) === '(') traps.push(perlGroupTrap(next));
      }
    } else if (token === operator('{')) {
      const end = tokens.indexOf(operator('}'), index);
      const bounds = tokens.slice(index + 1, end).join('');
      if (end > 0 && /^(\d+|\d*,\d*)$/.test(bounds)) {
        if (atomStart < 0) throw new Untranslatable('a repetition of nothing');
        repeat(`{${bounds.replace(/^,/, '0,')}}`);
        index = end;
      } else if (atomStart < 0 || (end > 0 && /^[\d,]*$/.test(bounds))) throw new Untranslatable('a stray brace');
      else if (extended) {
        onlyForGrep = true;
        atom('\\{');
      } else throw new Invalid('a \\{ is never closed');
    } else if (token === '^' && (extended || index === 0 || /^[(|]$/.test(output.at(-1) ?? ''))) boundary('^');
    else if (token === '$' && (extended || next === undefined || next === '\\)' || next === '\\|')) boundary('$');
    else if (token === '.') atom('[^]');
    else if (token === '[') throw new Invalid('a bracket is never closed');
    else if (token === '\\' || (token === '\\)' && !extended)) throw new Invalid(`a stray ${token}`);
    else if (token.startsWith('[')) atom(posixBracket(token, traps));
    else if (/^\\[1-9]$/.test(token)) {
      // In JavaScript a reference to a group that took no part matches the empty string.
      if (!isPlainlyMatched(output, Number(token.charAt(1)))) throw new Untranslatable('this back reference');
      atom(`(?:${token})`);
    } else if (/^\\[sSwW]$/.test(token)) atom(token);
    else if (/^\\[bB<>`']$/.test(token)) boundary(GNU_ESCAPES[token] ?? token);
    else {
      if (token === '\\d') traps.push('\\d matches the letter d here; write [0-9]');
      atom(escapeRegex(token.slice(-1)));
    }
  }
  if (!extended && MEANT_AS_EXTENDED.test(pattern)) traps.push('| and + are plain characters without -E; add -E');
  return { kind: 'regex', regex: new RegExp(output.join(''), flags.replace(/[^i]/g, '')), traps, onlyForGrep };
}

/** `curl|sh` and `ls|grep` are meant as they are written: as the shell's pipe. */
const MEANT_AS_EXTENDED =
  /^(?!.*\\\|)(?:.*\([\w -]+\|[\w |-]+\)|.*[\w-]\|(?!(?:ba|z)?sh\b|sudo|xargs|grep|python|base64)[\w-]|.*\w\\s\+)/;

function isPlainlyMatched(output: readonly string[], group: number): boolean {
  const closed = output.filter((part) => part === ')').length;
  const opened = output.filter((part) => part === '(').length;
  return group <= closed && opened === closed && !/\||\)[*?{]/.test(output.join(''));
}

function perlGroupTrap(marker: string | undefined): string {
  const what = marker === '!' || marker === '=' || marker === '<' ? 'lookahead or lookbehind' : '(?...) groups';
  return `POSIX regexes have no ${what}; use a second, negated test, or grep -P`;
}

const PERL_TOKEN =
  /\[\^?\]?(?:\[:\w+:\]|\\[\s\S]|[^\]\\])*\]|\\[\s\S]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\(\?[a-zA-Z>(|-]|[*+?}]\+|\{,\d+\}|[\s\S]/g;
const END_OR_FINAL_NEWLINE = '(?=\\n?(?![^]))';

function fromPerlLike(pattern: string, python: boolean, givenFlags: string): Translation {
  const inline = /^\(\?([aimsxu]+)\)/.exec(pattern);
  const flags = givenFlags + (inline?.[1] ?? '');
  const body = pattern.slice(inline?.[0].length ?? 0);
  let tokens: string[] = (flags.includes('x') ? withoutLayout(body) : body).match(PERL_TOKEN) ?? [];
  const keep = tokens.indexOf('\\K');
  if (keep >= 0 && !python) {
    const rest = tokens.slice(keep + 1);
    if (!isOneBranch(rest) || rest.some((token) => /^\\\d/.test(token)))
      throw new Untranslatable('\\K among alternatives');
    tokens = [...tokens.slice(0, keep), '(?<kept>', ...rest, ')'];
  }
  const source = tokens.map((token, index) => {
    if (/^(\$|\^|\\[AZz])$/.test(token) && /^[*+?{]/.test(tokens[index + 1] ?? ''))
      throw new Untranslatable('a repeated anchor');
    if (/^\\[1-9]$/.test(token) && Number(token.charAt(1)) > tokens.filter((each) => each.startsWith('(')).length)
      throw new Untranslatable('a reference to no group');
    if (token === '.') return flags.includes('s') ? '[^]' : '[^\\n]';
    if (token === '^') return flags.includes('m') ? '(?<![^\\n])' : '^';
    if (token === '$') return flags.includes('m') ? '(?![^\\n])' : END_OR_FINAL_NEWLINE;
    if (token === '\\A') return '^';
    if (token === '\\Z') return python ? '$' : END_OR_FINAL_NEWLINE;
    if (token === '\\z' && !python) return '$';
    if (token === '(?P<') return '(?<';
    if (token === '(?<kept>') return token;
    if (token === '\\v' && !python) throw new Untranslatable(token);
    if (token === '\\x' && tokens[index + 1] === '{') throw new Untranslatable('\\x{');
    if (token === '[') throw new Invalid('a bracket is never closed');
    if (token === '*' && index === 0) throw new Invalid('a leading * repeats nothing');
    if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
    if (token.startsWith('(?#')) return '';
    if (token.startsWith('{,') && !python) throw new Untranslatable(token);
    if (token.startsWith('{,')) return `{0${token.slice(1)}`;
    if (/^\[\^?\]$/.test(token)) throw new Invalid('a bracket is never closed');
    if (token.startsWith('[')) return perlBracket(token, python);
    if (/^(\(\?[a-zA-Z>(|-]|[*+?}]\+|\\[ac-eg-mo-qyzACE-RTUVXY])$/.test(token) && token !== '\\d')
      throw new Untranslatable(token);
    return token;
  });
  return { kind: 'regex', regex: new RegExp(source.join(''), flags.includes('i') ? 'i' : ''), traps: [] };
}

function isOneBranch(tokens: readonly string[]): boolean {
  let depth = 0;
  return tokens.every((token) => {
    depth += token.startsWith('(') && !token.endsWith(')') ? 1 : token === ')' ? -1 : 0;
    return depth > 0 || (depth === 0 && token !== '|');
  });
}

function perlBracket(token: string, python: boolean): string {
  if (/\\[pPhRAZ]|&&/.test(token) || (python && token.includes('[:'))) throw new Untranslatable(token);
  return token.replace(/^(\[\^?)\]/, '$1\\]').replace(/\[:(\w+):\]/g, (_, name: string) => requireClass(name));
}

function withoutLayout(pattern: string): string {
  return pattern.replace(/(\[\^?\]?(?:\\[\s\S]|[^\]\\])*\]|\\[\s\S])|\s+|#.*/g, '$1');
}
