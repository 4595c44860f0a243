import { wordSet } from '../../../model/words';
import type { Source } from '../../../syntax/source';
import { Disk } from '../../disk';
import { isKnownCode, sourceOf } from '../../programs/scripts';
import { isUncertain, Unknown } from '../../unknown';
import { runCode } from '../compile/module';
import { certainlyExists, isBuiltIntoPython, isStandard, libraryNamed, requirePackage } from '../library/catalog';
import { textOf } from './conversions';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { listOf } from './iteration';
import { Module, type Value } from './values';

/** Importing their package does not load these, though some other import may have. */
const NEEDS_OWN_IMPORT = wordSet('importlib.util logging.handlers urllib.request');

/** A member of a module. What a library module lacks is unknown, since the real one holds more than we model. */
export function moduleMember(py: Interpreter, module: Module, name: string): Value | undefined {
  const own = module.globals.get(name);
  if (own !== undefined) return own;
  if (!module.library) {
    if (name.startsWith('__') || module.globals.has('__getattr__')) py.run.unsupported(`\`${module.name}.${name}\``);
    return undefined;
  }
  const member = module.library.get(name);
  if (member !== undefined && typeof member !== 'function') return member;
  const dotted = `${module.name}.${name}`;
  if (NEEDS_OWN_IMPORT.has(dotted) && !py.run.assume(`whether \`${dotted}\` has been imported`, true)) return undefined;
  const made = member
    ? member(py)
    : libraryNamed(dotted)
      ? importModule(py, dotted)
      : new Unknown(py.run.unknown(`\`${dotted}\``), dotted, true);
  module.globals.set(name, made);
  return made;
}

export function absoluteName(importer: Module, name: string): string {
  if (!name.startsWith('.')) return name;
  const rest = name.replace(/^\.+/, '');
  const packageName = importer.globals.get('__package__');
  const packages = typeof packageName === 'string' && packageName !== '' ? packageName.split('.') : [];
  const kept = packages.length - (name.length - rest.length - 1);
  if (kept <= 0) raise('ImportError', 'attempted relative import with no known parent package');
  return [...packages.slice(0, kept), ...(rest ? [rest] : [])].join('.');
}

export function importFrom(py: Interpreter, source: Module | Unknown, name: string): Value {
  if (source instanceof Unknown) return new Unknown(source.text, `${source.name}.${name}`, source.foreign);
  const member = source.library && !source.library.has(name) ? undefined : moduleMember(py, source, name);
  if (member !== undefined) return member;
  if (!source.folders && !source.library) raise('ImportError', `cannot import name '${name}' from '${source.name}'`);
  return importModule(py, `${source.name}.${name}`);
}

export function importModule(py: Interpreter, name: string): Module | Unknown {
  const known = py.modules.get(name);
  if (known) return known;
  const dot = name.lastIndexOf('.');
  const parent = dot < 0 ? undefined : importModule(py, name.slice(0, dot));
  const module = py.modules.get(name) ?? (parent ? loadChild(py, parent, name) : loadTopLevel(py, name));
  py.modules.set(name, module);
  if (parent instanceof Module) parent.globals.set(name.slice(dot + 1), module);
  return module;
}

function external(py: Interpreter, name: string): Module | Unknown {
  const library = libraryNamed(name);
  return library ? new Module(name, py.run.source, library) : new Unknown(py.run.unknown(`\`${name}\``), name, true);
}

function loadChild(py: Interpreter, parent: Module | Unknown, name: string): Module | Unknown {
  const missing = (): never => raise('ModuleNotFoundError', `No module named '${name}'`);
  if (parent instanceof Module && !parent.library) return loadFrom(py, parent.folders ?? [], name) ?? missing();
  const isCertain = parent instanceof Unknown || certainlyExists(name);
  return isCertain || py.run.assume(`whether \`${name}\` exists`, true) ? external(py, name) : missing();
}

function loadTopLevel(py: Interpreter, name: string): Module | Unknown {
  if (isBuiltIntoPython(name)) return external(py, name);
  if (isStandard(name)) {
    // A file beside the script hides a standard module, from the rest of the standard library too.
    if (searchPath(py).some((folder) => py.run.world.files.stat(`${folder}/${name}.py`)))
      py.run.giveUp(`\`${name}.py\` hides the standard module of that name`);
    return external(py, name);
  }
  const local = loadFrom(py, searchPath(py), name);
  // An installed package wins over a mere folder of the same name.
  if (local && !(libraryNamed(name) && local instanceof Module && !local.globals.has('__file__'))) return local;
  requirePackage(py, name);
  return external(py, name);
}

function searchPath(py: Interpreter): readonly string[] {
  const system = py.modules.get('sys');
  const edited = system instanceof Module ? system.globals.get('path') : undefined;
  if (edited === undefined) return py.launch.importFolders;
  // Python skips entries that are no strings, so adding a `Path` has no effect.
  const entries = listOf(py, edited).filter((entry) => typeof entry === 'string' || entry instanceof Unknown);
  return entries.map((entry) => Disk.resolve(py.cwd, textOf(py, entry)));
}

/** Where a module's code is. A package may have folders and no code. */
interface Found {
  readonly file?: string;
  readonly folders?: readonly string[];
}

export function findModule(py: Interpreter, folders: readonly string[], name: string): Found | undefined {
  const { disk } = py.run;
  const stem = name.slice(name.lastIndexOf('.') + 1);
  const portions: string[] = [];
  for (const folder of folders) {
    const base = `${folder}/${stem}`;
    if (isUncertain(base)) py.requireKnown(base);
    if (disk.presence(`${base}/__init__.py`, true) !== 'missing')
      return { file: `${base}/__init__.py`, folders: [base] };
    if (disk.presence(`${base}.py`, true) !== 'missing') return { file: `${base}.py` };
    if (disk.presence(base, true) === 'directory') portions.push(base);
  }
  return portions.length > 0 ? { folders: portions } : undefined;
}

function loadFrom(py: Interpreter, folders: readonly string[], name: string): Module | Unknown | undefined {
  const found = findModule(py, folders, name);
  if (!found) return undefined;
  const source = found.file === undefined ? undefined : sourceAt(py, found.file);
  if (source && !isKnownCode(py.run, source.text)) return new Unknown(source.text, name, true);
  const module = scriptModule(py, name, source, found.folders ? name : packageOf(name));
  module.folders = found.folders;
  py.modules.set(name, module);
  try {
    if (source) runModule(py, module, source);
  } catch (error) {
    py.modules.delete(name);
    throw error;
  }
  return module;
}

export function sourceAt(py: Interpreter, path: string): Source {
  const text = py.run.disk.peek(path) ?? raise('FileNotFoundError', `No such file: '${path}'`);
  py.run.scripts.add(path);
  return sourceOf(path, text);
}

export function packageOf(name: string): string {
  return name.slice(0, Math.max(name.lastIndexOf('.'), 0));
}

export function scriptModule(py: Interpreter, name: string, source: Source | undefined, packageName = ''): Module {
  const module = new Module(name, source ?? py.run.inline());
  module.globals.set('__name__', name).set('__package__', packageName);
  if (source) module.globals.set('__file__', source.file);
  return module;
}

export function runModule(py: Interpreter, module: Module, source: Source): void {
  py.run.within(source, () => runCode(py, module, source.text));
}
