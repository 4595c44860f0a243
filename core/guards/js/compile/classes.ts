import type { Class, MethodDefinition, PropertyDefinition, StaticBlock } from 'acorn';
import { construct } from '../runtime/calls';
import { uncertaintyOf } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { define, get } from '../runtime/properties';
import {
  ABSENT,
  type Construct,
  JsFunction,
  JsObject,
  type Key,
  Opaque,
  PROTOTYPES,
  type Value,
} from '../runtime/values';
import { compileBody } from './blocks';
import { compileExpression } from './expressions';
import { compileFunction, compileRunner } from './functions';
import { defineAccessor } from './literals';
import { compileKey, currentThis, fixedKey } from './members';
import { type Activation, type Direct, type Evaluator, Frame, Layout, type Scope } from './scope';

type Initialiser = (self: JsObject) => void;

/** A class while its members are being added. */
interface Draft {
  readonly type: JsFunction;
  readonly prototype: JsObject;
  readonly fields: Initialiser[];
  readonly statics: Initialiser[];
}

export function compileClass(node: Class, outerLayout: Layout, givenName: string): Evaluator {
  const name = node.id?.name ?? givenName;
  const layout = new Layout(outerLayout, new Frame(), { strict: true, canPause: false, inLoop: false });
  layout.declare(node.id?.name ?? '', 'const');
  const superclass = node.superClass && compileExpression(node.superClass, layout);
  const parts = node.body.body;
  const written = parts.find((part): part is MethodDefinition => 'kind' in part && part.kind === 'constructor');
  const runConstructor = written && compileRunner(written.value, layout);
  const members = parts.filter((part) => part !== written).map((part) => compileMember(part, layout));

  return (outer) => {
    const scope = outer.child(layout.frame);
    const parent = superclass ? requireClass(scope, superclass(scope)) : undefined;
    const inherited = parent ? get(scope.realm, parent, 'prototype') : PROTOTYPES.object;
    const prototype = new JsObject(
      inherited instanceof JsObject ? inherited : scope.realm.run.unsupported('this base class'),
    );
    const fields: Initialiser[] = [];
    const build: Construct = (realm, args, finalPrototype) => {
      const callSuper = (given: readonly Value[]): Value => {
        const self = parent ? construct(realm, parent, given, finalPrototype) : new JsObject(finalPrototype);
        if (!(self instanceof JsObject) || self.prototype !== finalPrototype)
          return realm.run.unsupported('this base class');
        activation.self = self;
        for (const initialise of fields) initialise(self);
        return self;
      };
      const activation: Activation = { self: ABSENT, args, home: prototype, callSuper };
      if (!parent || !runConstructor) callSuper(args);
      const result = runConstructor?.(scope, activation, args);
      if (result instanceof JsObject || result instanceof Opaque) return result;
      return currentThis(scope.child(layout.frame, activation));
    };
    const type = new JsFunction(
      name,
      (realm) => fail(realm, 'TypeError', `class ${name} is called without new`),
      build,
    );
    if (parent) type.prototype = parent;
    type.defineHidden('prototype', prototype);
    prototype.defineHidden('constructor', type);
    const draft: Draft = { type, prototype, fields, statics: [] };
    for (const add of members) add(scope, draft);
    scope.slots[0] = type;
    for (const initialise of draft.statics) initialise(type);
    return type;
  };
}

function requireClass({ realm }: Scope, value: Value): JsFunction {
  if (value instanceof Opaque) giveUpOn(realm, value.text);
  return value instanceof JsFunction ? value : realm.run.unsupported('this base class');
}

function compileMemberKey(node: MethodDefinition | PropertyDefinition, layout: Layout): Direct<Key> {
  const key = compileKey(node.key, node.computed, layout);
  return (scope) => {
    const name = key(scope);
    const doubt = uncertaintyOf(name);
    return doubt === undefined ? name : giveUpOn(scope.realm, doubt);
  };
}

function compileMember(
  node: MethodDefinition | PropertyDefinition | StaticBlock,
  layout: Layout,
): (scope: Scope, draft: Draft) => void {
  const inner = new Layout(layout, new Frame(), layout.traits);
  const enter = (scope: Scope, self: JsObject, home: JsObject): Scope =>
    scope.child(inner.frame, { self, args: [], home });
  if (node.type === 'StaticBlock') {
    const body = compileBody(node.body, inner);
    return (scope, { statics }) => statics.push((type) => body.direct?.(enter(scope, type, type)));
  }
  const key = compileMemberKey(node, layout);
  if (node.type === 'PropertyDefinition') {
    const value = node.value && compileExpression(node.value, inner);
    return (scope, { fields, statics, prototype }) => {
      const name = key(scope);
      (node.static ? statics : fields).push((self) => {
        const initial = value ? value(enter(scope, self, node.static ? self : prototype)) : undefined;
        if (node.key.type === 'PrivateIdentifier') self.defineHidden(name, initial);
        else define(scope.realm, self, name, initial);
      });
    };
  }
  const method = compileFunction(node.value, layout, fixedKey(node.key, node.computed) ?? '');
  return (scope, { type, prototype }) => {
    const [home, name] = [node.static ? type : prototype, key(scope)];
    if (node.kind === 'get' || node.kind === 'set') defineAccessor(scope, home, name, node.kind, method(scope, home));
    else home.define(name, method(scope, home));
    home.defineHidden(name, home.properties?.get(name));
  };
}
