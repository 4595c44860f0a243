import { Invalid } from './translation';

export const HYPHEN_LAST = 'Put the - last in its brackets.';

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

export function requireClass(name: string): string {
  const members = characterClass(name);
  if (!members) throw new Invalid(`[:${name}:] is not a character class`);
  return members;
}

/** `members` is the inside of a bracket, and `member` finds each one with the far end of its range, if any. */
export function refuseRangesOfClasses(members: string, member: RegExp): void {
  for (const [range, from = '', to] of members.matchAll(member))
    if (to !== undefined && [from, to].some((end) => /^(?:\[:|\\[dsw])/i.test(end)))
      throw new Invalid(`${range} is not a range`, HYPHEN_LAST);
}
