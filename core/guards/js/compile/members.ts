import type { AnyNode, CallExpression, MemberExpression, NewExpression } from 'acorn';
import { call, callWithUnknownList, construct } from '../runtime/calls';
import { isNullish, toKey } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { listOf, unknownList } from '../runtime/iteration';
import { blend } from '../runtime/opaque';
import { get, getComputed, read } from '../runtime/properties';
import { ABSENT, type Absent, isAbsent, JsArray, type Key, Opaque, type Value } from '../runtime/values';
import { compileExpression } from './expressions';
import { type Direct, type Evaluator, type Layout, type Scope, unsupported } from './scope';
import { labelOf } from './tree';

/** A link of an optional chain. It gives `ABSENT` once the chain is cut short. */
type Link = Direct<Value | Absent>;

export function fixedKey(node: AnyNode, computed: boolean): string | undefined {
  if (computed) return undefined;
  if (node.type === 'Literal') return String(node.value);
  return node.type === 'PrivateIdentifier' ? `#${node.name}` : node.type === 'Identifier' ? node.name : undefined;
}

export function compileKey(node: AnyNode, computed: boolean, layout: Layout): Direct<Key> {
  const fixed = fixedKey(node, computed);
  if (fixed !== undefined) return () => fixed;
  const value = compileExpression(node, layout);
  return (scope) => toKey(scope.realm, value(scope));
}

/** The elements of an array or the arguments of a call; unknown if something unknown is spread among them. */
export function compileList(nodes: readonly AnyNode[], layout: Layout): Direct<Value[] | Opaque> {
  const parts = nodes.map((node) => compileExpression(node.type === 'SpreadElement' ? node.argument : node, layout));
  const spreads = nodes.map((node) => node.type === 'SpreadElement');
  if (!spreads.includes(true)) return (scope) => parts.map((part) => part(scope));
  return (scope) => {
    let known = true;
    let items: Value[] = [];
    for (const [index, part] of parts.entries()) {
      const value = part(scope);
      const spreadsUnknown = spreads[index] && unknownList(value) !== undefined;
      known &&= !spreadsUnknown;
      if (spreads[index] && !spreadsUnknown) items = items.concat(listOf(scope.realm, value));
      else items.push(value);
    }
    return known ? items : blend(scope.realm, [new JsArray(items)], 'array');
  };
}

function compileArguments(nodes: readonly AnyNode[], layout: Layout): Direct<Value[]> {
  const list = compileList(nodes, layout);
  return (scope) => {
    const args = list(scope);
    return args instanceof Opaque ? giveUpOn(scope.realm, args.text) : args;
  };
}

export function compileLink(node: AnyNode, layout: Layout): Link {
  if (layout.spilled.has(node)) return compileExpression(node, layout);
  if (node.type === 'CallExpression') return compileCall(node, layout);
  if (node.type !== 'MemberExpression') return compileExpression(node, layout);
  const [holder, member] = [compileHolder(node, layout), compileMember(node, layout)];
  return (scope) => {
    const target = holder(scope);
    return isAbsent(target) ? ABSENT : member(scope, target);
  };
}

function compileHolder(node: MemberExpression, layout: Layout): Link {
  const object = node.object.type === 'Super' ? currentThis : compileLink(node.object, layout);
  if (!node.optional) return object;
  return (scope) => {
    const target = object(scope);
    return isAbsent(target) || isNullish(scope.realm, target) ? ABSENT : target;
  };
}

function compileMember(node: MemberExpression, layout: Layout): (scope: Scope, target: Value) => Value {
  const { start } = node.property;
  const [fixed, key] = [fixedKey(node.property, node.computed), compileKey(node.property, node.computed, layout)];
  if (node.object.type === 'Super') {
    return (scope, self) => {
      const parent = scope.activation.home?.prototype ?? scope.at(start).run.unsupported('this use of `super`');
      return read(scope.realm, parent, key(scope), self);
    };
  }
  if (fixed !== undefined) return (scope, target) => get(scope.at(start), target, fixed);
  return (scope, target) => {
    const name = key(scope);
    return getComputed(scope.at(start), target, name);
  };
}

export function currentThis({ activation, realm }: Scope): Value {
  return isAbsent(activation.self) ? fail(realm, 'ReferenceError', '`this` is used before `super`') : activation.self;
}

function compileCall({ callee, arguments: nodes, optional }: CallExpression, layout: Layout): Link {
  if (callee.type === 'Super') {
    const known = compileArguments(nodes, layout);
    return (scope) => scope.activation.callSuper?.(known(scope));
  }
  const args = compileList(nodes, layout);
  if (callee.type === 'ChainExpression') return unsupported(callee, 'calling an optional chain in brackets');
  const label = `\`${labelOf(callee)}\``;
  const start = callee.type === 'MemberExpression' ? callee.property.start : callee.start;
  const invoke = (scope: Scope, target: Value, self: Value): Value | Absent => {
    if (optional && isNullish(scope.realm, target)) return ABSENT;
    const values = args(scope);
    if (values instanceof Opaque) return callWithUnknownList(scope.at(start), target, values, self);
    return call(scope.at(start), target, values, self, label);
  };
  if (callee.type !== 'MemberExpression') {
    const link = compileLink(callee, layout);
    return (scope) => {
      const target = link(scope);
      return isAbsent(target) ? ABSENT : invoke(scope, target, undefined);
    };
  }
  const [holder, member] = [compileHolder(callee, layout), compileMember(callee, layout)];
  return (scope) => {
    const self = holder(scope);
    return isAbsent(self) ? ABSENT : invoke(scope, member(scope, self), self);
  };
}

export function compileNew(node: NewExpression, layout: Layout): Evaluator {
  const [callee, args] = [compileExpression(node.callee, layout), compileArguments(node.arguments, layout)];
  return (scope) => {
    const [type, values] = [callee(scope), args(scope)];
    return construct(scope.at(node.start), type, values);
  };
}
