import { Disk } from '../disk';
import { anyUncertain, type Process, type Program } from '../process';
import type { Status } from '../unknown';
import { hasOnlyFlags, parseOptions, readOperands, unknownOutput } from './filters';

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
  const text = process.stdin.readAll();
  for (const path of pathsOf(process)) {
    if (path === '/dev/stderr') process.stderr.write(text);
    else process.run.disk.write(path, text, process.argv.includes('-a'));
  }
  process.stdout.write(text);
  return 0;
}

function copy(process: Process, removesSource: boolean): Status {
  const { disk } = process.run;
  const sources = pathsOf(process);
  const target = sources.pop() ?? '';
  const copied = sources.filter((source) => disk.copy(source, target));
  if (removesSource) for (const source of copied) disk.remove(source);
  return Number(copied.length < sources.length);
}

function eachPath(act: (disk: Disk, path: string) => void, takesValue = ''): Program {
  return (process) => {
    for (const path of pathsOf(process, takesValue)) act(process.run.disk, path);
    return 0;
  };
}

/** A program that prints a path computed from its operands. */
function pathTool(flags: string, compute: (operands: readonly string[], process: Process) => string): Program {
  return (process) => {
    const options = parseOptions(process.argv.slice(1));
    if (anyUncertain(options.operands) || !hasOnlyFlags(options, flags)) return unknownOutput(process, '');
    return options.operands.length === 0 ? 1 : printLine(process, compute(options.operands, process));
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

const realPath = pathTool('femsq', ([path = ''], { cwd, run }) => run.disk.realPath(Disk.resolve(cwd, path)));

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
  rm: eachPath((disk, path) => disk.remove(path)),
  mkdir: eachPath((disk, path) => disk.makeDirectory(path), 'm'),
  touch: eachPath((disk, path) => disk.write(path, '', true), 'tdr'),
  basename: pathTool('', baseName),
  dirname: pathTool('', folderName),
  realpath: realPath,
  readlink: (process) => (process.argv.length > 2 ? realPath(process) : unknownOutput(process, '', 1)),
  mktemp: makeTemporary,
};
