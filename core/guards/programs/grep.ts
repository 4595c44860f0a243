import { memoize } from '../../model/memo';
import { type Dialect, escapeRegex } from '../../syntax/regex/dialects';
import { compile, searchAll } from '../patterns';
import { anyUncertain, DISCARD, joinLines, type Process, splitLines } from '../process';
import { isUncertain, type Status } from '../unknown';
import { parseOptions, readOperands, unknownOutput } from './filters';

const TROUBLE = 2;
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
const MODELLED = /^[EFGPiqvoxwcsnefmah]*$/;
const REAL_SHORT_FLAGS = /^[EFGPefiwxzsvVmbnHhoqaIdDrRLlcTZBACUy\d]*$/;
const REAL_LONG_FLAG =
  /^--(include|exclude|recursive|files-with|line-|max-count|no-(mes|file|ign)|null|text|binary|after|before|context|colou?r|with-file|file|basic|help|version)/;

interface Request {
  readonly letters: string;
  readonly patterns: readonly string[];
  readonly patternFiles: readonly string[];
  readonly files: readonly string[];
  readonly limit: number;
  /** Why real grep refuses these arguments. */
  readonly rejected: boolean;
}

const parseRequest = memoize((joined): Request => {
  const [program, ...args] = joined.split('\0');
  const { flags, operands } = parseOptions(args, 'efmABC');
  const names = [...flags.keys()].map((flag) => LONG_FLAGS[flag] ?? flag);
  const given = [...(flags.get('e') ?? []), ...(flags.get('--regexp') ?? [])];
  const patternFiles = flags.get('f') ?? [];
  const positional = given.length + patternFiles.length === 0;
  return {
    letters: (program === 'egrep' ? 'E' : program === 'fgrep' ? 'F' : '') + names.join(''),
    patterns: (positional ? operands.slice(0, 1) : given).flatMap((pattern) => pattern.split('\n')),
    patternFiles,
    files: operands.slice(Number(positional)),
    limit: Number(flags.get('m')?.[0] ?? Number.POSITIVE_INFINITY),
    rejected:
      (positional && operands.length === 0) ||
      names.some((name) => !(name.length > 1 ? REAL_LONG_FLAG : REAL_SHORT_FLAGS).test(name)),
  };
}, 10_000);

export function grep(process: Process): Status {
  const { run, argv } = process;
  const { letters, patterns: written, patternFiles, files, limit, rejected } = parseRequest(argv.join('\0'));
  if (rejected && !anyUncertain(argv)) {
    const pattern = argv.at(-1) ?? '';
    if (pattern.startsWith('-'))
      run.fault(
        'hook-pattern-dead',
        `grep takes \`${pattern}\` for an option and fails, so this never matches. Put \`--\` or \`-e\` before the pattern.`,
      );
    return TROUBLE;
  }
  const quiet = letters.includes('q');
  const modelled = MODELLED.test(letters) && files.length <= 1;
  const listed = patternFiles.length > 0 ? readOperands(process, patternFiles) : '';
  const input = modelled || files.length === 0 ? readOperands(process, files) : '';
  if (input === undefined || listed === undefined) return TROUBLE;
  const patterns = listed === '' ? written : [...written, ...splitLines(listed)];
  const regexes = anyUncertain(patterns) ? undefined : patterns.map((pattern) => regexFor(process, letters, pattern));
  if (regexes?.includes(undefined)) return TROUBLE;
  if (!modelled || !regexes || isUncertain(input))
    return unknownOutput(quiet ? { ...process, stdout: DISCARD } : process, input, 1);

  const output: string[] = [];
  let count = 0;
  const lines = splitLines(input);
  run.step((lines.length * regexes.length) / 10);
  for (let index = 0; index < lines.length && count < limit; index++) {
    const line = lines[index] ?? '';
    if (regexes.some((regex) => regex && run.world.regexes.exec(regex, line)) === letters.includes('v')) continue;
    if (quiet) return 0;
    count += 1;
    const shown = letters.includes('o') ? matchedParts(process, regexes, line, !letters.includes('P')) : [line];
    output.push(...shown.map((text) => (letters.includes('n') ? `${index + 1}:${text}` : text)));
  }
  if (!quiet) process.stdout.write(letters.includes('c') ? `${count}\n` : joinLines(output));
  return count > 0 ? 0 : 1;
}

const withBounds = memoize((flags) => memoize((source) => new RegExp(source, flags)));

function regexFor({ run }: Process, letters: string, pattern: string): RegExp | undefined {
  const fixed = letters.includes('F');
  const dialect: Dialect = fixed || letters.includes('P') ? 'pcre' : letters.includes('E') ? 'extended' : 'basic';
  const regex = compile(run, dialect, fixed ? escapeRegex(pattern) : pattern, letters.includes('i') ? 'i' : '');
  if (regex && letters.includes('x')) return withBounds(regex.flags)(`^(?:${regex.source})$`);
  if (regex && letters.includes('w')) return withBounds(regex.flags)(`(?<!\\w)(?:${regex.source})(?!\\w)`);
  return regex;
}

function matchedParts(
  { run }: Process,
  regexes: readonly (RegExp | undefined)[],
  line: string,
  longest: boolean,
): string[] {
  const [regex] = regexes;
  if (!regex || regexes.length > 1) return run.unsupported('`grep -o` with several patterns');
  return searchAll(run, regex, line, longest)
    .map(([text]) => text)
    .filter(Boolean);
}
