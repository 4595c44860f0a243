import { complain } from '../process';
import { echoText, formatText } from '../programs/printing';
import { isUncertain, type Status, UnknownStatus } from '../unknown';
import { arithmeticOfText, isNonZero } from './arithmetic';
import { setVariable, unset } from './assignments';
import { testStatus } from './conditions';
import { changeDirectory, popDirectory, pushDirectory } from './folders';
import { withoutFirst } from './lists';
import { builtin, command, hash, type } from './lookup';
import { mapfile, read } from './read';
import { runText, sourceFile } from './script';
import { applyOptions, shopt } from './settings';
import type { Shell } from './shell';
import { isName } from './variables';

type Builtin = (shell: Shell, args: readonly string[]) => Status;

const USAGE_ERROR = 2;
const SIGNAL =
  /^(?:EXIT|ERR|RETURN|[1-6]?\d|(?:SIG)?(?:HUP|INT|QUIT|ILL|TRAP|ABRT|BUS|FPE|KILL|USR[12]|SEGV|PIPE|ALRM|TERM|CHLD|CONT|STOP|TSTP|TTIN|TTOU|XCPU|XFSZ|WINCH))$/;

function givenStatus(shell: Shell, text: string | undefined): Status {
  if (text === undefined) return shell.status;
  if (isUncertain(text)) return new UnknownStatus(text);
  if (shell.posix && !/^\d+$/.test(text)) return shell.failSpecially();
  return /^\s*[-+]?\d+[ \t]*$/.test(text) ? Number(text) & 0xff : USAGE_ERROR;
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

function trap(shell: Shell, args: readonly string[]): Status {
  const [action = '', ...signals] = args[0] === '--' ? args.slice(1) : args;
  if (signals.length === 0) shell.run.unsupported('`trap` without an action');
  for (const signal of signals.map((name) => (name === '0' ? 'EXIT' : name.toUpperCase()))) {
    if (!SIGNAL.test(signal)) shell.run.unsupported(`a trap on \`${signal}\``);
    if (/^(?:ERR|RETURN|SIG)/.test(signal)) shell.needsBash(`\`trap ${signal}\``);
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
  shell.needsBash('`printf -v`');
  if (!isName(name)) shell.run.unsupported('`printf -v` into this name');
  setVariable(shell, name, formatText(shell.run, rest));
  return 0;
}

function wait({ run, jobStatuses = [] }: Shell, args: readonly string[]): Status {
  if (args.length === 0) return 0;
  const [only] = jobStatuses;
  return only !== undefined && jobStatuses.length === 1
    ? only
    : new UnknownStatus(run.unknown('how a background job ends'));
}

function kill(shell: Shell, args: readonly string[]): Status {
  const { run } = shell;
  const isOwnId = (text: string): boolean => isUncertain(text) && run.doubtAbout(text).reason === 'the value of $$';
  if (args[0] !== '-0' && (args.some(isOwnId) || args.at(-1) === '0')) run.unsupported('a signal to the script itself');
  return run.spawn(shell.process(['kill', ...args]));
}

function calculate(shell: Shell, args: readonly string[]): Status {
  shell.needsBash('`let`');
  return args.reduce((_, text) => Number(!isNonZero(shell, arithmeticOfText(shell, text))), 1);
}

function print(shell: Shell, text: string): Status {
  shell.stdout.write(text);
  return 0;
}

function source(shell: Shell, [file, ...args]: readonly string[]): Status {
  if (file === undefined) return shell.failSpecially(USAGE_ERROR);
  // `sh` looks for a bare name only along `PATH`.
  if (!file.includes('/') && !isUncertain(file)) shell.needsBash(`\`. ${file}\` without \`./\``);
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
  ['type', (shell, args) => type(shell, args)],
  ['hash', (shell, args) => hash(shell, args)],
  ['command', (shell, args) => command(shell, args)],
  ['builtin', (shell, args) => builtin(shell, args)],
  ['kill', kill],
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
    (shell, [code, extra]) => {
      if (extra !== undefined) shell.run.unsupported('`return` with several arguments');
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
      return rest ? 0 : shell.posix ? shell.failSpecially() : 1;
    },
  ],
  [
    'exec',
    (shell, args) => {
      if (args.length === 0) return 0;
      const status = shell.run.spawn(shell.process(args));
      shell.traps = new Map();
      shell.jump = { kind: 'exit' };
      return status;
    },
  ],
  ['false', () => 1],
  ['disown', (shell) => (shell.jobStatuses && !shell.posix ? 0 : complain(shell))],
  ...[':', 'true', 'umask', 'ulimit'].map((name): [string, Builtin] => [name, () => 0]),
  ...['getopts', 'alias', 'compgen', 'enable', 'local', 'declare', 'typeset', 'export', 'readonly'].map(unsupported),
]);

function bracketTest(shell: Shell, args: readonly string[]): Status {
  if (args.includes('==')) shell.needsBash('`==` in `[ ]`');
  return testStatus(shell, args);
}
