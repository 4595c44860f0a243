import type { Identifier } from 'acorn';
import { fail } from '../runtime/errors';
import { get, lookup, set } from '../runtime/properties';
import { Accessor, isAbsent, JsArray, PROTOTYPES, type Value } from '../runtime/values';
import { ancestor, type Evaluator, type Layout, type Scope } from './scope';

export type Store = (scope: Scope, value: Value) => void;

/** With `forgiving`, as under `typeof`, a name that does not exist is undefined. */
export function compileRead({ name, start }: Identifier, layout: Layout, forgiving = false): Evaluator {
  const binding = layout.resolve(name);
  const missing = (scope: Scope): undefined =>
    forgiving ? undefined : fail(scope.at(start), 'ReferenceError', `${name} is not defined`);
  if (!binding) return compileGlobal(name, start, missing);
  const { hops, slot, kind, imported } = binding;
  const early = (scope: Scope): undefined =>
    kind === 'ambient' ? missing(scope) : fail(scope.at(start), 'ReferenceError', `${name} is used before it is set`);
  const held: Evaluator = (scope) => {
    const value = (hops === 0 ? scope : ancestor(scope, hops)).slots[slot];
    return isAbsent(value) ? early(scope) : value;
  };
  return imported === undefined ? held : (scope) => get(scope.at(start), held(scope), imported);
}

/** It can be indexed and spread as an array can, but has none of an array's methods. */
function argumentsOf({ activation }: Scope): JsArray {
  const list = new JsArray([...activation.args]);
  list.prototype = PROTOTYPES.object;
  return list;
}

function compileGlobal(name: string, start: number, missing: Evaluator): Evaluator {
  if (name === 'undefined') return () => undefined;
  if (name === 'arguments') return argumentsOf;
  return (scope) => {
    const realm = scope.at(start);
    const slot = lookup(realm, realm.global, name);
    if (slot instanceof Accessor) return slot.get?.(realm, [], realm.global) ?? missing(scope);
    return isAbsent(slot) ? missing(scope) : slot;
  };
}

/** Gives a variable its first value. */
export function compileInitialise(name: string, layout: Layout): Store {
  const { hops = 0, slot = 0 } = layout.resolve(name) ?? {};
  return (scope, value) => {
    (hops === 0 ? scope : ancestor(scope, hops)).slots[slot] = value;
  };
}

export function compileWrite({ name, start }: Identifier, layout: Layout): Store {
  const binding = layout.resolve(name);
  if (!binding) {
    return (scope, value) => {
      const realm = scope.at(start);
      const exists = !isAbsent(lookup(realm, realm.global, name));
      if (layout.traits.strict && !exists) fail(realm, 'ReferenceError', `${name} is not defined`);
      set(realm, realm.global, name, value);
    };
  }
  const { hops, slot, kind } = binding;
  if (kind === 'own-name' && !layout.traits.strict) return () => {};
  if (kind === 'const' || kind === 'import' || kind === 'own-name')
    return (scope) => fail(scope.at(start), 'TypeError', `the constant ${name} is assigned to`);
  return (scope, value) => {
    const { slots } = ancestor(scope, hops);
    if (isAbsent(slots[slot])) fail(scope.at(start), 'ReferenceError', `${name} is used before it is set`);
    scope.realm.changes += 1;
    slots[slot] = value;
  };
}
