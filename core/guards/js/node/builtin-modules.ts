import { wordSet } from '../../../model/words';
import { Bytes } from '../library/bytes';
import { eachNamed, lazily, namespace } from '../library/define';
import { parseJson } from '../library/json';
import { pathOfFileUrl, urlOfPath } from '../library/urls';
import { call, requireFunction } from '../runtime/calls';
import { requireText, truthy } from '../runtime/conversions';
import { unknownNumber, unmodelled } from '../runtime/opaque';
import { attempt, JsPromise } from '../runtime/promises';
import { read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsFunction, JsObject, type Native, objectOf, Thrown, type Value } from '../runtime/values';
import { requireStream } from './bun';
import { childProcessModule, PROMISIFIED } from './child-process';
import { format } from './console';
import { cryptoModule } from './crypto';
import { fsModule, promisedFsModule } from './fs';
import { globalNamed } from './globals';
import { httpModule } from './network';
import { pathModule, resolvePath } from './path';
import { platform } from './process';
import { createLineReader } from './readline';
import { collect, emitterClass } from './streams';
import { sleep, TIMERS } from './timers';

/** Modules of Node that we do not model. Loading one does nothing. */
const OTHER_MODULES = wordSet(`
  assert assert/strict async_hooks cluster constants dgram diagnostics_channel dns dns/promises http2 inspector net path/win32
  punycode querystring readline/promises repl stream stream/promises stream/web string_decoder tls tty util/types v8 vm
  worker_threads zlib`);

function unknownText(what: string): Native {
  return ({ run }) => run.unknownWord(what);
}

function osModule(): JsObject {
  return namespace('os', {
    EOL: '\n',
    homedir: ({ process, run }) => process.env.exported('HOME') ?? run.world.home,
    tmpdir: ({ process }) => process.env.exported('TMPDIR')?.replace(/(.)\/$/, '$1') || '/tmp',
    platform,
    ...eachNamed('arch hostname release type', () => unknownText('the kind of system')),
    ...eachNamed('freemem totalmem uptime', () => (realm) => unknownNumber(realm, 'the state of the system')),
    userInfo: (realm) =>
      objectOf({
        ...Object.fromEntries(['username', 'homedir', 'shell'].map((key) => [key, realm.run.unknown('the user name')])),
        ...Object.fromEntries(['uid', 'gid'].map((key) => [key, unknownNumber(realm, 'the user id')])),
      }),
  });
}

function promisify(realm: Realm, [original]: readonly Value[]): Value {
  requireFunction(realm, original);
  const special = original instanceof JsObject ? read(realm, original, PROMISIFIED) : undefined;
  if (special) return special;
  if (original === globalNamed('setTimeout')) return new JsFunction('setTimeout', sleep);
  return new JsFunction('promisified', (_, args, self) => {
    const promise = new JsPromise(realm);
    const callback = new JsFunction(
      'callback',
      ({ run }, [error, value]) => void promise.settle(truthy(realm, error) ? new Thrown(error, run.here()) : value),
    );
    const outcome = attempt(() => call(realm, original, [...args, callback], self));
    if (outcome instanceof Thrown) promise.settle(outcome);
    return promise;
  });
}

function fromGlobals(name: string, members: string): JsObject {
  return namespace(name, eachNamed(members, globalNamed));
}

const http = lazily(httpModule);
const path = lazily(pathModule);

const MODULES: ReadonlyMap<string, () => Value> = new Map(
  Object.entries<() => Value>({
    fs: lazily(fsModule),
    'fs/promises': promisedFsModule,
    path,
    'path/posix': path,
    os: lazily(osModule),
    child_process: lazily(childProcessModule),
    crypto: cryptoModule,
    http,
    https: http,
    process: () => globalNamed('process'),
    console: () => globalNamed('console'),
    events: emitterClass,
    buffer: lazily(() => fromGlobals('buffer', 'Buffer')),
    perf_hooks: lazily(() => fromGlobals('perf_hooks', 'performance')),
    readline: lazily(() => namespace('readline', { createInterface: createLineReader })),
    timers: lazily(() => namespace('timers', TIMERS)),
    'timers/promises': lazily(() => namespace('timers.promises', { setTimeout: sleep })),
    util: lazily(() => namespace('util', { promisify, format, ...eachNamed('TextDecoder TextEncoder', globalNamed) })),
    url: lazily(() =>
      namespace('url', {
        URL: globalNamed('URL'),
        fileURLToPath: (realm, [url]) => pathOfFileUrl(realm, url),
        pathToFileURL: (realm, [given]) => {
          const name = requireText(realm, given);
          return urlOfPath(realm, resolvePath(realm, name) + (/.\/$/.test(name) ? '/' : ''));
        },
      }),
    ),
    'stream/consumers': lazily(() =>
      namespace('stream.consumers', {
        text: (realm, [stream]) => collect(requireStream(realm, stream), (text) => text),
        json: (realm, [stream]) => collect(requireStream(realm, stream), (text) => parseJson(realm, text)),
        buffer: (realm, [stream]) => collect(requireStream(realm, stream), (text) => new Bytes(text)),
      }),
    ),
  }),
);

/** Undefined if the name is not that of a built-in module. */
export function builtinModule(realm: Realm, specifier: string): Value {
  if (realm.runtime === 'bun' && specifier === 'bun') return read(realm, realm.global, 'Bun');
  const name = specifier.startsWith('node:') ? specifier.slice('node:'.length) : specifier;
  const known = MODULES.get(name)?.();
  if (known) return known;
  if (name !== specifier && !OTHER_MODULES.has(name))
    realm.run.cloud(`whether this release of Node has \`${specifier}\``);
  return name !== specifier || OTHER_MODULES.has(name) || name.startsWith('bun:') ? unmodelled(realm, name) : undefined;
}
