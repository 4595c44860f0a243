import type { Argument, Expression, ExpressionOf, Template } from '../../../syntax/python/ast';
import { Unknown } from '../../unknown';
import { builtinMethod, getAttribute } from '../runtime/attributes';
import { call } from '../runtime/calls';
import { comparisonFor } from '../runtime/comparisons';
import { isTrue, knownTextOf, typeName } from '../runtime/conversions';
import { setOf, store } from '../runtime/dicts';
import { traceOf } from '../runtime/display';
import { raise } from '../runtime/errors';
import { formatField } from '../runtime/formatting';
import type { Interpreter } from '../runtime/interpreter';
import { extend, operate, operateUnary } from '../runtime/operators';
import { getItem, getSlice } from '../runtime/subscripts';
import { callUnknownMethod } from '../runtime/unknown-calls';
import { Bytes, Dict, Float, Instance, type Keywords, Native, Tuple, type Value } from '../runtime/values';
import { compileSuper } from './classes';
import { compileComprehension } from './comprehensions';
import { compileFunction } from './functions';
import type { Evaluate, Frame, Scope } from './scope';

/** Turns syntax into a closure once, so that each probe only runs closures. */
export function compileExpression(node: Expression, scope: Scope): Evaluate {
  const constant = constantOf(node);
  if (constant !== undefined) return () => constant;
  const compile = (child: Expression): Evaluate => compileExpression(child, scope);
  switch (node.kind) {
    case 'name':
      return scope.reader(node.name, node.offset);
    case 'template':
      return compileTemplate(node, scope);
    case 'list':
    case 'tuple':
    case 'set':
      return compileCollection(node, scope);
    case 'dict':
      return compileDict(node, scope);
    case 'comprehension':
      return compileComprehension(node, scope);
    case 'attribute': {
      const target = compile(node.target);
      return (frame) => getAttribute(frame.py, target(frame), node.name);
    }
    case 'index': {
      const [target, index] = [compile(node.target), compile(node.index)];
      return (frame) => getItem(frame.py, target(frame), index(frame));
    }
    case 'slice': {
      const [target, bounds] = [compile(node.target), compileBounds(node, scope)];
      return (frame) => getSlice(frame.py, target(frame), bounds(frame));
    }
    case 'call':
      return compileCall(node, scope);
    case 'unary': {
      const operand = compile(node.operand);
      if (node.operator === 'not') return (frame) => !isTrue(frame.py, operand(frame));
      return (frame) => operateUnary(frame.py, node.operator, operand(frame));
    }
    case 'binary': {
      const [left, right] = [compile(node.left), compile(node.right)];
      return (frame) => operate(frame.py, node.operator, left(frame), right(frame));
    }
    case 'logical': {
      const [left, right, stopsAt] = [compile(node.left), compile(node.right), node.operator === 'or'];
      return (frame) => {
        const value = left(frame);
        if (isTrue(frame.py, value) !== stopsAt) return right(frame);
        // The only false string is the empty one, whatever holes it had.
        return typeof value === 'string' && !stopsAt ? '' : value;
      };
    }
    case 'compare':
      return compileComparison(node, scope);
    case 'conditional': {
      const [test, whenTrue, whenFalse] = [compile(node.test), compile(node.whenTrue), compile(node.whenFalse)];
      return (frame) => (isTrue(frame.py, test(frame)) ? whenTrue : whenFalse)(frame);
    }
    case 'lambda':
      return compileFunction(node.definition, scope);
    case 'walrus': {
      const [evaluate, write] = [compile(node.value), scope.writer(node.name)];
      return (frame) => {
        const value = evaluate(frame);
        write(frame, value);
        return value;
      };
    }
    default:
      return ({ py }) => py.run.unsupported(node.kind === 'unsupported' ? node.what : `this use of ${node.kind}`);
  }
}

/** The value of a literal that cannot change, which all runs can share. */
function constantOf(node: Expression): Value | undefined {
  if (node.kind === 'constant') return node.value;
  if (node.kind === 'float') return new Float(node.value);
  if (node.kind === 'bytes') return /[\u0080-\uffff]/.test(node.value) ? undefined : new Bytes(node.value);
  const items = node.kind === 'tuple' ? constantsOf(node.items) : undefined;
  return items && new Tuple(items);
}

function constantsOf(nodes: readonly Expression[]): Value[] | undefined {
  const values = nodes.map(constantOf);
  return values.every((value) => value !== undefined) ? values : undefined;
}

export function compileItems(nodes: readonly Expression[], scope: Scope): (frame: Frame) => Value[] {
  const constants = constantsOf(nodes);
  if (constants) return () => constants.slice();
  const items = nodes.map((node) => compileExpression(node.kind === 'starred' ? node.value : node, scope));
  if (nodes.every((node) => node.kind !== 'starred')) return (frame) => items.map((item) => item(frame));
  return (frame) => {
    const values: Value[] = [];
    for (const [index, item] of items.entries()) {
      if (nodes[index]?.kind === 'starred') extend(frame.py, values, item(frame));
      else values.push(item(frame));
    }
    return values;
  };
}

function compileCollection(node: ExpressionOf<'list' | 'tuple' | 'set'>, scope: Scope): Evaluate {
  const items = compileItems(node.items, scope);
  if (node.kind === 'list') return items;
  return node.kind === 'tuple' ? (frame) => new Tuple(items(frame)) : (frame) => setOf(frame.py, items(frame));
}

export function compileBounds({ bounds }: ExpressionOf<'slice'>, scope: Scope): (frame: Frame) => Value[] {
  return compileItems(
    bounds.map((bound) => bound ?? { kind: 'constant', value: null }),
    scope,
  );
}

function spreadPairs(py: Interpreter, mapping: Value): Iterable<readonly [Value, Value]> {
  if (mapping instanceof Dict) return mapping.entries.values();
  if (mapping instanceof Unknown) py.requireKnown(mapping.text);
  if (!(mapping instanceof Native || mapping instanceof Instance))
    raise('TypeError', `'${typeName(mapping)}' object is not a mapping`);
  const copy = builtinMethod(mapping, 'copy') ?? py.run.unsupported(`\`**\` on \`${typeName(mapping)}\``);
  return spreadPairs(py, call(py, copy, [mapping]));
}

function compileDict(node: ExpressionOf<'dict'>, scope: Scope): Evaluate {
  const entries = node.entries.map(({ key, value }) => ({
    key: key && compileExpression(key, scope),
    value: compileExpression(value, scope),
  }));
  return (frame) => {
    const { py } = frame;
    const dict = new Dict();
    const unknownParts: Value[] = [];
    for (const { key, value } of entries) {
      if (key) {
        store(py, dict, key(frame), value(frame));
        continue;
      }
      const mapping = value(frame);
      if (mapping instanceof Unknown) unknownParts.push(mapping);
      else for (const pair of spreadPairs(py, mapping)) store(py, dict, ...pair);
    }
    py.run.step(dict.entries.size / 20);
    return unknownParts.length > 0 ? py.derived(traceOf(py, [...unknownParts, dict])) : dict;
  };
}

function compileTemplate(node: Template, scope: Scope): (frame: Frame) => string {
  const pieces = node.pieces.map((piece): ((frame: Frame) => string) => {
    if (typeof piece === 'string') return () => piece;
    const [value, format] = [
      compileExpression(piece.value, scope),
      piece.format && compileTemplate(piece.format, scope),
    ];
    return (frame) => formatField(frame.py, value(frame), piece.conversion, format?.(frame) ?? '');
  });
  return (frame) => frame.py.run.bounded(pieces.reduce((text, piece) => text + piece(frame), ''));
}

function compileComparison(node: ExpressionOf<'compare'>, scope: Scope): Evaluate {
  const [first, ...others] = node.operands.map((operand) => compileExpression(operand, scope)) as [
    Evaluate,
    ...Evaluate[],
  ];
  const links = others.map((operand, index) => ({ operand, holds: comparisonFor(node.operators[index] ?? '') }));
  return (frame) => {
    let left = first(frame);
    for (const { operand, holds } of links) {
      const right = operand(frame);
      if (!holds(frame.py, left, right)) return false;
      left = right;
    }
    return true;
  };
}

function compileKeywords(nodes: readonly Argument[], scope: Scope): (frame: Frame) => Keywords {
  if (nodes.length === 0) return () => undefined;
  const named = nodes.map(({ name = '', value }) => ({ name, value: compileExpression(value, scope) }));
  return (frame) => {
    const keywords = new Map<string, Value>();
    const add = (name: string, value: Value): void => {
      if (keywords.has(name)) raise('TypeError', `got multiple values for keyword argument '${name}'`);
      keywords.set(name, value);
    };
    for (const { name, value } of named) {
      if (name !== '**') add(name, value(frame));
      else for (const [key, item] of spreadPairs(frame.py, value(frame))) add(knownTextOf(frame.py, key), item);
    }
    return keywords.size > 0 ? keywords : undefined;
  };
}

function compileCall({ callee, args, offset }: ExpressionOf<'call'>, scope: Scope): Evaluate {
  if (callee.kind === 'name' && callee.name === 'super' && args.length === 0) return compileSuper(scope);
  const positional = compileItems(
    args.filter(({ name }) => name === undefined).map(({ value }) => value),
    scope,
  );
  const named = compileKeywords(
    args.filter(({ name }) => name !== undefined),
    scope,
  );
  const callWith = (frame: Frame, target: Value): Value => {
    const values = positional(frame);
    const keywords = named(frame);
    frame.py.run.offset = offset;
    return call(frame.py, target, values, keywords);
  };
  if (callee.kind !== 'attribute') {
    const target = compileExpression(callee, scope);
    return (frame) => callWith(frame, target(frame));
  }
  const { name } = callee;
  const owner = compileExpression(callee.target, scope);
  return (frame) => {
    const { py } = frame;
    const self = owner(frame);
    const method = builtinMethod(self, name);
    if (!method && !(self instanceof Unknown)) return callWith(frame, getAttribute(py, self, name));
    const values = positional(frame);
    const keywords = named(frame);
    py.run.offset = offset;
    if (method) return method.invoke(py, [self, ...values], keywords);
    return callUnknownMethod(py, self as Unknown, name, values, keywords);
  };
}
