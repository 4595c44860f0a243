import { withoutByteOrderMark } from '../../../syntax/source';
import { sourceOf } from '../../programs/scripts';
import { GiveUp, type Locator } from '../../run';
import { type CompiledFile, compileFile } from '../compile/file';
import { type ModuleContext, Scope } from '../compile/scope';
import { getter, namespace } from '../library/define';
import { parseJson } from '../library/json';
import { fileUrlOf } from '../library/urls';
import { folderOf } from '../node/path';
import { variables } from '../node/process';
import { fail } from '../runtime/errors';
import { opaqueOf } from '../runtime/opaque';
import type { Pausing } from '../runtime/promises';
import { read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsObject, PROTOTYPES, type Value } from '../runtime/values';
import { importLater, linkExports, linkImports, Require } from './link';
import { declaredFormat } from './resolve';

export interface ModuleOptions {
  readonly isMain?: boolean;
  /** For code given on the command line or stdin. */
  readonly inline?: { readonly at: Locator; readonly asModule: boolean; readonly prints: boolean };
}

export function loadedModules(): Map<string, Module> {
  return new Map();
}

/** One file of a script, in one run. */
export class Module implements ModuleContext {
  readonly source: Locator;
  /** CommonJS's `module`. For an ES module its `exports` is the namespace. */
  readonly record = new JsObject(PROTOTYPES.object);
  /** Undefined for JSON. */
  readonly file: CompiledFile | undefined;
  private metaObject: JsObject | undefined;

  constructor(
    readonly realm: Realm,
    readonly path: string,
    private readonly text: string,
    private readonly options: ModuleOptions,
  ) {
    this.source = options.inline?.at ?? sourceOf(path, text);
    this.file = path.endsWith('.json') ? undefined : this.compile();
    if (this.file && this.file.code !== text && !options.inline) this.source = sourceOf(path, this.file.code);
    this.record.define('exports', new JsObject(this.file?.isModule ? null : PROTOTYPES.object));
    this.record.define('filename', path);
    if (!options.isMain)
      this.record.define(
        'parent',
        getter(({ run }) => opaqueOf(run.unknown('which module loads it'), 'object')),
      );
    realm.part(loadedModules).set(path, this);
  }

  get exports(): Value {
    return read(this.realm, this.record, 'exports');
  }

  get isMain(): boolean {
    return this.options.isMain === true;
  }

  /** Gives the value of a top-level `return`. Only an ES module can pause. */
  *evaluate(): Pausing<Value> {
    const { realm, file } = this;
    if (!file) {
      this.record.define('exports', parseJson(realm, withoutByteOrderMark(this.text)));
      return undefined;
    }
    const exports = this.exports;
    const commonJs = !file.isModule || realm.runtime === 'bun' || (realm.runtime === 'tsx' && !this.isDeclaredModule());
    const ambient = commonJs
      ? [new Require(this.path), this.record, exports, this.path, folderOf(this.path)]
      : file.wrapper.blank.slice();
    const activation = { self: file.isModule ? undefined : exports, args: [] };
    const scope = file.enter(new Scope(realm, this, activation, undefined, ambient));
    if (file.isModule) {
      linkExports(this, file, scope);
      yield* linkImports(this, file, scope);
    }
    return (file.body.direct ? file.body.direct(scope) : yield* file.body.pausing(scope))?.value;
  }

  meta(): Value {
    const { realm, path, isMain } = this;
    const folder = folderOf(path);
    const bunOnly = realm.runtime === 'bun' ? { dir: folder, path, env: realm.part(variables), main: isMain } : {};
    // Node has had `main` since 22.18; before that it is undefined.
    const main = getter(({ run }) =>
      isMain ? run.choose(run.unknown('whether Node is new enough for `import.meta.main`'), true) || undefined : false,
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

  private isDeclaredModule(): boolean {
    const { inline } = this.options;
    return inline ? inline.asModule : declaredFormat(this.realm.run, this.path) === 'module';
  }

  private compile(): CompiledFile {
    const { realm, path, text, source } = this;
    const { run, runtime } = realm;
    const { inline } = this.options;
    const format = inline ? (inline.asModule ? 'module' : undefined) : declaredFormat(run, path);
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
    if (runtime === 'tsx' && format !== 'module' && !file.body.direct)
      run.giveUp('it uses top-level `await` outside an ES module, which tsx may refuse');
    if (typed && runtime === 'node' && !realm.part(stripsTypes))
      fail(realm, 'TypeError', 'this version of Node cannot run TypeScript');
    return file;
  }
}

function stripsTypes({ run, process }: Realm): boolean {
  const asked = process.argv.some((argument) => /^--experimental-(strip|transform)-types$/.test(argument));
  return asked || run.choose(run.unknown('whether Node is new enough to run TypeScript'), true);
}
