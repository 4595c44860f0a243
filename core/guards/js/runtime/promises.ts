import { call } from './calls';
import { asThrown, runtimeError } from './errors';
import { mayThrow, partOf } from './opaque';
import { read } from './properties';
import type { Realm } from './realm';
import { JsFunction, JsObject, Opaque, PROTOTYPES, Thrown, type Value } from './values';

/** Code that stops at each `await` or `yield`, handing out its operand. */
export type Pausing<T> = Generator<Value, T, Value>;
export type Outcome = Value | Thrown;

export class JsPromise extends JsObject {
  settled = false;
  outcome: Outcome;
  handled = false;
  private readonly reactions: ((outcome: Outcome) => void)[] = [];

  constructor(private readonly realm: Realm) {
    super(PROTOTYPES.promise);
  }

  whenSettled(react: (outcome: Outcome) => void): void {
    this.handled = true;
    if (this.settled) this.realm.loop.microtasks.push(() => react(this.outcome));
    else this.reactions.push(react);
  }

  settle(outcome: Outcome): void {
    if (this.settled) return;
    this.settled = true;
    this.outcome = outcome;
    if (outcome instanceof Thrown && !this.handled) this.realm.loop.rejections.push(this);
    for (const react of this.reactions) this.whenSettled(react);
  }

  /** Settles with what `work` gives or throws, following it if it is a promise itself. */
  resolveWith(work: () => Outcome): this {
    try {
      this.resolve(work());
    } catch (error) {
      this.settle(asThrown(error));
    }
    return this;
  }

  /** Runs an executor, as `new Promise` and the adoption of a thenable do. */
  execute(executor: Value, self?: Value): void {
    let resolved = false;
    const once = (outcome: Outcome): undefined => {
      this.realm.changes += 1;
      if (resolved) return;
      resolved = true;
      this.resolveWith(() => outcome);
    };
    const resolve = new JsFunction('resolve', (_, [value]) => once(value));
    const reject = new JsFunction('reject', ({ run }, [reason]) => once(new Thrown(reason, run.here())));
    try {
      call(this.realm, executor, [resolve, reject], self);
    } catch (error) {
      once(asThrown(error));
    }
  }

  private resolve(outcome: Outcome): void {
    const { realm } = this;
    const then = outcome instanceof JsObject && !outcome.blurred ? read(realm, outcome, 'then') : undefined;
    if (outcome === this)
      this.settle(new Thrown(runtimeError('TypeError', 'a promise waits for itself'), realm.run.here()));
    else if (outcome instanceof JsObject && then instanceof JsFunction)
      realm.loop.microtasks.push(() => this.execute(then, outcome));
    else if (outcome instanceof Opaque && !outcome.type && outcome.name !== '') {
      // What a library call returned may be a promise.
      mayThrow(realm, outcome);
      this.settle(partOf(outcome));
    } else this.settle(outcome);
  }
}

export function promiseOf(realm: Realm, value: Value): JsPromise {
  return value instanceof JsPromise ? value : new JsPromise(realm).resolveWith(() => value);
}

/** Does the work now, and hands over its outcome on a later turn of the event loop. */
export function promiseLater(realm: Realm, longest: number, work: () => Value): JsPromise {
  const promise = new JsPromise(realm);
  const outcome = attempt(work);
  realm.loop.whenDone(longest, () => promise.settle(outcome));
  return promise;
}

export function attempt(work: () => Value): Outcome {
  try {
    return work();
  } catch (error) {
    return asThrown(error);
  }
}

/** Runs the body of an async function, up to its first `await` at once. */
export function runAsync(realm: Realm, body: Pausing<Value>): JsPromise {
  const promise = new JsPromise(realm);
  const resume = (outcome: Outcome): void => {
    let step: IteratorResult<Value, Value>;
    realm.stage += 1;
    try {
      step = outcome instanceof Thrown ? body.throw(outcome) : body.next(outcome);
    } catch (error) {
      promise.settle(asThrown(error));
      return;
    } finally {
      realm.stage += 1;
    }
    if (step.done) promise.resolveWith(() => step.value);
    else promiseOf(realm, step.value).whenSettled(resume);
  };
  resume(undefined);
  return promise;
}
