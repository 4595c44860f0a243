import { memoize, perObject } from '../../../model/memo';
import { type Dialect, translate } from '../../../syntax/regex/dialects';
import type { SedCommand } from './parse';

const CONTROL_CHARACTERS: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

/** The character that an escape such as `\n` or `\x27` stands for. */
export function decoded(escaped: string): string | undefined {
  return escaped.length > 2
    ? String.fromCharCode(Number.parseInt(escaped.slice(2), 16))
    : CONTROL_CHARACTERS[escaped.charAt(1)];
}

export const posixPattern = memoize((written) =>
  written.replace(/\\(?:x[\da-fA-F]{2}|[\s\S])/g, (escaped) => decoded(escaped)?.replace(/[\\.*[]/, '\\$&') ?? escaped),
);

/** What makes sed refuse a whole script before it reads a line. */
export interface Flaw {
  readonly pattern: string;
  /** Set where the pattern is fine, but its replacement names a group that it lacks. */
  readonly reference?: string;
}

const FLAW_FINDERS = { basic: flawFinder('basic'), extended: flawFinder('extended') };

export function flawIn(commands: readonly SedCommand[], dialect: 'basic' | 'extended'): Flaw | undefined {
  return FLAW_FINDERS[dialect](commands)[0];
}

function flawFinder(dialect: Dialect): (commands: readonly SedCommand[]) => Flaw[] {
  return perObject((commands) =>
    commands.flatMap(({ addresses, name, operands: [pattern = '', replacement = ''] }) => [
      ...addresses.flatMap((address) => (address.startsWith('/') ? flawsOf(dialect, address.slice(1, -1), '') : [])),
      ...(name === 's' ? flawsOf(dialect, pattern, replacement) : []),
    ]),
  );
}

function flawsOf(dialect: Dialect, written: string, replacement: string): Flaw[] {
  const pattern = posixPattern(written);
  const translation = translate(dialect, pattern);
  if (translation.kind === 'untranslatable') return [];
  const closesNothing =
    dialect === 'extended' && pattern.includes(')') && translate(dialect, `(${pattern}`).kind === 'regex';
  if (translation.kind === 'invalid' || translation.onlyForGrep || closesNothing) return [{ pattern }];
  const groups = translation.regex.source
    .match(/\\[\s\S]|\[(?:\\[\s\S]|[^\]\\])*\]|\((?!\?)/g)
    ?.filter((part) => part === '(');
  const reference = replacement
    .match(/\\[\s\S]/g)
    ?.find((escaped) => Number(escaped.charAt(1)) > (groups?.length ?? 0));
  return reference ? [{ pattern, reference }] : [];
}
