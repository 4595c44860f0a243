import type { Redirect, Redirection } from 'unbash';
import { Disk } from '../disk';
import { complain, DISCARD, Input, type Output, opensByName } from '../process';
import { readOperands } from '../programs/filters';
import { isUncertain, type Status } from '../unknown';
import { expandFields } from './fields';
import type { Shell } from './shell';
import { shapeOf } from './word-shapes';
import { expandHereDocument, expandText } from './words';

type Stream = Input | Output;

export function withRedirects(shell: Shell, redirects: readonly Redirection[], work: () => Status): Status {
  if (redirects.length === 0) return work();
  const { stdin, stdout, stderr, descriptors } = shell;
  const applied = shell.untested(() => applyRedirects(shell, redirects));
  const changed = { stdin: shell.stdin, stdout: shell.stdout, stderr: shell.stderr, descriptors: shell.descriptors };
  const status = applied ? work() : complain(shell);
  // The EXIT trap runs with the redirections still in place.
  if (shell.jump?.kind === 'exit') return status;
  // What an `exec` inside did to the other descriptors stays.
  if (changed.stdin !== stdin) shell.stdin = stdin;
  if (changed.stdout !== stdout) shell.stdout = stdout;
  if (changed.stderr !== stderr) shell.stderr = stderr;
  if (changed.descriptors !== descriptors) shell.descriptors = descriptors;
  return status;
}

/** Returns false if one of them fails, in which case the command does not run. */
export function applyRedirects(shell: Shell, redirects: readonly Redirection[]): boolean {
  for (const redirect of redirects) {
    const { descriptor, operator } = redirect;
    if (descriptor?.type === 'FileDescriptorVariable') shell.run.unsupported('`{name}>`');
    const number = descriptor?.value ?? (operator.startsWith('<') ? 0 : 1);
    const duplicated = redirect.type === 'Redirect' && operator.endsWith('&') ? redirect.target?.text : undefined;
    if (duplicated === '-' && number === 1) shell.run.unsupported('writing to a closed standard output');
    if (duplicated === '-' && number > 2) {
      shell.descriptors = new Map([...shell.descriptors].filter(([other]) => other !== number));
      continue;
    }
    const joinsBoth = duplicated === '/dev/null' && operator === '>&' && !descriptor;
    const stream = joinsBoth ? DISCARD : streamOf(shell, redirect);
    if (!stream) return false;
    attach(shell, number, stream);
    if (joinsBoth || operator.startsWith('&')) {
      shell.needsBash('`&>`');
      attach(shell, 2, stream);
    }
  }
  return true;
}

function attach(shell: Shell, number: number, stream: Stream): void {
  if (number > 2) shell.descriptors = new Map(shell.descriptors).set(number, stream);
  else if (stream instanceof Input !== (number === 0)) shell.run.unsupported('a standard stream turned around');
  else if (stream instanceof Input) shell.stdin = stream;
  else if (number === 1) shell.stdout = stream;
  else shell.stderr = stream;
}

function streamOf(shell: Shell, redirect: Redirection): Stream | undefined {
  if (redirect.type === 'HereDoc') return new Input(expandHereDocument(shell, redirect));
  if (redirect.type === 'HereString') {
    shell.needsBash('`<<<`');
    return new Input(`${redirect.target ? expandText(shell, redirect.target) : ''}\n`);
  }
  const fields: string[] = [];
  if (redirect.target) expandFields(shell, shapeOf(redirect.target), fields);
  const [target] = fields;
  return target && fields.length === 1 ? open(shell, redirect.operator, target) : undefined;
}

function open(shell: Shell, operator: Redirect['operator'], target: string): Stream | undefined {
  if (operator === '<>') shell.run.unsupported('`<>`');
  if (operator === '<&' || operator === '>&') {
    if (target === '-') return operator === '<&' ? new Input('') : DISCARD;
    return /^\d+$/.test(target)
      ? numbered(shell, Number(target))
      : shell.run.unsupported(`\`${operator}\` with a name`);
  }
  if (operator !== '<') return openForWriting(shell, target, operator.endsWith('>>'));
  const text = readOperands(shell, [target === '-' ? './-' : target]);
  return text === undefined ? undefined : new Input(text);
}

function numbered(shell: Shell, number: number): Stream | undefined {
  return [shell.stdin, shell.stdout, shell.stderr][number] ?? shell.descriptors.get(number);
}

function openForWriting(shell: Shell, target: string, append: boolean): Output | undefined {
  if (target === '/dev/null') return DISCARD;
  const { run } = shell;
  const standard = target === '/dev/stdout' ? shell.stdout : target === '/dev/stderr' ? shell.stderr : undefined;
  if (standard) return opensByName(run, standard) ? standard : undefined;
  if (target === '/dev/tty') return run.assume('whether it has a terminal', true) ? DISCARD : undefined;
  const host = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(target)?.[1];
  if (host)
    return {
      write: (text) => run.record({ kind: 'send', host: isUncertain(host) ? undefined : host, data: run.trace(text) }),
    };
  const path = Disk.resolve(shell.cwd, target);
  if (!run.disk.canCreate(path)) return undefined;
  if (!append) run.disk.write(path, '', false);
  else if (run.disk.presence(path) === 'missing') run.disk.provide(path, '');
  return { write: (text) => run.disk.write(path, text, true) };
}
