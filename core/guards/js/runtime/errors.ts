import { GiveUp } from '../../run';
import type { Realm } from './realm';
import { type Absent, ERROR_PROTOTYPES, JsObject, type Key, type Slot, Thrown, type Value } from './values';

export type ErrorKind = keyof typeof ERROR_PROTOTYPES;

export class JsError extends JsObject {
  /** Our own account of an error that the runtime raises. Its real message differs between versions. */
  summary: string | undefined;

  override own(key: Key, realm: Realm): Slot | Absent {
    const unworded = key === 'stack' || (key === 'message' && this.summary !== undefined);
    if (unworded && !this.properties?.has(key))
      this.defineHidden(key, realm.run.unknown(`the ${key} of an error`, this.summary));
    return super.own(key, realm);
  }
}

export function runtimeError(kind: ErrorKind, summary: string, fields: Record<string, Value> = {}): JsError {
  const error = new JsError(ERROR_PROTOTYPES[kind], new Map(Object.entries(fields)));
  error.summary = summary;
  return error;
}

export function throwValue(realm: Realm, value: Value): never {
  throw new Thrown(value, realm.run.here());
}

export function fail(realm: Realm, kind: ErrorKind, summary: string, fields?: Record<string, Value>): never {
  throwValue(realm, runtimeError(kind, summary, fields));
}

/** Ends the path because something that we must know depends on uncertain text. */
export function giveUpOn(realm: Realm, text: string): never {
  throw new GiveUp(realm.run.doubtAbout(text));
}

/** Lets only the script's own exceptions be caught. */
export function asThrown(error: unknown): Thrown {
  if (error instanceof Thrown) return error;
  throw error;
}
