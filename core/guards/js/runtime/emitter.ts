import { call, requireFunction } from './calls';
import { throwValue } from './errors';
import type { Cursor } from './iteration';
import { JsPromise } from './promises';
import type { Realm } from './realm';
import { JsArray, JsFunction, JsObject, type Key, PROTOTYPES, type Value } from './values';

interface Listener {
  readonly callback: Value;
  readonly once: boolean;
}

export class Emitter extends JsObject {
  readonly listeners = new Map<Key, readonly Listener[]>();
  ended = false;

  constructor(
    readonly realm: Realm,
    prototype: JsObject = PROTOTYPES.emitter,
    /** The events that give `for await` its items and its end. */
    private readonly iterated?: readonly [string, string],
  ) {
    super(prototype);
  }

  override contents(): Value[] {
    return [...this.listeners.values()].flat().map((listener) => listener.callback);
  }

  listen(event: Key, callback: Value, once = false): void {
    requireFunction(this.realm, callback);
    const others = this.listeners.get(event) ?? [];
    this.realm.changes += 1;
    this.realm.run.step(others.length / 20);
    this.listeners.set(event, [...others, { callback, once }]);
  }

  /** Listens on behalf of the library. */
  watch(event: string, react: (value: Value) => void): void {
    this.listen(event, new JsFunction(event, (_, [value]) => void react(value)));
  }

  forget(event: Key, callback: Value): void {
    const listeners = this.listeners.get(event) ?? [];
    const last = listeners.findLast((listener) => listener.callback === callback);
    this.realm.changes += 1;
    this.listeners.set(
      event,
      listeners.filter((listener) => listener !== last),
    );
  }

  /** Whether anything listened. */
  emit(event: Key, ...args: Value[]): boolean {
    const listeners = this.listeners.get(event) ?? [];
    if (event === 'error' && listeners.length === 0) throwValue(this.realm, args[0]);
    for (const { callback, once } of listeners) {
      if (once) this.forget(event, callback);
      call(this.realm, callback, args, this);
    }
    return listeners.length > 0;
  }

  /** Promises of each item in an array of its own, and then of undefined. */
  batches(): Cursor {
    const [item, end] = this.iterated ?? this.realm.run.unsupported('`for await` over this object');
    const promises: JsPromise[] = [];
    const promiseAt = (index: number): JsPromise => {
      promises[index] ??= new JsPromise(this.realm);
      return promises[index];
    };
    let [filled, taken] = [0, 0];
    this.watch(item, (value) => promiseAt(filled++).settle(new JsArray([value])));
    if (this.ended) promiseAt(0).settle(undefined);
    else this.watch(end, () => promiseAt(filled).settle(undefined));
    return { next: () => promiseAt(taken++) };
  }
}
