import { isKnownCode } from '../../programs/scripts';
import { knownTextOf } from '../runtime/conversions';
import { dictOf } from '../runtime/dicts';
import { importModule, runModule, scriptModule, sourceAt } from '../runtime/imports';
import type { Interpreter } from '../runtime/interpreter';
import { builtinClass, library } from '../runtime/signatures';
import { Module, Native, type Value } from '../runtime/values';
import { absolutePath } from './files';

/** How dispatchers load a script by its path. It serves as its own loader. */
class Specification extends Native {
  readonly type = SPECIFICATION;

  constructor(
    readonly name: string,
    readonly path: string,
  ) {
    super();
  }

  override property(_: Interpreter, name: string): Value | undefined {
    return name === 'loader' ? this : name === 'name' ? this.name : undefined;
  }
}

function runFile(py: Interpreter, module: Module, path: string): void {
  const source = sourceAt(py, path);
  if (!isKnownCode(py.run, source.text)) py.requireKnown(source.text);
  module.source = source;
  runModule(py, module, source);
}

function emptyModule(py: Interpreter, name: string, path: string): Module {
  const module = scriptModule(py, name, undefined);
  module.globals.set('__file__', path);
  return module;
}

const SPECIFICATION = builtinClass<Specification>('ModuleSpec', {
  'exec_module(module)': (py, self, module) => {
    if (!(module instanceof Module) || module.library) return py.run.unsupported('this use of `exec_module`');
    runFile(py, module, self.path);
    return null;
  },
});

export const IMPORTLIB = library({
  'import_module(name)': (py, name) => importModule(py, knownTextOf(py, name)),
});

export const IMPORTLIB_UTIL = library({
  'spec_from_file_location(name, path)': (py, name, file) => {
    const path = py.requireKnown(absolutePath(py, file));
    return path.endsWith('.py') ? new Specification(knownTextOf(py, name), path) : null;
  },
  'module_from_spec(specification)': (py, given) =>
    given instanceof Specification
      ? emptyModule(py, given.name, given.path)
      : py.run.unsupported('this use of `importlib`'),
});

export const RUNPY = library({
  'run_path(path, run_name=)': (py, file, name = '<run_path>') => {
    const path = py.requireKnown(absolutePath(py, file));
    const module = emptyModule(py, knownTextOf(py, name), path);
    runFile(py, module, path);
    return dictOf(py, module.globals);
  },
});
