import { fail, giveUpOn } from './errors';
import { blur, callOpaque, opaqueOf } from './opaque';
import { get } from './properties';
import type { Realm } from './realm';
import { current, JsArray, JsFunction, JsObject, type Key, Opaque, PROTOTYPES, type Value } from './values';

const MAX_CALL_DEPTH = 150;

export function call(realm: Realm, callee: Value, args: readonly Value[], self?: Value, label = 'a value'): Value {
  if (callee instanceof JsFunction) {
    const depth = enter(realm);
    const result = callee.invoke(realm, args, self);
    realm.depth = depth;
    return result;
  }
  if (callee instanceof Opaque) return callOpaque(realm, callee, args, current(self));
  return fail(realm, 'TypeError', `${label} is not a function`);
}

/** A call into which an unknown list is spread. Only adding it to an array can be followed. */
export function callWithUnknownList(realm: Realm, callee: Value, list: Opaque, self: Value): Value {
  if (callee instanceof Opaque) return callOpaque(realm, callee, [list], current(self));
  if (callee !== PROTOTYPES.array.properties?.get('push') || !(self instanceof JsArray)) giveUpOn(realm, list.text);
  blur(realm, self, [list]);
  return opaqueOf(list.text, 'number');
}

/** For a callback that is checked at once, though it is called later or never. */
export function requireFunction(realm: Realm, value: Value): void {
  if (!(value instanceof JsFunction || value instanceof Opaque))
    fail(realm, 'TypeError', 'a callback is not a function');
}

export function callMethod(realm: Realm, target: Value, key: Key, args: readonly Value[] = []): Value {
  return call(realm, get(realm, target, key), args, target, String(key));
}

/** `prototype` is that of the class after `new`, where a subclass calls `super`. */
export function construct(realm: Realm, callee: Value, args: readonly Value[], prototype?: JsObject): Value {
  if (callee instanceof Opaque) return callOpaque(realm, callee, args, undefined);
  if (!(callee instanceof JsFunction)) return fail(realm, 'TypeError', 'a value is not a constructor');
  if (!callee.construct) return realm.run.unsupported(`\`new ${callee.name}\``);
  const own = prototype ?? get(realm, callee, 'prototype');
  const depth = enter(realm);
  const result = callee.construct(realm, args, own instanceof JsObject ? own : PROTOTYPES.object);
  realm.depth = depth;
  return result;
}

/** Gives the depth to go back to. Whatever catches an exception does that itself, since `finally` here is slow. */
function enter(realm: Realm): number {
  realm.run.step();
  if (++realm.depth > MAX_CALL_DEPTH) realm.run.giveUp('its calls nest too deeply (endless recursion?)');
  return realm.depth - 1;
}
