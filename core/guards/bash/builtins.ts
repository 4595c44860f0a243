import { complain } from '../process';
import { locateProgram } from '../programs/installed';
import { echoText, formatText } from '../programs/printing';
import { isUncertain, type Status, UnknownStatus } from '../unknown';
import { arithmeticOfText, isNonZero } from './arithmetic';
import { setVariable, unset } from './assignments';
import { runProgram } from './commands';
import { testStatus } from './conditions';
import { changeDirectory, popDirectory, pushDirectory } from './folders';
import { withoutFirst } from './lists';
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
  x: 'xtrace',
};
const KNOWN_OPTIONS = /^(errexit|nounset|noglob|allexport|errtrace|xtrace|pipefail|[cslmhvT])$/;
const HARMLESS_SHELL_OPTIONS = /^(nocasematch|nullglob|inherit_errexit|extglob|expand_aliases)$/;
const USAGE_ERROR = 2;

function givenStatus(shell: Shell, text: string | undefined): Status {
  if (text === undefined) return shell.status;
  if (isUncertain(text)) return new UnknownStatus(text);
  return /^-?\d+$/.test(text) ? Number(text) & 0xff : USAGE_ERROR;
}

function exit(shell: Shell, args: readonly string[]): Status {
  const code = args[0];
  if (args.length > 1) shell.run.unsupported('`exit` with several arguments');
  const status = code === undefined ? (shell.leavingWith ?? shell.status) : givenStatus(shell, code);
  // The status of a test on the call must name its line, as it would once the call is known.
  const known = typeof status === 'number' || status.succeedsOn ? shell.run.settle(status) : undefined;
  if (known !== undefined) shell.run.noteExit(known);
  shell.jump = { kind: 'exit' };
  return status;
}

function leaveLoop(kind: 'break' | 'continue'): Builtin {
  return (shell, [levels]) => {
    if (levels !== undefined && !/^[1-9]\d*$/.test(levels)) shell.run.unsupported(`\`${kind}\` with this count`);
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
      const option = letter === 'o' ? (args[++index] ?? '') : (SHORT_OPTIONS[letter] ?? letter);
      if (!KNOWN_OPTIONS.test(option)) shell.run.unsupported(`the shell option ${JSON.stringify(option)}`);
      if (option === 'pipefail') shell.needsBash('`pipefail`');
      shell.setOption(option, argument.startsWith('-'));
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

function trap(shell: Shell, args: readonly string[]): Status {
  const [action = '', ...signals] = args[0] === '--' ? args.slice(1) : args;
  if (signals.length === 0) shell.run.unsupported('`trap` without an action');
  for (const signal of signals.map((name) => (name === '0' ? 'EXIT' : name.toUpperCase()))) {
    if (signal === 'DEBUG') shell.run.unsupported('`trap DEBUG`');
    if (signal === 'ERR') shell.needsBash('`trap ERR`');
    shell.setTrap(signal, action === '-' ? undefined : action);
  }
  return 0;
}

function printf(shell: Shell, args: readonly string[]): Status {
  const name = args[0] === '-v' ? args[1] : undefined;
  const rest = name === undefined ? args : args.slice(2);
  if (rest.length === 0 || (rest[0]?.startsWith('-') && rest[0] !== '-' && rest[0] !== '--'))
    return complain(shell, USAGE_ERROR);
  if (name === undefined) return print(shell, formatText(shell.run, rest));
  if (!/^\w+$/.test(name)) shell.run.unsupported('`printf -v` into this name');
  setVariable(shell, name, formatText(shell.run, rest));
  return 0;
}

/** `command -v` and `type` */
function describe(shell: Shell, args: readonly string[], inProse: boolean): Status {
  const name = args.find((argument) => !argument.startsWith('-')) ?? '';
  const kind = shell.functions.has(name) ? 'function' : BUILTINS.has(name) ? 'builtin' : 'file';
  const path = kind === 'file' ? locateProgram(shell, name) : name;
  if (path === undefined) return 1;
  return print(shell, `${args.includes('-t') ? kind : inProse ? shell.run.unknown('what `type` prints') : path}\n`);
}

function wait({ run, jobStatuses = [] }: Shell, args: readonly string[]): Status {
  if (args.length === 0) return 0;
  const [only] = jobStatuses;
  return only !== undefined && jobStatuses.length === 1
    ? only
    : new UnknownStatus(run.unknown('how a background job ends'));
}

function calculate(shell: Shell, args: readonly string[]): Status {
  shell.needsBash('`let`');
  return args.reduce((_, text) => Number(!isNonZero(shell, arithmeticOfText(shell, text))), 1);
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
  ['test', (shell, args) => testStatus(shell, args)],
  ['[', (shell, args) => (args.at(-1) === ']' ? bracketTest(shell, args.slice(0, -1)) : USAGE_ERROR)],
  ['exit', exit],
  ['break', leaveLoop('break')],
  ['continue', leaveLoop('continue')],
  ['cd', (shell, args) => changeDirectory(shell, args)],
  ['pushd', (shell, args) => pushDirectory(shell, args)],
  ['popd', (shell) => popDirectory(shell)],
  ['wait', wait],
  ['trap', trap],
  ['shopt', shopt],
  ['unset', (shell, args) => unset(shell, args)],
  ['read', (shell, args) => read(shell, args)],
  ['mapfile', (shell, args) => mapfile(shell, args)],
  ['readarray', (shell, args) => mapfile(shell, args)],
  ['type', (shell, args) => describe(shell, args, true)],
  ['hash', (shell, [name = '']) => Number(locateProgram(shell, name) === undefined)],
  [
    'command',
    (shell, args) =>
      /^-[vV]$/.test(args[0] ?? '') ? describe(shell, args, args[0] === '-V') : runProgram(shell, args),
  ],
  ['builtin', (shell, args) => runProgram(shell, args)],
  ['eval', (shell, args) => runText(shell, args.join(' '))],
  ['let', calculate],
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
      if (!shell.hidden && !shell.sourcing && !shell.posix) return complain(shell, USAGE_ERROR);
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
      if (!/^\d+$/.test(count)) shell.run.unsupported('`shift` by this amount');
      const rest = withoutFirst(shell.run, shell.args, Number(count));
      shell.args = rest ?? shell.args;
      return Number(rest === undefined);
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
  ...[':', 'true', 'umask', 'ulimit', 'disown'].map((name): [string, Builtin] => [name, () => 0]),
  ...['getopts', 'alias', 'compgen', 'enable', 'local', 'declare', 'typeset', 'export', 'readonly'].map(unsupported),
]);

function bracketTest(shell: Shell, args: readonly string[]): Status {
  if (args.includes('==')) shell.needsBash('`==` in `[ ]`');
  return testStatus(shell, args);
}
