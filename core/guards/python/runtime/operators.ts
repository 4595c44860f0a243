import { Unknown } from '../../unknown';
import { doubtIn, exactInteger, numberIn, textOf, typeName } from './conversions';
import { dictOf, hasMember, keysOf, setOf, store } from './dicts';
import { traceOf } from './display';
import { raise } from './errors';
import { percentFormat } from './formatting';
import type { Interpreter } from './interpreter';
import { DictView, listOf, reserveItems } from './iteration';
import { operateOnUnknown, typedFrom } from './typed';
import {
  Bytes,
  Callable,
  Dict,
  Float,
  Instance,
  Native,
  PyClass,
  PySet,
  plain,
  Tuple,
  Typed,
  type Value,
} from './values';

const modulo = (left: number, right: number): number => {
  const rest = left % right;
  return rest !== 0 && rest < 0 !== right < 0 ? rest + right : rest;
};

const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
  ['//', (left, right) => Math.round((left - modulo(left, right)) / right)],
  ['%', modulo],
  ['**', (left, right) => left ** right],
]);

const BITWISE = new Map<string, (left: bigint, right: bigint) => bigint>([
  ['|', (left, right) => left | right],
  ['&', (left, right) => left & right],
  ['^', (left, right) => left ^ right],
  ['<<', (left, right) => left << right],
  ['>>', (left, right) => left >> right],
]);

export function operate(py: Interpreter, operator: string, leftValue: Value, rightValue: Value): Value {
  const [left, right] = [plain(leftValue), plain(rightValue)];
  const result =
    onNumbers(py, operator, left, right) ??
    onText(py, operator, left, right) ??
    (left instanceof Native ? left.operate?.(py, operator, right, false) : undefined) ??
    (right instanceof Native ? right.operate?.(py, operator, left, true) : undefined) ??
    onCollections(py, operator, left, right);
  if (result !== undefined) return result;
  if (left instanceof Unknown || right instanceof Unknown) return operateOnUnknown(py, operator, left, right);
  if ([left, right].some((side) => [Instance, Native, PyClass, Bytes, Callable].some((kind) => side instanceof kind)))
    py.run.unsupported(`\`${operator}\` on \`${typeName(left)}\` and \`${typeName(right)}\``);
  return raise(
    'TypeError',
    `unsupported operand type(s) for ${operator}: '${typeName(left)}' and '${typeName(right)}'`,
  );
}

function onNumbers(py: Interpreter, operator: string, left: Value, right: Value): Value | undefined {
  const [first, second] = [numberIn(left), numberIn(right)];
  if (first === undefined || second === undefined) return undefined;
  const hasFloat = left instanceof Float || right instanceof Float;
  const arithmetic = ARITHMETIC.get(operator);
  if (arithmetic) {
    if (second === 0 && /^[/%]/.test(operator)) raise('ZeroDivisionError', 'division by zero');
    const result = arithmetic(first, second);
    if (!Number.isFinite(result) && operator === '**') py.run.unsupported('so large a number');
    return hasFloat || operator === '/' || (operator === '**' && second < 0)
      ? new Float(result)
      : exactInteger(py, result);
  }
  const bitwise = BITWISE.get(operator);
  if (!bitwise || hasFloat) return undefined;
  if (operator.length > 1 && (second < 0 || second > 64)) py.run.unsupported('such a shift');
  const result = exactInteger(py, Number(bitwise(BigInt(first), BigInt(second))));
  return typeof left === 'boolean' && typeof right === 'boolean' && operator.length === 1 ? result === 1 : result;
}

function onText(py: Interpreter, operator: string, left: Value, right: Value): Value | undefined {
  const isText = (side: Value): boolean => typeof side === 'string' || side instanceof Unknown;
  if (operator === '+' && isText(left) && isText(right) && (typeof left === 'string' || typeof right === 'string'))
    return py.run.bounded(textOf(py, left) + textOf(py, right));
  if (operator === '+' && left instanceof Bytes && right instanceof Bytes)
    return new Bytes(py.run.bounded(left.text + right.text));
  if (operator === '%' && typeof left === 'string') return percentFormat(py, left, right);
  return undefined;
}

function repeated(py: Interpreter, sequence: Value, count: Value): Value | undefined {
  if (typeof count !== 'number' && typeof count !== 'boolean') return undefined;
  const times = Math.max(Number(count), 0);
  if (typeof sequence === 'string') {
    py.run.reserve(sequence.length * times);
    return sequence.repeat(times);
  }
  const items = sequence instanceof Tuple ? sequence.items : sequence;
  if (!Array.isArray(items)) return undefined;
  reserveItems(py, items.length * times);
  const result = Array.from({ length: items.length * times }, (_, index): Value => items[index % items.length]);
  return sequence instanceof Tuple ? new Tuple(result) : result;
}

/** A range is held as a tuple, but is none. */
export function isTuple(value: Value): value is Tuple {
  return value instanceof Tuple && value.type?.name !== 'range';
}

function onCollections(py: Interpreter, operator: string, left: Value, right: Value): Value | undefined {
  if (operator === '*') return repeated(py, left, right) ?? repeated(py, right, left);
  if (operator === '+' && Array.isArray(left) && Array.isArray(right))
    return listOf(py, left).concat(listOf(py, right));
  if (operator === '+' && isTuple(left) && isTuple(right)) return new Tuple(listOf(py, left).concat(listOf(py, right)));
  if (operator === '|' && left instanceof Dict && right instanceof Dict)
    return dictOf(py, [...left.entries.values(), ...right.entries.values()]);
  if (operator === '|' && [left, right].every((side) => side === null || side instanceof PyClass) && left !== right)
    return py.unknown('a union of types');
  const [first, second] = [left, right].map((side) =>
    side instanceof DictView && side.shows !== 'values' ? setOf(py, side.iterate()) : side,
  );
  return first instanceof PySet && second instanceof PySet ? combineSets(py, operator, first, second) : undefined;
}

export function combineSets(py: Interpreter, operator: string, left: PySet, right: PySet): PySet | undefined {
  const only = (from: PySet, other: PySet, shared: boolean): Value[] =>
    keysOf(from.members).filter((item) => hasMember(py, other, item) === shared);
  if (operator === '|') return setOf(py, [...keysOf(left.members), ...keysOf(right.members)], left.frozen);
  if (operator === '&' || operator === '-') return setOf(py, only(left, right, operator === '&'), left.frozen);
  return operator === '^'
    ? setOf(py, [...only(left, right, false), ...only(right, left, false)], left.frozen)
    : undefined;
}

export function extend(py: Interpreter, list: Value[], items: Value): void {
  for (const item of listOf(py, items)) list.push(item);
}

/** `+=` and its kin, which change a list, a set or a dict in place. */
export function operateInPlace(py: Interpreter, operator: string, left: Value, right: Value): Value {
  if (operator === '+' && Array.isArray(left)) {
    extend(py, left, right);
    return left;
  }
  if (operator === '+' && left instanceof Typed && left.type === 'list')
    return typedFrom(py, 'list', traceOf(py, [left, right]));
  const result = operate(py, operator, left, right);
  const target = left instanceof PySet && !left.frozen ? left.members : left;
  if (!(target instanceof Dict) && !Array.isArray(target)) return result;
  const source = result instanceof PySet ? result.members : result;
  if (!(target instanceof Dict && source instanceof Dict)) return py.run.unsupported(`this use of \`${operator}=\``);
  target.entries.clear();
  for (const [key, value] of source.entries.values()) store(py, target, key, value);
  return left;
}

export function operateUnary(py: Interpreter, operator: string, operand: Value): Value {
  if (operand instanceof Unknown) return py.derived(doubtIn(operand));
  if (operand instanceof Instance) py.run.unsupported(`\`${operator}\` on an object`);
  const size = numberIn(operand);
  if (size === undefined || (operand instanceof Float && operator === '~'))
    raise('TypeError', `bad operand type for unary ${operator}: '${typeName(operand)}'`);
  const result = operator === '+' ? size : operator === '-' ? -size : -size - 1;
  return operand instanceof Float ? new Float(result) : result + 0;
}
