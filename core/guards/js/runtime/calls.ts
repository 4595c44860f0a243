import { fail } from './errors';
import { callOpaque } from './opaque';
import { get } from './properties';
import type { Realm } from './realm';
import { current, JsFunction, JsObject, type Key, Opaque, PROTOTYPES, type Value } from './values';

const MAX_CALL_DEPTH = 150;

export function call(realm: Realm, callee: Value, args: readonly Value[], self?: Value, label = 'a value'): Value {
  if (callee instanceof JsFunction) {
    enter(realm);
    try {
      return callee.invoke(realm, args, self);
    } finally {
      realm.depth -= 1;
    }
  }
  if (callee instanceof Opaque) return callOpaque(realm, callee, args, current(self));
  return fail(realm, 'TypeError', `${label} is not a function`);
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
  enter(realm);
  try {
    return callee.construct(realm, args, own instanceof JsObject ? own : PROTOTYPES.object);
  } finally {
    realm.depth -= 1;
  }
}

function enter(realm: Realm): void {
  realm.run.step();
  if (++realm.depth > MAX_CALL_DEPTH) realm.run.giveUp('its calls nest too deeply (endless recursion?)');
}
