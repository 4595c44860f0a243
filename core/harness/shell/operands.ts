import { wordSet } from '../../model/words';
import type { ShellWord } from './words';
import { programOf } from './wrappers';

/** The files that a command names, by what it does to them. */
interface FileOperands {
  readonly reads: readonly ShellWord[];
  readonly writes: readonly ShellWord[];
}

const NONE: FileOperands = { reads: [], writes: [] };

const READERS =
  wordSet(`. base64 cat cd cmp column comm cut diff du expand file fmt fold head hexdump less ls md5sum more nl od
  paste pr rev sha1sum sha256sum shasum sort source stat strings tac tail tree tsort unexpand uniq wc xxd`);
/** Their first operand is a pattern or a program, unless an option gives that. */
const FILTERS = wordSet('awk egrep fgrep grep jq rg sed');
const WRITERS = wordSet('mkdir rm rmdir shred tee touch truncate unlink');

const SEARCH_OPTIONS = '-e -A -B -C -m --regexp --after-context --before-context --context --max-count';
const GREP_OPTIONS = `${SEARCH_OPTIONS} --include --exclude --exclude-dir`;

/** Options whose value is the next word, and no operand. */
const VALUED: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries({
    awk: '-F -v',
    cp: '-t',
    curl: '-A -d -e -F -H -m -o -T -u -w -X --data --data-binary --form --header --max-time --output --request --retry --user',
    cut: '-b -c -d -f',
    egrep: GREP_OPTIONS,
    fgrep: GREP_OPTIONS,
    fold: '-w',
    grep: GREP_OPTIONS,
    head: '-n -c',
    jq: '--indent --arg --argjson',
    mkdir: '-m',
    mv: '-t',
    od: '-A -j -N -t',
    paste: '-d',
    rg: `${SEARCH_OPTIONS} -g -r -t -T --glob --replace --type --type-not`,
    sed: '-e --expression',
    sort: '-k -t -o',
    ssh: '-F -i -J -l -L -o -p -R',
    stat: '-c',
    tail: '-n -c',
    touch: '-d -t',
    truncate: '-s',
    wget: '-O -P -t -T --header --output-document',
  }).map(([program, options]) => [program, wordSet(options)]),
);
const GIVES_PATTERN = /^(?:-[ef]|--(?:regexp|expression|file)(?:=|$))/;

export function operandsOf(words: readonly ShellWord[]): ShellWord[] {
  const valued = VALUED.get(programOf(words));
  const end = words.findIndex((word) => word.text === '--');
  return words.filter(({ text }, index) =>
    end > 0 && index >= end
      ? index > end
      : index > 0 && !text.startsWith('-') && !valued?.has(words[index - 1]?.text ?? ''),
  );
}

export function hasOption(words: readonly ShellWord[], option: RegExp): boolean {
  return words.some((word, index) => index > 0 && option.test(word.text));
}

export function fileOperands(words: readonly ShellWord[]): FileOperands {
  const program = programOf(words);
  const operands = operandsOf(words);
  if (READERS.has(program)) return { reads: operands, writes: [] };
  if (WRITERS.has(program)) return { reads: [], writes: operands };
  if (FILTERS.has(program)) {
    const files = operands.slice(program !== 'jq' && hasOption(words, GIVES_PATTERN) ? 0 : 1);
    return { reads: files, writes: program === 'sed' && hasOption(words, /^(-[a-zA-Z]*i|--in-place)/) ? files : [] };
  }
  if (program === 'find') {
    const rest = words.slice(/^-[HLP]$/.test(words[1]?.text ?? '') ? 2 : 1);
    const firstTest = rest.findIndex((word) => /^[-(!]/.test(word.text));
    const roots = firstTest < 0 ? rest : rest.slice(0, firstTest);
    return { reads: roots, writes: hasOption(words, /^-delete$/) ? roots : [] };
  }
  if (program === 'cp' || program === 'install' || program === 'mv') {
    const folder = words.find((_, index) => words[index - 1]?.text === '-t');
    const [sources, target] = folder ? [operands, [folder]] : [operands.slice(0, -1), operands.slice(-1)];
    return { reads: sources, writes: program === 'mv' ? [...sources, ...target] : target };
  }
  if (program === 'ln') return { reads: [], writes: operands.slice(-1) };
  // The mode of `chmod -x` looks like an option.
  if (program === 'chmod' || program === 'chown')
    return { reads: [], writes: operands.slice(hasOption(words, /^-[rwx]+$/) ? 0 : 1) };
  return program === 'git' && words[1]?.text === 'diff' ? { reads: operands.slice(1), writes: [] } : NONE;
}
