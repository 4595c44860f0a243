import { complain } from '../process';
import { locateProgram } from '../programs/installed';
import type { Status } from '../unknown';
import { BUILTINS } from './builtins';
import { runProgram } from './commands';
import type { Shell } from './shell';

/** Prints what each name stands for, and tells which were found. */
function describe(shell: Shell, args: readonly string[], inProse: boolean): boolean[] {
  const names = args.filter((argument) => !argument.startsWith('-'));
  return names.map((name) => {
    const kind = shell.functions.has(name) ? 'function' : BUILTINS.has(name) ? 'builtin' : 'file';
    const path = kind === 'file' || args.includes('-P') ? locateProgram(shell, name) : name;
    if (path === undefined) return false;
    shell.stdout.write(`${args.includes('-t') ? kind : inProse ? shell.run.unknown('what `type` prints') : path}\n`);
    return true;
  });
}

export function type(shell: Shell, args: readonly string[]): Status {
  if (args[0]?.startsWith('-')) shell.needsBash(`\`type ${args[0]}\``);
  return Number(describe(shell, args, !args.includes('-P')).includes(false));
}

export function hash(shell: Shell, args: readonly string[]): Status {
  return Number(args.some((name) => !name.startsWith('-') && locateProgram(shell, name) === undefined));
}

export function command(shell: Shell, args: readonly string[]): Status {
  const [first = '--', ...rest] = args;
  if (first === '-v' || first === '-V') {
    if (rest.length > 1) shell.needsBash('`command -v` with several names');
    return Number(rest.length > 0 && !describe(shell, rest, first === '-V').includes(true));
  }
  const argv = first === '-p' || first === '--' ? rest : args;
  return argv.length === 0 ? 0 : runProgram(shell, argv);
}

export function builtin(shell: Shell, args: readonly string[]): Status {
  shell.needsBash('`builtin`');
  return BUILTINS.has(args[0] ?? ':') ? command(shell, args) : complain(shell);
}
