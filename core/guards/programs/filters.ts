import { Disk } from '../disk';
import { anyUncertain, complain, opensByName, type Process, type Program } from '../process';
import { fileMark, isUncertain, type Status, UnknownStatus } from '../unknown';

export interface Options {
  /** Each flag that was given, with its values. Long flags keep their dashes. */
  readonly flags: ReadonlyMap<string, readonly string[]>;
  readonly operands: readonly string[];
  /** The last flag needs a value and has none. */
  readonly lacksValue: boolean;
}

/** Reads arguments as GNU tools do. `takesValue` holds the short flags that are followed by a value. */
export function parseOptions(args: readonly string[], takesValue = ''): Options {
  const flags = new Map<string, string[]>();
  const operands: string[] = [];
  let lacksValue = false;
  const add = (flag: string, value: string): void => void flags.set(flag, [...(flags.get(flag) ?? []), value]);
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] ?? '';
    if (argument === '--') {
      operands.push(...args.slice(index + 1));
      break;
    }
    if (!argument.startsWith('-') || argument === '-') operands.push(argument);
    else if (argument.startsWith('--')) add(argument.split('=', 1)[0] ?? '', argument.slice(argument.indexOf('=') + 1));
    else {
      for (let position = 1; position < argument.length; position++) {
        const letter = argument.charAt(position);
        const hasValue = takesValue.includes(letter);
        add(letter, hasValue ? argument.slice(position + 1) || (args[++index] ?? '') : '');
        lacksValue ||= index === args.length;
        if (hasValue) break;
      }
    }
  }
  return { flags, operands, lacksValue };
}

export function hasOnlyFlags({ flags }: Options, known: string): boolean {
  for (const flag of flags.keys()) if (flag.length > 1 || !known.includes(flag)) return false;
  return true;
}

type Reader = Pick<Process, 'run' | 'cwd' | 'stdin' | 'stderr'>;

/** The named files joined, or standard input. Undefined, after a complaint, if one is missing. */
export function readOperands(process: Reader, files: readonly string[]): string | undefined {
  if (files.length === 0) return process.stdin.readAll();
  const texts = files.map((file) => readOperand(process, file));
  if (!texts.includes(undefined)) return process.run.bounded(texts.join(''));
  if (texts.some((text) => text)) process.run.unsupported('reading several files of which one is missing');
  complain(process);
  return undefined;
}

function readOperand({ run, cwd, stdin }: Reader, file: string): string | undefined {
  if (file === '/dev/stdin' || file === '/dev/fd/0') return opensByName(run, stdin) ? stdin.readAll() : undefined;
  if (file === '-') return stdin.readAll();
  return file === '' ? undefined : run.disk.readIfPresent(Disk.resolve(cwd, file));
}

function printUnknown({ run, argv, stdout }: Process, input: string): string {
  // A file that was read as known text carries no mark of its own.
  const given = `${run.disk.filesWithin(input).map(fileMark).join('')}${input} ${argv.slice(1).join(' ')}`;
  const text = isUncertain(given)
    ? run.derived(given)
    : run.unknown(`the output of \`${argv[0]}\` with these options`, given);
  stdout.write(text);
  return text;
}

/** The output of a text tool that we could not work out. It succeeds, or else may exit with `failure`. */
export function unknownOutput(process: Process, input: string, failure?: number): Status {
  const text = printUnknown(process, input);
  return failure === undefined ? 0 : new UnknownStatus(text, failure);
}

/** As `unknownOutput`, for a use of a tool so unfamiliar that it might also fail. */
export function unknownOutcome(process: Process, input: string, failure?: number): Status {
  return new UnknownStatus(printUnknown(process, input), failure, true);
}

export interface Filter {
  readonly takesValue?: string;
  /** How many operands come before the files. */
  readonly leadingOperands?: number;
  /** Undefined for options that we do not model. */
  transform(input: string, options: Options, process: Process): string | undefined;
}

/** A program that turns its input into its output. */
export function filter({ takesValue, leadingOperands = 0, transform }: Filter): Program {
  return (process) => {
    const options = parseOptions(process.argv.slice(1), takesValue);
    const input = readOperands(process, options.operands.slice(leadingOperands));
    if (input === undefined) return 1;
    process.run.bounded(input);
    const output = anyUncertain(process.argv)
      ? undefined
      : transform(isUncertain(input) ? '' : input, options, process);
    if (output === undefined) return unknownOutcome(process, input, 1);
    if (isUncertain(input)) return unknownOutput(process, input);
    process.stdout.write(process.run.bounded(output));
    return 0;
  };
}
