import type { AndOr, Case, CompoundList, If, Pipeline, PipelineNode, Statement } from 'unbash';
import { Capture, Input } from '../process';
import type { Status } from '../unknown';
import { arithmetic, arithmeticStatus, isNonZero } from './arithmetic';
import { runCommand, runPlainStage } from './commands';
import { conditionStatus, matchesAlternative } from './conditions';
import { runFor, runWhile } from './loops';
import { withRedirects } from './redirects';
import { runText } from './script';
import { type Shell, ShellAbort } from './shell';
import { expandText } from './words';

export function runStatements(shell: Shell, statements: readonly Statement[]): Status {
  if (statements.length === 0) return 0;
  for (const { command, background } of statements) {
    shell.status = background ? startJob(shell, command) : runNode(shell, command);
    if (shell.jump) break;
  }
  return shell.status;
}

function startJob(shell: Shell, command: Statement['command']): Status {
  const { slept } = shell.run;
  const status = runToEnd(shell.fork(new Input('')), (child) => runNode(child, command));
  shell.jobStatuses = [...(shell.jobStatuses ?? []), status];
  shell.run.slept = slept;
  return 0;
}

/** Runs a shell or subshell until it exits, and then its EXIT trap. */
export function runToEnd(shell: Shell, work: (shell: Shell) => Status): Status {
  const { run } = shell;
  const { source, offset } = run;
  let status: Status;
  try {
    status = work(shell);
  } catch (error) {
    if (!(error instanceof ShellAbort)) throw error;
    status = error.status;
    // In the EXIT trap, this replaces the status that the shell was leaving with.
    if (shell.posix || shell.options.has('errexit')) shell.jump = { kind: 'exit' };
    if (run.source !== source) [run.source, run.offset] = [source, offset];
  }
  const trap = shell.traps.size === 0 ? undefined : shell.traps.get('EXIT');
  if (trap === undefined) return status;
  shell.setTrap('EXIT', undefined);
  Object.assign(shell, { jump: undefined, conditions: 0, status, leavingWith: status });
  const trapStatus = runToEnd(shell, () => runText(shell, trap));
  return shell.jump?.kind === 'exit' ? trapStatus : status;
}

export function runNode(shell: Shell, node: PipelineNode | AndOr | CompoundList): Status {
  const { run } = shell;
  run.offset = node.pos;
  run.step();
  switch (node.type) {
    case 'Command':
      return finished(shell, runCommand(shell, node));
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'AndOr':
      return runAndOr(shell, node);
    case 'If':
      return runIf(shell, node);
    case 'Case':
      return runCase(shell, node);
    case 'For':
      return runFor(shell, node);
    case 'While':
    case 'ArithmeticFor':
      return runWhile(shell, node);
    case 'CompoundList':
      return runStatements(shell, node.commands);
    case 'BraceGroup':
      return runStatements(shell, node.body.commands);
    case 'Subshell':
      return finished(
        shell,
        runToEnd(shell.fork(), (child) => runStatements(child, node.body.commands)),
      );
    case 'Redirected': {
      let started = false;
      const status = withRedirects(shell, node.redirects, () => {
        started = true;
        return runNode(shell, node.command);
      });
      return started ? status : checked(shell, status);
    }
    case 'TestCommand':
      shell.needsBash('`[[ ]]`');
      return finishedTest(shell, conditionStatus(shell, node.expression));
    case 'ArithmeticCommand':
      shell.needsBash('`(( ))`');
      return finishedTest(
        shell,
        arithmeticStatus(shell, () =>
          isNonZero(
            shell,
            shell.untested(() => arithmetic(shell, node.expression)),
          ),
        ),
      );
    case 'Function':
      shell.functions = new Map(shell.functions).set(node.name.value, { body: node.body, source: shell.source });
      return 0;
    default:
      return run.unsupported(`\`${node.type.toLowerCase()}\``);
  }
}

/** Ends a command that is no pipeline. */
function finished(shell: Shell, status: Status): Status {
  shell.pipeStatuses = undefined;
  return checked(shell, status);
}

/** In bash 3.2, neither `set -e` nor the ERR trap minds a false `[[ ]]` or `(( ))`. */
function finishedTest(shell: Shell, status: Status): Status {
  shell.pipeStatuses = undefined;
  return shell.isOld ? status : checked(shell, status);
}

/** Applies the ERR trap and `set -e` to a status that nothing tests. */
function checked(shell: Shell, status: Status): Status {
  if (status === 0 || shell.conditions > 0 || shell.jump) return status;
  const trap = shell.traps.get('ERR');
  if ((trap === undefined && !shell.options.has('errexit')) || shell.run.succeeds(status)) return status;
  if (trap !== undefined) {
    shell.setTrap('ERR', undefined);
    shell.status = status;
    const trapStatus = runText(shell, trap);
    if (shell.jump) return trapStatus;
    shell.setTrap('ERR', trap);
  }
  if (!shell.options.has('errexit')) return status;
  shell.run.errors.noteErrexit(status);
  shell.jump = { kind: 'exit' };
  return status;
}

export function tested(shell: Shell, node: PipelineNode | CompoundList): boolean {
  shell.conditions += 1;
  shell.status = runNode(shell, node);
  shell.conditions -= 1;
  shell.run.offset = node.pos;
  return !shell.jump && shell.run.succeeds(shell.status);
}

function runAndOr(shell: Shell, { commands, operators }: AndOr): Status {
  let succeeded = true;
  for (let index = 0; index < commands.length && !shell.jump; index++) {
    const command = commands[index] as PipelineNode;
    if (index > 0 && succeeded !== (operators[index - 1] === '&&')) continue;
    if (index === commands.length - 1) return runNode(shell, command);
    succeeded = tested(shell, command);
  }
  return shell.status;
}

function runPipeline(shell: Shell, pipeline: Pipeline): Status {
  const { prefixes, commands } = pipeline;
  const negated = prefixes.length > 0 && prefixes.filter((prefix) => prefix.type === 'Negation').length % 2 === 1;
  const only = commands.length === 1 ? commands[0] : undefined;
  if (negated && trapsInsideNegation(shell, only)) shell.run.unsupported('an ERR trap inside `!`');
  if (negated) shell.conditions += 1;
  const status = only ? runNode(shell, only) : runStages(shell, pipeline);
  if (negated) shell.conditions -= 1;
  shell.run.offset = pipeline.pos;
  if (shell.jump) return status;
  if (negated && only) shell.pipeStatuses ??= [status];
  if (negated) return Number(shell.run.succeeds(status));
  return only ? status : checked(shell, status);
}

/** Without `set -e`, a `!` shields only the command itself from the ERR trap, and not the commands inside it. */
function trapsInsideNegation({ conditions, traps, options }: Shell, command: PipelineNode | undefined): boolean {
  if (conditions > 0 || !traps.has('ERR') || options.has('errexit')) return false;
  return (
    options.has('errtrace') || (command !== undefined && command.type !== 'Command' && command.type !== 'TestCommand')
  );
}

function runStages(shell: Shell, { commands, operators }: Pipeline): Status {
  const statuses: Status[] = [];
  let stdin = shell.stdin;
  let last: Status = 0;
  for (let index = 0; index < commands.length; index++) {
    const command = commands[index] as PipelineNode;
    const pipe = index < commands.length - 1 ? new Capture(shell.run) : undefined;
    const stdout = pipe ?? shell.stdout;
    const joinsStderr = operators[index] === '|&';
    if (!pipe && shell.options.has('lastpipe')) {
      last = runLastStage(shell, command, stdin);
      statuses.push(last);
      break;
    }
    const plain = command.type === 'Command' && !joinsStderr ? runPlainStage(shell, command, stdin, stdout) : undefined;
    last = plain ?? runStage(shell.fork(stdin, stdout), command, joinsStderr);
    statuses.push(last);
    if (pipe) stdin = new Input(pipe.text);
  }
  shell.pipeStatuses = statuses;
  if (shell.jump || !shell.options.has('pipefail') || (last !== 0 && typeof last === 'number')) return last;
  const doubtful = statuses.filter((status) => status !== 0);
  return (doubtful.length <= 1 ? doubtful[0] : doubtful.findLast((status) => !shell.run.succeeds(status))) ?? 0;
}

function runStage(stage: Shell, command: PipelineNode, joinsStderr: boolean): Status {
  if (joinsStderr) stage.stderr = stage.stdout;
  // A simple command's own status needs no `set -e`; deferring it spares a branch.
  return runToEnd(stage, () => (command.type === 'Command' ? runCommand(stage, command) : runNode(stage, command)));
}

/** Under `shopt -s lastpipe`, the last stage needs no subshell. */
function runLastStage(shell: Shell, command: PipelineNode, pipe: Input): Status {
  const { stdin } = shell;
  shell.stdin = pipe;
  const status = runNode(shell, command);
  shell.stdin = stdin;
  return status;
}

function runIf(shell: Shell, node: If): Status {
  for (let index = -1; index < node.elif.length; index++) {
    const branch = index < 0 ? node : (node.elif[index] ?? node);
    if (tested(shell, branch.clause)) return runStatements(shell, branch.then.commands);
    if (shell.jump) return shell.status;
  }
  return node.else ? runStatements(shell, node.else.commands) : 0;
}

function runCase(shell: Shell, node: Case): Status {
  const subject = shell.untested(() => expandText(shell, node.word));
  let status: Status = 0;
  let fallingThrough = false;
  for (const item of node.items) {
    shell.run.offset = item.pos;
    if (!fallingThrough && !matchesAlternative(shell, subject, item.pattern)) continue;
    status = runStatements(shell, item.body.commands);
    fallingThrough = item.terminator === ';&';
    if (shell.jump || !item.terminator || item.terminator === ';;') break;
  }
  return status;
}
