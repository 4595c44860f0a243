import type {
  AnyNode,
  ArrayPattern,
  AssignmentExpression,
  BinaryOperator,
  ObjectPattern,
  Pattern,
  UpdateExpression,
} from 'acorn';
import { toNumber } from '../runtime/conversions';
import { cursorOver, JsIterator, listOf, unknownList } from '../runtime/iteration';
import { opaqueMember, partOf } from '../runtime/opaque';
import { OPERATORS, strictlyEqual } from '../runtime/operators';
import { copyProperties, get, getComputed, set } from '../runtime/properties';
import { isAbsent, JsArray, JsObject, type Key, Opaque, PROTOTYPES, type Value } from '../runtime/values';
import { compileExpression, shortCircuit } from './expressions';
import { compileKey } from './members';
import { type Evaluator, type Layout, type Scope, unsupported } from './scope';
import { compileInitialise, compileWrite, type Store } from './variables';

/** `declaring` tells a declaration from an assignment. */
export function compilePattern(node: Pattern, layout: Layout, declaring: boolean): Store {
  switch (node.type) {
    case 'Identifier':
      return declaring ? compileInitialise(node.name, layout) : compileWrite(node, layout);
    case 'MemberExpression': {
      const [object, key] = [compileExpression(node.object, layout), compileKey(node.property, node.computed, layout)];
      return (scope, value) => {
        const [target, name] = [object(scope), key(scope)];
        set(scope.at(node.start), target, name, value);
      };
    }
    case 'AssignmentPattern': {
      const [store, fallback] = [compilePattern(node.left, layout, declaring), compileExpression(node.right, layout)];
      return (scope, value) => {
        const missing = value instanceof Opaque ? strictlyEqual(scope.realm, value, undefined) : value === undefined;
        store(scope, missing ? fallback(scope) : value);
      };
    }
    case 'RestElement':
      return compilePattern(node.argument, layout, declaring);
    case 'ObjectPattern':
      return compileObjectPattern(node, layout, declaring);
    case 'ArrayPattern':
      return compileArrayPattern(node, layout, declaring);
  }
}

function compileObjectPattern(node: ObjectPattern, layout: Layout, declaring: boolean): Store {
  const parts = node.properties.map((part) => ({
    start: part.start,
    key: part.type === 'Property' ? compileKey(part.key, part.computed, layout) : undefined,
    store: compilePattern(part.type === 'Property' ? part.value : part, layout, declaring),
  }));
  return (scope, value) => {
    const taken: Key[] = [];
    if (value === undefined || value === null) get(scope.at(node.start), value, parts[0]?.key?.(scope) ?? '');
    for (const { start, key, store } of parts) {
      if (key) {
        const name = key(scope);
        taken.push(name);
        store(scope, getComputed(scope.at(start), value, name));
      } else {
        const rest = new JsObject(PROTOTYPES.object);
        copyProperties(scope.at(start), rest, value);
        for (const name of taken) rest.remove(name);
        store(scope, rest);
      }
    }
  };
}

function compileArrayPattern(node: ArrayPattern, layout: Layout, declaring: boolean): Store {
  const stores = node.elements.map((element) => element && compilePattern(element, layout, declaring));
  const restIndex = node.elements.findIndex((element) => element?.type === 'RestElement');
  return (scope, value) => {
    const realm = scope.at(node.start);
    const unknown = unknownList(value);
    if (unknown) {
      for (const [index, store] of stores.entries())
        store?.(scope, index === restIndex ? partOf(unknown, '', 'array') : opaqueMember(realm, unknown, `${index}`));
      return;
    }
    const cursor = cursorOver(realm, value);
    for (const [index, store] of stores.entries()) {
      const item = index === restIndex ? new JsArray(listOf(realm, new JsIterator(cursor))) : cursor.next();
      store?.(scope, isAbsent(item) ? undefined : item);
    }
    cursor.close?.();
  };
}

export function compileAssignment(node: AssignmentExpression, layout: Layout): Evaluator {
  const right = compileExpression(node.right, layout, node.left.type === 'Identifier' ? node.left.name : '');
  const operator = node.operator.slice(0, -1);
  if (operator === '&&' || operator === '||' || operator === '??') {
    const keeps = shortCircuit(operator);
    return compileChange(node.left, layout, (scope, old, write) =>
      keeps(scope.realm, old) ? old : write(right(scope)),
    );
  }
  if (operator !== '') {
    const combine = OPERATORS[operator as BinaryOperator];
    return compileChange(node.left, layout, (scope, old, write) => write(combine(scope.realm, old, right(scope))));
  }
  if (node.left.type === 'MemberExpression')
    return compileChange(node.left, layout, (scope, _, write) => write(right(scope)), false);
  const store = compilePattern(node.left, layout, false);
  return (scope) => {
    const value = right(scope);
    store(scope, value);
    return value;
  };
}

export function compileUpdate(node: UpdateExpression, layout: Layout): Evaluator {
  const amount = node.operator === '++' ? 1 : -1;
  return compileChange(node.argument, layout, ({ realm }, old, write) => {
    const before = toNumber(realm, old);
    const after = write(OPERATORS['+'](realm, before, amount));
    return node.prefix ? after : before;
  });
}

type Change = (scope: Scope, old: Value, write: (value: Value) => Value) => Value;

/** Evaluates the target's own parts once, however it is then read and written. */
function compileChange(target: AnyNode, layout: Layout, change: Change, reads = true): Evaluator {
  if (target.type === 'Identifier') {
    const [load, store] = [compileExpression(target, layout), compileWrite(target, layout)];
    return (scope) =>
      change(scope, load(scope), (value) => {
        store(scope, value);
        return value;
      });
  }
  if (target.type !== 'MemberExpression') return unsupported(target, 'this assignment');
  const [object, key] = [
    compileExpression(target.object, layout),
    compileKey(target.property, target.computed, layout),
  ];
  const readAhead = layout.spilled.has(target) ? compileExpression(target, layout) : undefined;
  return (scope) => {
    const [holder, name] = [object(scope), key(scope)];
    const old = readAhead ? readAhead(scope) : reads ? getComputed(scope.at(target.start), holder, name) : undefined;
    return change(scope, old, (value) => {
      set(scope.at(target.start), holder, name, value);
      return value;
    });
  };
}
