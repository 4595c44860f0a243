import { wordSet } from '../../../model/words';
import type { Dependency } from '../compile/file';
import type { Scope } from '../compile/scope';
import { getter } from '../library/define';
import { toText } from '../runtime/conversions';
import { asThrown, fail } from '../runtime/errors';
import { DURATION } from '../runtime/event-loop';
import { type JsPromise, type Outcome, type Pausing, promiseLater, runAsync } from '../runtime/promises';
import { copyProperties, enumerableKeys, get, read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsArray, JsObject, Opaque, objectOf, Thrown, type Value } from '../runtime/values';
import { type Loaded, load } from './load';
import { Module } from './module';

/** Exports of Node's modules that we do not model but know to exist, so importing them cannot fail. */
const UNMODELLED_EXPORTS = wordSet(`
  fs.fstatSync fs.linkSync fs.mkdtempSync fs.opendirSync fs.readlinkSync fs.rmdirSync fs.symlinkSync
  fs.truncateSync fs.watch fs.promises.mkdtemp fs.promises.open fs.promises.readlink fs.promises.rmdir fs.promises.symlink
  child_process.fork crypto.timingSafeEqual os.cpus os.loadavg path.format path.win32 util.inspect util.isDeepStrictEqual
  util.parseArgs EventEmitter.once url.URLSearchParams`);

/** Loads all that an ES module imports, however indirectly. Any failure stops it before a line of it has run. */
export function link(module: Module): void {
  const { realm, file, source, imports } = module;
  if (!file || module.linked) return;
  module.linked = true;
  for (const dependency of file.dependencies) {
    [realm.run.source, realm.run.offset] = [source, dependency.start];
    const loaded = load(realm, dependency.specifier, module.path, true);
    imports.set(dependency, loaded);
    if (loaded instanceof Module) link(loaded);
    [realm.run.source, realm.run.offset] = [source, dependency.start];
    if (loaded instanceof Module) requireExports(realm, loaded, dependency);
    else if (loaded instanceof JsObject) requireBuiltinExports(realm, loaded, dependency);
  }
}

function requireBuiltinExports(
  realm: Realm,
  { properties, library }: JsObject,
  { needs, specifier }: Dependency,
): void {
  for (const name of needs) {
    if (name === 'default' || properties?.has(name) || UNMODELLED_EXPORTS.has(`${library?.name}.${name}`)) continue;
    if (!realm.run.assume(`whether \`${specifier}\` exports \`${name}\``, true))
      fail(realm, 'SyntaxError', `\`${specifier}\` does not export \`${name}\``);
  }
}

function requireExports(realm: Realm, loaded: Module, { needs, specifier, hasAttributes, slots }: Dependency): void {
  const { file } = loaded;
  const onNode = realm.runtime === 'node';
  if (onNode && !file && !hasAttributes)
    fail(realm, 'TypeError', `\`${specifier}\` is imported without \`with { type: 'json' }\``);
  for (const name of needs) {
    // The others take any name from CommonJS, and TypeScript may pass on the name of a type.
    if (file?.isModule ? !onNode && slots.length === 0 : !onNode || name === 'default') continue;
    if (file && (file.isModule ? exportsName(loaded, name, new Set()) : plainlyExports(file.code, name))) continue;
    const certain = onNode && file?.isModule && !file.dependencies.some((each) => each.passesAllOn);
    if (certain) fail(realm, 'SyntaxError', `\`${specifier}\` does not export \`${name}\``);
    realm.run.giveUp(`\`${specifier}\` may not export \`${name}\``);
  }
}

function exportsName(module: Loaded, name: string, seen: Set<Module>): boolean {
  if (!(module instanceof Module) || !module.file || seen.has(module)) return false;
  seen.add(module);
  return (
    module.file.exports.has(name) ||
    module.file.dependencies.some((each) =>
      each.passesAllOn
        ? name !== 'default' && exportsName(module.imports.get(each), name, seen)
        : each.passedOn.some(([exported]) => exported === name),
    )
  );
}

/** Node finds the names that CommonJS exports by reading the text, and knows only the plainest forms. */
function plainlyExports(code: string, name: string): boolean {
  const listed = /module\.exports\s*=\s*\{([\w$\s:,]*)(\}?)/.exec(code);
  const entries = listed?.[1]?.split(',').slice(0, listed[2] ? undefined : -1) ?? [];
  return code.includes(`exports.${name} =`) || entries.some((entry) => entry.split(':')[0]?.trim() === name);
}

/** What `import` sees of a module that is not an ES module: its exports, and those again as `default`. */
function namespaceOf(realm: Realm, loaded: Loaded): Value {
  if (loaded instanceof Module && loaded.file?.isModule) return loaded.exports;
  const exports = loaded instanceof Module ? loaded.exports : loaded;
  if (exports instanceof Opaque) {
    if (!(loaded instanceof Module)) exports.members = new Map([['default', exports]]);
    return loaded instanceof Module ? objectOf({ default: exports }) : exports;
  }
  const isObject = exports instanceof JsObject;
  const view = new JsObject(isObject && exports.library ? exports : null);
  if (isObject && !exports.library && !(exports instanceof JsArray)) copyProperties(realm, view, exports);
  const compiled = realm.runtime !== 'node' && isObject && read(realm, exports, '__esModule') === true;
  if (!compiled) view.define('default', exports);
  return view;
}

/** Runs what a module imports, and fills in its imports and exports. */
export function* bind(module: Module, scope: Scope): Pausing<void> {
  const { file, imports } = module;
  const exports = module.exports as JsObject;
  for (const [name, value] of file?.exports ?? [])
    exports.define(
      name,
      getter(() => value(scope)),
    );

  for (const dependency of file?.dependencies ?? []) {
    const realm = scope.at(dependency.start);
    const loaded = imports.get(dependency) ?? load(realm, dependency.specifier, module.path, false);
    if (loaded instanceof Module) yield* evaluateImport(module, dependency, loaded);
    const imported = namespaceOf(scope.at(dependency.start), loaded);
    if (loaded instanceof Opaque && loaded.foreign && dependency.slots.length === 0)
      realm.run.cloud(`what \`${dependency.specifier}\` does`);
    for (const slot of dependency.slots) scope.slots[slot] = imported;
    const everything = dependency.passesAllOn
      ? everyExport(realm, imported).filter((name) => !exports.properties?.has(name))
      : [];
    for (const [name, original] of [...dependency.passedOn, ...everything.map((name) => [name, name] as const)])
      exports.define(name, original === '*' ? imported : getter(() => get(realm, imported, original)));
  }
}

/** While one import waits, Node goes on with the later ones. We do not model that. */
function* evaluateImport({ imports, realm }: Module, { start }: Dependency, imported: Module): Pausing<void> {
  const steps = imported.evaluate();
  for (let step = steps.next(); !step.done; ) {
    for (const [later, loaded] of imports)
      if (later.start > start && loaded instanceof Module && !loaded.started)
        realm.run.unsupported('top-level `await` among several imports');
    let awaited: Outcome;
    try {
      awaited = yield step.value;
    } catch (error) {
      awaited = asThrown(error);
    }
    step = awaited instanceof Thrown ? steps.throw(awaited) : steps.next(awaited);
  }
}

function everyExport(realm: Realm, imported: Value): string[] {
  if (!(imported instanceof JsObject) || imported.prototype)
    return realm.run.unsupported('`export *` from this module');
  return enumerableKeys(realm, imported).filter((name) => name !== 'default');
}

export function importLater({ realm, path }: Module, given: Value): JsPromise {
  const specifier = toText(realm, given);
  const { source, offset } = realm.run;
  function* steps(): Pausing<Value> {
    yield promiseLater(realm, DURATION.local, () => undefined);
    [realm.run.source, realm.run.offset] = [source, offset];
    const loaded = load(realm, specifier, path, true);
    if (loaded instanceof Module) {
      if (!loaded.file) realm.run.unsupported('`import()` of JSON');
      yield* loaded.evaluate();
    }
    return namespaceOf(realm, loaded);
  }
  return runAsync(realm, steps());
}
