import { complain, environmentOf, Input, joinLines, type Process, type Program, splitLines } from '../process';
import { ENVIRONMENT, isUncertain, type Status, UnknownStatus } from '../unknown';
import { unknownOutcome } from './filters';
import { hasOnlyFlags, type Options, parseOptions } from './options';
import { splitShellWords } from './shell-words';
import { isDuration } from './time';
import { runUnmodelled } from './unmodelled';

function spawnRest(process: Process, argv: readonly string[]): Status {
  return argv.length === 0 ? runUnmodelled(process) : process.run.spawn({ ...process, argv });
}

/** What follows a program's own options. `takesValue` matches those that consume the next argument. */
function afterOptions(args: readonly string[], takesValue: RegExp): readonly string[] {
  let index = 0;
  while (args[index]?.startsWith('-') && args[index] !== '-') index += takesValue.test(args[index] ?? '') ? 2 : 1;
  return args.slice(index);
}

function env(process: Process): Status {
  let rest = afterOptions(process.argv.slice(1), /^-u$/);
  const options = process.argv.slice(1, process.argv.length - rest.length);
  if (options.some((option) => /^-(?![iu-]$)/.test(option))) return runUnmodelled(process);
  const variables = options.includes('-i') ? new Map<string, string>() : process.env.allExported();
  for (const option of options) variables.delete(option);
  for (; /^\w+=/.test(rest[0] ?? ''); rest = rest.slice(1)) {
    const [name = '', ...value] = (rest[0] ?? '').split('=');
    variables.set(name, value.join('='));
  }
  if (rest.length > 0) return spawnRest({ ...process, env: environmentOf(variables) }, rest);
  process.stdout.write(process.run.unknown('the whole environment', ENVIRONMENT));
  return 0;
}

const XARGS_FAILED = 123;

function xargs(process: Process): Status {
  const { run } = process;
  const input = process.stdin.readAll();
  const args = process.argv.slice(1);
  const command = afterOptions(args, /^-[InPLd]$/);
  const options = parseOptions(args.slice(0, args.length - command.length), 'InPLd');
  const base = command.length > 0 ? command : ['echo'];
  const placeholder = options.flags.get('I')?.[0];
  const known = !isUncertain(input) && hasOnlyFlags(options, 'rIn');
  const batches = known
    ? batchesOf(input, options)
    : [[isUncertain(input) ? input.trim() : run.unknown('the arguments that `xargs` builds', input)]];
  if (!batches) return unknownOutcome(process, input, 1);
  const statuses = batches.map((words) => {
    const argv = placeholder
      ? base.map((argument) => argument.split(placeholder).join(words.join(' ')))
      : [...base, ...words];
    return run.spawn({ ...process, argv, stdin: new Input('') });
  });
  const failure = statuses.find((status) => status !== 0) ?? 0;
  if (failure === 0) return 0;
  if (typeof failure !== 'number') return new UnknownStatus(failure.text, XARGS_FAILED, failure.usuallySucceeds);
  // With arguments that we could not work out, the command may not have run at all.
  return known ? XARGS_FAILED : new UnknownStatus(run.unknown('whether `xargs` runs its command', input), XARGS_FAILED);
}

/** The words for each run of the command. Undefined where xargs reads quotes in a way of its own. */
function batchesOf(input: string, { flags }: Options): string[][] | undefined {
  if (/['"]/.test(input) && /\\|\n./s.test(input)) return undefined;
  if (flags.has('I')) {
    const lines = splitLines(input).map((line) => line.trimStart());
    return /['"\\]/.test(input) ? undefined : lines.filter(Boolean).map((line) => [line]);
  }
  const words = splitShellWords(input);
  const size = Number(flags.get('n')?.[0] ?? Number.MAX_SAFE_INTEGER);
  if (!words || !(size > 0)) return undefined;
  if (words.length === 0) return flags.has('r') ? [] : [[]];
  return Array.from({ length: Math.ceil(words.length / size) }, (_, index) =>
    words.slice(index * size, (index + 1) * size),
  );
}

/** `uv run`, `poetry run` and the like. */
function projectRunner(process: Process): Status {
  const takesValue = /^(--(with|python|project|directory|extra|group|env-file|with-requirements)|-p)$/;
  const [verb, ...args] = afterOptions(process.argv.slice(1), takesValue);
  if (verb !== 'run') return runUnmodelled(process);
  const command = afterOptions(args, takesValue);
  const [first = ''] = command;
  if (!first.endsWith('.py') && !args.includes('--script')) return spawnRest(process, command);
  const env =
    process.argv[0] === 'uv' ? environmentOf(process.env.allExported().set('UV', '/usr/bin/uv')) : process.env;
  return spawnRest({ ...process, env }, ['python3', ...command]);
}

/** `npx tsx` and the like. Other packages are programs that we do not model. */
function packageRunner(process: Process): Status {
  const args = process.argv.slice(1);
  const command = afterOptions(args[0] === 'exec' || args[0] === 'dlx' ? args.slice(1) : args, /^(-p|--package)$/);
  if (/^(tsx|ts-node)(@|$)/.test(command[0] ?? '')) return spawnRest(process, ['tsx', ...command.slice(1)]);
  const fetchesByName = /x$/.test(process.argv[0] ?? '') && command.length > 0;
  return runUnmodelled(fetchesByName ? { ...process, argv: command } : process);
}

const passThrough: Program = (process) => spawnRest(process, afterOptions(process.argv.slice(1), /^-n$/));

const TIMEOUT_FAILED = 125;

function timeout(process: Process): Status {
  const { run } = process;
  const [limit = '', ...command] = afterOptions(process.argv.slice(1), /^(-[ks]|--signal|--kill-after)$/);
  if (!isDuration(limit)) return complain(process, TIMEOUT_FAILED);
  const { slept } = run;
  const status = spawnRest(process, command);
  if (run.slept - slept >= Number.parseFloat(limit)) run.unsupported('a command that `timeout` cuts short');
  return status;
}

export const WRAPPERS: Readonly<Record<string, Program>> = {
  env,
  xargs,
  timeout,
  gtimeout: timeout,
  nohup: passThrough,
  nice: passThrough,
  uv: projectRunner,
  poetry: projectRunner,
  pipenv: projectRunner,
  npx: packageRunner,
  bunx: packageRunner,
  pnpm: packageRunner,
  yarn: packageRunner,
  printenv: (process) => {
    const [, name] = process.argv;
    if (name === undefined) return env(process);
    const value = process.env.exported(name);
    process.stdout.write(joinLines(value === undefined ? [] : [value]));
    return Number(value === undefined);
  },
};
