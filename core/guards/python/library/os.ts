import { locateProgram } from '../../programs/installed';
import { isUncertain } from '../../unknown';
import { isTrue, knownTextOf, textOf } from '../runtime/conversions';
import { exceptionClass, raise } from '../runtime/errors';
import { Halt, statusFor } from '../runtime/exits';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import { type Body, library } from '../runtime/signatures';
import { typed } from '../runtime/typed';
import { Tuple, Typed, type Value } from '../runtime/values';
import { environOf } from './environment';
import {
  copy,
  existingFolder,
  existingPath,
  fileDetails,
  globIn,
  isLink,
  isPresent,
  listDirectory,
  makeDirectory,
  move,
  notFolder,
  remove,
  rename,
} from './file-actions';
import { absolutePath, pathText, requireParent } from './files';
import {
  absoluteText,
  expandUser,
  expandVariables,
  isAbsolute,
  joinPaths,
  namesOf,
  normalPath,
  realPath,
  relativePath,
  sharedLength,
  splitExtension,
  splitPath,
} from './path-text';
import { replaceProcess, runShellCommand } from './subprocess';

function onPath(transform: (py: Interpreter, path: string) => Value): Body {
  return (py, path) => transform(py, pathText(py, path));
}

function commonPath(py: Interpreter, given: Value): Value {
  const paths = listOf(py, given).map((path) => pathText(py, path));
  if (paths.some(isUncertain)) return py.run.derived(paths.join(' '));
  if (new Set(paths.map((path) => path.startsWith('/'))).size !== 1)
    raise('ValueError', "Can't mix absolute and relative paths");
  const shared = paths.map(namesOf).reduce((left, right) => left.slice(0, sharedLength(left, right)));
  return (paths[0]?.startsWith('/') ? '/' : '') + shared.join('/');
}

export const OS_PATH = library(
  {
    'join(first, *rest)': (py, first, rest) =>
      joinPaths(
        py,
        [first, ...(rest as Value[])].map((part) => pathText(py, part)),
      ),
    'dirname(path)': onPath((py, path) => splitPath(py, path)[0]),
    'basename(path)': onPath((py, path) => splitPath(py, path)[1]),
    'split(path)': onPath((py, path) => new Tuple(splitPath(py, path))),
    'splitext(path)': onPath((py, path) => new Tuple(splitExtension(py, path))),
    'splitdrive(path)': onPath((_, path) => new Tuple(['', path])),
    'normcase(path)': onPath((_, path) => path),
    'normpath(path)': onPath((py, path) => normalPath(py, path)),
    'abspath(path)': onPath((py, path) => absoluteText(py, path)),
    'realpath(path)': onPath((py, path) => realPath(py, path)),
    'isabs(path)': onPath((py, path) => isAbsolute(py, path)),
    'expanduser(path)': onPath((py, path) => expandUser(py, path)),
    'expandvars(path)': onPath((py, path) => expandVariables(py, path)),
    'relpath(path, start=)': (py, path, start = '.') =>
      relativePath(py, pathText(py, path) || raise('ValueError', 'no path specified'), pathText(py, start ?? '.')),
    'commonpath(paths)': commonPath,
    'exists(path)': (py, path) => isPresent(py, path),
    'lexists(path)': (py, path) => isPresent(py, path),
    'isfile(path)': (py, path) => isPresent(py, path, 'file'),
    'isdir(path)': (py, path) => isPresent(py, path, 'directory'),
    'islink(path)': (py, path) => path !== '' && isLink(py, path),
    'getsize(path)': (py, path) => fileDetails(py, path, 'number'),
    'getmtime(path)': (py, path) => fileDetails(py, path, 'number'),
  },
  { sep: '/' },
);

export const OS = library(
  {
    'getenv(name, default=)': (py, name, fallback = null) => environOf(py).read(name) ?? fallback,
    'getcwd()': (py) => py.cwd,
    'chdir(path)': (py, path) => {
      py.cwd = existingFolder(py, path);
      return null;
    },
    'fspath(path)': onPath((_, path) => path),
    'listdir(path?)': (py, path = '.') => listDirectory(py, path, (name) => name),
    'mkdir(path, mode=:number)': (py, path) => makeDirectory(py, path, false, false),
    'makedirs(path, mode=:number, exist_ok=)': (py, path, _, mayExist = false) =>
      makeDirectory(py, path, true, isTrue(py, mayExist)),
    'remove(path)': (py, path) => remove(py, path),
    'unlink(path)': (py, path) => remove(py, path),
    'rename(from, to)': (py, from, to) => rename(py, from, to) && null,
    'replace(from, to)': (py, from, to) => rename(py, from, to) && null,
    'stat(path)': (py, path) => fileDetails(py, path),
    'chmod(path, mode:number)': (py, path) => existingPath(py, path) && null,
    'access(path, mode:number)': (py, path) => isPresent(py, path) && py.unknown('the permissions of a file'),
    'isatty(descriptor)': () => false,
    'system(command)': (py, command) => runShellCommand(py, textOf(py, command)),
    'execv(program, args)': (py, program, args) => replaceProcess(py, program, args),
    'execvp(program, args)': (py, program, args) => replaceProcess(py, program, args),
    '_exit(code)': (py, code) => {
      if (py.unflushed) py.run.unsupported('output that `os._exit` may discard');
      const status = statusFor(code);
      if (typeof status === 'number') py.run.noteExit(status);
      throw new Halt(status);
    },
  },
  {
    ...typed('`os`', {
      number: 'cpu_count() geteuid() getgid() getpid() getppid() getuid() umask(mask:number)',
      str: 'getlogin()',
      bytes: 'urandom(size:number)',
      uname_result: 'uname()',
      generator: 'walk(top,topdown=,onerror=,followlinks=)',
      any: 'fsync(file:file|number)',
    }),
    environ: (py) => environOf(py),
    error: exceptionClass('OSError'),
    name: 'posix',
    sep: '/',
    altsep: null,
    pathsep: ':',
    linesep: '\n',
    curdir: '.',
    pardir: '..',
    devnull: '/dev/null',
    F_OK: 0,
    X_OK: 1,
    W_OK: 2,
    R_OK: 4,
  },
);

export const SHUTIL = library({
  'which(program)': (py, program) => locateProgram(py, knownTextOf(py, program)) ?? null,
  'copy(from, to)': (py, from, to) => copy(py, notFolder(py, from), to),
  'copy2(from, to)': (py, from, to) => copy(py, notFolder(py, from), to),
  'copyfile(from, to)': (py, from, to) => copy(py, notFolder(py, from), notFolder(py, to)),
  'copytree(from, to, dirs_exist_ok=)': (py, from, to) => copy(py, from, to),
  'move(from, to)': (py, from, to) => move(py, from, to),
  'rmtree(path, ignore_errors=)': (py, path, ignoresErrors = false) =>
    remove(py, path, isTrue(py, ignoresErrors), 'directory'),
});

export const GLOB = library({
  'glob(pattern, recursive=)': (py, pattern) =>
    globIn(py, py.cwd, pathText(py, pattern)) ?? new Typed(py.run.unknown('the files that match a pattern'), 'list'),
});

const TEMPORARY = 'a temporary file';

function temporaryIn(py: Interpreter, folder: Value | undefined): string {
  if (folder) requireParent(py, `${absolutePath(py, folder)}/temporary`);
  return py.run.unknown(TEMPORARY);
}

export const TEMPFILE = library(
  {
    'gettempdir()': (py) => environOf(py).exported('TMPDIR') ?? '/tmp',
    'NamedTemporaryFile(mode=, buffering=:number, encoding=:str, newline=:str, suffix=:str, prefix=:str, dir=, delete=)':
      (py, mode = 'b', _buffering, _encoding, _newline, _suffix, _prefix, folder) =>
        new Typed(temporaryIn(py, folder), knownTextOf(py, mode).includes('b') ? 'binary file' : 'text file'),
    'mkstemp(suffix=:str, prefix=:str, dir=, text=)': (py, _suffix, _prefix, folder) =>
      new Tuple([py.unknown(TEMPORARY), temporaryIn(py, folder)]),
  },
  typed(TEMPORARY, {
    str: 'mkdtemp(suffix=:str,prefix=:str,dir=)',
    TemporaryDirectory: 'TemporaryDirectory(suffix=:str,prefix=:str,dir=,ignore_cleanup_errors=)',
  }),
);
