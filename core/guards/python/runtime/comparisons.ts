import { Unknown } from '../../unknown';
import { callSpecial } from './calls';
import { doubtIn, isTrue, numberIn, textOf, typeName } from './conversions';
import { hasMember, keysOf, lookUp } from './dicts';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { DictView, iterate } from './iteration';
import { refuseScalar, resultType } from './typed';
import { Bytes, Dict, Instance, Native, PySet, plain, Tuple, type Value } from './values';

export function areEqual(py: Interpreter, leftValue: Value, rightValue: Value): boolean {
  if (typeof leftValue === 'string' && typeof rightValue === 'string')
    return py.run.equal(textOf(py, leftValue), textOf(py, rightValue));
  if (leftValue instanceof Unknown || rightValue instanceof Unknown)
    return py.run.choose(doubtIn(leftValue) + doubtIn(rightValue));
  const custom = callSpecial(py, leftValue, '__eq__', rightValue) ?? callSpecial(py, rightValue, '__eq__', leftValue);
  if (custom !== undefined) return isTrue(py, custom);
  const [left, right] = [plain(leftValue), plain(rightValue)];
  if (typeof left === 'string' && typeof right === 'string') return py.run.equal(left, right);
  if (left === right) return true;
  if (left instanceof DictView || right instanceof DictView) py.run.unsupported('comparing the views of a dict');
  if (py.launch.language === 'starlark' && (typeof left === 'boolean' || typeof right === 'boolean')) return false;
  if (numberIn(left) !== undefined) return numberIn(left) === numberIn(right);
  if (Array.isArray(left)) return Array.isArray(right) && areAllEqual(py, left, right);
  if (left instanceof Tuple) return right instanceof Tuple && areAllEqual(py, left.items, right.items);
  if (left instanceof Bytes) return right instanceof Bytes && py.run.equal(left.text, right.text);
  if (left instanceof Dict) return right instanceof Dict && areEqualDicts(py, left, right);
  if (left instanceof PySet) return right instanceof PySet && areEqualDicts(py, left.members, right.members);
  if (left instanceof Native && right instanceof Native && left.identity && right.identity)
    return left.type === right.type && py.run.equal(left.identity(), right.identity());
  if (!(left instanceof Instance && right instanceof Instance) || left.type !== right.type) return false;
  const fieldsOf = ({ type, attributes }: Instance): Value[] =>
    (type.fields ?? []).map(({ name }) => attributes.get(name) ?? null);
  return left.type.fields !== undefined && areAllEqual(py, fieldsOf(left), fieldsOf(right));
}

function areAllEqual(py: Interpreter, left: readonly Value[], right: readonly Value[]): boolean {
  py.run.step(left.length / 10);
  return left.length === right.length && left.every((item, index) => areEqual(py, item, right[index] ?? null));
}

function areEqualDicts(py: Interpreter, left: Dict, right: Dict): boolean {
  py.run.step(left.entries.size / 10);
  if (left.entries.size !== right.entries.size) return false;
  return [...left.entries.values()].every(([key, value]) => {
    const other = lookUp(py, right, key);
    return other !== undefined && areEqual(py, value, other);
  });
}

export function areIdentical(py: Interpreter, left: Value, right: Value): boolean {
  if (left instanceof Unknown || right instanceof Unknown)
    return left === right || py.run.choose(doubtIn(left) + doubtIn(right));
  // Whether equal strings or large numbers are one object is up to the implementation.
  const isShared = typeof left === 'string' || (typeof left === 'number' && (left > 256 || left < -5));
  if (isShared && typeof left === typeof right && areEqual(py, left, right)) py.run.unsupported('`is` on such values');
  return left === right;
}

/** Negative, zero or positive, as for sorting. */
export function order(py: Interpreter, leftValue: Value, rightValue: Value, operator = '<'): number {
  const [left, right] = [plain(leftValue), plain(rightValue)];
  const doubt = doubtIn(left) + doubtIn(right);
  if (doubt) return py.run.choose(doubt) ? -1 : Number(py.run.choose(doubt));
  if (typeof left === 'string' && typeof right === 'string') return left < right ? -1 : Number(left > right);
  const [leftNumber, rightNumber] = [numberIn(left), numberIn(right)];
  if (leftNumber !== undefined && rightNumber !== undefined)
    return leftNumber === rightNumber ? 0 : leftNumber - rightNumber;
  if (Array.isArray(left) && Array.isArray(right)) return orderSequences(py, left, right);
  if (left instanceof Tuple && right instanceof Tuple) return orderSequences(py, left.items, right.items);
  if (left instanceof Native && right instanceof Native && left.identity && right.identity)
    return orderSequences(py, left.identity().split('/'), right.identity().split('/'));
  if ([left, right].some((side) => [Instance, Native, PySet, Bytes].some((kind) => side instanceof kind)))
    py.run.unsupported(`ordering \`${typeName(left)}\` objects`);
  return raise(
    'TypeError',
    `'${operator}' not supported between instances of '${typeName(left)}' and '${typeName(right)}'`,
  );
}

function orderSequences(py: Interpreter, left: readonly Value[], right: readonly Value[]): number {
  py.run.step(left.length / 10);
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const [mine = null, theirs = null] = [left[index], right[index]];
    if (!areEqual(py, mine, theirs)) return order(py, mine, theirs);
  }
  return left.length - right.length;
}

export function isSubset(py: Interpreter, part: PySet, whole: PySet): boolean {
  return keysOf(part.members).every((item) => hasMember(py, whole, item));
}

function isOrdered(py: Interpreter, operator: string, left: Value, right: Value): boolean {
  const doubt = doubtIn(left) + doubtIn(right);
  if (doubt) {
    resultType('<', left, right);
    return py.run.choose(doubt);
  }
  const [isLess, isStrict] = [operator.startsWith('<'), operator.length === 1];
  if (left instanceof PySet && right instanceof PySet)
    return (isLess ? isSubset(py, left, right) : isSubset(py, right, left)) && !(isStrict && areEqual(py, left, right));
  const difference = order(py, left, right, operator);
  return difference === 0 ? !isStrict : isLess ? difference < 0 : difference > 0;
}

export function contains(py: Interpreter, containerValue: Value, item: Value): boolean {
  const container = plain(containerValue);
  if (typeof container === 'string') return py.run.contains(textOf(py, container), textOf(py, item));
  if (container instanceof Dict) return lookUp(py, container, item) !== undefined;
  if (container instanceof PySet) return hasMember(py, container, item);
  refuseScalar(container, 'is not iterable');
  if (container instanceof Unknown) return py.run.choose(container.text + doubtIn(item));
  if (container instanceof Bytes && item instanceof Bytes) return py.run.contains(container.text, item.text);
  if (container instanceof Native && container.contains) return container.contains(py, item);
  const custom = callSpecial(py, container, '__contains__', item);
  if (custom !== undefined) return isTrue(py, custom);
  for (const member of iterate(py, container)) {
    py.run.step(0.05);
    if (areEqual(py, member, item)) return true;
  }
  return false;
}

export type Comparison = (py: Interpreter, left: Value, right: Value) => boolean;

export function comparisonFor(operator: string): Comparison {
  if (operator === '==') return areEqual;
  if (operator === '!=') return (py, left, right) => !areEqual(py, left, right);
  if (operator === 'in') return (py, left, right) => contains(py, right, left);
  if (operator === 'not in') return (py, left, right) => !contains(py, right, left);
  if (operator === 'is') return areIdentical;
  if (operator === 'is not') return (py, left, right) => !areIdentical(py, left, right);
  return (py, left, right) => isOrdered(py, operator, left, right);
}
