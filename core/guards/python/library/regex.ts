import { replaceMatches, splitAtMatches } from '../../patterns';
import { isUncertain } from '../../unknown';
import { call } from '../runtime/calls';
import { doubtIn, integerOf, textOf } from '../runtime/conversions';
import { traceOf } from '../runtime/display';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { PyIterator } from '../runtime/iteration';
import { type Body, builtinClass, library, type Method } from '../runtime/signatures';
import { typedFrom } from '../runtime/typed';
import { Callable, Instance, Native, Tuple, type Value } from '../runtime/values';
import { type Anchoring, MATCH, Match, type Matcher, matcherFor, REGEX_ERROR, UnknownMatch } from './regex-objects';
import { FLAGS } from './regex-syntax';

const TEMPLATE_ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

class Pattern extends Native {
  readonly type = PATTERN;

  constructor(
    readonly source: string,
    /** Undefined if the source is uncertain. */
    readonly matcher: Matcher | undefined,
  ) {
    super();
  }

  override property(_: Interpreter, name: string): Value | undefined {
    return name === 'pattern' ? this.source : name === 'groups' ? this.matcher?.groupCount : undefined;
  }

  /** Why matching the text gives an unknown result. */
  doubt({ run }: Interpreter, text: string): string {
    return isUncertain(this.source + text)
      ? text + this.source
      : run.unknown('how a regex reads text outside ASCII', text);
  }
}

function compile(py: Interpreter, pattern: Value, flags: Value = 0): Pattern {
  if (pattern instanceof Pattern)
    return flags === 0 ? pattern : raise('ValueError', 'cannot process flags argument with a compiled pattern');
  const source = textOf(py, pattern);
  return new Pattern(source, matcherFor(py, source, integerOf(py, flags)));
}

function first(anchoring: Anchoring): Method<Pattern> {
  return (py, pattern, subject, position = 0) => {
    const text = textOf(py, subject);
    const { matcher } = pattern;
    if (!matcher?.canJudge(text)) {
      const doubt = pattern.doubt(py, text);
      const matches =
        matcher && position === 0 && isUncertain(text)
          ? py.run.choose(text, false, (known) => matcher.exec(py, known, anchoring) !== null)
          : py.run.choose(doubt);
      return matches ? new UnknownMatch(doubt) : null;
    }
    const found = matcher.exec(py, text, anchoring, Math.min(Math.max(integerOf(py, position), 0), text.length));
    return found && new Match(matcher, anchoring, found);
  };
}

/** Undefined where the matches cannot be known. A `limit` of 0 is none. */
function allMatches(py: Interpreter, { matcher }: Pattern, text: string, limit = 0): Match[] | undefined {
  if (!matcher?.canJudge(text)) return undefined;
  const matches: Match[] = [];
  for (let from = 0; from <= text.length && (limit === 0 || matches.length < limit); ) {
    const found = matcher.exec(py, text, 'search', from);
    if (!found) break;
    py.run.step(0.2);
    if (found[0] === '' && matcher.hasLongerMatch(py, text, found.index))
      py.run.unsupported('a regex that prefers to match nothing');
    matches.push(new Match(matcher, 'search', found));
    from = found.index + Math.max(found[0].length, 1);
  }
  return matches;
}

function overMatches(
  py: Interpreter,
  pattern: Pattern,
  subject: Value,
  limit: Value,
  use: (matches: Match[], text: string) => Value,
  gives = 'list',
): Value {
  const text = textOf(py, subject);
  const matches = allMatches(py, pattern, text, integerOf(py, limit));
  return matches ? use(matches, text) : typedFrom(py, gives, pattern.doubt(py, text));
}

function expand(py: Interpreter, template: string, match: Match): string {
  return template.replace(/\\(?:g<(\w+)>|([1-9]\d?)|([\s\S]))/g, (text, name?: string, digits?: string, other = '') => {
    const group = name ?? digits;
    if (group !== undefined) return match.item(py, /^\d+$/.test(group) ? Number(group) : group) ?? '';
    return TEMPLATE_ESCAPES[other] ?? text;
  });
}

const substitute: Method<Pattern> = (py, pattern, replacement, subject, limit = 0) => {
  const template =
    replacement instanceof Callable || replacement instanceof Instance ? undefined : textOf(py, replacement);
  if (template !== undefined && /\\(?!g<\w+>|[1-9ntr])(?:\w|$)/.test(template.replaceAll('\\\\', '')))
    py.run.unsupported(`the replacement \`${template}\``);
  // The replacement is checked even where nothing matches.
  for (const [, group] of template?.matchAll(/\\(?:(\d\d?)|[\s\S])/g) ?? [])
    if (Number(group) > (pattern.matcher?.groupCount ?? Number.NaN)) raise(REGEX_ERROR, 'invalid group reference');
  const result = overMatches(py, pattern, subject, limit, (matches, text) => {
    let index = 0;
    const found = matches.map((match) => match.found);
    return replaceMatches(py.run, text, found, () => {
      const match = matches[index++] as Match;
      return template === undefined ? textOf(py, call(py, replacement, [match])) : expand(py, template, match);
    });
  });
  return typeof result === 'string' ? result : py.run.derived(traceOf(py, [result, replacement]));
};

const findAll: Method<Pattern> = (py, pattern, subject) =>
  overMatches(py, pattern, subject, 0, (matches) =>
    matches.map((match) => {
      const found = match.captures(py);
      const groups = found.slice(1).map((text) => text ?? '');
      return groups.length > 1 ? new Tuple(groups) : (groups[0] ?? found[0]);
    }),
  );

const findEach: Method<Pattern> = (py, pattern, subject) =>
  overMatches(py, pattern, subject, 0, (matches) => PyIterator.over(matches), 'generator');

const split: Method<Pattern> = (py, pattern, subject, limit = 0) =>
  overMatches(py, pattern, subject, limit, (matches, text) => {
    const found = matches.map((match) => match.captures(py));
    return splitAtMatches(text, found).map((piece) => piece ?? null);
  });

const PATTERN = builtinClass<Pattern>('re.Pattern', {
  'search(text, pos=)': first('search'),
  'match(text, pos=)': first('match'),
  'fullmatch(text, pos=)': first('fullmatch'),
  'findall(text)': findAll,
  'finditer(text)': findEach,
  'sub(replacement, text, count=)': substitute,
  'split(text, maxsplit=)': split,
});

function compiling(method: Method<Pattern>): Body {
  return (py, pattern, subject, flags) => method(py, compile(py, pattern, flags), subject);
}

export const RE = library(
  {
    'compile(pattern, flags=)': compile,
    'search(pattern, text, flags=)': compiling(first('search')),
    'match(pattern, text, flags=)': compiling(first('match')),
    'fullmatch(pattern, text, flags=)': compiling(first('fullmatch')),
    'findall(pattern, text, flags=)': compiling(findAll),
    'finditer(pattern, text, flags=)': compiling(findEach),
    'sub(pattern, replacement, text, count=, flags=)': (py, pattern, replacement, text, count = 0, flags = 0) =>
      substitute(py, compile(py, pattern, flags), replacement, text, count),
    'split(pattern, text, maxsplit=, flags=)': (py, pattern, text, limit = 0, flags = 0) =>
      split(py, compile(py, pattern, flags), text, limit),
    'escape(text)': (py, text) =>
      doubtIn(text)
        ? py.run.derived(doubtIn(text))
        : py.run.bounded(textOf(py, text).replace(/[()[\]{}?*+\-|^$\\.&~# \t\n\r\v\f]/g, '\\$&')),
  },
  {
    ...FLAGS,
    I: FLAGS.IGNORECASE,
    M: FLAGS.MULTILINE,
    S: FLAGS.DOTALL,
    U: FLAGS.UNICODE,
    X: FLAGS.VERBOSE,
    A: FLAGS.ASCII,
    error: () => REGEX_ERROR,
    Pattern: PATTERN,
    Match: () => MATCH,
  },
);
