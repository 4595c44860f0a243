import { isJsonArray, isJsonObject, type Json } from '../../../model/json';
import { writeJson } from '../../json-text';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import { UnmodelledJq } from './parse';

/** An error that jq itself would raise. */
export class JqError {}

export function isTruthy(value: Json): boolean {
  return value !== null && value !== false;
}

export function typeOf(value: Json): string {
  return value === null ? 'null' : isJsonArray(value) ? 'array' : typeof value;
}

export function asText(value: Json): string {
  return typeof value === 'string' ? value : writeJson(value);
}

export function asString(value: Json | undefined): string {
  if (typeof value !== 'string') throw new JqError();
  return value;
}

/** A string that is about to be taken apart, which cannot be done to a hole. */
export function asKnownString(value: Json | undefined): string {
  if (isUncertain(asString(value))) throw new UnmodelledJq();
  return asString(value);
}

export function membersOf(value: Json): readonly Json[] {
  if (typeof value !== 'object' || value === null) throw new JqError();
  return Object.values(value);
}

export function areEqual(run: Run, left: Json, right: Json): boolean {
  if (typeof left === 'string' && typeof right === 'string') return run.equal(left, right);
  if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return left === right;
  const entries = new Map(Object.entries(right));
  const same = ([key, value]: [string, Json]): boolean =>
    entries.has(key) && areEqual(run, value, entries.get(key) ?? null);
  return (
    typeOf(left) === typeOf(right) && Object.keys(left).length === entries.size && Object.entries(left).every(same)
  );
}

export function add(run: Run, left: Json, right: Json): Json {
  if (left === null || right === null) return left ?? right;
  if (typeof left === 'number' && typeof right === 'number') return left + right;
  if (typeof left === 'string' && typeof right === 'string') return run.bounded(left + right);
  if (isJsonArray(left) && isJsonArray(right)) {
    run.step(left.length + right.length);
    return [...left, ...right];
  }
  if (isJsonObject(left) && isJsonObject(right)) return { ...left, ...right };
  throw new JqError();
}

export function index(run: Run, target: Json, key: Json): Json {
  if (target === null) return null;
  if (isJsonArray(target) && typeof key === 'number') return target.at(key) ?? null;
  if (!isJsonObject(target)) throw new JqError();
  const name = asKnownString(key);
  run.payload.noteField(name, (each) => Object.hasOwn(target, each));
  return Object.hasOwn(target, name) ? (target[name] ?? null) : null;
}
