import type { Assignment, Command, CommandArgument, Redirection } from 'unbash';
import { perObject } from '../../model/memo';
import type { Input, Output } from '../process';
import { echoText } from '../programs/printing';
import type { Status } from '../unknown';
import { assign } from './assignments';
import { BUILTINS } from './builtins';
import { declare, isDeclaration } from './declarations';
import { runNode } from './execute';
import { expandFields } from './fields';
import { applyRedirects, withRedirects } from './redirects';
import { runText } from './script';
import type { Shell, ShellFunction } from './shell';
import { shapeOf, type WordShape } from './word-shapes';
import { expandText } from './words';

/** A command taken apart once, for all the times that it runs. */
interface CommandShape {
  readonly words: readonly (WordShape | Assignment)[];
  readonly assignments: readonly Assignment[];
  readonly redirects: readonly Redirection[];
  readonly declaration: string | undefined;
  /** Whether it is `echo` or a program, with nothing but arguments. */
  readonly isPlain: boolean;
  /** Its name, if that is written out. */
  readonly name: string | undefined;
  /** All its arguments, if none needs expanding. */
  readonly argv: readonly string[] | undefined;
}

const NO_LOCALS: NonNullable<Shell['hidden']> = [];

const commandShape = perObject(({ name, args, prefix, redirects }: Command): CommandShape => {
  const written: readonly CommandArgument[] = name ? [name, ...args] : [];
  const words = written.map((word) => (word.type === 'Word' ? shapeOf(word) : word));
  const constants = words.map((word) => ('constant' in word ? word.constant : undefined));
  const [constantName] = constants;
  return {
    words,
    assignments: prefix.filter((item) => item.type === 'Assignment'),
    redirects,
    declaration: name && isDeclaration(name.text) ? name.text : undefined,
    isPlain: prefix.length + redirects.length === 0 && (constantName === 'echo' || !BUILTINS.has(constantName ?? '')),
    name: constantName,
    argv: constants.every((constant) => constant !== undefined) ? constants : undefined,
  };
});

export function runCommand(shell: Shell, command: Command): Status {
  const shape = commandShape(command);
  const { assignments, redirects, declaration } = shape;
  shell.run.offset = command.pos;
  if (declaration) return withRedirects(shell, redirects, () => declare(shell, declaration, command.args));
  shell.substitutionStatus = 0;
  const argv = shape.argv ?? expandArguments(shell, shape);
  shell.run.offset = command.pos;
  if (argv.length === 0) {
    for (const assignment of assignments) assign(shell, assignment, true);
    const status = shell.substitutionStatus;
    return redirects.length === 0 ? status : withRedirects(shell, redirects, () => status);
  }
  if (assignments.length === 0 && redirects.length === 0) return dispatch(shell, argv);
  if (argv.length === 1 && argv[0] === 'exec') return applyRedirects(shell, redirects) ? 0 : shell.failSpecially();
  if (shell.posix && argv[0] === ':') return touchUnderSh(shell, redirects);
  return withRedirects(shell, redirects, () => withAssignments(shell, assignments, () => dispatch(shell, argv)));
}

/** `: > file` */
function touchUnderSh(shell: Shell, redirects: readonly Redirection[]): Status {
  return withRedirects(shell, redirects, () => 0) === 0 ? 0 : shell.failSpecially();
}

/**
 * Runs a stage of a pipeline such as `echo "$x" | grep -q y`, which can change nothing in the shell and so needs no
 * subshell. Undefined, with nothing done, for any other command.
 */
export function runPlainStage(shell: Shell, command: Command, stdin: Input, stdout: Output): Status | undefined {
  const shape = commandShape(command);
  const { name, words, isPlain } = shape;
  if (!isPlain || name === undefined || shell.functions.has(name)) return undefined;
  const argv = shape.argv ?? plainArguments(shell, words);
  if (!argv) return undefined;
  shell.run.offset = command.pos;
  if (name !== 'echo') return shell.run.spawn(shell.process(argv, stdin, stdout));
  stdout.write(echoText(argv.slice(1), shell.posix));
  return 0;
}

function plainArguments({ variables }: Shell, words: CommandShape['words']): string[] | undefined {
  const argv: string[] = [];
  for (const word of words) {
    const value = 'constant' in word ? (word.constant ?? variables.get(word.quotedVariable ?? '')) : undefined;
    if (typeof value !== 'string') return undefined;
    argv.push(value);
  }
  return argv;
}

function expandArguments(shell: Shell, { words, name }: CommandShape): string[] {
  const becomeParameters = name !== undefined && (name === 'set' || shell.functions.has(name));
  const argv: string[] = [];
  for (const word of words) {
    if ('constant' in word) expandFields(shell, word, argv, becomeParameters);
    else argv.push(`${word.name}=${word.value.type === 'Word' ? expandText(shell, word.value) : ''}`);
  }
  return argv;
}

function withAssignments(shell: Shell, assignments: readonly Assignment[], work: () => Status): Status {
  if (assignments.length === 0) return work();
  const { variables } = shell;
  const before = assignments.map(({ name }) => ({ name, variable: variables.variable(name) }));
  for (const assignment of assignments) {
    assign(shell, assignment);
    variables.put(assignment.name, { ...variables.variable(assignment.name), exported: true });
  }
  const status = work();
  for (const { name, variable } of before) variables.put(name, variable);
  return status;
}

function dispatch(shell: Shell, argv: readonly string[]): Status {
  const definition = shell.functions.get(argv[0] ?? '');
  return definition ? callFunction(shell, definition, argv) : runProgram(shell, argv);
}

/** A builtin or an external program, but not a function. */
export function runProgram(shell: Shell, argv: readonly string[]): Status {
  const builtin = BUILTINS.get(argv[0] ?? '');
  return builtin ? builtin(shell, argv.slice(1)) : shell.run.spawn(shell.process(argv));
}

function callFunction(shell: Shell, { body, source }: ShellFunction, argv: readonly string[]): Status {
  const { args, hidden, source: outerSource, loops, functionName, traps } = shell;
  const errorTrap = traps.size === 0 || shell.options.has('errtrace') ? undefined : traps.get('ERR');
  if (errorTrap !== undefined) shell.setTrap('ERR', undefined);
  shell.functionName = argv[0];
  shell.args = argv.slice(1);
  shell.hidden = NO_LOCALS;
  shell.source = source;
  shell.loops = 0;
  const status = shell.run.within(source, () => runNode(shell, body));
  if (shell.jump?.kind === 'return') shell.jump = undefined;
  else if (shell.jump?.kind === 'exit') shell.run.noteCaller();
  const returnTrap = shell.traps === traps ? undefined : shell.traps.get('RETURN');
  if (returnTrap !== undefined && !shell.jump) runText(shell, returnTrap);
  // The EXIT trap still sees the function's variables.
  if (shell.jump) return status;
  if (shell.hidden !== NO_LOCALS) for (const [name, variable] of shell.hidden) shell.variables.put(name, variable);
  if (errorTrap !== undefined && !shell.traps.has('ERR')) shell.setTrap('ERR', errorTrap);
  shell.functionName = functionName;
  shell.args = args;
  shell.hidden = hidden;
  shell.source = outerSource;
  shell.loops = loops;
  return status;
}
