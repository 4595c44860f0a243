import type { Dialect } from '../../../syntax/regex/dialects';
import { Disk } from '../../disk';
import { checkSystemRegex } from '../../macos';
import { compile, replaceMatches, requireAscii, searchAll } from '../../patterns';
import { anyUncertain, complain, type Process, splitLines } from '../../process';
import type { Run } from '../../run';
import { isUncertain, type Status, unknownFailure } from '../../unknown';
import { readOperands, unknownOutcome, unknownOutput } from '../filters';
import { hasFlag, hasOnlyFlags, parseOptions } from '../options';
import { parseSed, type SedCommand } from './parse';
import { decoded, type Flaw, flawIn, posixPattern } from './patterns';

const MISSING_FILE = 2;

export function sed(process: Process): Status {
  const { run } = process;
  const options = parseOptions(process.argv.slice(1), 'e');
  const scripts = options.flags.get('e');
  const files = options.operands.slice(scripts ? 0 : 1);
  if (hasFlag(options, 'i', '--in-place')) {
    for (const path of files.filter(Boolean).map((file) => Disk.resolve(process.cwd, file))) {
      const before = run.disk.read(path);
      if (before !== undefined) run.disk.write(path, run.unknown('what `sed -i` writes', before), false);
    }
    return unknownOutcome({ ...process, stdout: process.stderr }, '', 1);
  }
  const input = readOperands(process, files);
  const commands = parseSed(scripts ? scripts.join('\n') : (options.operands[0] ?? '?'));
  // A script that does not compile fails first, and not with the status that blocks.
  if (input === undefined) return commands ? MISSING_FILE : unknownFailure(run.unknown('how this use of sed fails'));
  if (!commands || !hasOnlyFlags(options, 'neEr') || files.length > 1) return unknownOutcome(process, input, 1);
  if (anyUncertain(process.argv)) return unknownOutput(process, input);
  const dialect = hasFlag(options, 'E', 'r') ? 'extended' : 'basic';
  const flaw = flawIn(commands, dialect);
  if (flaw) return refuse(process, dialect, flaw);
  if (isUncertain(input)) return unknownOutput(process, input);
  process.stdout.write(new Editor(run, input, dialect, options.flags.has('n')).edit(commands));
  return 0;
}

function refuse(process: Process, dialect: Dialect, { pattern, reference }: Flaw): Status {
  const { run } = process;
  if (!reference) {
    compile(run, dialect, pattern);
    return run.unsupported('an invalid sed pattern');
  }
  const cure = dialect === 'basic' ? 'Add -E, or write groups as \\( and \\).' : 'With -E, write groups as ( and ).';
  run.fault(
    'hook-pattern-dead',
    `The pattern \`${pattern}\` has no group for \`${reference}\`, so sed fails and prints nothing. ${cure}`,
  );
  return complain(process);
}

class Editor {
  private readonly lines: readonly string[];
  private readonly openRanges: SedCommand[] = [];
  private index = 0;
  private line = '';
  private output = '';
  /** The last line of the input has no line break, and gets one only if more is printed after it. */
  private owesBreak = false;

  constructor(
    private readonly run: Run,
    private readonly input: string,
    private readonly dialect: Dialect,
    private readonly silent: boolean,
  ) {
    this.lines = splitLines(input);
  }

  edit(commands: readonly SedCommand[]): string {
    for (; this.index < this.lines.length; this.index++) {
      this.line = this.lines[this.index] ?? '';
      const ending = this.cycle(commands);
      if (ending !== 'delete' && !this.silent) this.print();
      if (ending === 'quit') break;
    }
    return this.output;
  }

  private cycle(commands: readonly SedCommand[]): 'next' | 'delete' | 'quit' {
    let replaced = false;
    for (let next = 0; next < commands.length; next++) {
      this.run.step(0.2);
      const command = commands[next] as SedCommand;
      const { name, operands, target } = command;
      if (this.addresses(command) === command.negated) {
        if (name === '{') next = target;
      } else if (name === 's') replaced = this.substitute(operands) || replaced;
      else if (name === 'y')
        this.line = this.line.replace(/[\s\S]/g, (each) => operands[1]?.[operands[0]?.indexOf(each) ?? -1] ?? each);
      else if (name === 'p') this.print();
      else if (name === 'd') return 'delete';
      else if (name === 'N' && this.index + 1 < this.lines.length) this.line += `\n${this.lines[++this.index]}`;
      else if (name === 'q' || name === 'N') return 'quit';
      else if (name === 'b' || (name === 't' && replaced)) {
        next = target;
        replaced &&= name === 'b';
      }
    }
    return 'next';
  }

  private print(): void {
    const lacksBreak = this.index === this.lines.length - 1 && !this.input.endsWith('\n');
    this.output = this.run.bounded(`${this.output}${this.owesBreak ? '\n' : ''}${this.line}${lacksBreak ? '' : '\n'}`);
    this.owesBreak = lacksBreak;
  }

  private addresses(command: SedCommand): boolean {
    const [from, to] = command.addresses;
    if (from === undefined) return true;
    if (to === undefined) return this.isAt(from);
    const open = this.openRanges.indexOf(command);
    if (open < 0 && !this.isAt(from)) return false;
    const ends = /^\d/.test(to) ? this.index + 1 >= Number(to) : open >= 0 && this.isAt(to);
    if (open >= 0 && ends) this.openRanges.splice(open, 1);
    else if (open < 0 && !ends) this.openRanges.push(command);
    return true;
  }

  private isAt(address: string): boolean {
    if (address.startsWith('/'))
      return this.run.world.regexes.exec(this.regex(address.slice(1, -1), ''), this.line) !== null;
    return this.index + 1 === (address === '$' ? this.lines.length : Number(address));
  }

  private regex(written: string, flags: string): RegExp {
    const pattern = posixPattern(written);
    const regex = compile(this.run, this.dialect, pattern, flags) ?? this.run.unsupported('this sed pattern');
    requireAscii(this.run, regex, this.line);
    checkSystemRegex(this.run, this.dialect, pattern, flags, this.line);
    return regex;
  }

  private substitute([pattern = '', replacement = '', flags = '']: readonly string[]): boolean {
    const regex = this.regex(pattern, /i/i.test(flags) ? 'i' : '');
    const all = withoutEmptyAfterMatch(searchAll(this.run, regex, this.line, true));
    const nth = Number.parseInt(flags, 10) || 1;
    const found = flags.includes('g') ? all : all.slice(nth - 1, nth);
    if (found.length === 0) return false;
    this.line = replaceMatches(this.run, this.line, found, (match) => this.expand(replacement, match, regex));
    if (flags.includes('p')) this.print();
    return true;
  }

  private expand(replacement: string, match: RegExpExecArray, regex: RegExp): string {
    return replacement.replace(/&|\\(\d)|\\(?:x[\da-fA-F]{2}|[\s\S])/g, (token, group?: string) => {
      if (token === '&') return match[0];
      if (!group) return decoded(token) ?? token.slice(1);
      const text = match[Number(group)];
      // Unlike sed, JavaScript forgets a group's match each time that the group around it repeats.
      if (text === undefined && /\)[*+{]/.test(regex.source)) this.run.unsupported('this group in a sed replacement');
      return text ?? '';
    });
  }
}

/** Unlike JavaScript, sed finds no empty match right after another match. */
function withoutEmptyAfterMatch(found: readonly RegExpExecArray[]): RegExpExecArray[] {
  return found.filter((match, index) => {
    const previous = found[index - 1];
    return match[0] !== '' || !previous || previous.index + previous[0].length !== match.index;
  });
}
