import type {
  AndOr,
  ArithmeticFor,
  Case,
  CompoundList,
  For,
  If,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Statement,
  While,
} from 'unbash';
import { Capture, Input } from '../process';
import { hasWildHole, type Status } from '../unknown';
import { arithmetic, isNonZero } from './arithmetic';
import { runCommand } from './commands';
import { conditionStatus, matchesPattern } from './conditions';
import { withRedirects } from './redirects';
import { runText } from './script';
import { type Shell, ShellAbort } from './shell';
import { expandFields, expandPattern, expandText } from './words';

export function runStatements(shell: Shell, statements: readonly Statement[]): Status {
  if (statements.length === 0) return 0;
  for (const { command, background } of statements) {
    if (background) runToEnd(shell.fork(new Input('')), (child) => runNode(child, command));
    shell.status = background ? 0 : runNode(shell, command);
    if (shell.jump) break;
  }
  return shell.status;
}

/** Runs a shell or subshell until it exits, and then its EXIT trap. */
export function runToEnd(shell: Shell, work: (shell: Shell) => Status): Status {
  let status: Status;
  try {
    status = work(shell);
  } catch (error) {
    if (!(error instanceof ShellAbort)) throw error;
    status = error.status;
  }
  const trap = shell.traps.get('EXIT');
  if (trap === undefined) return status;
  Object.assign(shell, { traps: new Map(), jump: undefined, status });
  const trapStatus = runToEnd(shell, () => runText(shell, trap));
  return shell.jump?.kind === 'exit' ? trapStatus : status;
}

function captured(shell: Shell, script: ParsedScript | undefined, offset: number): string {
  const { run } = shell;
  if (!script || script.errors?.length) return run.giveUp('we cannot parse this command substitution');
  const output = new Capture(run);
  const child = shell.fork(shell.stdin, output);
  if (!shell.posix && !shell.options.has('inherit_errexit')) child.setOption('errexit', false);
  run.offset = offset;
  const source = script.source === undefined ? run.source : run.inline();
  shell.substitutionStatus = run.within(source, () => runToEnd(child, () => runStatements(child, script.commands)));
  return output.text;
}

/** `$(...)` */
export function substitute(shell: Shell, script: ParsedScript | undefined, offset: number): string {
  const text = captured(shell, script, offset);
  let end = text.length;
  while (text.charAt(end - 1) === '\n') end -= 1;
  return text.slice(0, end);
}

/** `<(...)`: returns the name of a file that holds the output. */
export function substituteProcess(shell: Shell, script: ParsedScript | undefined, offset: number): string {
  shell.needsBash('`<(...)`');
  const path = `/dev/fd/${offset}`;
  shell.run.disk.provide(path, captured(shell, script, offset));
  return path;
}

export function runNode(shell: Shell, node: PipelineNode | AndOr | CompoundList): Status {
  const { run } = shell;
  run.offset = node.pos;
  run.step();
  switch (node.type) {
    case 'Command':
      return checked(shell, runCommand(shell, node));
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
      return checked(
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
      return checked(shell, conditionStatus(shell, node.expression));
    case 'ArithmeticCommand':
      shell.needsBash('`(( ))`');
      return checked(shell, Number(!isNonZero(shell, arithmetic(shell, node.expression))));
    case 'Function':
      shell.functions = new Map(shell.functions).set(node.name.value, { body: node.body, source: shell.source });
      return 0;
    default:
      return run.unsupported(`\`${node.type.toLowerCase()}\``);
  }
}

/** Applies the ERR trap and `set -e` to a status that nothing tests. */
function checked(shell: Shell, status: Status): Status {
  if (status === 0 || shell.conditions > 0 || shell.jump) return status;
  const trap = shell.hidden && !shell.options.has('errtrace') ? undefined : shell.traps.get('ERR');
  if ((trap === undefined && !shell.options.has('errexit')) || shell.run.succeeds(status)) return status;
  if (trap !== undefined) {
    const { traps } = shell;
    shell.traps = new Map([...traps].filter(([signal]) => signal !== 'ERR'));
    shell.status = status;
    const trapStatus = runText(shell, trap);
    shell.traps = traps;
    if (shell.jump) return trapStatus;
  }
  if (shell.options.has('errexit')) shell.jump = { kind: 'exit' };
  return status;
}

function tested(shell: Shell, node: PipelineNode | CompoundList): boolean {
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
  const negated = pipeline.prefixes.filter((prefix) => prefix.type === 'Negation').length % 2 === 1;
  const [only] = pipeline.commands;
  shell.conditions += Number(negated);
  const status = only && pipeline.commands.length === 1 ? runNode(shell, only) : runStages(shell, pipeline);
  shell.conditions -= Number(negated);
  shell.run.offset = pipeline.pos;
  if (shell.jump) return status;
  return negated ? Number(shell.run.succeeds(status)) : checked(shell, status);
}

function runStages(shell: Shell, { commands, operators }: Pipeline): Status {
  const statuses: Status[] = [];
  let stdin = shell.stdin;
  for (const [index, command] of commands.entries()) {
    const pipe = index < commands.length - 1 ? new Capture(shell.run) : undefined;
    const stage = shell.fork(stdin, pipe);
    if (pipe && operators[index] === '|&') stage.stderr = pipe;
    // A simple command's own status needs no `set -e`; deferring it spares a branch.
    statuses.push(
      runToEnd(stage, () => (command.type === 'Command' ? runCommand(stage, command) : runNode(stage, command))),
    );
    if (pipe) stdin = new Input(pipe.text);
  }
  shell.pipeStatuses = statuses;
  const last = statuses.at(-1) ?? 0;
  if (!shell.options.has('pipefail')) return last;
  const doubtful = statuses.filter((status) => status !== 0);
  return (doubtful.length <= 1 ? doubtful[0] : doubtful.findLast((status) => !shell.run.succeeds(status))) ?? 0;
}

function runIf(shell: Shell, node: If): Status {
  for (const branch of [node, ...node.elif]) {
    if (tested(shell, branch.clause)) return runStatements(shell, branch.then.commands);
    if (shell.jump) return shell.status;
  }
  return runStatements(shell, node.else?.commands ?? []);
}

function runCase(shell: Shell, node: Case): Status {
  const subject = expandText(shell, node.word);
  let status: Status = 0;
  let fallingThrough = false;
  for (const item of node.items) {
    shell.run.offset = item.pos;
    if (!fallingThrough && !item.pattern.some((word) => matchesPattern(shell, subject, expandPattern(shell, word))))
      continue;
    status = runStatements(shell, item.body.commands);
    fallingThrough = item.terminator === ';&';
    if (shell.jump || !item.terminator || item.terminator === ';;') break;
  }
  return status;
}

/** Runs a loop for as long as `proceeds` says, honouring `break` and `continue`. */
function loop(shell: Shell, body: CompoundList, proceeds: () => boolean): Status {
  let status: Status = 0;
  shell.loops += 1;
  while (proceeds()) {
    shell.run.step();
    status = runStatements(shell, body.commands);
    const { jump } = shell;
    if (!jump) continue;
    if ('levels' in jump) shell.jump = jump.levels > 1 ? { kind: jump.kind, levels: jump.levels - 1 } : undefined;
    if (shell.jump || jump.kind === 'break') break;
  }
  shell.loops -= 1;
  return shell.jump?.kind === 'exit' || shell.jump?.kind === 'return' ? shell.status : status;
}

function runFor(shell: Shell, node: For): Status {
  const items: { readonly text: string; readonly repeats: boolean }[] = [];
  for (const word of node.wordlist ?? []) {
    const fields: string[] = [];
    expandFields(shell, word, fields);
    // Uncertain text that is split, or taken from a list, stands for any number of items.
    const spreads = !/^"[^"@]*"$/.test(word.text);
    items.push(...fields.map((text) => ({ text, repeats: spreads && hasWildHole(text) })));
  }
  if (!node.wordlist) items.push(...shell.args.map((text) => ({ text, repeats: false })));
  let index = 0;
  return loop(shell, node.body, () => {
    shell.run.offset = node.pos;
    while (items[index]?.repeats && !shell.run.choose(items[index]?.text ?? '')) index += 1;
    const item = items[index];
    if (!item) return false;
    if (!item.repeats) index += 1;
    shell.variables.set(node.name.value, item.text);
    return true;
  });
}

function runWhile(shell: Shell, node: While | ArithmeticFor): Status {
  if (node.type === 'While')
    return loop(shell, node.body, () => tested(shell, node.clause) === (node.kind === 'while') && !shell.jump);
  shell.needsBash('`for (( ))`');
  let advance = node.initialize;
  return loop(shell, node.body, () => {
    arithmetic(shell, advance);
    advance = node.update;
    return !node.test || isNonZero(shell, arithmetic(shell, node.test));
  });
}
