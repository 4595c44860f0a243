import { memoize } from '../../../model/memo';
import { translate } from '../../../syntax/regex/dialects';
import { UnmodelledAwk } from './ast';

/** Text from the input, which compares as a number if it looks like one. */
export class InputText {
  constructor(readonly text: string) {}
}

/** Undefined is a variable that was never set, which is both zero and empty. */
export type Value = string | number | InputText | undefined;

const LEADING_NUMBER = /^\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/i;

export function textOf(value: Value): string {
  if (typeof value !== 'number') return value instanceof InputText ? value.text : (value ?? '');
  if (!(Math.abs(value) < 2 ** 31) || (value !== 0 && Math.abs(value) < 1e-4)) throw new UnmodelledAwk();
  if (!Number.isInteger(value) && Math.abs(value) >= 1e5) throw new UnmodelledAwk();
  return `${Number.isInteger(value) ? value : Number(value.toPrecision(6))}`;
}

export function numberOf(value: Value): number {
  return typeof value === 'number' ? value : Number(LEADING_NUMBER.exec(textOf(value))?.[0] ?? 0);
}

function isNumeric(value: Value): boolean {
  if (!(value instanceof InputText)) return typeof value !== 'string';
  return LEADING_NUMBER.exec(value.text)?.[0].length === value.text.trimEnd().length;
}

export function isTrue(value: Value): boolean {
  return isNumeric(value) ? numberOf(value) !== 0 : textOf(value) !== '';
}

export function compare(left: Value, right: Value): number {
  if (isNumeric(left) && isNumeric(right)) return numberOf(left) - numberOf(right);
  return Number(textOf(left) > textOf(right)) - Number(textOf(left) < textOf(right));
}

const CONTROL_CHARACTERS: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

const translated = memoize((pattern): RegExp | undefined => {
  // Intervals and GNU's escapes exist in only some awks. A backslash escapes inside brackets too.
  if (/\{[\d,]|(?:^|(?<!\\)[(|])(?:[|)]|$)/.test(pattern) || /\\[^\Wntr]|\\[<>`']/.test(pattern.replaceAll('\\\\', '')))
    return undefined;
  const decoded = (escaped: string, inBracket: boolean): string =>
    CONTROL_CHARACTERS[escaped.charAt(1)] ?? (inBracket ? escaped.charAt(1) : escaped);
  if (/\[[^\]]*\\[\]^-]/.test(pattern.replace(/\\[\\[]/g, ''))) return undefined;
  const posix = pattern.replace(/\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]/gs, (token) =>
    token.startsWith('[') ? token.replace(/\\./gs, (escaped) => decoded(escaped, true)) : decoded(token, false),
  );
  const translation = translate('extended', posix);
  return translation.kind === 'regex' && !translation.onlyForGrep ? translation.regex : undefined;
});

export function regexOf(pattern: string): RegExp {
  const regex = translated(pattern);
  if (!regex) throw new UnmodelledAwk();
  return regex;
}
