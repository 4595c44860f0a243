import { basename } from 'pathe';
import { parse } from 'unbash';
import { commandLine } from '../shell/command-line';
import { plainWord } from './script';

const MAX_DEPTH = 8;
const TIMED = /\btime[ \t]+$/;

/** The built-in check for `rm -f`, anywhere in a script. It passes over each word that is not a plain one. */
export function forcesRemoval(script: string, depth = 0): boolean {
  const isFound = commandLine(script).commands.some(({ words, raw }) => {
    const argv = words.map((word) => plainWord(word.raw));
    // To Codex `time` is a program like any other, and not one that it sees through.
    if (argv[0] === undefined || TIMED.test(script.slice(0, script.lastIndexOf(raw)))) return false;
    return isForcedRemoval(
      argv.filter((word) => word !== undefined),
      depth,
    );
  });
  // Bash runs the lines before a syntax error, but Codex gives up on the whole script.
  return isFound && !parse(script).errors?.length;
}

/** It sees through `sudo` without options, `env`, `trap`, and `bash -c` with nothing but its script. */
export function isForcedRemoval([path = '', ...args]: readonly string[], depth = 0): boolean {
  if (depth > MAX_DEPTH) return false;
  const program = basename(path);
  const [first = '', second = ''] = args;
  if (program === 'sudo') return isForcedRemoval(args, depth + 1);
  if (program === 'env') {
    const start = args.findIndex((word) => !/^(?:-i$|--ignore-environment$|--$|[^-=][^=]*=)/.test(word));
    return isForcedRemoval(args.slice(start), depth + 1);
  }
  if (program === 'trap') return forcesRemoval(first === '--' ? second : first, depth + 1);
  if (/^(?:ba|z)?sh$/.test(program))
    return args.length === 2 && /^-l?c$/.test(first) && forcesRemoval(second, depth + 1);
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return program === 'rm' && options.some((option) => /^(?:--force$|-(?!-).*f)/.test(option));
}
