import { Disk } from '../disk';
import { anyUncertain, complain, opensByName, type Process, type Program } from '../process';
import { isUncertain, type Status } from '../unknown';
import { hasOnlyFlags, parseOptions, readOperands, unknownOutcome, unknownOutput } from './filters';

function pathsOf({ argv, cwd }: Process, takesValue = ''): string[] {
  return parseOptions(argv.slice(1), takesValue).operands.map((operand) => Disk.resolve(cwd, operand));
}

function printLine(process: Process, line: string): Status {
  process.stdout.write(`${line}\n`);
  return 0;
}

function cat(process: Process): Status {
  if (process.argv.length === 1) {
    process.stdout.write(process.stdin.readAll());
    return 0;
  }
  const options = parseOptions(process.argv.slice(1));
  const texts = (options.operands.length > 0 ? options.operands : ['-']).map((file) => readOperands(process, [file]));
  if (!hasOnlyFlags(options, '')) return unknownOutput(process, texts.join(''));
  process.stdout.write(texts.join(''));
  return Number(texts.includes(undefined));
}

function tee(process: Process): Status {
  const { run, argv, stderr } = process;
  const text = process.stdin.readAll();
  const status = eachPath(process, '', (path) => {
    const opens = path === '/dev/stderr' ? opensByName(run, stderr) : run.disk.canCreate(path);
    if (opens && path === '/dev/stderr') stderr.write(text);
    else if (opens) run.disk.write(path, text, argv.includes('-a'));
    return opens;
  });
  process.stdout.write(text);
  return status;
}

function copy(process: Process, removesSource: boolean): Status {
  const { disk } = process.run;
  const sources = pathsOf(process);
  const target = sources.pop() ?? '';
  if (sources.length === 0 || (disk.presence(target) !== 'directory' && !disk.canCreate(target)))
    return complain(process);
  const copied = sources.filter((source) => disk.copy(source, target));
  if (removesSource) for (const source of copied) disk.remove(source);
  return copied.length < sources.length ? complain(process) : 0;
}

/** `act` says whether it worked. */
function eachPath(process: Process, takesValue: string, act: (path: string) => boolean): Status {
  return pathsOf(process, takesValue).map(act).includes(false) ? complain(process) : 0;
}

function hasFlag({ argv }: Process, letter: string): boolean {
  return parseOptions(argv.slice(1)).flags.has(letter);
}

function remove(process: Process): Status {
  const { disk } = process.run;
  const forced = hasFlag(process, 'f');
  return eachPath(process, '', (path) => {
    if (disk.presence(path) === 'directory' && !hasFlag(process, 'r') && !hasFlag(process, 'R')) return false;
    const works = forced || disk.exists(path, undefined, true);
    disk.remove(path);
    return works;
  });
}

function makeDirectory(process: Process): Status {
  const { disk } = process.run;
  const withParents = hasFlag(process, 'p') || process.argv.includes('--parents');
  return eachPath(process, 'm', (path) => {
    const works = withParents
      ? disk.presence(path) !== 'file' && disk.mayWriteIn(path)
      : !disk.exists(path) && disk.canCreate(path);
    if (works) disk.makeDirectory(path);
    return works;
  });
}

function touch(process: Process): Status {
  const { disk } = process.run;
  return eachPath(process, 'tdr', (path) => {
    if (disk.presence(path) === 'directory') return true;
    const works = disk.canCreate(path);
    if (works) disk.write(path, '', true);
    return works;
  });
}

/** A program that prints a path computed from its operands. */
function pathTool(compute: (operands: readonly string[]) => string, mostOperands: number): Program {
  return (process) => {
    const { flags, operands } = parseOptions(process.argv.slice(1));
    if (flags.size > 0 || operands.length > mostOperands) return unknownOutcome(process, '', 1);
    if (anyUncertain(operands)) return unknownOutput(process, '');
    return operands.length === 0 ? complain(process) : printLine(process, compute(operands));
  };
}

function baseName([path = '', suffix]: readonly string[]): string {
  const name = path.replace(/\/+$/, '').split('/').at(-1) || path.charAt(0);
  return suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

function folderName([path = '']: readonly string[]): string {
  const folder = path.replace(/\/+$/, '').replace(/\/*[^/]*$/, '');
  return folder || (path.startsWith('/') ? '/' : '.');
}

/** `realpath`, and `readlink` with -f, -e or -m */
function realPath(process: Process): Status {
  const { disk } = process.run;
  const options = parseOptions(process.argv.slice(1));
  const { flags, operands } = options;
  const [given = ''] = operands;
  const resolves = process.argv[0] === 'realpath' || flags.size > 0;
  if (!resolves || !hasOnlyFlags(options, 'femsq') || operands.length !== 1 || isUncertain(given))
    return unknownOutcome(process, '', 1);
  const path = Disk.resolve(process.cwd, given);
  const found = flags.has('m') || disk.exists(flags.has('e') ? path : folderName([path]), undefined, true);
  return found && given !== '' ? printLine(process, flags.has('s') ? path : disk.realPath(path)) : complain(process);
}

function makeTemporary(process: Process): Status {
  const path = `/tmp/${process.run.unknownWord('the name of a temporary file')}`;
  if (process.argv.includes('-d')) process.run.disk.makeDirectory(path);
  else process.run.disk.provide(path, '');
  return printLine(process, path);
}

export const FILE_TOOLS: Readonly<Record<string, Program>> = {
  cat,
  tee,
  cp: (process) => copy(process, false),
  mv: (process) => copy(process, true),
  rm: remove,
  mkdir: makeDirectory,
  touch,
  basename: pathTool(baseName, 2),
  dirname: pathTool(folderName, 1),
  realpath: realPath,
  readlink: realPath,
  mktemp: makeTemporary,
};
