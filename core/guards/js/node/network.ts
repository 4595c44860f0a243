import { request } from '../../programs/network';
import { addMembers, builtinFunction, type Members, namespace } from '../library/define';
import { JsUrl } from '../library/urls';
import { callMethod } from '../runtime/calls';
import { toText } from '../runtime/conversions';
import type { Emitter } from '../runtime/emitter';
import { throwValue } from '../runtime/errors';
import { DURATION } from '../runtime/event-loop';
import { opaqueOf, survey, withType } from '../runtime/opaque';
import { promiseLater } from '../runtime/promises';
import { option } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsFunction, JsObject, Opaque, type Value } from '../runtime/values';
import { Readable, writable } from './streams';

export function fetchUrl(realm: Realm, [url, options]: readonly Value[]): Value {
  const response = request(realm.run, toText(realm, url), survey(realm, [options]).text);
  return promiseLater(realm, DURATION.network, () => {
    if (realm.run.choose(response)) throwValue(realm, opaqueOf(response, 'object'));
    return withType(new Opaque(response, 'response'), 'object');
  });
}

function addressOf(realm: Realm, target: Value): string {
  if (!(target instanceof JsObject) || target instanceof JsUrl) return toText(realm, target);
  return `http://${toText(realm, option(realm, target, 'hostname') ?? option(realm, target, 'host') ?? 'localhost')}`;
}

function createRequest(realm: Realm, args: readonly Value[]): Emitter {
  const { run } = realm;
  const settings = args.filter((argument) => !(argument instanceof JsFunction));
  let body = survey(realm, settings).text;
  const answer = (response: string): void => {
    if (outgoing.listeners.has('timeout') && run.choose(response)) outgoing.emit('timeout');
    if (run.choose(response)) outgoing.emit('error', opaqueOf(response, 'object'));
    else {
      const incoming = new Readable(realm, () => response);
      addMembers(incoming, {
        statusCode: opaqueOf(response, 'number'),
        statusMessage: response,
        headers: opaqueOf(response, 'object'),
      });
      outgoing.emit('response', incoming);
    }
    outgoing.emit('close');
  };
  const outgoing: Emitter = writable(
    realm,
    (text) => {
      body = run.bounded(`${body} ${text}`);
    },
    () => {
      const response = request(run, addressOf(realm, settings[0]), body);
      realm.loop.whenDone(DURATION.network, () => answer(response));
    },
  );
  const callback = args.find((argument) => argument instanceof JsFunction);
  if (callback) outgoing.listen('response', callback);
  return addMembers(outgoing, {
    setHeader: (_, header) => {
      body = run.bounded(body + survey(realm, header).text);
      return outgoing;
    },
    setTimeout: (_, [, onTimeout]) => {
      if (onTimeout !== undefined) outgoing.listen('timeout', onTimeout);
      return outgoing;
    },
    // The failure that these cause is one of the branches already.
    destroy: () => outgoing,
    abort: () => undefined,
  });
}

export function httpModule(): JsObject {
  return namespace('http', {
    request: createRequest,
    get: (realm, args) => callMethod(realm, createRequest(realm, args), 'end'),
  });
}

/** A signal can only make a request fail, which any request may do. */
export function abortClasses(): Members {
  const signal: JsObject = namespace('AbortSignal', { timeout: () => signal });
  const controller = namespace('AbortController', { signal, abort: () => undefined });
  return {
    AbortSignal: signal,
    AbortController: builtinFunction(
      'AbortController',
      ({ run }) => run.unsupported('`AbortController` without `new`'),
      () => controller,
    ),
  };
}
