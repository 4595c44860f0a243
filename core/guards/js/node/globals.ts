import { wordSet } from '../../../model/words';
import { isUncertain } from '../../unknown';
import { arrayClass } from '../library/arrays';
import { bufferClass, textCoders } from '../library/bytes';
import { fillIteratorPrototype, mapClass, setClass } from '../library/collections';
import { dateClass, unknownTime } from '../library/dates';
import { eachNamed, fill, getter, lazily, type Members, namespace } from '../library/define';
import { errorClasses } from '../library/errors';
import { callHost, hostFunction } from '../library/host';
import { jsonNamespace, structuredCopy } from '../library/json';
import { regExpClass } from '../library/matching';
import { booleanClass, mathNamespace, NUMBER_PARSERS, numberClass, symbolClass } from '../library/numbers';
import { evaluateText, functionClass, objectClass } from '../library/objects';
import { promiseClass } from '../library/promise';
import { stringClass } from '../library/strings';
import { urlClass } from '../library/urls';
import { toText } from '../runtime/conversions';
import type { Native } from '../runtime/values';
import { JsObject, PROTOTYPES, type Value } from '../runtime/values';
import { bunNamespace, responseClass } from './bun';
import { consoleNamespace } from './console';
import { cryptoModule } from './crypto';
import { abortClasses, fetchUrl } from './network';
import { processNamespace } from './process';
import { emitterClass, fillReadablePrototype } from './streams';
import { TIMERS } from './timers';

/** Globals that we do not model. Any other name that nothing declares is a ReferenceError. */
const OTHER_GLOBALS = wordSet(`
  AggregateError ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array BigUint64Array Blob BroadcastChannel
  ByteLengthQueuingStrategy CloseEvent CompressionStream CountQueuingStrategy Crypto CryptoKey CustomEvent DataView
  DecompressionStream DisposableStack DOMException EvalError Event EventTarget File FinalizationRegistry FormData Headers Intl
  Iterator MessageChannel MessageEvent MessagePort Navigator Proxy Reflect Request SharedArrayBuffer SubtleCrypto
  SuppressedError Temporal TextDecoderStream TextEncoderStream URLPattern URLSearchParams WeakMap WeakRef WeakSet WebAssembly
  WebSocket clearImmediate escape localStorage navigator sessionStorage unescape`);
const OTHER_GLOBAL_FAMILIES =
  /^(?:(?:Int|Uint|Float)\d+\w*Array|(?:Readable|Writable|Transform)Stream\w*|Performance\w*)$/;
const OTHER_BUN_GLOBALS = wordSet('HTMLRewriter Worker alert confirm prompt reportError self');

/** The result stays unknown, as a buffer's does, but text that cannot be converted throws. */
function base64(convert: (text: string) => string): Native {
  return (realm, [given]) => {
    const text = toText(realm, given);
    if (!isUncertain(text)) callHost(realm, convert, undefined, [text]);
    return realm.run.unknown('text in the encoding base64', text);
  };
}

/** Built once and shared by all runs, each of which puts a global object of its own in front. */
export const nodeGlobals: () => JsObject = lazily(() => {
  fillIteratorPrototype();
  emitterClass();
  fillReadablePrototype();
  const members = {
    ...errorClasses(),
    ...textCoders(),
    ...abortClasses(),
    ...TIMERS,
    ...NUMBER_PARSERS,
    ...eachNamed('globalThis global', () => getter((realm) => realm.global)),
    Object: objectClass(),
    Function: functionClass(),
    Array: arrayClass(),
    String: stringClass(),
    Number: numberClass(),
    Boolean: booleanClass(),
    Symbol: symbolClass(),
    RegExp: regExpClass(),
    Map: mapClass(),
    Set: setClass(),
    Promise: promiseClass(),
    Date: dateClass(),
    Buffer: bufferClass(),
    URL: urlClass(),
    Response: responseClass(),
    JSON: jsonNamespace(),
    Math: mathNamespace(),
    console: consoleNamespace(),
    process: processNamespace(),
    crypto: cryptoModule(),
    performance: namespace('performance', { now: unknownTime }),
    NaN: Number.NaN,
    Infinity: Number.POSITIVE_INFINITY,
    isNaN: hostFunction((value) => Number.isNaN(Number(value)), 'boolean'),
    isFinite: hostFunction((value) => Number.isFinite(Number(value)), 'boolean'),
    encodeURI: hostFunction(encodeURI, 'text'),
    decodeURI: hostFunction(decodeURI, 'text'),
    encodeURIComponent: hostFunction(encodeURIComponent, 'text'),
    decodeURIComponent: hostFunction(decodeURIComponent, 'text'),
    structuredClone: (realm, [value]) => structuredCopy(realm, value),
    atob: base64(atob),
    btoa: base64(btoa),
    fetch: fetchUrl,
    eval: evaluateText,
  } satisfies Members;
  return fill(
    new JsObject(PROTOTYPES.object),
    '',
    members,
    (key) => OTHER_GLOBALS.has(key) || OTHER_GLOBAL_FAMILIES.test(key),
  );
});

export const bunGlobals: () => JsObject = lazily(() =>
  fill(new JsObject(nodeGlobals()), '', { Bun: bunNamespace() }, (key) => OTHER_BUN_GLOBALS.has(key)),
);

export function globalNamed(name: string): Value {
  return nodeGlobals().properties?.get(name) as Value;
}
