import { memoize } from '../../model/memo';
import { Disk } from '../disk';
import { compile, replaceMatches, searchAll } from '../patterns';
import { anyUncertain, joinLines, type Process, splitLines } from '../process';
import type { Run } from '../run';
import { isUncertain, type Status } from '../unknown';
import { hasOnlyFlags, parseOptions, readOperands, unknownOutput } from './filters';

interface Command {
  /** A line number, `$`, `/regex/` or empty. */
  readonly address: string;
  readonly negated: boolean;
  readonly name: string;
  /** A label, or the pattern, replacement and flags of `s`. */
  readonly operands: readonly string[];
}

const COMMAND = /[\s;]*(\d+|\$|\/(?:\\.|[^\\/])*\/)?\s*(!)?\s*(?:([dpqN])|([:bt])\s*(\w*)|s([^\\\n]))/y;
const BRACKET = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]/y;

/** Undefined for a script that uses more than we model. */
const parseScript = memoize((script): Command[] | undefined => {
  const commands: Command[] = [];
  let position = 0;
  const readUntil = (delimiter: string, isPattern: boolean): string => {
    let text = '';
    while (position < script.length && script.charAt(position) !== delimiter) {
      BRACKET.lastIndex = position;
      const token =
        (isPattern && BRACKET.exec(script)?.[0]) ||
        script.slice(position, position + (script.charAt(position) === '\\' ? 2 : 1));
      position += token.length;
      text += token === `\\${delimiter}` ? delimiter : token;
    }
    position += 1;
    return text;
  };
  while (/[^\s;]/.test(script.slice(position))) {
    COMMAND.lastIndex = position;
    const [whole, address = '', negated, simple, jump, label = '', delimiter] = COMMAND.exec(script) ?? [];
    if (whole === undefined) return undefined;
    position += whole.length;
    const operands = delimiter
      ? [readUntil(delimiter, true), readUntil(delimiter, false), /^\w*/.exec(script.slice(position))?.[0] ?? '']
      : [label];
    const [pattern, replacement = '', flags = ''] = operands;
    if (position > script.length || (delimiter && (!pattern || /[^gpiI]/.test(flags) || /\\[LUluE]/.test(replacement))))
      return undefined;
    position += flags.length;
    commands.push({ address, negated: negated !== undefined, name: simple ?? jump ?? 's', operands });
  }
  return commands;
});

export function sed(process: Process): Status {
  const { run } = process;
  const options = parseOptions(process.argv.slice(1), 'e');
  const scripts = options.flags.get('e');
  const files = options.operands.slice(scripts ? 0 : 1);
  const input = readOperands(process, files);
  if (input === undefined) return 2;
  if (options.flags.has('i')) {
    for (const file of files)
      run.disk.write(Disk.resolve(process.cwd, file), run.unknown('what `sed -i` writes', input), false);
    return 0;
  }
  const commands = parseScript((scripts ?? options.operands.slice(0, 1)).join('\n'));
  if (!commands || !hasOnlyFlags(options, 'neEr') || isUncertain(input) || anyUncertain(process.argv))
    return unknownOutput(process, input);
  const extended = options.flags.has('E') || options.flags.has('r');
  const output = joinLines(edit(run, commands, splitLines(input), extended, options.flags.has('n')));
  process.stdout.write(input.endsWith('\n') ? output : output.slice(0, -1));
  return 0;
}

function edit(
  run: Run,
  commands: readonly Command[],
  lines: readonly string[],
  extended: boolean,
  silent: boolean,
): string[] {
  const regex = (pattern: string, flags = ''): RegExp =>
    compile(run, extended ? 'extended' : 'basic', pattern.replace(/\\[\s\S]/g, controlCharacter), flags) ??
    run.unsupported('an invalid sed pattern');
  const output: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    let line: string | undefined = lines[index];
    let replaced = false;
    for (let next = 0; next < commands.length && line !== undefined; next++) {
      run.step(0.2);
      const { address, negated, name, operands } = commands[next] as Command;
      const applies = address.startsWith('/')
        ? run.world.regexes.exec(regex(address.slice(1, -1)), line) !== null
        : address === '' || index + 1 === (address === '$' ? lines.length : Number(address));
      if (applies === negated) continue;
      const [pattern = '', replacement = '', flags = ''] = operands;
      if (name === 's') {
        const all = withoutEmptyAfterMatch(searchAll(run, regex(pattern, /i/i.test(flags) ? 'i' : ''), line, true));
        line = replaceMatches(run, line, flags.includes('g') ? all : all.slice(0, 1), (match) =>
          expand(replacement, match),
        );
        replaced ||= all.length > 0;
        if (all.length > 0 && flags.includes('p')) output.push(line);
      } else if (name === 'p') output.push(line);
      else if (name === 'd') line = undefined;
      else if (name === 'N' && index + 1 < lines.length) line += `\n${lines[++index]}`;
      else if (name === 'q' || name === 'N') [index, next] = [lines.length, commands.length];
      else if (name === 'b' || (name === 't' && replaced)) {
        next = pattern
          ? commands.findIndex((command) => command.name === ':' && command.operands[0] === pattern)
          : commands.length;
        replaced &&= name === 'b';
      }
    }
    if (line !== undefined && !silent) output.push(line);
  }
  return output;
}

function controlCharacter(escaped: string): string {
  return { '\\n': '\n', '\\t': '\t', '\\r': '\r' }[escaped] ?? escaped;
}

/** Unlike JavaScript, sed finds no empty match right after another match. */
function withoutEmptyAfterMatch(found: readonly RegExpExecArray[]): RegExpExecArray[] {
  return found.filter((match, index) => {
    const previous = found[index - 1];
    return match[0] !== '' || !previous || previous.index + previous[0].length !== match.index;
  });
}

function expand(replacement: string, match: RegExpExecArray): string {
  return replacement.replace(/&|\\(\d)|\\[\s\S]/g, (token, group?: string) => {
    if (token === '&') return match[0];
    return group ? (match[Number(group)] ?? '') : controlCharacter(token).slice(-1);
  });
}
