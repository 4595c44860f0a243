import { call } from '../runtime/calls';
import { listOf, unknownList } from '../runtime/iteration';
import { JsPromise, type Outcome, promiseOf } from '../runtime/promises';
import type { Realm } from '../runtime/realm';
import { JsArray, JsFunction, type Native, Opaque, objectOf, PROTOTYPES, Thrown, type Value } from '../runtime/values';
import { builtinClass, membersOf, methodOf } from './define';

const method = methodOf(JsPromise);

function then(realm: Realm, promise: JsPromise, onValue: Value, onError: Value): JsPromise {
  const next = new JsPromise(realm);
  realm.changes += 1;
  promise.whenSettled((outcome) => {
    const [handler, value] = outcome instanceof Thrown ? [onError, outcome.value] : [onValue, outcome];
    realm.stage += 1;
    next.resolveWith(() =>
      handler instanceof JsFunction || handler instanceof Opaque ? call(realm, handler, [value]) : outcome,
    );
  });
  return next;
}

function thenFinally(realm: Realm, promise: JsPromise, callback: Value): JsPromise {
  const next = new JsPromise(realm);
  promise.whenSettled((outcome) => {
    const passOn = new JsFunction('finally', () => {
      if (outcome instanceof Thrown) throw outcome;
      return outcome;
    });
    next.resolveWith(() => then(realm, promiseOf(realm, call(realm, callback, [])), passOn, undefined));
  });
  return next;
}

/** `record` turns an outcome into an element of the result; a `Thrown` from it rejects the whole. */
function gathering(record: (outcome: Outcome) => Outcome): Native {
  return (realm, [list]) => {
    const unknown = unknownList(list);
    if (unknown) realm.run.clouded ??= realm.run.doubtAbout(unknown.text);
    const [all, items] = [new JsPromise(realm), unknown ? [] : listOf(realm, list)];
    let waiting = items.length;
    if (waiting === 0) all.settle(unknown ?? new JsArray([]));
    items.forEach((item, index) => {
      promiseOf(realm, item).whenSettled((outcome) => {
        const recorded = record(outcome);
        if (recorded instanceof Thrown) return all.settle(recorded);
        items[index] = recorded;
        if (--waiting === 0) all.settle(new JsArray(items));
      });
    });
    return all;
  };
}

export function promiseClass(): JsFunction {
  return builtinClass('Promise', {
    prototype: PROTOTYPES.promise,
    mayHave: membersOf(Promise.prototype),
    construct: (realm, [executor]) => {
      const promise = new JsPromise(realm);
      realm.stage += 1;
      promise.execute(executor);
      realm.stage += 1;
      return promise;
    },
    methods: {
      // biome-ignore lint/suspicious/noThenProperty: this table is the script's Promise.prototype.
      then: method((self, realm, [onValue, onError]) => then(realm, self, onValue, onError)),
      catch: method((self, realm, [onError]) => then(realm, self, undefined, onError)),
      finally: method((self, realm, [callback]) => thenFinally(realm, self, callback)),
    },
    statics: {
      resolve: (realm, [value]) => promiseOf(realm, value),
      reject: (realm, [reason]) => new JsPromise(realm).resolveWith(() => new Thrown(reason, realm.run.here())),
      all: gathering((outcome) => outcome),
      allSettled: gathering((outcome) =>
        objectOf(
          outcome instanceof Thrown
            ? { status: 'rejected', reason: outcome.value }
            : { status: 'fulfilled', value: outcome },
        ),
      ),
      race: (realm, [list]) => {
        const first = new JsPromise(realm);
        for (const item of listOf(realm, list)) promiseOf(realm, item).whenSettled((outcome) => first.settle(outcome));
        return first;
      },
    },
  });
}
