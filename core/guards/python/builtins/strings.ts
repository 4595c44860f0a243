import { escapeRegex } from '../../../syntax/regex/dialects';
import { isUncertain } from '../../unknown';
import { charactersOf, doubtIn, integerOf, isTrue, knownEnds, textOf } from '../runtime/conversions';
import { toText, traceOf } from '../runtime/display';
import { Raised, raise } from '../runtime/errors';
import { braceFormat, pad } from '../runtime/formatting';
import type { Interpreter } from '../runtime/interpreter';
import { listOf, reserveItems } from '../runtime/iteration';
import { builtin, builtinClass, keywordsIn, type Method } from '../runtime/signatures';
import { getSlice } from '../runtime/subscripts';
import { typedFrom } from '../runtime/typed';
import { Bytes, Tuple, type Value } from '../runtime/values';

const SPACES =
  '\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000';
const WORD = new RegExp(`[^${SPACES}]+`, 'g');
const LINE_BREAKS = '\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029';
const LINE = new RegExp(`([^${LINE_BREAKS}]*)(?:\r\n|[${LINE_BREAKS}]|$)`, 'g');

/** A method that needs all of its text. Otherwise its result is unknown, and of the type that it `gives`. */
function onKnown(gives: 'str' | 'list' | 'number' | 'any', body: Method<string>): Method<string> {
  return (py, self, ...args) => {
    py.run.bounded(self);
    const doubts = args.filter(doubtIn);
    if (!isUncertain(self) && doubts.length === 0) return body(py, self, ...args);
    try {
      // Arguments of the wrong type fail on any text.
      if (args.length > 0 && doubts.length === 0) body(py, '', ...args);
    } catch (error) {
      if (!(error instanceof Raised) || error.exception.type.name !== 'ValueError' || py.run.choose(self)) throw error;
    }
    return typedFrom(py, gives, traceOf(py, [self, ...doubts]));
  };
}

export function strip(text: string, sides: 'left' | 'right' | 'both', characters = SPACES): string {
  const all = charactersOf(text);
  let [from, to] = [0, all.length];
  while (sides !== 'right' && from < to && characters.includes(all[from] as string)) from += 1;
  while (sides !== 'left' && from < to && characters.includes(all[to - 1] as string)) to -= 1;
  return typeof all === 'string' ? all.slice(from, to) : all.slice(from, to).join('');
}

function stripper(sides: 'left' | 'right' | 'both'): Method<string> {
  return onKnown('str', (py, self, characters = null) =>
    strip(self, sides, characters === null ? undefined : textOf(py, characters)),
  );
}

function separatorOf(py: Interpreter, value: Value): string {
  return textOf(py, value) || raise('ValueError', 'empty separator');
}

function split(py: Interpreter, text: string, separator: Value, limit: number): string[] {
  const mark = separator === null ? undefined : separatorOf(py, separator);
  const parts = mark === undefined ? (text.match(WORD) ?? []) : text.split(mark);
  reserveItems(py, parts.length);
  if (limit < 0 || parts.length <= limit) return parts;
  const rest = mark === undefined ? text.slice([...text.matchAll(WORD)][limit]?.index) : parts.slice(limit).join(mark);
  return [...parts.slice(0, limit), rest];
}

function reversed(text: string): string {
  return [...text].reverse().join('');
}

function hasAffix(atStart: boolean): Method<string> {
  return (py, self, affixes, start, end) => {
    const text = textOf(py, start === undefined ? self : getSlice(py, self, [start, end ?? null]));
    const isKnown = !isUncertain(text);
    const known = isKnown ? text : (knownEnds(text)[atStart ? 0 : 1] ?? '');
    return (affixes instanceof Tuple ? affixes.items : [affixes]).some((item) => {
      const affix = textOf(py, item);
      if (isUncertain(affix)) return py.run.choose(affix);
      if (atStart ? known.startsWith(affix) : known.endsWith(affix)) return true;
      return (
        !isKnown &&
        (atStart ? affix.startsWith(known) : affix.endsWith(known)) &&
        py.run.choose(text, false, (whole) => (atStart ? whole.startsWith(affix) : whole.endsWith(affix)))
      );
    });
  };
}

function finder(last: boolean, whenMissing: 'minus one' | 'raise'): Method<string> {
  return onKnown('number', (py, self, part, start = null, end = null) => {
    const window = textOf(py, getSlice(py, self, [start, end]));
    const index = last ? window.lastIndexOf(textOf(py, part)) : window.indexOf(textOf(py, part));
    if (index < 0) return whenMissing === 'raise' ? raise('ValueError', 'substring not found') : -1;
    const before = textOf(py, getSlice(py, self, [null, start ?? 0])) + window.slice(0, index);
    return charactersOf(before).length;
  });
}

function partitioner(last: boolean): Method<string> {
  return onKnown('any', (py, self, separator) => {
    const mark = separatorOf(py, separator);
    const index = last ? self.lastIndexOf(mark) : self.indexOf(mark);
    if (index < 0) return new Tuple(last ? ['', '', self] : [self, '', '']);
    return new Tuple([self.slice(0, index), mark, self.slice(index + mark.length)]);
  });
}

function tester(pattern: RegExp): Method<string> {
  return onKnown('any', (_, self) => pattern.test(self));
}

function padder(align: string): Method<string> {
  return onKnown('str', (py, self, width, fill = ' ') => pad(py, self, integerOf(py, width), align, textOf(py, fill)));
}

function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}

export function requireUtf8(py: Interpreter, encoding: Value, text = ''): void {
  if (encoding === null) return;
  const isAscii = !/[\u0080-\uffff]/.test(text);
  if (!(isAscii ? /^(utf[-_]?8(-sig)?|ascii|latin-?1)$/i : /^utf[-_]?8$/i).test(textOf(py, encoding)))
    py.run.unsupported(`the encoding \`${textOf(py, encoding)}\``);
}

export const STR = builtinClass<string>(
  'str',
  {
    'lower()': onKnown('str', (_, self) => self.toLowerCase()),
    'casefold()': onKnown('str', (_, self) => self.toUpperCase().toLowerCase()),
    'upper()': onKnown('str', (_, self) => self.toUpperCase()),
    'capitalize()': onKnown('str', (_, self) => capitalized(self)),
    'title()': onKnown('str', (_, self) => self.replace(/\p{Cased}+/gu, capitalized)),
    'strip(characters?)': stripper('both'),
    'lstrip(characters?)': stripper('left'),
    'rstrip(characters?)': stripper('right'),
    'startswith(prefix, start?, end?)': hasAffix(true),
    'endswith(suffix, start?, end?)': hasAffix(false),
    'removeprefix(prefix)': onKnown('str', (py, self, prefix) =>
      self.startsWith(textOf(py, prefix)) ? self.slice(textOf(py, prefix).length) : self,
    ),
    'removesuffix(suffix)': onKnown('str', (py, self, suffix) =>
      self.endsWith(textOf(py, suffix)) ? self.slice(0, self.length - textOf(py, suffix).length) : self,
    ),
    'split(sep=, maxsplit=)': onKnown('list', (py, self, separator = null, limit = -1) =>
      split(py, self, separator, integerOf(py, limit)),
    ),
    'rsplit(sep=, maxsplit=)': onKnown('list', (py, self, separator = null, limit = -1) => {
      const mark = separator === null ? null : reversed(textOf(py, separator));
      return split(py, reversed(self), mark, integerOf(py, limit)).map(reversed).reverse();
    }),
    'splitlines(keepends=)': onKnown('list', (py, self, keepEnds = false) => {
      const lines = [...self.matchAll(LINE)].filter(([line]) => line !== '');
      reserveItems(py, lines.length);
      return lines.map((line) => line[isTrue(py, keepEnds) ? 0 : 1] ?? '');
    }),
    'partition(separator)': partitioner(false),
    'rpartition(separator)': partitioner(true),
    'find(part, start?, end?)': finder(false, 'minus one'),
    'rfind(part, start?, end?)': finder(true, 'minus one'),
    'index(part, start?, end?)': finder(false, 'raise'),
    'rindex(part, start?, end?)': finder(true, 'raise'),
    'count(part, start?, end?)': onKnown('number', (py, self, part, start = null, end = null) => {
      const window = textOf(py, getSlice(py, self, [start, end]));
      return part === '' ? charactersOf(window).length + 1 : window.split(textOf(py, part)).length - 1;
    }),
    'replace(old, new, count?)': onKnown('str', (py, self, old, fresh, count = -1) => {
      const [mark, replacement] = [textOf(py, old), textOf(py, fresh)];
      const most = integerOf(py, count);
      let done = 0;
      if (!self.includes(mark)) return self;
      return self.replace(new RegExp(escapeRegex(mark), 'gu'), () => {
        py.run.reserve(replacement.length + 10);
        return most < 0 || done++ < most ? replacement : mark;
      });
    }),
    'join(items)': (py, self, items) => {
      if (doubtIn(items)) return py.run.derived(doubtIn(items));
      const texts = listOf(py, items).map((item) => textOf(py, item));
      py.run.reserve(texts.reduce((length, text) => length + text.length + self.length, 0));
      return texts.join(self);
    },
    'format(*args, **keywords)': (py, self, args, others) => braceFormat(py, self, args as Value[], keywordsIn(others)),
    'encode(encoding=, errors=)': (py, self, encoding = null) => {
      requireUtf8(py, encoding, self);
      return new Bytes(self);
    },
    'ljust(width, fill?)': padder('<'),
    'rjust(width, fill?)': padder('>'),
    'center(width, fill?)': (py, self) => py.run.unknown('centred text', self),
    'zfill(width)': onKnown('str', (py, self, width) => {
      const sign = /^[+-]?/.exec(self)?.[0] ?? '';
      return sign + pad(py, self.slice(sign.length), integerOf(py, width) - sign.length, '>', '0');
    }),
    'isdigit()': tester(/^[\p{Nd}²³¹]+$/u),
    'isalpha()': tester(/^\p{L}+$/u),
    'isalnum()': tester(/^[\p{L}\p{N}]+$/u),
    'isascii()': tester(/^\p{ASCII}*$/u),
    'isidentifier()': tester(/^[\p{XID_Start}_]\p{XID_Continue}*$/u),
    'isspace()': tester(new RegExp(`^[${SPACES}]+$`)),
    'isupper()': onKnown('any', (_, self) => self === self.toUpperCase() && self !== self.toLowerCase()),
    'islower()': onKnown('any', (_, self) => self === self.toLowerCase() && self !== self.toUpperCase()),
  },
  builtin('str(value?)', (py, value = '') => toText(py, value)),
);
