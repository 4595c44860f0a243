import { Disk } from '../disk';
import { anyUncertain, complain, opensByName, type Process, type Program } from '../process';
import { fileMark, isUncertain, type Status, UnknownStatus } from '../unknown';
import { type Options, parseOptions } from './options';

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
    const files = options.operands.slice(leadingOperands);
    const input = readOperands(process, files);
    if (input === undefined) return 1;
    process.run.bounded(input);
    // Tools differ in which of two values they take, and in what they put between two files.
    const isRepeated = files.length > 1 || [...options.flags.values()].some(({ length }) => length > 1);
    const output =
      isRepeated || anyUncertain(process.argv)
        ? undefined
        : transform(isUncertain(input) ? '' : input, options, process);
    if (output === undefined) return unknownOutcome(process, input, 1);
    if (isUncertain(input)) return unknownOutput(process, input);
    process.stdout.write(process.run.bounded(output));
    return 0;
  };
}
