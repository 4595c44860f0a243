import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../../model/json';
import { writeJson } from '../../json-text';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import { UnmodelledJq } from './ast';

/** An error that jq itself would raise. */
export class JqError {}

/** `halt_error`, which no `try` catches. */
export class JqHalt {
  constructor(
    readonly status: number,
    readonly message: string,
  ) {}
}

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
  if (target === null && (typeof key === 'string' || typeof key === 'number')) return null;
  if (isJsonArray(target) && typeof key === 'number') {
    if (!Number.isInteger(key)) throw new UnmodelledJq();
    return target.at(key) ?? null;
  }
  if (!isJsonObject(target)) throw new JqError();
  const name = asKnownString(key);
  run.payload.noteField(name, (each) => Object.hasOwn(target, each));
  return Object.hasOwn(target, name) ? (target[name] ?? null) : null;
}

const TYPE_ORDER = ['null', 'boolean', 'number', 'string'];

/** jq's order, for all but arrays and objects. */
export function compare(left: Json, right: Json): number {
  const [first = 0, second = 0] = [left, right].map((value) => TYPE_ORDER.indexOf(typeOf(value)));
  if (first < 0 || second < 0) throw new UnmodelledJq();
  if (first !== second) return first - second;
  if (typeof left !== 'string') return Number(left) - Number(right);
  return Number(asKnownString(left) > asKnownString(right)) - Number(left < asString(right));
}

export function asArray(value: Json | undefined): readonly Json[] {
  if (!isJsonArray(value)) throw new UnmodelledJq();
  return value;
}

export function asObject(value: Json): JsonObject {
  if (!isJsonObject(value)) throw new UnmodelledJq();
  return value;
}

/** JavaScript would move a key that looks like an index to the front. */
export function asKey(value: Json | undefined): string {
  const key = asKnownString(value);
  if (/^\d+$/.test(key)) throw new UnmodelledJq();
  return key;
}

const sizes = new WeakMap<object, number>();

function sizeOf(value: Json): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length + 1 : 1;
  const size = sizes.get(value) ?? membersOf(value).reduce<number>((sum, member) => sum + sizeOf(member), 1);
  sizes.set(value, size);
  return size;
}

/** Charges for a value by its printed size: `[., .]` doubles that at no cost in memory. */
export function charged(run: Run, value: Json): Json {
  run.reserve(sizeOf(value));
  return value;
}
