import { memoize } from '../../model/memo';
import { type Dialect, escapeRegex, translate } from '../../syntax/regex/dialects';
import { compile } from '../patterns';
import { anyUncertain, splitLines } from '../process';
import type { Run } from '../run';
import { isUncertain } from '../unknown';
import { parseOptions } from './options';

const LONG_FLAGS: Readonly<Record<string, string>> = {
  '--quiet': 'q',
  '--silent': 'q',
  '--ignore-case': 'i',
  '--extended-regexp': 'E',
  '--fixed-strings': 'F',
  '--perl-regexp': 'P',
  '--invert-match': 'v',
  '--only-matching': 'o',
  '--word-regexp': 'w',
  '--line-regexp': 'x',
  '--count': 'c',
  '--color': 's',
  '--regexp': 'e',
};
const TAKES_VALUE = 'efmABCdD';
const MODELLED = /^[EFGPiqvoxwcsnefmah]*$|^[EFiqze]*$/;
const REAL_SHORT_FLAG = /^[EFGPefiwxzsvVmbnHhoqaIdDrRLlcTZBACUy\d]$/;
const REAL_LONG_FLAGS = `--include --exclude-dir --exclude-from --recursive --dereference-recursive --files-with-matches
  --files-without-match --line-number --line-buffered --max-count --no-messages --no-filename --no-ignore-case
  --no-group-separator --group-separator --null-data --text --binary-files --byte-offset --after-context --before-context
  --context --colour --with-filename --basic-regexp --help --version --label --devices --directories --initial-tab`
  .split(/\s+/)
  .concat(Object.keys(LONG_FLAGS));
const CACHED_PATTERNS = 10_000;
const USES_OF_ONE_PATTERN = 8;

/** What a grep command line asks for. */
export interface GrepRequest {
  readonly argv: readonly string[];
  readonly letters: string;
  readonly quiet: boolean;
  readonly inverted: boolean;
  readonly asOneLine: boolean;
  readonly modelled: boolean;
  readonly patterns: readonly string[];
  readonly patternFiles: readonly string[];
  readonly files: readonly string[];
  readonly limit: number;
  /** Set if real grep refuses these arguments: to the one that looks like a pattern taken for an option, or empty. */
  readonly rejected: string | undefined;
  /** Compiled ahead where there is nothing to report about the patterns. */
  readonly regexes: readonly RegExp[] | undefined;
}

const requestsWith = memoize((): GrepRequest[] => [], CACHED_PATTERNS);

/** Guards run the same few command lines for every call. They are filed by their longest word, mostly the pattern. */
export function requestOf(argv: readonly string[]): GrepRequest {
  let longest = '';
  for (const argument of argv) if (argument.length >= longest.length) longest = argument;
  const known = requestsWith(longest);
  for (const request of known) if (isSame(request.argv, argv)) return request;
  const request = parseRequest(argv);
  if (known.push(request) > USES_OF_ONE_PATTERN) known.shift();
  return request;
}

function isSame(left: readonly string[], right: readonly string[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}

function parseRequest(argv: readonly string[]): GrepRequest {
  const [program, ...args] = argv;
  const { flags, operands, lacksValue } = parseOptions(args, TAKES_VALUE);
  const names = [...flags.keys()].map((flag) => LONG_FLAGS[flag] ?? flag);
  const letters = (program === 'egrep' ? 'E' : program === 'fgrep' ? 'F' : '') + names.join('');
  const given = [...(flags.get('e') ?? []), ...(flags.get('--regexp') ?? [])];
  const patternFiles = flags.get('f') ?? [];
  const positional = given.length + patternFiles.length === 0;
  const patterns = (positional ? operands.slice(0, 1) : given).flatMap((pattern) => pattern.split('\n'));
  const files = operands.slice(Number(positional));
  const misfit = args
    .slice(0, args.includes('--') ? args.indexOf('--') : undefined)
    .find((argument, index) => !/^-\w*[ef]$/.test(args[index - 1] ?? '') && isRefused(argument));
  const lacksPattern = lacksValue || (positional && operands.length === 0 && !/^-[-V]/.test(args[0] ?? ''));
  const conflicts = new Set(letters.match(/[EFGP]/g)).size > 1 && names.every((name) => name.length === 1);
  const rejected =
    misfit ?? (lacksPattern && args.length > 1 ? args.at(-1) : lacksPattern || conflicts ? '' : undefined);
  const plain = anyUncertain(patterns) ? [] : patterns.flatMap((pattern) => plainRegex(letters, pattern));
  return {
    argv,
    letters,
    quiet: names.includes('q'),
    inverted: names.includes('v'),
    asOneLine: names.includes('z'),
    modelled:
      MODELLED.test(letters) &&
      (!letters.includes('z') || letters.includes('q')) &&
      files.length <= 1 &&
      // Only newer releases take several Perl patterns.
      (patterns.length <= 1 || !letters.includes('P')) &&
      !flags.get('--color')?.includes('always') &&
      !args.includes('--regexp'),
    patterns,
    patternFiles,
    files,
    limit: Number(flags.get('m')?.[0] ?? Number.POSITIVE_INFINITY),
    rejected: anyUncertain(argv) ? undefined : rejected,
    regexes: plain.length === patterns.length && patternFiles.length === 0 ? plain : undefined,
  };
}

function isRefused(argument: string): boolean {
  if (!argument.startsWith('-')) return false;
  const { flags, lacksValue } = parseOptions([argument], TAKES_VALUE);
  return [...flags].some(([flag, [value = '']]) => {
    // A long option may be cut short.
    if (flag.length > 1) return !REAL_LONG_FLAGS.some((real) => real.startsWith(flag));
    if (lacksValue && TAKES_VALUE.includes(flag)) return false;
    if ('mABC'.includes(flag)) return !/^\d+$/.test(value);
    return 'dD'.includes(flag) ? !/^(read|skip|recurse)$/.test(value) : !REAL_SHORT_FLAG.test(flag);
  });
}

function dialectOf(letters: string): Dialect {
  return /[FP]/.test(letters) ? 'pcre' : letters.includes('E') ? 'extended' : 'basic';
}

function sourceOf(letters: string, pattern: string): string {
  return letters.includes('F') ? escapeRegex(pattern) : pattern;
}

function caseOf(letters: string): string {
  return letters.includes('i') ? 'i' : '';
}

function plainRegex(letters: string, pattern: string): RegExp[] {
  const translation = translate(dialectOf(letters), sourceOf(letters, pattern), caseOf(letters));
  return translation.kind === 'regex' && translation.traps.length === 0 ? [bounded(letters, translation.regex)] : [];
}

const compiled = memoize((flags) => memoize((source) => new RegExp(source, flags)));

function bounded(letters: string, regex: RegExp): RegExp {
  if (letters.includes('x')) return compiled(regex.flags)(`^(?:${regex.source})$`);
  return letters.includes('w') ? compiled(regex.flags)(`(?<!\\w)(?:${regex.source})(?!\\w)`) : regex;
}

/** `listed` is the text of the pattern files. */
export function regexesOf(run: Run, request: GrepRequest, listed: string): readonly RegExp[] | 'invalid' | 'unknown' {
  if (request.regexes) return request.regexes;
  const { letters } = request;
  if (anyUncertain(request.patterns) || isUncertain(listed)) return 'unknown';
  const regexes = [...request.patterns, ...splitLines(listed)].map((pattern) =>
    compile(run, dialectOf(letters), sourceOf(letters, pattern), caseOf(letters)),
  );
  return regexes.every((regex) => regex !== undefined) ? regexes.map((regex) => bounded(letters, regex)) : 'invalid';
}
