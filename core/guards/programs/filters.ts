import { Disk } from '../disk';
import { anyUncertain, type Process, type Program } from '../process';
import { isUncertain, type Status, UnknownStatus } from '../unknown';

export interface Options {
  /** Each flag that was given, with its values. Long flags keep their dashes. */
  readonly flags: ReadonlyMap<string, readonly string[]>;
  readonly operands: readonly string[];
}

/** Reads arguments as GNU tools do. `takesValue` holds the short flags that are followed by a value. */
export function parseOptions(args: readonly string[], takesValue = ''): Options {
  const flags = new Map<string, string[]>();
  const operands: string[] = [];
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
        if (hasValue) break;
      }
    }
  }
  return { flags, operands };
}

export function hasOnlyFlags({ flags }: Options, known: string): boolean {
  return [...flags.keys()].every((flag) => flag.length === 1 && known.includes(flag));
}

/** The named files joined, or standard input. Undefined if one is missing. */
export function readOperands(process: Process, files: readonly string[]): string | undefined {
  if (files.length === 0) return process.stdin.readAll();
  const texts = files.map((file) =>
    file === '-' || file === '/dev/stdin'
      ? process.stdin.readAll()
      : process.run.disk.read(Disk.resolve(process.cwd, file)),
  );
  return texts.includes(undefined) ? undefined : process.run.bounded(texts.join(''));
}

/** The output of a text tool that we could not work out. Such a tool does nothing but print. */
export function unknownOutput(process: Process, input: string, failure?: number): Status {
  const { run, argv } = process;
  const given = `${input} ${argv.slice(1).join(' ')}`;
  const text = isUncertain(given)
    ? run.derived(given)
    : run.unknown(`the output of \`${argv[0]}\` with these options`, given);
  process.stdout.write(text);
  return failure === undefined ? 0 : new UnknownStatus(text, failure);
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
    const output = isUncertain(input) || anyUncertain(process.argv) ? undefined : transform(input, options, process);
    if (output === undefined) return unknownOutput(process, input);
    process.stdout.write(output);
    return 0;
  };
}
