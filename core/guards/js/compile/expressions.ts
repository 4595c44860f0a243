import type { AnyNode, LogicalOperator, TaggedTemplateExpression, TemplateLiteral, UnaryExpression } from 'acorn';
import { call } from '../runtime/calls';
import { isNullish, toNumber, toText, truthy, typeOf } from '../runtime/conversions';
import { OPERATORS } from '../runtime/operators';
import { remove } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { isAbsent, JsArray, JsFunction, type Value } from '../runtime/values';
import { compileAssignment, compileUpdate } from './assignments';
import { compileClass } from './classes';
import { compileFunctionExpression } from './functions';
import { compileArray, compileLiteral, compileObject } from './literals';
import { compileKey, compileLink, compileNew, currentThis } from './members';
import { type Evaluator, type Layout, type Scope, unsupported } from './scope';
import { compileRead } from './variables';

/** `name` is what an anonymous function or class would be called here. */
export function compileExpression(node: AnyNode, layout: Layout, name = ''): Evaluator {
  const spilled = layout.spilled.get(node);
  if (spilled !== undefined) return (scope) => scope.slots[spilled] as Value;
  const compile = (part: AnyNode): Evaluator => compileExpression(part, layout);
  switch (node.type) {
    case 'Literal':
      return compileLiteral(node);
    case 'Identifier':
      return compileRead(node, layout);
    case 'ThisExpression':
      return layout.traits.strict ? currentThis : sloppyThis;
    case 'TemplateLiteral':
      return compileTemplate(node, layout);
    case 'TaggedTemplateExpression':
      return compileTaggedTemplate(node, layout);
    case 'ArrayExpression':
      return compileArray(node, layout);
    case 'ObjectExpression':
      return compileObject(node, layout);
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return compileFunctionExpression(node, layout, name);
    case 'ClassExpression':
      return compileClass(node, layout, name);
    case 'MemberExpression':
    case 'CallExpression':
      // Outside a `ChainExpression` no link is optional.
      return compileLink(node, layout) as Evaluator;
    case 'ChainExpression': {
      const chain = compileLink(node.expression, layout);
      return (scope) => {
        const value = chain(scope);
        return isAbsent(value) ? undefined : value;
      };
    }
    case 'NewExpression':
      return compileNew(node, layout);
    case 'AssignmentExpression':
      return compileAssignment(node, layout);
    case 'UpdateExpression':
      return compileUpdate(node, layout);
    case 'UnaryExpression':
      return compileUnary(node, layout);
    case 'BinaryExpression': {
      const [left, right, operate] = [compile(node.left), compile(node.right), OPERATORS[node.operator]];
      return (scope) => {
        const first = left(scope);
        const second = right(scope);
        return operate(scope.at(node.start), first, second);
      };
    }
    case 'LogicalExpression': {
      const [left, right, keeps] = [compile(node.left), compile(node.right), shortCircuit(node.operator)];
      return (scope) => {
        const value = left(scope);
        return keeps(scope.realm, value) ? value : right(scope);
      };
    }
    case 'ConditionalExpression': {
      const [test, yes, no] = [compile(node.test), compile(node.consequent), compile(node.alternate)];
      return (scope) => (truthy(scope.realm, test(scope)) ? yes(scope) : no(scope));
    }
    case 'SequenceExpression': {
      const parts = node.expressions.map(compile);
      return (scope) => parts.map((part) => part(scope)).at(-1);
    }
    case 'ImportExpression': {
      const source = compile(node.source);
      return (scope) => scope.module.importLater(source(scope));
    }
    case 'MetaProperty':
      return node.meta.name === 'import' ? (scope) => scope.module.meta() : unsupported(node, '`new.target`');
    default:
      return unsupported(node, `this use of ${node.type}`);
  }
}

function sloppyThis(scope: Scope): Value {
  const self = currentThis(scope) ?? scope.realm.global;
  return typeof self === 'object' ? self : scope.realm.run.unsupported('a primitive as `this`');
}

/** Whether the left operand is the result. */
export function shortCircuit(operator: LogicalOperator): (realm: Realm, left: Value) => boolean {
  if (operator === '??') return (realm, left) => !isNullish(realm, left);
  return operator === '||' ? truthy : (realm, left) => !truthy(realm, left);
}

function compileTemplate(node: TemplateLiteral, layout: Layout): Evaluator {
  const [first = '', ...texts] = node.quasis.map((quasi) => quasi.value.cooked ?? '');
  const parts = node.expressions.map((part, index) => ({
    value: compileExpression(part, layout),
    after: texts[index],
  }));
  return (scope) => {
    let text = first;
    for (const { value, after } of parts)
      text = scope.realm.run.bounded(text + toText(scope.realm, value(scope)) + after);
    return text;
  };
}

function compileTaggedTemplate({ tag, quasi, start }: TaggedTemplateExpression, layout: Layout): Evaluator {
  const callee = compileExpression(tag, layout);
  const parts = quasi.expressions.map((part) => compileExpression(part, layout));
  return (scope) => {
    const target = callee(scope);
    const strings = new JsArray(quasi.quasis.map(({ value }) => value.cooked ?? undefined));
    strings.defineHidden('raw', new JsArray(quasi.quasis.map(({ value }) => value.raw)));
    const args = [strings, ...parts.map((part) => part(scope))];
    const realm = scope.at(start);
    if (tag.type === 'MemberExpression' && target instanceof JsFunction && !target.library)
      realm.run.unsupported('a method as a template tag');
    return call(realm, target, args);
  };
}

function compileUnary(node: UnaryExpression, layout: Layout): Evaluator {
  const { argument, operator } = node;
  if (operator === 'delete') {
    if (argument.type !== 'MemberExpression') return unsupported(node, 'this use of `delete`');
    const object = compileExpression(argument.object, layout);
    const key = compileKey(argument.property, argument.computed, layout);
    return (scope) => {
      remove(scope.realm, object(scope), key(scope));
      return true;
    };
  }
  const forgiving = operator === 'typeof' && argument.type === 'Identifier';
  const operand = forgiving ? compileRead(argument, layout, true) : compileExpression(argument, layout);
  switch (operator) {
    case '!':
      return (scope) => !truthy(scope.realm, operand(scope));
    case 'typeof':
      return (scope) => typeOf(scope.realm, operand(scope));
    case 'void':
      return (scope) => void operand(scope);
    case '+':
      return (scope) => toNumber(scope.realm, operand(scope));
    case '-':
      return (scope) => OPERATORS['*'](scope.realm, operand(scope), -1);
    case '~':
      return (scope) => OPERATORS['^'](scope.realm, operand(scope), -1);
  }
}
