import type { Assignment, Command } from 'unbash';
import type { Status } from '../unknown';
import { assign, declare, isDeclaration } from './assignments';
import { BUILTINS } from './builtins';
import { runNode } from './execute';
import { applyRedirects, withRedirects } from './redirects';
import type { Shell, ShellFunction } from './shell';
import { expandFields, expandText } from './words';

export function runCommand(shell: Shell, command: Command): Status {
  const { name, redirects, prefix } = command;
  if (name && isDeclaration(name.text)) return declare(shell, name.text, command.args);
  const argv: string[] = [];
  shell.substitutionStatus = 0;
  if (name) expandFields(shell, name, argv);
  for (const argument of command.args) {
    if (argument.type === 'Word') expandFields(shell, argument, argv);
    else argv.push(`${argument.name}=${argument.value.type === 'Word' ? expandText(shell, argument.value) : ''}`);
  }
  shell.run.offset = command.pos;
  if (prefix.length === 0 && redirects.length === 0 && argv.length > 0) return dispatch(shell, argv);

  const assignments = prefix.filter((item) => item.type === 'Assignment');
  if (argv.length === 0) {
    for (const assignment of assignments) assign(shell, assignment);
    const status = shell.substitutionStatus;
    if (redirects.length === 0) return status;
    // `$(< file)`
    const copiesInput = assignments.length === 0 && !name && redirects[0]?.operator === '<';
    return withRedirects(shell, redirects, () => {
      if (copiesInput) shell.stdout.write(shell.stdin.readAll());
      return status;
    });
  }
  if (argv.length === 1 && argv[0] === 'exec') return Number(!applyRedirects(shell, redirects));
  return withRedirects(shell, redirects, () => withAssignments(shell, assignments, () => dispatch(shell, argv)));
}

function withAssignments(shell: Shell, assignments: readonly Assignment[], work: () => Status): Status {
  if (assignments.length === 0) return work();
  const { variables } = shell;
  const before = assignments.map(({ name }) => ({ name, variable: variables.variable(name) }));
  for (const assignment of assignments) {
    assign(shell, assignment);
    variables.set(assignment.name, variables.get(assignment.name), true);
  }
  const status = work();
  for (const { name, variable } of before) variables.set(name, variable?.value, variable?.exported ?? false);
  return status;
}

function dispatch(shell: Shell, argv: readonly string[]): Status {
  const definition = shell.functions.get(argv[0] ?? '');
  return definition ? callFunction(shell, definition, argv.slice(1)) : runProgram(shell, argv);
}

/** A builtin or an external program, but not a function. */
export function runProgram(shell: Shell, argv: readonly string[]): Status {
  const builtin = BUILTINS.get(argv[0] ?? '');
  return builtin ? builtin(shell, argv.slice(1)) : shell.run.spawn(shell.process(argv));
}

function callFunction(shell: Shell, { body, source }: ShellFunction, args: readonly string[]): Status {
  const { args: outerArgs, hidden: outerHidden, source: outerSource, loops } = shell;
  const hidden: Shell['hidden'] = new Map();
  shell.args = args;
  shell.hidden = hidden;
  shell.source = source;
  shell.loops = 0;
  const status = shell.run.within(source, () => runNode(shell, body));
  for (const [name, variable] of hidden) shell.variables.set(name, variable?.value, variable?.exported ?? false);
  shell.args = outerArgs;
  shell.hidden = outerHidden;
  shell.source = outerSource;
  shell.loops = loops;
  if (shell.jump?.kind === 'return') shell.jump = undefined;
  return status;
}
