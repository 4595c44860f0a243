import { Disk } from '../disk';
import { anyUncertain, complain, opensByName, type Process, type Program } from '../process';
import { isUncertain, type Status, UnknownStatus } from '../unknown';
import { readOperands, unknownOutcome, unknownOutput } from './filters';
import { hasFlag, hasOnlyFlags, parseOptions } from './options';

/** An empty operand, as an unset variable gives, names no file and stays empty. */
function resolved(cwd: string, operands: readonly string[]): string[] {
  return operands.map((operand) => operand && Disk.resolve(cwd, operand));
}

function pathsOf({ argv, cwd }: Process, takesValue = ''): string[] {
  return resolved(cwd, parseOptions(argv.slice(1), takesValue).operands);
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
  const { run, stderr } = process;
  const text = process.stdin.readAll();
  const status = eachPath(process, pathsOf(process), (path) => {
    const opens = path === '/dev/stderr' ? opensByName(run, stderr) : run.disk.canCreate(path);
    if (opens && path === '/dev/stderr') stderr.write(text);
    else if (opens) run.disk.write(path, text, isGiven(process, 'a', '--append'));
    return opens;
  });
  process.stdout.write(text);
  return status;
}

function copy(process: Process, removesSource: boolean): Status {
  const { disk } = process.run;
  const sources = pathsOf(process);
  const target = sources.pop();
  if (!target || sources.length === 0 || sources.includes('')) return complain(process);
  if (disk.presence(target) !== 'directory' && (sources.length > 1 || !disk.canCreate(target)))
    return complain(process);
  if (isGiven(process, 'n', '--no-clobber') && disk.presence(target) === 'file')
    return unknownOutcome({ ...process, stdout: process.stderr }, '', 1);
  const takesFolders = removesSource || isGiven(process, 'r', 'R', 'a', '--recursive', '--archive');
  const copied = sources.filter(
    (source) =>
      source !== target && (takesFolders || disk.presence(source) !== 'directory') && disk.copy(source, target),
  );
  if (removesSource) for (const source of copied) disk.remove(source);
  return copied.length < sources.length ? complain(process) : 0;
}

/** `act` says whether it worked. */
function eachPath(process: Process, paths: readonly string[], act: (path: string) => boolean): Status {
  return paths.map((path) => path !== '' && act(path)).includes(false) ? complain(process) : 0;
}

/** As `eachPath`, for a tool that fails without an operand. */
function eachOperand(process: Process, paths: readonly string[], act: (path: string) => boolean): Status {
  return paths.length === 0 ? complain(process) : eachPath(process, paths, act);
}

function isGiven({ argv }: Process, ...flags: readonly string[]): boolean {
  return hasFlag(parseOptions(argv.slice(1)), ...flags);
}

function remove(process: Process): Status {
  const { disk } = process.run;
  const forced = isGiven(process, 'f', '--force');
  const removeOne = (path: string): boolean => {
    if (disk.presence(path) === 'directory' && !isGiven(process, 'r', 'R', '--recursive')) return false;
    const works = forced || disk.exists(path, undefined, true);
    disk.remove(path);
    return works;
  };
  const paths = pathsOf(process);
  return forced ? eachPath(process, paths.filter(Boolean), removeOne) : eachOperand(process, paths, removeOne);
}

function makeDirectory(process: Process): Status {
  const { disk } = process.run;
  const withParents = isGiven(process, 'p', '--parents');
  return eachOperand(process, pathsOf(process, 'm'), (path) => {
    const works = withParents
      ? !disk.leadsThroughFile(path) && disk.mayWriteIn(path)
      : !disk.exists(path) && disk.canCreate(path);
    if (works) disk.makeDirectory(path);
    return works;
  });
}

function touch(process: Process): Status {
  const { disk } = process.run;
  return eachOperand(process, pathsOf(process, 'tdr'), (path) => {
    if (disk.presence(path) === 'directory' || isGiven(process, 'c')) return true;
    const works = disk.canCreate(path);
    if (works) disk.write(path, '', true);
    return works;
  });
}

function changeMode(process: Process): Status {
  const { run, argv, cwd } = process;
  run.record({ kind: 'run', argv: argv.map((argument) => run.trace(argument)), input: '', opaque: false });
  const [mode = '', ...files] = argv.slice(1).filter((argument) => !/^-[-Rcfv]/.test(argument));
  return eachOperand(process, resolved(cwd, files), (path) => {
    if (/x|[157]\d\d/.test(mode)) run.disk.makeExecutable(path);
    return run.disk.exists(path, undefined, true);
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
  const resolves =
    process.argv[0] === 'realpath' ? hasOnlyFlags(options, 'emsq') : flags.size > 0 && hasOnlyFlags(options, 'fem');
  if (!resolves || operands.length !== 1 || isUncertain(given)) return unknownOutcome(process, '', 1);
  const path = Disk.resolve(process.cwd, given);
  const found = flags.has('m') || disk.exists(flags.has('e') ? path : folderName([path]), undefined, true);
  return found && given !== '' ? printLine(process, flags.has('s') ? path : disk.realPath(path)) : complain(process);
}

function makeTemporary(process: Process): Status {
  const options = parseOptions(process.argv.slice(1), 'p');
  const [template] = options.operands;
  const [folder] = options.flags.get('p') ?? [];
  const place = folder ? `${folder}/${template ?? 'XXX'}` : template?.includes('/') ? template : undefined;
  if (options.lacksValue || (place && !process.run.disk.canCreate(Disk.resolve(process.cwd, place))))
    return complain(process);
  const path = `/tmp/${process.run.unknownWord('the name of a temporary file')}`;
  if (isGiven(process, 'd', '--directory')) process.run.disk.makeDirectory(path);
  else if (!isGiven(process, 'u')) process.run.disk.provide(path, '');
  printLine(process, path);
  // GNU's refuses a template without its Xs, and that of macOS does not.
  return template === undefined || template.includes('XXX') ? 0 : new UnknownStatus(path, 1, true);
}

export const FILE_TOOLS: Readonly<Record<string, Program>> = {
  cat,
  tee,
  cp: (process) => copy(process, false),
  mv: (process) => copy(process, true),
  rm: remove,
  mkdir: makeDirectory,
  touch,
  chmod: changeMode,
  basename: pathTool(baseName, 2),
  dirname: pathTool(folderName, 1),
  realpath: realPath,
  readlink: realPath,
  mktemp: makeTemporary,
};
