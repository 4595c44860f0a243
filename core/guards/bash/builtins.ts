import { Disk } from '../disk';
import { locateProgram } from '../programs/installed';
import { echoText, formatText } from '../programs/printing';
import { isUncertain, type Status, UnknownStatus } from '../unknown';
import { arithmeticOfText, isNonZero } from './arithmetic';
import { runProgram } from './commands';
import { testStatus } from './conditions';
import { mapfile, read } from './read';
import { runText, sourceFile } from './script';
import type { Shell } from './shell';

type Builtin = (shell: Shell, args: readonly string[]) => Status;

const SHORT_OPTIONS: Readonly<Record<string, string>> = {
  e: 'errexit',
  u: 'nounset',
  f: 'noglob',
  a: 'allexport',
  E: 'errtrace',
};
const HARMLESS_SHELL_OPTIONS = /^(nocasematch|nullglob|inherit_errexit|extglob|expand_aliases)$/;
const USAGE_ERROR = 2;

function givenStatus(shell: Shell, text: string | undefined): Status {
  if (text === undefined) return shell.status;
  if (isUncertain(text)) return new UnknownStatus(text);
  return /^-?\d+$/.test(text) ? Number(text) & 0xff : USAGE_ERROR;
}

function exit(shell: Shell, [code]: readonly string[]): Status {
  const status = givenStatus(shell, code);
  if (typeof status === 'number') shell.run.noteExit(status);
  shell.jump = { kind: 'exit' };
  return status;
}

function leaveLoop(kind: 'break' | 'continue'): Builtin {
  return (shell, [levels]) => {
    if (shell.loops > 0) shell.jump = { kind, levels: Math.min(Number(levels ?? 1), shell.loops) };
    return 0;
  };
}

/** Also reads the options that a shell is started with. Returns the arguments after the options. */
export function applyOptions(shell: Shell, args: readonly string[]): readonly string[] | undefined {
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] ?? '';
    if (argument === '--') return args.slice(index + 1);
    if (!/^[-+]./.test(argument)) return args.slice(index);
    for (const letter of argument.slice(1)) {
      const option = letter === 'o' ? args[++index] : SHORT_OPTIONS[letter];
      if (option === 'pipefail') shell.needsBash('`pipefail`');
      if (option) shell.setOption(option, argument.startsWith('-'));
    }
  }
  return undefined;
}

function shopt(shell: Shell, [flag, ...names]: readonly string[]): Status {
  shell.needsBash('`shopt`');
  for (const name of names) {
    if ((flag !== '-s' && flag !== '-u') || !HARMLESS_SHELL_OPTIONS.test(name))
      shell.run.unsupported(`\`shopt ${flag} ${name}\``);
    shell.setOption(name, flag === '-s');
  }
  return 0;
}

function changeDirectory(shell: Shell, args: readonly string[]): Status {
  const target = args.find((argument) => !/^-[-LP]$/.test(argument)) ?? shell.run.world.home;
  if (target === '-') shell.run.unsupported('`cd -`');
  const path = Disk.resolve(shell.cwd, target);
  if (!shell.run.disk.exists(path, 'directory')) return 1;
  shell.cwd = path;
  shell.variables.set('PWD', path);
  return 0;
}

function trap(shell: Shell, args: readonly string[]): Status {
  const [action = '', ...signals] = args[0] === '--' ? args.slice(1) : args;
  const traps = new Map(shell.traps);
  for (const signal of signals.map((name) => (name === '0' ? 'EXIT' : name.toUpperCase()))) {
    if (signal === 'ERR') shell.needsBash('`trap ERR`');
    if (action === '-') traps.delete(signal);
    else traps.set(signal, action);
  }
  shell.traps = traps;
  return 0;
}

function printf(shell: Shell, args: readonly string[]): Status {
  const [first, name] = args;
  if (first === '-v' && name) shell.variables.set(name, formatText(shell.run, args.slice(2)));
  else shell.stdout.write(formatText(shell.run, args));
  return 0;
}

/** `command -v`, `type` and `hash` */
function describe(shell: Shell, args: readonly string[]): Status {
  const name = args.find((argument) => !argument.startsWith('-')) ?? '';
  const isFunction = shell.functions.has(name);
  const path = isFunction || BUILTINS.has(name) ? name : locateProgram(shell.run, name);
  if (path !== undefined) shell.stdout.write(`${args.includes('-t') ? (isFunction ? 'function' : 'file') : path}\n`);
  return Number(path === undefined);
}

function unset(shell: Shell, args: readonly string[]): Status {
  for (const name of args.filter((argument) => !argument.startsWith('-'))) {
    if (name.includes('[')) shell.run.unsupported('`unset` of an element');
    if (args[0] === '-f') shell.functions = new Map([...shell.functions].filter(([other]) => other !== name));
    else shell.variables.set(name, undefined, false);
  }
  return 0;
}

function print(shell: Shell, text: string): Status {
  shell.stdout.write(text);
  return 0;
}

function source(shell: Shell, [file = '', ...args]: readonly string[]): Status {
  return sourceFile(shell, file, args);
}

const unsupported: (name: string) => [string, Builtin] = (name) => [
  name,
  (shell) => shell.run.unsupported(`\`${name}\``),
];

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map<string, Builtin>([
  ['echo', (shell, args) => print(shell, echoText(args, shell.posix))],
  ['printf', printf],
  ['pwd', (shell) => print(shell, `${shell.cwd}\n`)],
  ['test', testStatus],
  ['[', (shell, args) => (args.at(-1) === ']' ? bracketTest(shell, args.slice(0, -1)) : USAGE_ERROR)],
  ['exit', exit],
  ['break', leaveLoop('break')],
  ['continue', leaveLoop('continue')],
  ['cd', changeDirectory],
  ['trap', trap],
  ['shopt', shopt],
  ['unset', unset],
  ['read', (shell, args) => read(shell, args)],
  ['mapfile', (shell, args) => mapfile(shell, args)],
  ['readarray', (shell, args) => mapfile(shell, args)],
  ['type', describe],
  ['hash', (shell, [name = '']) => Number(locateProgram(shell.run, name) === undefined)],
  ['command', (shell, args) => (/^-[vV]$/.test(args[0] ?? '') ? describe(shell, args) : runProgram(shell, args))],
  ['builtin', (shell, args) => runProgram(shell, args)],
  ['eval', (shell, args) => runText(shell, args.join(' '))],
  ['let', (shell, args) => args.reduce((_, text) => Number(!isNonZero(shell, arithmeticOfText(shell, text))), 1)],
  ['.', source],
  [
    'source',
    (shell, args) => {
      shell.needsBash('`source`');
      return source(shell, args);
    },
  ],
  [
    'return',
    (shell, [code]) => {
      if (!shell.hidden && shell.source.path === shell.name && !shell.posix) return USAGE_ERROR;
      shell.jump = { kind: 'return' };
      return givenStatus(shell, code);
    },
  ],
  [
    'set',
    (shell, args) => {
      shell.args = applyOptions(shell, args) ?? shell.args;
      return 0;
    },
  ],
  [
    'shift',
    (shell, [count = '1']) => {
      if (Number(count) > shell.args.length) return 1;
      shell.args = shell.args.slice(Number(count));
      return 0;
    },
  ],
  [
    'exec',
    (shell, args) => {
      const status = shell.run.spawn(shell.process(args));
      shell.traps = new Map();
      shell.jump = { kind: 'exit' };
      return status;
    },
  ],
  ['false', () => 1],
  ...[':', 'true', 'umask', 'ulimit', 'disown', 'wait'].map((name): [string, Builtin] => [name, () => 0]),
  ...['getopts', 'pushd', 'popd', 'alias', 'compgen', 'enable'].map(unsupported),
]);

function bracketTest(shell: Shell, args: readonly string[]): Status {
  if (args.includes('==')) shell.needsBash('`==` in `[ ]`');
  return testStatus(shell, args);
}
