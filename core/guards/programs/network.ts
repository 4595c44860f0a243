import { Disk } from '../disk';
import type { Process } from '../process';
import type { Run } from '../run';
import { DOWNLOADED, fileMark, isUncertain, type Status, UnknownStatus } from '../unknown';

const URL_HOST = /\b(?:https?|wss?|ftp):\/\/(?:[^/@\s]*@)?(\[[^\]]*\]|[^/:?#\s'"]+)/;

/** Notes a request, and returns the hole that stands for its response. */
export function request(run: Run, url: string, body: string, sentFiles: readonly string[] = []): string {
  const host = URL_HOST.exec(url)?.[1];
  // A file that was read as known text carries no mark of its own.
  const marks = [...sentFiles, ...run.disk.filesWithin(body)].map(fileMark).join('');
  run.record({
    kind: 'send',
    host: host === undefined || isUncertain(host) ? undefined : host,
    data: run.trace(`${url} ${body}`) + marks,
  });
  return run.unknown('a network response', DOWNLOADED);
}

/** `curl` and `wget` */
export function download(process: Process): Status {
  const { run, argv, cwd } = process;
  const isCurl = argv[0] === 'curl';
  const valueAfter = (flag: RegExp): string[] => argv.filter((_, index) => flag.test(argv[index - 1] ?? ''));
  const files = [
    ...valueAfter(/^(-T|--upload-file|--post-file)$/),
    ...argv.flatMap((argument) => /^(?:(?:-d|\w+=)?@|--post-file=)(.+)/.exec(argument)?.[1] ?? []),
  ];
  const named = files.filter((file) => file !== '-').map((file) => Disk.resolve(cwd, file));
  const body = [
    ...argv.slice(1),
    files.includes('-') ? process.stdin.readAll() : '',
    ...named.map((path) => run.disk.read(path)),
  ].join(' ');
  const url = argv.find((argument) => URL_HOST.test(argument.slice(0, 200)) && !argument.includes(' ')) ?? '';
  const response = request(run, url, body, named);
  const [output = isCurl || argv.some((argument) => /^-\w*O-$/.test(argument)) ? '-' : (url.split('/').at(-1) ?? '')] =
    valueAfter(isCurl ? /^(-\w*o|--output)$/ : /^-\w*O$/);
  if (output === '-') process.stdout.write(response);
  else run.disk.provide(Disk.resolve(cwd, output), response);
  return new UnknownStatus(response, 1, true);
}

/** `nc` and its kin, which send what they are given. */
export function connect(process: Process): Status {
  const host = process.argv
    .slice(1)
    .find((argument) => /^[\w.-]*[a-z.][\w.-]*$/i.test(argument) && !argument.startsWith('-'));
  const response = request(process.run, `http://${host ?? ''}`, process.stdin.readAll());
  process.stdout.write(response);
  return new UnknownStatus(response, 1, true);
}
