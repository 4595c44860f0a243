import { wordSet } from '../../model/words';
import type { Expression } from './ast';
import { atom, callArguments, subscript } from './atoms';
import { type Cursor, ParsedScope } from './cursor';
import { parameters } from './parameters';

const BINDING_POWER = new Map(
  ['|', '^', '&', '<< >>', '+ -', '* / // % @'].flatMap((level, power) =>
    level.split(' ').map((operator) => [operator, power] as const),
  ),
);
const COMPARISONS = wordSet('== != < <= > >= in not is');
const OPENERS = wordSet('( [ { - + ~ * ... not lambda await None True False');

export function startsExpression({ token }: Cursor): boolean {
  return token.type === 'name' || token.type === 'number' || token.type === 'string' || OPENERS.has(token.text);
}

/** One item, or a tuple if there are commas. */
export function tupleOf(cursor: Cursor, item: (cursor: Cursor) => Expression): Expression {
  const first = item(cursor);
  if (!cursor.at(',')) return first.kind === 'starred' ? cursor.fail('a starred expression needs a list') : first;
  const items = [first];
  while (cursor.take(',') && startsExpression(cursor)) items.push(item(cursor));
  return { kind: 'tuple', items };
}

export function expressionList(cursor: Cursor): Expression {
  if (!cursor.at('yield')) return tupleOf(cursor, (at) => (at.at('*') ? element(at) : expression(at)));
  if (cursor.scope.kind === 'module' || cursor.scope.kind === 'class') cursor.fail('`yield` is outside a function');
  cursor.next();
  cursor.scope.yields = true;
  const delegates = cursor.take('from');
  return {
    kind: 'yield',
    delegates,
    value: delegates || startsExpression(cursor) ? expressionList(cursor) : undefined,
  };
}

/** What stands between `for` and `in`. */
export function targetList(cursor: Cursor): Expression {
  return tupleOf(cursor, (at) => (at.at('*') ? element(at) : binary(at, 0)));
}

/** An item of a list or a call, which may be starred. */
export function element(cursor: Cursor): Expression {
  return cursor.take('*') ? { kind: 'starred', value: binary(cursor, 0) } : namedExpression(cursor);
}

export function namedExpression(cursor: Cursor): Expression {
  if (cursor.ahead(1)?.text !== ':=') return expression(cursor);
  const name = cursor.bindName(cursor.name());
  cursor.next();
  return { kind: 'walrus', name, value: expression(cursor) };
}

export function expression(cursor: Cursor): Expression {
  return cursor.nested(() => {
    if (cursor.at('lambda')) return lambda(cursor);
    const whenTrue = disjunction(cursor);
    if (!cursor.take('if')) return whenTrue;
    const test = disjunction(cursor);
    cursor.expect('else');
    return { kind: 'conditional', test, whenTrue, whenFalse: expression(cursor) };
  });
}

function lambda(cursor: Cursor): Expression {
  const { offset } = cursor.next();
  const names = new ParsedScope('function');
  const signature = parameters(cursor, ':', names);
  const body = [{ kind: 'return', value: cursor.inScope(names, () => expression(cursor)), offset } as const];
  return { kind: 'lambda', definition: { name: '<lambda>', ...signature, body, names, flavor: 'plain' } };
}

export function disjunction(cursor: Cursor): Expression {
  let left = conjunction(cursor);
  while (cursor.take('or')) left = { kind: 'logical', operator: 'or', left, right: conjunction(cursor) };
  return left;
}

function conjunction(cursor: Cursor): Expression {
  let left = comparison(cursor);
  while (cursor.take('and')) left = { kind: 'logical', operator: 'and', left, right: comparison(cursor) };
  return left;
}

function comparison(cursor: Cursor): Expression {
  if (cursor.take('not')) return { kind: 'unary', operator: 'not', operand: cursor.nested(() => comparison(cursor)) };
  const first = binary(cursor, 0);
  if (!COMPARISONS.has(cursor.token.text)) return first;
  const operands = [first];
  const operators: string[] = [];
  while (COMPARISONS.has(cursor.token.text)) {
    const { text } = cursor.next();
    if (text === 'not') cursor.expect('in');
    operators.push(text === 'not' ? 'not in' : text === 'is' && cursor.take('not') ? 'is not' : text);
    operands.push(binary(cursor, 0));
  }
  return { kind: 'compare', operands, operators };
}

export function binary(cursor: Cursor, leastPower: number): Expression {
  let left = unary(cursor);
  for (;;) {
    const power = BINDING_POWER.get(cursor.token.text);
    if (power === undefined || power < leastPower) return left;
    left = { kind: 'binary', operator: cursor.next().text, left, right: binary(cursor, power + 1) };
  }
}

function unary(cursor: Cursor): Expression {
  const { text } = cursor.token;
  if (text === '-' || text === '+' || text === '~')
    return { kind: 'unary', operator: cursor.next().text, operand: cursor.nested(() => unary(cursor)) };
  if (text === 'await') {
    if (cursor.scope.kind !== 'async') cursor.fail('`await` is outside an async function');
    cursor.next();
    primary(cursor);
    return { kind: 'unsupported', what: 'async code' };
  }
  const left = primary(cursor);
  return cursor.take('**') ? { kind: 'binary', operator: '**', left, right: cursor.nested(() => unary(cursor)) } : left;
}

function primary(cursor: Cursor): Expression {
  const { offset } = cursor.token;
  let target = atom(cursor);
  for (;;) {
    if (cursor.take('.')) target = { kind: 'attribute', target, name: cursor.name() };
    else if (cursor.take('(')) target = { kind: 'call', callee: target, args: callArguments(cursor), offset };
    else if (cursor.take('[')) target = subscript(cursor, target);
    else return target;
  }
}
