import { splitLines } from '../process';
import { hasWildHole, isUncertain, type Status } from '../unknown';
import type { Shell } from './shell';
import { fieldSeparators, separatorPattern, splitAtSeparators } from './words';

interface ReadOptions {
  readonly flags: ReadonlyMap<string, string>;
  readonly names: readonly string[];
}

function parseOptions(args: readonly string[], takesValue: string): ReadOptions {
  const flags = new Map<string, string>();
  let index = 0;
  for (; args[index]?.startsWith('-'); index++) {
    const letters = (args[index] ?? '').slice(1);
    for (const [position, letter] of [...letters].entries()) {
      flags.set(letter, takesValue.includes(letter) ? letters.slice(position + 1) || (args[++index] ?? '') : '');
      if (takesValue.includes(letter)) break;
    }
  }
  return { flags, names: args.slice(index) };
}

export function read(shell: Shell, args: readonly string[]): Status {
  const { run, stdin, variables } = shell;
  const { flags, names: given } = parseOptions(args, 'adnNptu');
  const names = given.length > 0 ? given : ['REPLY'];
  const listName = flags.get('a');
  if (flags.has('n') || flags.has('N') || flags.has('u')) run.unsupported('`read` with -n or -u');
  if (listName || flags.has('d') || flags.has('t')) shell.needsBash('`read` with -a, -d or -t');
  const delimiter = flags.has('d') ? flags.get('d')?.charAt(0) || '\0' : '\n';

  const pending = stdin.remaining.split(delimiter, 1)[0] ?? '';
  if (hasWildHole(pending)) {
    // Uncertain text may hold any number of lines, so it stays in the stream until a branch says that it has ended.
    stdin.touched = true;
    const more = run.choose(pending);
    const text = run.derived(more ? pending : stdin.readAll());
    for (const name of listName ? [listName] : names) variables.set(name, listName ? [text] : text);
    return Number(!more);
  }

  const raw = stdin.readUntil(delimiter);
  const complete = raw.endsWith(delimiter);
  const line = complete ? raw.slice(0, -1) : raw;
  if (!flags.has('r') && line.endsWith('\\')) run.unsupported('a continued line in `read`');
  const separators = given.length === 0 && !listName ? '' : fieldSeparators(shell);
  let rest = trimBlanks(flags.has('r') ? line : line.replace(/\\(.)/gs, '$1'), separators);
  if (listName) {
    const items = splitAtSeparators(rest, separators);
    variables.set(listName, items.at(-1) === '' ? items.slice(0, -1) : items);
    return Number(!complete);
  }
  for (const [index, name] of names.entries()) {
    const gap = index < names.length - 1 && separators !== '' ? separatorPattern(separators).exec(rest) : null;
    variables.set(name, gap ? rest.slice(0, gap.index) : rest);
    rest = gap ? rest.slice(gap.index + gap[0].length) : '';
  }
  return Number(!complete);
}

function trimBlanks(text: string, separators: string): string {
  const isBlank = (character: string): boolean => /[ \t\n]/.test(character) && separators.includes(character);
  let [start, end] = [0, text.length];
  while (start < end && isBlank(text.charAt(start))) start += 1;
  while (end > start && isBlank(text.charAt(end - 1))) end -= 1;
  return text.slice(start, end);
}

export function mapfile(shell: Shell, args: readonly string[]): Status {
  shell.needsBash('`mapfile`');
  const { flags, names } = parseOptions(args, 'dnOsuCc');
  if (flags.size !== 1 || !flags.has('t')) shell.run.unsupported('`mapfile` without a plain -t');
  const text = shell.stdin.readAll();
  shell.variables.set(names[0] ?? 'MAPFILE', isUncertain(text) ? [shell.run.derived(text)] : splitLines(text));
  return 0;
}
