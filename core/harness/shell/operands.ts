import { wordSet } from '../../model/words';
import type { ShellWord } from './words';
import { programOf } from './wrappers';

/** The files that a command names, by what it does to them. */
export interface FileOperands {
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

/** Options whose value is the next word, and no file to read. */
const VALUED: Readonly<Record<string, RegExp>> = {
  awk: /^-[Fv]$/,
  cp: /^-t$/,
  cut: /^-[bcdf]$/,
  find: /^-(i?name|i?path|type|maxdepth|mindepth|[acm]time|size|regex|user|perm)$/,
  grep: /^(-[eABCm]|--regexp|--include|--exclude|--exclude-dir)$/,
  head: /^-[nc]$/,
  fold: /^-w$/,
  mkdir: /^-m$/,
  mv: /^-t$/,
  od: /^-[AjNt]$/,
  rg: /^(-[eABCmgtT]|--regexp|--glob|--type)$/,
  sed: /^(-e|--expression)$/,
  sort: /^-[kto]$/,
  stat: /^-c$/,
  tail: /^-[nc]$/,
  touch: /^-[dt]$/,
  truncate: /^-s$/,
};

export function operandsOf(words: readonly ShellWord[]): ShellWord[] {
  const program = programOf(words);
  const valued = Object.hasOwn(VALUED, program) ? VALUED[program] : undefined;
  const end = words.findIndex((word) => word.text === '--');
  return words.filter((word, index) => {
    if (index === 0 || (end > 0 && index >= end)) return index > 0 && index > end;
    return !word.text.startsWith('-') && !valued?.test(words[index - 1]?.text ?? '');
  });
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
    const files = operands.slice(
      program !== 'jq' && hasOption(words, /^(-[ef]|--regexp|--expression|--file)$/) ? 0 : 1,
    );
    return { reads: files, writes: program === 'sed' && hasOption(words, /^(-[a-zA-Z]*i|--in-place)/) ? files : [] };
  }
  if (program === 'find') {
    const firstTest = words.findIndex((word) => /^[-(!]/.test(word.text));
    const roots = words.slice(1, firstTest < 0 ? undefined : firstTest);
    return { reads: roots, writes: hasOption(words, /^-delete$/) ? roots : [] };
  }
  if (program === 'cp' || program === 'install' || program === 'mv') {
    const folder = words.find((_, index) => words[index - 1]?.text === '-t');
    const [sources, target] = folder ? [operands, [folder]] : [operands.slice(0, -1), operands.slice(-1)];
    return { reads: sources, writes: program === 'mv' ? [...sources, ...target] : target };
  }
  if (program === 'ln') return { reads: [], writes: operands.slice(-1) };
  if (program === 'chmod' || program === 'chown') return { reads: [], writes: operands.slice(1) };
  return program === 'git' && words[1]?.text === 'diff' ? { reads: operands.slice(1), writes: [] } : NONE;
}
