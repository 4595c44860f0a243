import { lazily, type Members, methodOf, namespace } from '../library/define';
import { call, requireFunction } from '../runtime/calls';
import { toKnownNumber } from '../runtime/conversions';
import { DURATION, type Timer } from '../runtime/event-loop';
import { JsPromise } from '../runtime/promises';
import type { Realm } from '../runtime/realm';
import { JsObject, type Native, type Value } from '../runtime/values';

const LONGEST_DELAY = 2 ** 31 - 1;

class Timeout extends JsObject {
  constructor(readonly timer: Timer) {
    super(timeoutPrototype());
  }
}

const timeoutPrototype = lazily(() => {
  const keeping = (alive: boolean): Native =>
    methodOf(Timeout)((self) => {
      self.timer.keepsAlive = alive;
      return self;
    });
  return namespace('Timeout', { ref: keeping(true), unref: keeping(false) });
});

function schedule(realm: Realm, delay: Value, task: () => void, repeats: boolean): Timeout {
  const asked = toKnownNumber(realm, delay);
  const wait = asked >= 1 && asked <= LONGEST_DELAY ? Math.trunc(asked) : 1;
  const timer = { due: realm.loop.now + wait, task, repeatsEvery: repeats ? wait : undefined, keepsAlive: true };
  realm.loop.addTimer(timer);
  return new Timeout(timer);
}

function scheduling(repeats: boolean): Native {
  return (realm, [callback, delay, ...args]) => {
    requireFunction(realm, callback);
    return schedule(realm, delay, () => call(realm, callback, args), repeats);
  };
}

const clear: Native = ({ loop }, [timeout]) =>
  timeout instanceof Timeout ? void loop.cancel(timeout.timer) : undefined;

export function sleep(realm: Realm, [delay, value]: readonly Value[]): JsPromise {
  const promise = new JsPromise(realm);
  schedule(realm, delay, () => promise.settle(value), false);
  return promise;
}

export const TIMERS: Members = {
  setTimeout: scheduling(false),
  setInterval: scheduling(true),
  clearTimeout: clear,
  clearInterval: clear,
  setImmediate: (realm, [callback, ...args]) => {
    realm.loop.whenDone(DURATION.local, () => call(realm, callback, args));
    return namespace('Immediate', {});
  },
  queueMicrotask: (realm, [callback]) => {
    realm.changes += 1;
    return void realm.loop.microtasks.push(() => call(realm, callback, []));
  },
};
