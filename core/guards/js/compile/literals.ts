import type { AnyNode, ArrayExpression, Literal, ObjectExpression, Property, SpreadElement } from 'acorn';
import { isUncertain } from '../../unknown';
import { call } from '../runtime/calls';
import { giveUpOn } from '../runtime/errors';
import { copyProperties, define } from '../runtime/properties';
import { JsRegExp } from '../runtime/regexp';
import {
  Accessor,
  JsArray,
  type JsFunction,
  JsObject,
  type Key,
  type Native,
  Opaque,
  PROTOTYPES,
} from '../runtime/values';
import { compileExpression } from './expressions';
import { compileFunction } from './functions';
import { compileKey, compileList, fixedKey } from './members';
import { type Evaluator, type Layout, type Scope, unsupported } from './scope';

/** Building this many elements costs as much as a step. */
const ELEMENTS_PER_STEP = 20;

export function compileLiteral(node: Literal): Evaluator {
  const { value, regex } = node;
  if (value instanceof RegExp && regex) {
    const certain = isUncertain(regex.pattern) ? undefined : value;
    return () => new JsRegExp(regex.pattern, value.flags, certain);
  }
  if (regex || typeof value === 'bigint' || value instanceof RegExp) return unsupported(node, `\`${node.raw}\``);
  return () => value;
}

export function compileArray(node: ArrayExpression, layout: Layout): Evaluator {
  if (node.elements.includes(null)) return unsupported(node, 'an array with gaps');
  const list = compileList(node.elements as AnyNode[], layout);
  return (scope) => {
    scope.realm.run.step(node.elements.length / ELEMENTS_PER_STEP);
    const items = list(scope);
    return items instanceof Opaque ? items : new JsArray(items);
  };
}

export function compileObject(node: ObjectExpression, layout: Layout): Evaluator {
  const parts = node.properties.map((part) => compileProperty(part, layout));
  return (scope) => {
    scope.realm.run.step(parts.length / ELEMENTS_PER_STEP);
    const object = new JsObject(PROTOTYPES.object);
    for (const add of parts) add(scope, object);
    return object;
  };
}

function compileProperty(node: Property | SpreadElement, layout: Layout): (scope: Scope, object: JsObject) => void {
  if (node.type === 'SpreadElement') {
    const source = compileExpression(node.argument, layout);
    return (scope, object) => copyProperties(scope.realm, object, source(scope));
  }
  const [fixed, key] = [fixedKey(node.key, node.computed), compileKey(node.key, node.computed, layout)];
  if (fixed === '__proto__') return unsupported(node, 'setting `__proto__`');
  const { kind } = node;
  if (node.value.type === 'FunctionExpression' && (node.method || kind !== 'init')) {
    const method = compileFunction(node.value, layout, fixed ?? '');
    if (kind === 'init') return (scope, object) => define(scope.realm, object, key(scope), method(scope, object));
    return (scope, object) => defineAccessor(scope, object, key(scope), kind, method(scope, object));
  }
  const value = compileExpression(node.value, layout, fixed);
  if (fixed === undefined || isUncertain(fixed))
    return (scope, object) => define(scope.realm, object, key(scope), value(scope));
  return (scope, object) =>
    object.blurred ? define(scope.realm, object, fixed, value(scope)) : object.define(fixed, value(scope));
}

export function defineAccessor(scope: Scope, object: JsObject, key: Key, kind: 'get' | 'set', code: JsFunction): void {
  if (object.blurred) giveUpOn(scope.realm, object.blurred.text);
  const slot = object.properties?.get(key);
  const other = slot instanceof Accessor ? slot : undefined;
  const run: Native = (realm, args, self) => call(realm, code, args, self);
  object.define(key, kind === 'get' ? new Accessor(run, other?.set) : new Accessor(other?.get, run));
}
