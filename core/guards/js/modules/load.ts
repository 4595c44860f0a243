import { wordSet } from '../../../model/words';
import { isKnownCode } from '../../programs/scripts';
import { isUncertain } from '../../unknown';
import { lazily, namespace } from '../library/define';
import { JsUrl, pathOfFileUrl } from '../library/urls';
import { builtinModule } from '../node/builtin-modules';
import { folderOf, resolvePath } from '../node/path';
import { requireText, toKnownText } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { unmodelled } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { type Absent, JsFunction, type Key, type Opaque, type Slot, type Value } from '../runtime/values';
import { findFile, isInstalled, packageName } from './files';
import { loadedModules, Module } from './module';

/** Packages that only compute: they print nothing and never exit. */
const QUIET_PACKAGES = wordSet(`
  ajv ansi-colors chalk date-fns dayjs ignore js-yaml json5 jsonc-parser kleur micromatch minimatch nanoid picocolors
  picomatch semver shell-quote smol-toml uuid yaml zod`);
const STEPS_PER_MODULE = 10;

/** One of the script's own files, or else the exports of a module that is not. */
export type Loaded = Module | Value;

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
  if (!isInstalled(run, name, importer) && !run.assume(`whether the package \`${name}\` is installed`, true))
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

/** Finds and compiles a module, without running it. */
export function load(realm: Realm, specifier: string, importer: string, importing: boolean): Loaded {
  const { run } = realm;
  if (isUncertain(specifier)) giveUpOn(realm, specifier);
  const builtin = /^(node:)?module$/.test(specifier) ? moduleModule() : builtinModule(realm, specifier);
  if (builtin) return builtin;
  if (!/^(?:\.{0,2}\/|\.{1,2}$|file:)/.test(specifier)) return loadPackage(realm, specifier, importer, importing);
  const path = locate(realm, specifier, importer, importing);
  const known = realm.part(loadedModules).get(path);
  if (known) return known;
  const isData = path.endsWith('.json');
  const text = (isData ? run.disk.read(path) : run.disk.peek(path)) ?? '';
  if (!isData && !isKnownCode(run, text)) return unmodelled(realm, specifier);
  if (!isData) run.scripts.add(path);
  run.step(STEPS_PER_MODULE);
  return new Module(realm, path, text, {});
}

function mainRecord(realm: Realm): Value {
  const [main] = realm.part(loadedModules).values();
  return main?.isMain && main.hasRequire ? main.record : undefined;
}

export class Require extends JsFunction {
  constructor(private readonly importer: string) {
    super('require', (realm, [specifier]) => {
      const loaded = load(realm, requireText(realm, specifier), importer, false);
      if (!(loaded instanceof Module)) return loaded;
      if (!loaded.evaluate().next().done) realm.run.unsupported('`require` of a module with top-level `await`');
      return loaded.exports;
    });
  }

  override own(key: Key, realm: Realm): Slot | Absent {
    if (key === 'main') return mainRecord(realm);
    if (key === 'cache' || key === 'extensions') return unmodelled(realm, `require.${key}`);
    if (key !== 'resolve') return super.own(key, realm);
    return new JsFunction('resolve', (_, [given]) => {
      const specifier = toKnownText(realm, given);
      if (!/^[./]/.test(specifier)) realm.run.unsupported('`require.resolve` of a package');
      return locate(realm, specifier, this.importer, false);
    });
  }
}
