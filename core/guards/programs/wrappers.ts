import { environmentOf, Input, joinLines, type Process, type Program } from '../process';
import { ENVIRONMENT, isUncertain, type Status, UnknownStatus } from '../unknown';
import { unknownOutput } from './filters';
import { splitShellWords } from './shell-words';
import { runUnmodelled } from './unmodelled';

function spawnRest(process: Process, argv: readonly string[]): Status {
  return argv.length === 0 ? runUnmodelled(process) : process.run.spawn({ ...process, argv });
}

/** What follows a program's own options. `takesValue` matches those that consume the next argument. */
export function afterOptions(args: readonly string[], takesValue: RegExp): readonly string[] {
  let index = 0;
  while (args[index]?.startsWith('-') && args[index] !== '-') index += takesValue.test(args[index] ?? '') ? 2 : 1;
  return args.slice(index);
}

function env(process: Process): Status {
  const variables = process.argv.includes('-i') ? new Map<string, string>() : process.env.allExported();
  let rest = afterOptions(process.argv.slice(1), /^-u$/);
  for (; /^\w+=/.test(rest[0] ?? ''); rest = rest.slice(1)) {
    const [name = '', ...value] = (rest[0] ?? '').split('=');
    variables.set(name, value.join('='));
  }
  if (rest.length > 0) return spawnRest({ ...process, env: environmentOf(variables) }, rest);
  process.stdout.write(process.run.unknown('the whole environment', ENVIRONMENT));
  return 0;
}

function xargs(process: Process): Status {
  const { run } = process;
  const input = process.stdin.readAll();
  const args = process.argv.slice(1);
  const command = afterOptions(args, /^-[InPLd]$/);
  const flags = args.slice(0, args.length - command.length).filter((flag) => flag !== '-r');
  const placeholder = flags[0] === '-I' ? flags[1] : /^-I(.+)/.exec(flags[0] ?? '')?.[1];
  const child = (argv: readonly string[]): Status => run.spawn({ ...process, argv, stdin: new Input('') });
  const base = command.length > 0 ? command : ['echo'];
  const words =
    isUncertain(input) || flags.length > 0
      ? [isUncertain(input) ? input.trim() : run.unknown('the arguments that `xargs` builds', input)]
      : splitShellWords(input);
  if (!words) return unknownOutput(process, input, 1);
  if (input.trim() === '' && (args.includes('-r') || placeholder)) return 0;
  const status = child(
    placeholder ? base.map((argument) => argument.split(placeholder).join(words.join(' '))) : [...base, ...words],
  );
  return typeof status === 'number' ? (status === 0 ? 0 : 123) : new UnknownStatus(status.text, 123);
}

/** `uv run`, `poetry run` and the like. */
function projectRunner(process: Process): Status {
  const takesValue = /^(--(with|python|project|directory|extra|group|env-file|with-requirements)|-p)$/;
  const [verb, ...args] = afterOptions(process.argv.slice(1), takesValue);
  if (verb !== 'run') return runUnmodelled(process);
  const command = afterOptions(args, takesValue);
  const [first = ''] = command;
  if (!first.endsWith('.py') && !args.includes('--script')) return spawnRest(process, command);
  return spawnRest(process, ['python3', ...command]);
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
const timeout: Program = (process) => spawnRest(process, afterOptions(process.argv.slice(1), /^-[ks]$/).slice(1));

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
