import type { ParsedScript } from 'unbash';
import { Capture } from '../process';
import type { Status } from '../unknown';
import { runStatements, runToEnd } from './execute';
import { withRedirects } from './redirects';
import type { Shell } from './shell';

function captured(shell: Shell, script: ParsedScript | undefined, offset: number, inheritsErrexit: boolean): string {
  const { run } = shell;
  if (!script || script.errors?.length) return run.giveUp('we cannot parse this command substitution');
  const output = new Capture(run);
  const child = shell.fork(shell.stdin, output);
  if (!inheritsErrexit) child.setOption('errexit', false);
  run.offset = offset;
  // dash forgets that the status of the substitution is being tested.
  const isDisputed = shell.posix && shell.conditions > 0 && shell.options.has('errexit') && !isOneStep(shell, script);
  if (isDisputed && run.assume('whether `sh` is dash', true)) child.conditions = 0;
  const source = script.source === undefined ? run.source : run.inline();
  shell.substitutionStatus = run.within(source, () =>
    runToEnd(child, () => copyLoneInput(child, script) ?? runStatements(child, script.commands)),
  );
  return output.text;
}

function isOneStep({ functions }: Shell, { commands }: ParsedScript): boolean {
  const command = commands.length === 1 ? commands[0]?.command : undefined;
  const stages = command?.type === 'Pipeline' ? command.commands : [command];
  return stages.every((stage) => stage?.type === 'Command' && !functions.has(stage.name?.value ?? ''));
}

/** `$(< file)` */
function copyLoneInput(shell: Shell, { commands }: ParsedScript): Status | undefined {
  const command = commands.length === 1 ? commands[0]?.command : undefined;
  if (command?.type !== 'Command' || command.name || command.prefix.length !== 1) return undefined;
  if (command.redirects[0]?.operator !== '<') return undefined;
  shell.needsBash('`$(< file)`');
  return withRedirects(shell, command.redirects, () => {
    shell.stdout.write(shell.stdin.readAll());
    return 0;
  });
}

/** `$(...)` */
export function substitute(shell: Shell, script: ParsedScript | undefined, offset: number): string {
  const output = captured(shell, script, offset, shell.posix || shell.options.has('inherit_errexit'));
  shell.status = shell.substitutionStatus;
  const text = output.includes('\0') ? output.replaceAll('\0', '') : output;
  let end = text.length;
  while (text.charAt(end - 1) === '\n') end -= 1;
  return text.slice(0, end);
}

/** `<(...)`: returns the name of a file that holds the output. */
export function substituteProcess(shell: Shell, script: ParsedScript | undefined, offset: number): string {
  shell.needsBash('`<(...)`');
  const { substitutionStatus } = shell;
  const path = `/dev/fd/${offset}`;
  shell.run.disk.provide(path, captured(shell, script, offset, true));
  shell.substitutionStatus = substitutionStatus;
  return path;
}
