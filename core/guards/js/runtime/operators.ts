import type { BinaryOperator } from 'acorn';
import { isUncertain } from '../../unknown';
import { isNullish, toKey, toNumber, toPrimitive, toText, truthy, uncertaintyOf } from './conversions';
import { fail } from './errors';
import { blend, opaqueOf } from './opaque';
import { get, has } from './properties';
import type { Realm } from './realm';
import { JsFunction, JsObject, Opaque, type Value } from './values';

type Operator = (realm: Realm, left: Value, right: Value) => Value;

export function strictlyEqual(realm: Realm, left: Value, right: Value): boolean {
  if (typeof left === 'string' && typeof right === 'string')
    return realm.run.equal(realm.run.bounded(left), realm.run.bounded(right));
  if (left instanceof Opaque) return mayEqual(realm, left, right);
  return right instanceof Opaque ? mayEqual(realm, right, left) : left === right;
}

function mayEqual(realm: Realm, unknown: Opaque, other: Value): boolean {
  if (other instanceof Opaque) return realm.run.choose(unknown.text + other.text);
  if (other === undefined || other === null) return isNullish(realm, unknown) && realm.run.choose(unknown.text, true);
  if (unknown.type && typeof other !== (unknown.type === 'number' ? 'number' : 'object')) return false;
  const certain = typeof other !== 'string' || !isUncertain(other);
  if (unknown.nullish || (certain && unknown.truthy === !other)) return false;
  const equal = realm.run.choose(unknown.text);
  if (equal && certain) [unknown.truthy, unknown.nullish] = [Boolean(other), false];
  return equal;
}

function looselyEqual(realm: Realm, left: Value, right: Value): boolean {
  if (left === undefined || left === null) return isNullish(realm, right);
  if (right === undefined || right === null) return isNullish(realm, left);
  if (left instanceof Opaque || right instanceof Opaque) return realm.run.choose(doubtsOf(left, right));
  if (typeof left === typeof right) return strictlyEqual(realm, left, right);
  if (left instanceof JsObject || right instanceof JsObject)
    return looselyEqual(realm, toPrimitive(realm, left, 'number'), toPrimitive(realm, right, 'number'));
  if (typeof left === 'symbol' || typeof right === 'symbol') return false;
  return strictlyEqual(realm, toNumber(realm, left), toNumber(realm, right));
}

function doubtsOf(left: Value, right: Value): string {
  return (uncertaintyOf(left) ?? '') + (uncertaintyOf(right) ?? '');
}

function add(realm: Realm, left: Value, right: Value): Value {
  const [first, second] = [toPrimitive(realm, left, 'number'), toPrimitive(realm, right, 'number')];
  if (typeof first === 'string' || typeof second === 'string')
    return realm.run.bounded(toText(realm, first) + toText(realm, second));
  const mayBeText = [first, second].some((side) => side instanceof Opaque && side.type !== 'number');
  if (!mayBeText) return sum(realm, first, second);
  const result = blend(realm, [first, second]);
  result.nullish = false;
  return result;
}

function arithmetic(compute: (left: number, right: number) => number): Operator {
  return (realm, left, right) => {
    const [first, second] = [toNumber(realm, left), toNumber(realm, right)];
    if (typeof first === 'number' && typeof second === 'number') return compute(first, second);
    return opaqueOf(doubtsOf(first, second).slice(0, 8), 'number');
  };
}

const sum = arithmetic((left, right) => left + right);

function ordering(compare: <T extends string | number>(left: T, right: T) => boolean): Operator {
  return (realm, left, right) => {
    const [first, second] = [toPrimitive(realm, left, 'number'), toPrimitive(realm, right, 'number')];
    if (first instanceof Opaque && first.count && second === 0) return compare(Number(truthy(realm, first)), 0);
    const doubts = doubtsOf(first, second);
    if (doubts !== '') return realm.run.choose(doubts);
    if (typeof first === 'string' && typeof second === 'string') return compare(first, second);
    return compare(toNumber(realm, first) as number, toNumber(realm, second) as number);
  };
}

function instanceOf(realm: Realm, value: Value, type: Value): boolean {
  if (!(value instanceof JsObject || value instanceof Opaque) && type instanceof JsFunction) return false;
  if (value instanceof Opaque || type instanceof Opaque) return realm.run.choose(doubtsOf(value, type));
  if (!(type instanceof JsFunction)) fail(realm, 'TypeError', 'the right side of `instanceof` is not a class');
  const wanted = get(realm, type, 'prototype');
  if (wanted instanceof Opaque) return realm.run.choose(wanted.text);
  let prototype = (value as JsObject).prototype;
  for (; prototype && prototype !== wanted; prototype = prototype.prototype) realm.run.step(0.1);
  return prototype !== null;
}

export const OPERATORS: Readonly<Record<BinaryOperator, Operator>> = {
  '===': strictlyEqual,
  '!==': (realm, left, right) => !strictlyEqual(realm, left, right),
  '==': looselyEqual,
  '!=': (realm, left, right) => !looselyEqual(realm, left, right),
  '<': ordering((left, right) => left < right),
  '<=': ordering((left, right) => left <= right),
  '>': ordering((left, right) => left > right),
  '>=': ordering((left, right) => left >= right),
  '+': (realm, left, right) =>
    typeof left === 'number' && typeof right === 'number' ? left + right : add(realm, left, right),
  '-': arithmetic((left, right) => left - right),
  '*': arithmetic((left, right) => left * right),
  '/': arithmetic((left, right) => left / right),
  '%': arithmetic((left, right) => left % right),
  '**': arithmetic((left, right) => left ** right),
  '&': arithmetic((left, right) => left & right),
  '|': arithmetic((left, right) => left | right),
  '^': arithmetic((left, right) => left ^ right),
  '<<': arithmetic((left, right) => left << right),
  '>>': arithmetic((left, right) => left >> right),
  '>>>': arithmetic((left, right) => left >>> right),
  in: (realm, key, target) => has(realm, target, toKey(realm, key), true),
  instanceof: instanceOf,
};
