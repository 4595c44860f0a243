import { memoize } from '../../../model/memo';
import { type Translation, translate } from '../../../syntax/regex/dialects';
import { isUncertain } from '../../unknown';
import { doubtIn, integerOf, knownTextOf } from '../runtime/conversions';
import { dictOf } from '../runtime/dicts';
import { exceptionClass, raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { builtinClass } from '../runtime/signatures';
import { Native, Tuple, type Value } from '../runtime/values';
import { capturesDiffer, FLAGS, problemInPattern, withPlainBrackets } from './regex-syntax';

export const REGEX_ERROR = exceptionClass('re.error');

const FLAG_LETTERS = Object.entries({ i: FLAGS.IGNORECASE, m: FLAGS.MULTILINE, s: FLAGS.DOTALL, x: FLAGS.VERBOSE });
const LAYOUT = /(\[\^?\]?(?:\\[\s\S]|[^\]\\])*\]|\\[\s\S])|\s+|#.*/g;
/** Characters that are no letter, digit or blank in either engine: punctuation, arrows, symbols. */
const READ_ALIKE = /^[\t-\r -~\p{P}\p{S}]*$/u;
const PLAIN_ASCII = /^[\t-\r -~]*$/;

export type Anchoring = 'search' | 'match' | 'fullmatch';

/** A pattern as the native engine runs it. It holds no state of a run, so all runs share it. */
export class Matcher {
  private readonly variants = new Map<string, RegExp>();
  private nonEmpty: RegExp | undefined;
  private readonly refersBack: boolean;
  private hasDoubtfulGroups: boolean | undefined;

  constructor(private readonly regex: RegExp) {
    this.refersBack = /\\[1-9k]/.test(regex.source.replaceAll('\\\\', ''));
  }

  get groupCount(): number {
    return (new RegExp(`|${this.regex.source}`).exec('')?.length ?? 1) - 1;
  }

  requireSameGroups(py: Interpreter): void {
    this.hasDoubtfulGroups ??= capturesDiffer(this.regex.source);
    if (this.hasDoubtfulGroups) py.run.unsupported('what a repeated group of a regex captures');
  }

  /** Python's classes know Unicode and count code points; JavaScript's, as we use them, do not. */
  canJudge(text: string): boolean {
    if (PLAIN_ASCII.test(text)) return true;
    if (isUncertain(text) || /[\ud800-\udfff]/.test(text)) return false;
    return READ_ALIKE.test(text) || !(/\\[bBdDsSwW]/.test(this.regex.source) || this.regex.ignoreCase);
  }

  exec(py: Interpreter, text: string, anchoring: Anchoring, from = 0, withSpans = false): RegExpExecArray | null {
    const key = withSpans ? `${anchoring} with spans` : anchoring;
    let regex = this.variants.get(key);
    if (!regex) {
      const { source, flags } = this.regex;
      const added = (anchoring === 'search' ? 'g' : 'y') + (withSpans ? 'd' : '');
      regex = new RegExp(anchoring === 'fullmatch' ? `(?:${source})$` : source, flags + added);
      this.variants.set(key, regex);
    }
    regex.lastIndex = from;
    py.run.step(text.length / 5000);
    if (this.refersBack) this.requireSameGroups(py);
    const found = py.run.world.regexes.exec(regex, text);
    // A reference to a group that took no part fails in Python, and matches nothing in JavaScript.
    if (this.refersBack && found?.some((group) => group === undefined))
      py.run.unsupported('a reference to an optional group of a regex');
    return found;
  }

  /** After an empty match Python tries for a longer one at the same place, where JavaScript moves on. */
  hasLongerMatch(py: Interpreter, text: string, at: number): boolean {
    this.nonEmpty ??= new RegExp(`(?=(?<_rest>[^]*))(?:${this.regex.source})(?!\\k<_rest>$)`, `${this.regex.flags}y`);
    this.nonEmpty.lastIndex = at;
    py.run.step(text.length / 500);
    return this.refersBack || py.run.world.regexes.exec(this.nonEmpty, text) !== null;
  }
}

const compilers = memoize((flags) =>
  memoize((pattern): Matcher | Exclude<Translation, { kind: 'regex' }> => {
    const translation = translate('python', withPlainBrackets(pattern), flags);
    if (translation.kind === 'invalid') return translation;
    const [inline = ''] = /^\(\?[a-z]+\)/.exec(pattern) ?? [];
    const body = pattern.slice(inline.length);
    const reason = problemInPattern((flags + inline).includes('x') ? body.replace(LAYOUT, '$1') : body);
    // What we cannot translate has syntax that our check may misread too.
    if (translation.kind === 'untranslatable' && !/^(nothing to|a named|invalid group)/.test(reason ?? ''))
      return translation;
    if (reason) return { kind: 'invalid', reason };
    return translation.kind === 'regex' ? new Matcher(translation.regex) : translation;
  }),
);

/** Undefined if the pattern is uncertain. */
export function matcherFor(py: Interpreter, pattern: string, flags: number): Matcher | undefined {
  if (isUncertain(pattern)) return undefined;
  if (flags & FLAGS.ASCII && flags & FLAGS.UNICODE) raise('ValueError', 'ASCII and UNICODE flags are incompatible');
  const letters =
    flags === 0 ? '' : FLAG_LETTERS.reduce((all, [letter, bit]) => (flags & bit ? all + letter : all), '');
  const compiled = compilers(letters)(pattern);
  if (compiled instanceof Matcher) return compiled;
  if (compiled.kind === 'untranslatable') py.run.unsupported(`the regex \`${pattern}\` (${compiled.reason})`);
  if (!py.run.payload.isPartOfCall(pattern))
    py.run.fault(
      'hook-pattern-dead',
      `Python rejects the pattern \`${pattern}\` (${compiled.reason}), so it never matches. Mend it, and check it with \`re.compile\`.`,
    );
  return raise(REGEX_ERROR, compiled.reason);
}

export class Match extends Native {
  readonly type = MATCH;

  constructor(
    private readonly matcher: Matcher,
    private readonly anchoring: Anchoring,
    readonly found: RegExpExecArray,
  ) {
    super();
  }

  override item(py: Interpreter, group: Value): string | null {
    return this.select(py, group, this.found) ?? null;
  }

  override property(_: Interpreter, name: string): Value | undefined {
    return name === 'string' ? this.found.input : undefined;
  }

  /** The match, for reading its groups. */
  captures(py: Interpreter): RegExpExecArray {
    this.matcher.requireSameGroups(py);
    return this.found;
  }

  span(py: Interpreter, group: Value = 0): [number, number] {
    const { input, index, 0: whole } = this.found;
    if (group === 0) return [index, index + whole.length];
    const spans = this.matcher.exec(py, input, this.anchoring, index, true)?.indices;
    return (spans && this.select(py, group, spans)) ?? [-1, -1];
  }

  private select<T>(py: Interpreter, group: Value, all: readonly T[] & { groups?: Record<string, T> }): T | undefined {
    if (group !== 0) this.matcher.requireSameGroups(py);
    if (typeof group === 'string' || doubtIn(group)) {
      const name = knownTextOf(py, group);
      return all.groups && name in all.groups ? all.groups[name] : raise('IndexError', 'no such group');
    }
    const index = integerOf(py, group);
    return index >= 0 && index < all.length ? all[index] : raise('IndexError', 'no such group');
  }
}

export const MATCH = builtinClass<Match>('re.Match', {
  'group(*groups)': (py, self, groups) => {
    const texts = (groups as Value[]).map((group) => self.item(py, group));
    return texts.length > 1 ? new Tuple(texts) : texts.length === 1 ? (texts[0] ?? null) : self.found[0];
  },
  'groups(default=)': (py, self, fallback = null) =>
    new Tuple(
      self
        .captures(py)
        .slice(1)
        .map((text) => text ?? fallback),
    ),
  'groupdict(default=)': (py, self, fallback = null) =>
    dictOf(
      py,
      Object.entries(self.captures(py).groups ?? {}).map(([name, text]) => [name, text ?? fallback]),
    ),
  'start(group?)': (py, self, group) => self.span(py, group)[0],
  'end(group?)': (py, self, group) => self.span(py, group)[1],
  'span(group?)': (py, self, group) => new Tuple(self.span(py, group)),
});

/** A match in text that we do not know. */
export class UnknownMatch extends Native {
  readonly type = UNKNOWN_MATCH;

  constructor(readonly doubt: string) {
    super();
  }

  override item(py: Interpreter): Value {
    return py.derived(this.doubt);
  }
}

const UNKNOWN_MATCH = builtinClass<UnknownMatch>(
  're.Match',
  Object.fromEntries(
    ['group', 'groups', 'groupdict', 'start', 'end', 'span'].map((name) => [
      `${name}(*groups)`,
      (py: Interpreter, self: UnknownMatch) => self.item(py),
    ]),
  ),
);
