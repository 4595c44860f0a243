import type {
  AnyNode,
  DoWhileStatement,
  ForInStatement,
  ForOfStatement,
  ForStatement,
  Pattern,
  WhileStatement,
} from 'acorn';
import { truthy } from '../runtime/conversions';
import { Emitter } from '../runtime/emitter';
import { type Cursor, cursorOf, cursorOver } from '../runtime/iteration';
import { partOf } from '../runtime/opaque';
import { enumerableKeys, has, read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { type Absent, current, isAbsent, JsArray, JsObject, Opaque, Thrown, type Value } from '../runtime/values';
import { compilePattern } from './assignments';
import { innerLayout, openBlock } from './blocks';
import { compileOperand, pauses } from './pauses';
import { type Action, asCode, type Code, type Jump, type Layout, Scope } from './scope';
import { compileStatement } from './statements';

type Counted = ForStatement | WhileStatement | DoWhileStatement;

export function compileLoop(
  node: Counted | ForInStatement | ForOfStatement,
  layout: Layout,
  labels: readonly string[],
): Action {
  return node.type === 'ForInStatement' || node.type === 'ForOfStatement'
    ? compileEach(node, layout, labels)
    : compileCounted(node, layout, labels);
}

function leavesLoop(jump: Jump | undefined, labels: readonly string[]): jump is Jump {
  return jump !== undefined && (jump.kind !== 'continue' || (jump.label !== undefined && !labels.includes(jump.label)));
}

function pastLoop(jump: Jump): Jump | undefined {
  return jump.kind === 'break' && jump.label === undefined ? undefined : jump;
}

function compileCounted(node: Counted, outer: Layout, labels: readonly string[]): Action {
  const { init, update } = node.type === 'ForStatement' ? node : { init: null, update: null };
  const { layout, enter } = openBlock(init ? [init] : [], innerLayout(outer, [node], true));
  const operand = (part: AnyNode | null | undefined): Code<Value> =>
    part ? compileOperand(part, layout) : { direct: () => true };
  const start: Code<unknown> = init?.type === 'VariableDeclaration' ? compileStatement(init, layout) : operand(init);
  const [test, advance, body] = [operand(node.test), operand(update), compileStatement(node.body, layout)];
  const copiesEachRound = layout.frame !== outer.frame;
  return asCode(pauses(node, outer), function* (outerScope) {
    const { realm, module, activation } = outerScope;
    let scope = enter(outerScope);
    if (start.direct) start.direct(scope);
    else yield* start.pausing(scope);
    for (let tests = node.type !== 'DoWhileStatement'; ; tests = true) {
      scope.at(node.start).run.step();
      if (tests && !truthy(realm, test.direct ? test.direct(scope) : yield* test.pausing(scope))) return undefined;
      const jump = body.direct ? body.direct(scope) : yield* body.pausing(scope);
      if (leavesLoop(jump, labels)) return pastLoop(jump);
      if (copiesEachRound) scope = new Scope(realm, module, activation, outerScope, scope.slots.slice());
      if (advance.direct) advance.direct(scope);
      else yield* advance.pausing(scope);
    }
  });
}

function keyCursor(realm: Realm, given: Value): Cursor {
  const value = current(given);
  if (value instanceof Opaque) return cursorOver(realm, partOf(value, '', 'array'));
  if (typeof value === 'string') realm.run.unsupported('`for…in` over a string');
  const keys = new Set<string>();
  for (
    let object = value;
    object instanceof JsObject && (object === value || !object.library);
    object = object.prototype
  )
    for (const key of enumerableKeys(realm, object)) keys.add(key);
  const cursor = cursorOf(keys);
  const next = (): Value | Absent => {
    let key = cursor.next();
    while (typeof key === 'string' && !has(realm, value, key, true)) key = cursor.next();
    return key;
  };
  return { next };
}

function compileEach(node: ForInStatement | ForOfStatement, outer: Layout, labels: readonly string[]): Action {
  const { left } = node;
  const subject = compileOperand(node.right, outer);
  const { layout, enter } = openBlock([left], innerLayout(outer, [node], true));
  const declared = left.type === 'VariableDeclaration';
  const target = declared ? (left.declarations[0]?.id as Pattern) : left;
  const store = compilePattern(target, layout, declared && left.kind !== 'var');
  const body = compileStatement(node.body, layout);
  const awaits = node.type === 'ForOfStatement' && node.await;
  return asCode(pauses(node, outer), function* (outerScope) {
    const value = subject.direct ? subject.direct(outerScope) : yield* subject.pausing(outerScope);
    const realm = outerScope.at(node.start);
    const streamed = awaits && value instanceof Emitter;
    if (awaits && value instanceof JsObject && read(realm, value, Symbol.asyncIterator) !== undefined)
      realm.run.unsupported('an async iterator');
    const cursor = streamed ? value.batches() : (node.type === 'ForInStatement' ? keyCursor : cursorOver)(realm, value);
    for (let next = cursor.next(); !isAbsent(next); next = cursor.next()) {
      realm.run.step();
      let item = awaits ? yield next : next;
      if (streamed) {
        if (!(item instanceof JsArray)) break;
        [item] = item.items;
      }
      let jump: Jump | undefined;
      try {
        const scope = enter(outerScope);
        store(scope, item);
        jump = body.direct ? body.direct(scope) : yield* body.pausing(scope);
      } catch (error) {
        if (error instanceof Thrown) cursor.close?.();
        throw error;
      }
      if (leavesLoop(jump, labels)) {
        cursor.close?.();
        return pastLoop(jump);
      }
    }
    return undefined;
  });
}
