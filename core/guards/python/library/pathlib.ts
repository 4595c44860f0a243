import { hasWildHole, isUncertain, Unknown } from '../../unknown';
import { isTrue, knownTextOf, textOf } from '../runtime/conversions';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { PyIterator } from '../runtime/iteration';
import { builtin, builtinClass, library } from '../runtime/signatures';
import { Bytes, Native, type PyClass, plain, Tuple, Typed, type Value } from '../runtime/values';
import {
  existingPath,
  fileDetails,
  globIn,
  isLink,
  isPresent,
  listDirectory,
  makeDirectory,
  remove,
  rename,
} from './file-actions';
import { absolutePath, open, openFile, pathText } from './files';
import { matchesWildcard } from './fnmatch';
import {
  expandUser,
  homeOf,
  isAbsolute,
  isNormal,
  joinPaths,
  namesOf,
  realPath,
  rootOf,
  sharedLength,
  splitPath,
} from './path-text';

class PathValue extends Native {
  readonly type = PATH;
  readonly path: string;

  constructor(path: string) {
    super();
    this.path = isNormal(path) ? path : rootOf(path) + namesOf(path).join('/') || '.';
  }

  override identity(): string {
    return this.path;
  }

  override text(): string {
    return this.path;
  }

  override operate(py: Interpreter, operator: string, other: Value, flipped: boolean): Value {
    const isPathLike = typeof plain(other) === 'string' || other instanceof PathValue || other instanceof Unknown;
    if (operator !== '/' || !isPathLike) raise('TypeError', `unsupported operand type(s) for ${operator} on a path`);
    return pathOf(py, flipped ? [other, this] : [this, other]);
  }

  override property(py: Interpreter, property: string): Value | undefined {
    if (property === 'parent') return new PathValue(splitPath(py, this.path)[0]);
    if (property === 'name') return this.name(py);
    if (property === 'stem' || property === 'suffix') return this.stemAndSuffix(py)[property === 'stem' ? 0 : 1];
    if (!['parts', 'parents', 'suffixes', 'anchor', 'root', 'drive'].includes(property)) return undefined;
    if (hasWildHole(this.path)) return py.derived(this.path);
    const [root, names] = [rootOf(this.path), namesOf(this.path)];
    py.run.step(names.length ** 2 / 100);
    if (property === 'parts') return new Tuple(this.parts());
    if (property === 'parents')
      return new Tuple(names.map((_, index) => new PathValue(root + names.slice(0, -index - 1).join('/'))));
    if (property !== 'suffixes') return property === 'drive' ? '' : root;
    const name = py.requireKnown(this.name(py));
    return name.endsWith('.') ? [] : (name.replace(/^\.+/, '').match(/\.[^.]*/g) ?? []);
  }

  parts(): string[] {
    return [rootOf(this.path), ...namesOf(this.path)].filter(Boolean);
  }

  name(py: Interpreter): string {
    return this.path === '.' ? '' : splitPath(py, this.path)[1];
  }

  stemAndSuffix(py: Interpreter): [string, string] {
    const name = this.name(py);
    if (isUncertain(name)) return [py.run.derived(name), py.run.derived(name)];
    const dot = name.lastIndexOf('.');
    return dot > 0 && dot < name.length - 1 ? [name.slice(0, dot), name.slice(dot)] : [name, ''];
  }

  withName(py: Interpreter, name: string): PathValue {
    if (this.name(py) === '' || name === '' || name.includes('/')) raise('ValueError', 'invalid name');
    return new PathValue(joinPaths(py, [splitPath(py, this.path)[0], name]));
  }
}

function pathOf(py: Interpreter, parts: readonly Value[]): PathValue {
  const texts = parts.map((part) => pathText(py, part));
  // The names in a hole are not tidied, as those of known text are.
  py.run.inexact ||= texts.some(hasWildHole);
  return new PathValue(joinPaths(py, texts));
}

/** Undefined if the path is not under the base. */
function relativeTo(py: Interpreter, self: PathValue, other: Value): PathValue | undefined {
  const base = pathOf(py, [other]);
  const both = self.path + base.path;
  if (isUncertain(both)) return py.run.choose(both) ? new PathValue(py.run.derived(both)) : undefined;
  const [parts, baseParts] = [self.parts(), base.parts()];
  const isUnder = sharedLength(baseParts, parts) === baseParts.length && rootOf(self.path) === rootOf(base.path);
  return isUnder ? new PathValue(parts.slice(baseParts.length).join('/')) : undefined;
}

/** Compares from the right, unless the pattern is absolute. */
function matches(py: Interpreter, self: PathValue, pattern: Value): boolean {
  const wanted = new PathValue(knownTextOf(py, pattern)).parts();
  if (wanted.length === 0) raise('ValueError', 'empty pattern');
  if (isUncertain(self.path)) return py.run.choose(self.path);
  const parts = self.parts();
  if (wanted[0] === '/' ? wanted.length !== parts.length : wanted.length > parts.length) return false;
  // Whether a wildcard matches the root differs among releases.
  if (wanted.length === parts.length && parts[0] === '/' && /^[*?]/.test(wanted[0] ?? ''))
    return py.run.choose(py.run.unknown('the release of Python'));
  return parts.slice(-wanted.length).every((part, index) => matchesWildcard(py, part, wanted[index] ?? ''));
}

function iteratorOver(items: Value): Value {
  return Array.isArray(items) ? PyIterator.over(items) : items;
}

function glob(py: Interpreter, self: PathValue, pattern: string): Value {
  const folder = absolutePath(py, self);
  // Unlike a shell, pathlib lets a wildcard match hidden names.
  const names = isUncertain(folder + pattern) || /\/|\*\*/.test(pattern) ? undefined : py.run.disk.list(folder);
  const found =
    names?.filter((name) => matchesWildcard(py, name, pattern)) ??
    (/^\*|\/\*/.test(pattern) ? undefined : globIn(py, folder, pattern));
  return found
    ? PyIterator.over(found.map((name) => pathOf(py, [self, name])))
    : new Typed(py.run.unknown('the files that match a pattern', folder), 'generator');
}

const PATH: PyClass = builtinClass<PathValue>(
  'PosixPath',
  {
    'joinpath(*parts)': (py, self, parts) => pathOf(py, [self, ...(parts as Value[])]),
    'as_posix()': (_, self) => self.path,
    'is_absolute()': (py, self) => isAbsolute(py, self.path),
    'absolute()': (py, self) => pathOf(py, [py.cwd, self]),
    'resolve(strict=)': (py, self, strict = false) =>
      new PathValue(realPath(py, isTrue(py, strict) ? existingPath(py, self) : self.path)),
    'expanduser()': (py, self) => new PathValue(expandUser(py, self.path)),
    'relative_to(base)': (py, self, base) => relativeTo(py, self, base) ?? raise('ValueError', 'not in the subpath'),
    'is_relative_to(base)': (py, self, base) => relativeTo(py, self, base) !== undefined,
    'with_name(name)': (py, self, name) => self.withName(py, textOf(py, name)),
    'with_suffix(suffix)': (py, self, suffix) => {
      if (/^[^.]|^\.$/.test(textOf(py, suffix)) && !isUncertain(textOf(py, suffix)))
        raise('ValueError', 'invalid suffix');
      return self.withName(py, self.stemAndSuffix(py)[0] + textOf(py, suffix));
    },
    'match(pattern)': matches,
    'exists()': (py, self) => isPresent(py, self),
    'is_file()': (py, self) => isPresent(py, self, 'file'),
    'is_dir()': (py, self) => isPresent(py, self, 'directory'),
    'is_symlink()': (py, self) => isLink(py, self),
    'stat()': (py, self) => fileDetails(py, self),
    'chmod(mode:number)': (py, self) => existingPath(py, self) && null,
    'open(mode=, buffering=, encoding=, errors=, newline=:str)': (py, ...args) => open(py, ...args),
    'read_text(encoding=, errors=)': (py, self, encoding) => openFile(py, self, 'r', encoding).readable().readAll(),
    'read_bytes()': (py, self) => new Bytes(openFile(py, self, 'rb').readable().readAll()),
    'write_text(text, encoding=, errors=, newline=:str)': (py, self, text, encoding) =>
      openFile(py, self, 'w', encoding).write(py, text),
    'write_bytes(data)': (py, self, data) => openFile(py, self, 'wb').write(py, data),
    'touch(mode=:number, exist_ok=)': (py, self, _, mayExist = true) =>
      openFile(py, self, isTrue(py, mayExist) ? 'a' : 'x') && null,
    'mkdir(mode=:number, parents=, exist_ok=)': (py, self, _, parents = false, mayExist = false) =>
      makeDirectory(py, self, isTrue(py, parents), isTrue(py, mayExist)),
    'unlink(missing_ok=)': (py, self, mayBeMissing = false) => remove(py, self, isTrue(py, mayBeMissing)),
    'rename(target)': (py, self, target) => pathOf(py, [rename(py, self, target)]),
    'replace(target)': (py, self, target) => pathOf(py, [rename(py, self, target)]),
    'iterdir()': (py, self) => iteratorOver(listDirectory(py, self, (name) => pathOf(py, [self, name]))),
    'glob(pattern)': (py, self, pattern) => glob(py, self, textOf(py, pattern)),
    'rglob(pattern)': (py, self, pattern) =>
      isPresent(py, self) ? glob(py, self, `**/${textOf(py, pattern)}`) : PyIterator.over([]),
  },
  builtin('Path(*parts)', (py, parts) => pathOf(py, parts as Value[])),
);
PATH.attributes.set(
  'home',
  builtin('home()', (py) => new PathValue(homeOf(py))),
);
PATH.attributes.set(
  'cwd',
  builtin('cwd()', (py) => new PathValue(py.cwd)),
);

export const PATHLIB = library({}, { Path: PATH, PosixPath: PATH, PurePath: PATH, PurePosixPath: PATH });
