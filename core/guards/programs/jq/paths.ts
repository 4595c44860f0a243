import { isJsonObject, type Json } from '../../../model/json';
import { type Filter, UnmodelledJq } from './ast';
import { collect, type Scope, single } from './evaluate';
import { asKey } from './values';

/** The input with the value at one place changed, or removed if `change` gives undefined. Only keys are modelled. */
export function updated(scope: Scope, place: Filter, input: Json, change: (old: Json) => Json | undefined): Json {
  return changedAt(input, keysTo(scope, place, input), change) ?? null;
}

function keysTo(scope: Scope, place: Filter, input: Json): string[] {
  if (place.kind === 'identity') return [];
  if (place.kind !== 'index') throw new UnmodelledJq();
  return [...keysTo(scope, place.target, input), asKey(single(collect(scope, place.key, input)))];
}

function changedAt(value: Json, keys: readonly string[], change: (old: Json) => Json | undefined): Json | undefined {
  const [key, ...rest] = keys;
  if (key === undefined) return change(value);
  if (value !== null && !isJsonObject(value)) throw new UnmodelledJq();
  const entries = new Map(Object.entries(value ?? {}));
  const old = entries.get(key) ?? null;
  const changed = changedAt(old, rest, change);
  // Removing what is not there changes nothing on the way to it.
  if (changed === undefined && old === null && (rest.length > 0 || !entries.has(key))) return value ?? undefined;
  if (changed === undefined) entries.delete(key);
  else entries.set(key, changed);
  return Object.fromEntries(entries);
}
