import { dirname } from 'pathe';
import type { Environment } from '../../process';
import { ENVIRONMENT, isUncertain } from '../../unknown';
import { pairsOf } from '../builtins/collections';
import { knownTextOf, textOf } from '../runtime/conversions';
import { dictOf, keysOf } from '../runtime/dicts';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { DictView } from '../runtime/iteration';
import { builtinClass, harmless, library } from '../runtime/signatures';
import { type Dict, Native, type Value } from '../runtime/values';
import { absolutePath } from './files';

/** `os.environ`, which is also what child processes inherit. */
export class Environ extends Native implements Environment {
  readonly type = ENVIRON;
  /** Undefined for a variable that was removed. */
  readonly changes = new Map<string, string | undefined>();
  /** A hole, once a `.env` file that we may not read has been loaded. */
  loaded: string | undefined;
  overridden = false;

  constructor(private readonly py: Interpreter) {
    super();
  }

  exported(name: string): string | undefined {
    if (this.changes.has(name)) return this.changes.get(name);
    const { run, process } = this.py;
    const inherited = process.env.exported(name);
    if (this.loaded === undefined || (inherited !== undefined && !this.overridden)) return inherited;
    this.changes.set(name, run.choose(this.loaded) ? run.derived(this.loaded) : inherited);
    return this.changes.get(name);
  }

  allExported(): Map<string, string> {
    if (this.loaded !== undefined) this.py.requireKnown(this.loaded);
    const all = this.py.process.env.allExported();
    for (const [name, value] of this.changes) {
      if (value === undefined) all.delete(name);
      else all.set(name, value);
    }
    return all;
  }

  read(key: Value): string | undefined {
    const { run } = this.py;
    const name = textOf(this.py, key);
    if (isUncertain(name)) return run.choose(name) ? run.derived(name) : undefined;
    const value = this.exported(name);
    if (value === undefined) run.payload.noteUnsetVariable(name);
    return value;
  }

  /** The shell's `_` carries the mark by which a copy of the whole environment is recognised later. */
  asDict(): Dict {
    return dictOf(this.py, this.allExported().set('_', this.py.run.unknown('the whole environment', ENVIRONMENT)));
  }

  override item(_: Interpreter, name: Value): Value {
    return this.read(name) ?? raise('KeyError', name);
  }

  override setItem(py: Interpreter, name: Value, value: Value): void {
    this.changes.set(knownTextOf(py, name), textOf(py, value));
  }

  override contains(_: Interpreter, name: Value): boolean {
    return this.read(name) !== undefined;
  }

  override iterate(): Iterable<Value> {
    return keysOf(this.asDict());
  }

  override text({ run }: Interpreter): string {
    return run.unknown('the whole environment', ENVIRONMENT);
  }
}

const ENVIRON = builtinClass<Environ>('os.environ', {
  'get(name, default=)': (_, self, name, fallback = null) => self.read(name) ?? fallback,
  'setdefault(name, value)': (py, self, name, value) => {
    if (self.exported(knownTextOf(py, name)) === undefined) self.setItem(py, name, value);
    return self.item(py, name);
  },
  'pop(name, default=)': (py, self, name, fallback) => {
    const value = self.read(name) ?? (fallback === undefined ? raise('KeyError', name) : fallback);
    self.changes.set(knownTextOf(py, name), undefined);
    return value;
  },
  'update(values)': (py, self, values) => {
    for (const pair of pairsOf(py, values)) self.setItem(py, ...pair);
    return null;
  },
  'copy()': (_, self) => self.asDict(),
  'items()': (_, self) => new DictView(self.asDict(), 'items'),
  'keys()': (_, self) => new DictView(self.asDict(), 'keys'),
  'values()': (_, self) => new DictView(self.asDict(), 'values'),
});

function makeEnviron(py: Interpreter): Environ {
  return new Environ(py);
}

export function environOf(py: Interpreter): Environ {
  return py.state(makeEnviron);
}

/** `load_dotenv` looks in the folders above the script. */
function dotenvCandidates(py: Interpreter): string[] {
  const candidates: string[] = [];
  for (let folder = py.launch.importFolders[0] ?? py.cwd; folder !== dirname(folder); folder = dirname(folder))
    candidates.push(`${folder}/.env`);
  return candidates;
}

export const DOTENV = library(
  {
    'load_dotenv(dotenv_path=, override=, verbose=, encoding=)': (py, path = null, override = false) => {
      const candidates = path === null ? dotenvCandidates(py) : [absolutePath(py, path)];
      if (candidates.every((file) => py.run.disk.presence(file) === 'missing')) return false;
      const environ = environOf(py);
      environ.loaded = py.run.unknown('what a .env file sets');
      environ.overridden ||= override !== false;
      return py.derived(environ.loaded);
    },
  },
  harmless('dotenv', 'find_dotenv'),
);
