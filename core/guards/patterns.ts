import { memoize, perObject } from '../model/memo';
import { type Dialect, followsLocale, translate } from '../syntax/regex/dialects';
import type { Run } from './run';
import { isUncertain } from './unknown';

const NOT_ASCII = /[\u0080-\uf5ff\uf800-\uffff]/;

const globalFor = memoize((flags) => memoize((source) => new RegExp(source, `${flags}g`)));
const stickyFor = memoize((flags) => memoize((source) => new RegExp(source, `${flags}y`)));
const searcherOf = perObject((regex: RegExp) => globalFor(plainFlags(regex))(regex.source));

function plainFlags(regex: RegExp): string {
  return regex.flags.replace(/[gy]/g, '');
}

export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

/** Gives up where letters beyond ASCII might be matched differently by the real tool. */
export function requireAscii(run: Run, regex: RegExp, text: string): void {
  if (isAscii(text) || !followsLocale(regex)) return;
  const asLetters = text.replace(new RegExp(NOT_ASCII, 'g'), 'x');
  const extent = (subject: string): string =>
    searchAll(run, regex, subject)
      .map((match) => `${match.index}+${match[0].length}`)
      .join();
  if (extent(text) !== extent(asLetters)) run.unsupported('a class of letters on text beyond ASCII');
}

/** Undefined if the real tool would reject the pattern. Reports the parts of it that can never match. */
export function compile(run: Run, dialect: Dialect, pattern: string, flags = ''): RegExp | undefined {
  const translation = translate(dialect, pattern, flags);
  if (translation.kind === 'untranslatable') run.unsupported(`the regex \`${pattern}\` (${translation.reason})`);
  if (translation.kind === 'regex' && translation.traps.length === 0) return translation.regex;
  // A pattern made from the call itself says nothing about the guard's rules.
  if (run.payload.isPartOfCall(pattern)) return translation.kind === 'regex' ? translation.regex : undefined;
  if (translation.kind === 'invalid') {
    run.fault(
      'hook-pattern-dead',
      `The pattern \`${pattern}\` is invalid (${translation.reason}), so it never matches. ${translation.cure ?? 'Escape the character with a backslash.'}`,
    );
    return undefined;
  }
  for (const trap of translation.traps) {
    run.fault('hook-pattern-dead', `The pattern \`${pattern}\` does not match what it seems to: ${trap}.`);
  }
  return translation.regex;
}

/** Whether a regex without the `g` flag matches; branches if the text is uncertain. */
export function matches(run: Run, regex: RegExp, text: string): boolean {
  const test = (known: string): boolean => run.world.regexes.exec(regex, known) !== null;
  return isUncertain(text) ? run.choose(text, false, test) : test(text);
}

export interface SearchOptions {
  readonly from?: number;
  /** The match must start right at `from`. */
  readonly anchored?: boolean;
  /** POSIX prefers the longest alternative, where JavaScript takes the first. */
  readonly longest?: boolean;
}

export function search(
  run: Run,
  regex: RegExp,
  text: string,
  { from = 0, anchored, longest }: SearchOptions = {},
): RegExpExecArray | null {
  const searcher = anchored ? stickyFor(plainFlags(regex))(regex.source) : searcherOf(regex);
  searcher.lastIndex = from;
  const match = run.world.regexes.exec(searcher, text);
  if (!match || !longest || !/\||\)[?*{]/.test(regex.source)) return match;
  const rest = text.length - match.index - match[0].length;
  if (rest === 0) return match;
  run.step();
  const longer = stickyFor(plainFlags(regex))(`(?:${regex.source})(?![^]{${rest}})`);
  return search(run, longer, text, { from: match.index, anchored: true, longest }) ?? match;
}

export function searchAll(run: Run, regex: RegExp, text: string, longest = false): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  for (let from = 0; from <= text.length; ) {
    const match = search(run, regex, text, { from, longest });
    if (!match) break;
    run.step();
    found.push(match);
    from = match.index + Math.max(match[0].length, 1);
  }
  return found;
}

export function replaceMatches(
  run: Run,
  text: string,
  found: readonly RegExpExecArray[],
  replacement: (match: RegExpExecArray) => string,
): string {
  let result = '';
  let from = 0;
  for (const match of found) {
    result = run.bounded(result + text.slice(from, match.index) + replacement(match));
    from = match.index + match[0].length;
  }
  return result + text.slice(from);
}

/** The text between the matches, with each match's groups in its place. */
export function splitAtMatches(text: string, found: readonly RegExpExecArray[]): (string | undefined)[] {
  let from = 0;
  const pieces = found.flatMap((match) => {
    const before = text.slice(from, match.index);
    from = match.index + match[0].length;
    return [before, ...match.slice(1)];
  });
  return [...pieces, text.slice(from)];
}
