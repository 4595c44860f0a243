import type { Redirect, Redirection } from 'unbash';
import { Disk } from '../disk';
import { DISCARD, Input, type Output } from '../process';
import type { Status } from '../unknown';
import type { Shell } from './shell';
import { expandHereDocument, expandText } from './words';

export function withRedirects(shell: Shell, redirects: readonly Redirection[], work: () => Status): Status {
  const { stdin, stdout, stderr } = shell;
  const status = applyRedirects(shell, redirects) ? work() : 1;
  shell.stdin = stdin;
  shell.stdout = stdout;
  shell.stderr = stderr;
  return status;
}

/** Returns false if one of them fails, in which case the command does not run. */
export function applyRedirects(shell: Shell, redirects: readonly Redirection[]): boolean {
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') shell.stdin = new Input(expandHereDocument(shell, redirect));
    else if (redirect.type === 'HereString') {
      shell.needsBash('`<<<`');
      shell.stdin = new Input(`${redirect.target ? expandText(shell, redirect.target) : ''}\n`);
    } else if (!applyRedirect(shell, redirect)) return false;
  }
  return true;
}

function applyRedirect(shell: Shell, { operator, descriptor, target: word }: Redirect): boolean {
  const target = word ? expandText(shell, word) : '';
  const reading = operator.startsWith('<');
  const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : descriptor ? Number.NaN : Number(!reading);
  if (target === '') return false;
  if (reading) {
    if (number !== 0 || operator !== '<') shell.run.unsupported('reading from another file descriptor');
    const text = target === '/dev/stdin' ? shell.stdin.readAll() : shell.run.disk.read(Disk.resolve(shell.cwd, target));
    if (text !== undefined) shell.stdin = new Input(text);
    return text !== undefined;
  }
  if (operator.startsWith('&')) shell.needsBash('`&>`');
  const output = operator === '>&' ? duplicate(shell, target) : open(shell, target, operator.endsWith('>>'));
  if (number === 1) shell.stdout = output;
  if (number === 2 || operator.startsWith('&')) shell.stderr = output;
  return true;
}

function duplicate(shell: Shell, descriptor: string): Output {
  if (descriptor === '1' || descriptor === '2') return descriptor === '1' ? shell.stdout : shell.stderr;
  return descriptor === '-' ? DISCARD : shell.run.unsupported('writing to another file descriptor');
}

function open(shell: Shell, target: string, append: boolean): Output {
  if (target === '/dev/null') return DISCARD;
  if (target === '/dev/stdout' || target === '/dev/stderr')
    return target === '/dev/stdout' ? shell.stdout : shell.stderr;
  const { run } = shell;
  const socket = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(target);
  if (socket) return { write: (text) => run.record({ kind: 'send', host: socket[1], data: run.trace(text) }) };
  const path = Disk.resolve(shell.cwd, target);
  if (!append) run.disk.write(path, '', false);
  return { write: (text) => run.disk.write(path, text, true) };
}
