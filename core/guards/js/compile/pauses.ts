import type { AnyNode, MemberExpression } from 'acorn';
import { truthy } from '../runtime/conversions';
import { cursorOver } from '../runtime/iteration';
import type { Pausing } from '../runtime/promises';
import { isAbsent, type Value } from '../runtime/values';
import { compileExpression, shortCircuit } from './expressions';
import { type Code, type Direct, type Layout, type Scope, unsupported } from './scope';
import { containsPause } from './tree';

/*
 * An expression with an `await` in it has its operands evaluated ahead, into slots of the scope, and is then compiled
 * like any other. So no expression needs a second, pausing implementation.
 */

export function pauses(node: AnyNode | null | undefined, layout: Layout): boolean {
  return layout.traits.canPause && node !== null && node !== undefined && containsPause(node);
}

export function compileOperand(node: AnyNode, layout: Layout, name = ''): Code<Value> {
  if (!pauses(node, layout)) return { direct: compileExpression(node, layout, name) };
  if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') {
    const operand: Code<Value> = node.argument ? compileOperand(node.argument, layout) : { direct: () => undefined };
    const delegates = node.type === 'YieldExpression' && node.delegate;
    return {
      *pausing(scope) {
        const value = operand.direct ? operand.direct(scope) : yield* operand.pausing(scope);
        scope.at(node.start);
        return delegates ? yield* delegate(scope, value) : yield value;
      },
    };
  }
  if (node.type === 'LogicalExpression' || node.type === 'ConditionalExpression') {
    const parts =
      node.type === 'LogicalExpression' ? [node.left, node.right] : [node.test, node.alternate, node.consequent];
    const [first, otherwise, then] = parts.map((part) => compileOperand(part, layout)) as [
      Code<Value>,
      ...Code<Value>[],
    ];
    const holds = node.type === 'LogicalExpression' ? shortCircuit(node.operator) : truthy;
    return {
      *pausing(scope) {
        const value = first.direct ? first.direct(scope) : yield* first.pausing(scope);
        const next = holds(scope.realm, value) ? then : otherwise;
        return !next ? value : next.direct ? next.direct(scope) : yield* next.pausing(scope);
      },
    };
  }
  const operands = operandsOf(node);
  if (!operands) return { direct: unsupported(node, 'pausing in this place') };
  return afterOperands(operands, layout, () => compileExpression(node, layout));
}

/** Evaluates the operands up to the last that pauses, and then runs what `compile` makes of their user. */
function afterOperands<T>(operands: readonly AnyNode[], layout: Layout, compile: () => Direct<T>): Code<T> {
  const early = operands.slice(0, operands.findLastIndex((operand) => pauses(operand, layout)) + 1);
  if (early.length === 0) return { direct: compile() };
  const spills = early.map((operand) => {
    const spill = { code: compileOperand(operand, layout), slot: layout.frame.allocate(undefined) };
    layout.spilled.set(operand, spill.slot);
    return spill;
  });
  const finish = compile();
  return {
    *pausing(scope) {
      for (const { code, slot } of spills)
        scope.slots[slot] = code.direct ? code.direct(scope) : yield* code.pausing(scope);
      return finish(scope);
    },
  };
}

function* delegate(scope: Scope, iterable: Value): Pausing<Value> {
  const cursor = cursorOver(scope.realm, iterable);
  if (cursor.advance) {
    let step = cursor.advance();
    while (!step.done) step = cursor.advance(yield step.value);
    return step.value;
  }
  for (let item = cursor.next(); !isAbsent(item); item = cursor.next()) {
    scope.realm.run.step();
    yield item;
  }
  return undefined;
}

function memberParts(node: MemberExpression): AnyNode[] {
  return [...(node.object.type === 'Super' ? [] : [node.object]), ...(node.computed ? [node.property] : [])];
}

function unspread(node: AnyNode | null): AnyNode[] {
  return node === null ? [] : [node.type === 'SpreadElement' ? node.argument : node];
}

/** In the order of evaluation. Undefined where the operand that pauses might be skipped. */
function operandsOf(node: AnyNode): AnyNode[] | undefined {
  switch (node.type) {
    case 'MemberExpression':
      return memberParts(node);
    case 'CallExpression':
    case 'NewExpression': {
      const { callee } = node;
      const isMethod = node.type === 'CallExpression' && callee.type === 'MemberExpression';
      return [
        ...(isMethod ? memberParts(callee) : callee.type === 'Super' ? [] : [callee]),
        ...node.arguments.flatMap(unspread),
      ];
    }
    case 'ChainExpression':
      return chainStart(node.expression);
    case 'ArrayExpression':
      return node.elements.flatMap(unspread);
    case 'ObjectExpression':
      return node.properties.flatMap((part) =>
        part.type === 'SpreadElement' ? [part.argument] : part.computed ? [part.key, part.value] : [part.value],
      );
    case 'TemplateLiteral':
    case 'SequenceExpression':
      return node.expressions;
    case 'BinaryExpression':
      return [node.left, node.right];
    case 'UnaryExpression':
      return node.operator === 'delete' ? undefined : [node.argument];
    case 'ImportExpression':
      return [node.source];
    case 'AssignmentExpression': {
      if (/^(&&|\|\||\?\?)/.test(node.operator)) return undefined;
      const target = node.left.type === 'MemberExpression' ? memberParts(node.left) : [];
      return [...target, ...(node.operator === '=' ? [] : [node.left]), node.right];
    }
    default:
      return undefined;
  }
}

/** What an optional chain starts from, if nothing further along it pauses. */
function chainStart(node: AnyNode): AnyNode[] | undefined {
  if (node.type === 'MemberExpression') return containsPause(node.property) ? undefined : chainStart(node.object);
  if (node.type === 'CallExpression') return node.arguments.some(containsPause) ? undefined : chainStart(node.callee);
  return [node];
}
