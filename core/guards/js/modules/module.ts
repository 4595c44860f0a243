import { withoutByteOrderMark } from '../../../syntax/source';
import { sourceOf } from '../../programs/scripts';
import { GiveUp, type Locator } from '../../run';
import { type CompiledFile, compileFile, type Dependency } from '../compile/file';
import { type ModuleContext, Scope } from '../compile/scope';
import { getter, namespace } from '../library/define';
import { parseJson } from '../library/json';
import { fileUrlOf } from '../library/urls';
import { folderOf } from '../node/path';
import { variables } from '../node/process';
import { fail } from '../runtime/errors';
import { opaqueOf, unmodelled } from '../runtime/opaque';
import type { Pausing } from '../runtime/promises';
import { read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import {
  ABSENT,
  type Absent,
  isAbsent,
  JsObject,
  type Key,
  PROTOTYPES,
  type Slot,
  Thrown,
  type Value,
} from '../runtime/values';
import { declaredFormat } from './files';
import { bind, importLater, link } from './link';
import { type Loaded, Require } from './load';

export interface ModuleOptions {
  readonly isMain?: boolean;
  /** For code given on the command line or stdin. */
  readonly inline?: { readonly at: Locator; readonly asModule: boolean; readonly prints: boolean };
}

/** By path, the first being the one that was started. */
export function loadedModules(): Map<string, Module> {
  return new Map();
}

/** CommonJS's `module`. */
class ModuleRecord extends JsObject {
  constructor(private readonly module: Module) {
    super(PROTOTYPES.object);
  }

  override own(key: Key, realm: Realm): Slot | Absent {
    const slot = super.own(key, realm);
    if (!isAbsent(slot)) return slot;
    if (key === 'filename') return this.module.path;
    if (key === 'parent')
      return this.module.isMain ? null : opaqueOf(realm.run.unknown('which module loads it'), 'object');
    return /^(?:children|id|loaded|path|paths|require)$/.test(String(key))
      ? unmodelled(realm, `module.${String(key)}`)
      : ABSENT;
  }
}

/** One file of a script, in one run. */
export class Module implements ModuleContext {
  readonly source: Locator;
  /** For an ES module, its `exports` is the namespace. */
  readonly record: JsObject = new ModuleRecord(this);
  /** Undefined for JSON. */
  readonly file: CompiledFile | undefined;
  readonly imports = new Map<Dependency, Loaded>();
  linked = false;
  started = false;
  private readonly format: 'module' | 'commonjs' | undefined;
  private metaObject: JsObject | undefined;

  constructor(
    readonly realm: Realm,
    readonly path: string,
    private readonly text: string,
    private readonly options: ModuleOptions,
  ) {
    const { inline } = options;
    this.source = inline?.at ?? sourceOf(path, text);
    this.format = inline ? (inline.asModule ? 'module' : undefined) : declaredFormat(realm.run, path);
    this.file = path.endsWith('.json') ? undefined : this.compile();
    if (this.file && this.file.code !== text && !inline) this.source = sourceOf(path, this.file.code);
    this.record.define('exports', new JsObject(this.file?.isModule ? null : PROTOTYPES.object));
    realm.part(loadedModules).set(path, this);
  }

  get exports(): Value {
    return read(this.realm, this.record, 'exports');
  }

  get isMain(): boolean {
    return this.options.isMain === true;
  }

  get hasRequire(): boolean {
    return !this.file?.isModule || this.realm.runtime === 'bun' || this.becomesCommonJs;
  }

  /** Outside a package of ES modules, tsx turns each `import` into a `require`. */
  private get becomesCommonJs(): boolean {
    return this.realm.runtime === 'tsx' && this.format !== 'module';
  }

  /** Runs the file unless it has been run, and gives the value of a top-level `return`. */
  *evaluate(): Pausing<Value> {
    const { realm, file, exports, path } = this;
    if (this.started) return undefined;
    this.started = true;
    try {
      if (!file) return void this.record.define('exports', parseJson(realm, withoutByteOrderMark(this.text)));
      if (file.isModule && !this.becomesCommonJs) link(this);
      const ambient = this.hasRequire
        ? [new Require(path), this.record, exports, path, folderOf(path)]
        : file.wrapper.blank.slice();
      const activation = { self: file.isModule ? undefined : exports, args: [] };
      const scope = file.enter(new Scope(realm, this, activation, undefined, ambient));
      if (file.isModule) yield* bind(this, scope);
      return (file.body.direct ? file.body.direct(scope) : yield* file.body.pausing(scope))?.value;
    } catch (error) {
      if (error instanceof Thrown) realm.part(loadedModules).delete(path);
      throw error;
    }
  }

  meta(): Value {
    const { realm, path, isMain } = this;
    const folder = folderOf(path);
    const bunOnly = realm.runtime === 'bun' ? { dir: folder, path, env: realm.part(variables), main: isMain } : {};
    const main = getter(
      ({ run }) => isMain && (run.assume('whether Node is new enough for `import.meta.main`', true) || undefined),
    );
    this.metaObject ??= namespace('import.meta', {
      url: fileUrlOf(path),
      filename: path,
      dirname: folder,
      main,
      ...bunOnly,
    });
    return this.metaObject;
  }

  importLater(specifier: Value): Value {
    return importLater(this, specifier);
  }

  private compile(): CompiledFile {
    const { realm, path, text, source, format } = this;
    const { run, runtime } = realm;
    const { inline } = this.options;
    const typed = inline ? runtime !== 'node' : /\.[cm]?ts$/.test(path);
    // Bun goes by the syntax, whatever the package says.
    const asModule = format === 'module' && (runtime !== 'bun' || path.endsWith('.mjs'));
    const file = compileFile(withoutByteOrderMark(text), { typed, asModule, returnsLast: inline?.prints });
    [run.source, run.offset] = [source, 0];
    if (file.kind === 'error') {
      const at = inline ? run.here() : { file: path, line: file.line };
      throw new GiveUp({ reason: `we cannot parse this ${typed ? 'TypeScript' : 'JavaScript'} (${file.message})`, at });
    }
    if (file.isModule && format === 'commonjs' && runtime === 'node')
      fail(realm, 'SyntaxError', 'a CommonJS file uses `import`, `export` or top-level `await`');
    if (file.redeclared && !file.isModule && !inline && runtime !== 'bun')
      run.giveUp(`it declares \`${file.redeclared}\`, which CommonJS has declared already`);
    if (this.becomesCommonJs && file.body.pausing)
      run.giveUp('it uses top-level `await` outside an ES module, which tsx may refuse');
    if (typed && runtime === 'node' && !stripsTypes(realm))
      fail(realm, 'TypeError', 'this version of Node cannot run TypeScript');
    return file;
  }
}

function stripsTypes({ run, process }: Realm): boolean {
  const asked = process.argv.some((argument) => /^--experimental-(strip|transform)-types$/.test(argument));
  return asked || run.assume('whether Node is new enough to run TypeScript', true);
}
