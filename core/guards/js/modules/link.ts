import { wordSet } from '../../../model/words';
import { isKnownCode } from '../../programs/scripts';
import { isUncertain } from '../../unknown';
import type { CompiledFile, Dependency } from '../compile/file';
import type { Scope } from '../compile/scope';
import { getter, lazily, namespace } from '../library/define';
import { JsUrl, pathOfFileUrl } from '../library/urls';
import { builtinModule } from '../node/builtin-modules';
import { folderOf, resolvePath } from '../node/path';
import { requireText, toKnownText, toText } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { DURATION } from '../runtime/event-loop';
import { unmodelled } from '../runtime/opaque';
import { type JsPromise, type Pausing, promiseLater, runAsync } from '../runtime/promises';
import { copyProperties, enumerableKeys, get, read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { type Absent, JsArray, JsFunction, JsObject, type Key, Opaque, type Slot, type Value } from '../runtime/values';
import { loadedModules, Module } from './module';
import { findFile, isInstalled, packageName } from './resolve';

/** Packages that only compute: they print nothing and never exit. */
const QUIET_PACKAGES = wordSet(`
  ajv ansi-colors chalk date-fns dayjs ignore js-yaml json5 jsonc-parser kleur micromatch minimatch nanoid picocolors picomatch
  semver shell-quote smol-toml uuid yaml zod`);

const moduleModule = lazily(() =>
  namespace('module', {
    createRequire: (realm, [base]) =>
      new Require(pathOf(realm, base instanceof JsUrl ? base.href : requireText(realm, base))),
  }),
);

function pathOf(realm: Realm, specifier: string): string {
  return specifier.startsWith('file:') ? pathOfFileUrl(realm, specifier) : specifier;
}

function missing(realm: Realm, specifier: string, importing: boolean): never {
  const code = importing ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND';
  fail(realm, 'Error', `the module \`${specifier}\` cannot be found`, { code });
}

function loadPackage(realm: Realm, specifier: string, importer: string, importing: boolean): Opaque {
  const { run } = realm;
  const name = packageName(specifier);
  if (
    !isInstalled(run, name, importer) &&
    !run.choose(run.unknown(`whether the package \`${name}\` is installed`), true)
  )
    missing(realm, specifier, importing);
  // Such a name may be an alias for the script's own code, or a package that acts as it loads.
  if (/^[#~]|^@\/|\/(?:config|register)$/.test(specifier)) run.cloud(`what \`${specifier}\` does`);
  const exports = unmodelled(realm, specifier, !QUIET_PACKAGES.has(name));
  [exports.truthy, exports.nullish] = [true, false];
  return exports;
}

function locate(realm: Realm, specifier: string, importer: string, importing: boolean): string {
  const { run } = realm;
  const wanted = resolvePath(realm, folderOf(importer), pathOf(realm, specifier));
  const found = findFile(run, realm.runtime, wanted, importing);
  if (found !== undefined) return run.disk.realPath(found);
  return run.disk.exists(wanted, 'file') ? wanted : missing(realm, specifier, importing);
}

/** One of the script's own files, evaluated if it has not been yet, or else the exports of a module that is not. */
function* load(
  realm: Realm,
  specifier: string,
  importer: string,
  importing: boolean,
): Generator<Value, Module | Value, Value> {
  const { run } = realm;
  if (isUncertain(specifier)) giveUpOn(realm, specifier);
  const builtin = /^(node:)?module$/.test(specifier) ? moduleModule() : builtinModule(realm, specifier);
  if (builtin) return builtin;
  if (!/^(?:\.{0,2}\/|\.{1,2}$|file:)/.test(specifier)) return loadPackage(realm, specifier, importer, importing);
  const path = locate(realm, specifier, importer, importing);
  const loaded = realm.part(loadedModules);
  const known = loaded.get(path);
  if (known) return known;
  const text = (path.endsWith('.json') ? run.disk.read(path) : run.disk.peek(path)) ?? '';
  if (!path.endsWith('.json')) {
    if (!isKnownCode(run, text)) return unmodelled(realm, specifier);
    run.scripts.add(path);
  }
  const { source, offset } = run;
  run.step(10);
  const module = new Module(realm, path, text, {});
  try {
    yield* module.evaluate();
  } catch (error) {
    loaded.delete(path);
    throw error;
  }
  [run.source, run.offset] = [source, offset];
  return module;
}

export class Require extends JsFunction {
  constructor(private readonly importer: string) {
    super('require', (realm, [specifier]) => {
      const step = load(realm, requireText(realm, specifier), importer, false).next();
      if (!step.done) return realm.run.unsupported('`require` of a module with top-level `await`');
      return step.value instanceof Module ? step.value.exports : step.value;
    });
  }

  override own(key: Key, realm: Realm): Slot | Absent {
    if (key === 'main')
      return [...realm.part(loadedModules).values()].find(
        (module) => module.isMain && (realm.runtime !== 'node' || !module.file?.isModule),
      )?.record;
    if (key === 'cache' || key === 'extensions') return unmodelled(realm, `require.${key}`);
    if (key !== 'resolve') return super.own(key, realm);
    return new JsFunction('resolve', (_, [given]) => {
      const specifier = toKnownText(realm, given);
      return /^[./]/.test(specifier)
        ? locate(realm, specifier, this.importer, false)
        : realm.run.unsupported('`require.resolve` of a package');
    });
  }
}

/** What `import` sees of a module that is not an ES module: its exports, and those again as `default`. */
function namespaceOf(realm: Realm, loaded: Module | Value): Value {
  if (loaded instanceof Module && loaded.file?.isModule) return loaded.exports;
  const exports = loaded instanceof Module ? loaded.exports : loaded;
  if (exports instanceof Opaque) return exports;
  const view = new JsObject(exports instanceof JsObject ? exports : null);
  if (loaded instanceof Module && exports instanceof JsObject && !(exports instanceof JsArray))
    copyProperties(realm, view, exports);
  const compiled =
    realm.runtime !== 'node' && exports instanceof JsObject && read(realm, exports, '__esModule') === true;
  if (!compiled) view.define('default', exports);
  return view;
}

export function linkExports({ exports }: Module, file: CompiledFile, scope: Scope): void {
  for (const [name, value] of file.exports)
    (exports as JsObject).define(
      name,
      getter(() => value(scope)),
    );
}

export function* linkImports(module: Module, file: CompiledFile, scope: Scope): Pausing<void> {
  const exports = module.exports as JsObject;
  for (const dependency of file.dependencies) {
    const realm = scope.at(dependency.start);
    const loaded = yield* load(realm, dependency.specifier, module.path, true);
    const imported = namespaceOf(realm, loaded);
    if (loaded instanceof Module && realm.runtime === 'node') requireExports(realm, loaded, imported, dependency);
    if (loaded instanceof Opaque && loaded.foreign && dependency.slots.length === 0)
      realm.run.cloud(`what \`${dependency.specifier}\` does`);
    for (const slot of dependency.slots) scope.slots[slot] = imported;
    const passedOn = dependency.passesAllOn
      ? everyExport(realm, imported)
          .filter((name) => !exports.properties?.has(name))
          .map((name) => [name, name] as const)
      : dependency.passedOn;
    for (const [name, original] of passedOn)
      exports.define(name, original === '*' ? imported : getter(() => get(realm, imported, original)));
  }
}

function everyExport(realm: Realm, imported: Value): string[] {
  if (!(imported instanceof JsObject) || imported.prototype?.library)
    realm.run.unsupported('`export *` from this module');
  return enumerableKeys(realm, imported).filter((name) => name !== 'default');
}

/** Node refuses to start a module that imports a name which the other does not export. */
function requireExports(
  realm: Realm,
  { file }: Module,
  imported: Value,
  { needs, specifier, hasAttributes }: Dependency,
): void {
  if (!file && !hasAttributes)
    fail(realm, 'TypeError', `\`${specifier}\` is imported without \`with { type: 'json' }\``);
  for (const name of needs) {
    if (name === 'default' && !file?.isModule) continue;
    if (!(imported instanceof JsObject)) giveUpOn(realm, toText(realm, imported));
    const exported = file !== undefined && imported.properties?.has(name) === true;
    if (!exported && file?.dependencies.some((each) => each.passesAllOn || each.passedOn.length > 0))
      realm.run.unsupported('importing a name that is passed on in a cycle');
    if (!exported) fail(realm, 'SyntaxError', `\`${specifier}\` does not export \`${name}\``);
    if (!file.isModule && !plainlyExports(file.code, name))
      realm.run.giveUp(`Node may not see that \`${specifier}\` exports \`${name}\``);
  }
}

/** Node finds the names that CommonJS exports by reading the text, and knows only the plainest forms. */
function plainlyExports(code: string, name: string): boolean {
  const listed = /module\.exports\s*=\s*\{((?:\s*[\w$]+\s*(?::\s*[\w$]+\s*)?[,}])*)/.exec(code)?.[1] ?? '';
  return (
    code.includes(`exports.${name} =`) || listed.split(/[,}]/).some((entry) => entry.split(':')[0]?.trim() === name)
  );
}

export function importLater({ realm, path }: Module, given: Value): JsPromise {
  const specifier = toText(realm, given);
  const { source, offset } = realm.run;
  function* steps(): Pausing<Value> {
    yield promiseLater(realm, DURATION.local, () => undefined);
    [realm.run.source, realm.run.offset] = [source, offset];
    const loaded = yield* load(realm, specifier, path, true);
    if (loaded instanceof Module && !loaded.file) realm.run.unsupported('`import()` of JSON');
    return namespaceOf(realm, loaded);
  }
  return runAsync(realm, steps());
}
