import type { Argument, Comprehension, Expression, Loop, Replacement, Template } from './ast';
import { Cursor } from './cursor';
import {
  binary,
  disjunction,
  element,
  expression,
  expressionList,
  namedExpression,
  startsExpression,
  targetList,
} from './expressions';
import type { Piece, StringLiteral } from './strings';
import { tokenize } from './tokens';

const CONSTANTS = new Map([
  ['None', null],
  ['...', null],
  ['True', true],
  ['False', false],
]);

export function atom(cursor: Cursor): Expression {
  const { type, text, offset } = cursor.token;
  if (type === 'string') return strings(cursor);
  if (type === 'name') {
    cursor.scope.used.add(text);
    return { kind: 'name', name: cursor.next().text, offset };
  }
  if (type === 'number') return number(cursor.next().text.replaceAll('_', ''));
  if (cursor.take('(')) return parenthesized(cursor);
  if (cursor.take('[')) return cursor.take(']') ? { kind: 'list', items: [] } : collection(cursor, 'list', ']');
  if (cursor.take('{')) return braced(cursor);
  const value = CONSTANTS.get(text);
  if (value === undefined) cursor.unexpected();
  cursor.next();
  return { kind: 'constant', value };
}

function number(text: string): Expression {
  const value = Number(text);
  if (Number.isNaN(value)) return { kind: 'unsupported', what: 'a complex number' };
  if (/^[\d.]*[.e]/i.test(text)) return { kind: 'float', value };
  return Number.isSafeInteger(value) ? { kind: 'constant', value } : { kind: 'unsupported', what: 'so large a number' };
}

function strings(cursor: Cursor): Expression {
  const literals: StringLiteral[] = [];
  while (cursor.token.literal) literals.push(cursor.next().literal as StringLiteral);
  const byteLiterals = literals.filter(({ prefix }) => prefix.includes('b')).length;
  if (byteLiterals > 0 && byteLiterals < literals.length) cursor.fail('bytes and text cannot be joined');
  const pieces = literals.length === 1 ? (literals[0]?.pieces ?? []) : literals.flatMap((literal) => literal.pieces);
  if (pieces.some((piece) => typeof piece !== 'string')) return template(cursor, pieces);
  return { kind: byteLiterals > 0 ? 'bytes' : 'constant', value: pieces.join('') };
}

function template(cursor: Cursor, pieces: readonly Piece[]): Template {
  const parsed = pieces.map((piece): string | Replacement => {
    if (typeof piece === 'string') return piece;
    const inner = new Cursor(cursor.text, tokenize(cursor.text, piece), cursor.scope, cursor.depth);
    const value = expressionList(inner);
    if (inner.token.type !== 'end') inner.unexpected();
    return { value, conversion: piece.conversion, format: piece.format && template(cursor, piece.format) };
  });
  return { kind: 'template', pieces: parsed.filter((piece) => piece !== '') };
}

function parenthesized(cursor: Cursor): Expression {
  if (cursor.take(')')) return { kind: 'tuple', items: [] };
  const first = cursor.at('yield') ? expressionList(cursor) : element(cursor);
  return first.kind !== 'starred' && cursor.take(')') ? first : collection(cursor, 'tuple', ')', first);
}

function startsLoop(cursor: Cursor): boolean {
  return cursor.at('for') || cursor.at('async');
}

function collection(
  cursor: Cursor,
  kind: 'list' | 'tuple' | 'set',
  closer: string,
  first = element(cursor),
): Expression {
  if (startsLoop(cursor)) {
    const result = comprehension(cursor, kind === 'tuple' ? 'generator' : kind, first);
    cursor.expect(closer);
    return result;
  }
  if (!cursor.at(closer)) cursor.expect(',');
  return { kind, items: [first, ...cursor.listUntil(closer, () => element(cursor))] };
}

function braced(cursor: Cursor): Expression {
  const entry = (given?: Expression): { key?: Expression; value: Expression } => {
    if (!given && cursor.take('**')) return { value: binary(cursor, 0) };
    const key = given ?? expression(cursor);
    cursor.expect(':');
    return { key, value: expression(cursor) };
  };
  if (cursor.at('}') || cursor.at('**')) return { kind: 'dict', entries: cursor.listUntil('}', entry) };
  const key = element(cursor);
  if (!cursor.at(':')) return collection(cursor, 'set', '}', key);
  const first = entry(key);
  if (startsLoop(cursor)) {
    const result = comprehension(cursor, 'dict', { kind: 'tuple', items: [key, first.value] });
    cursor.expect('}');
    return result;
  }
  if (!cursor.at('}')) cursor.expect(',');
  return { kind: 'dict', entries: [first, ...cursor.listUntil('}', entry)] };
}

function comprehension(cursor: Cursor, into: Comprehension['into'], item: Expression): Expression {
  if (item.kind === 'starred') cursor.unexpected();
  const loops: Loop[] = [];
  while (startsLoop(cursor)) {
    if (cursor.scope.kind === 'async') cursor.take('async');
    cursor.expect('for');
    const target = cursor.bind(targetList(cursor), new Set());
    cursor.expect('in');
    const items = disjunction(cursor);
    const conditions: Expression[] = [];
    while (cursor.take('if')) conditions.push(disjunction(cursor));
    loops.push({ target, items, conditions });
  }
  return { kind: 'comprehension', into, element: item, loops };
}

/** What follows the `[` after a value. */
export function subscript(cursor: Cursor, target: Expression): Expression {
  const bound = (): Expression | undefined => (startsExpression(cursor) ? element(cursor) : undefined);
  const parts = cursor.listUntil(']', () => cursor.separated(':', bound));
  const hasComma = parts.length > 1 || cursor.ahead(-2)?.text === ',';
  const [first] = parts;
  if (!first || parts.some((part) => part.length > 3 || (part.length === 1 && !part[0]))) cursor.unexpected();
  if (parts.some((part) => part.length > 1))
    return hasComma ? { kind: 'unsupported', what: 'a slice in a tuple' } : { kind: 'slice', target, bounds: first };
  const items = parts.flat() as Expression[];
  return { kind: 'index', target, index: hasComma ? { kind: 'tuple', items } : (items[0] as Expression) };
}

/** What follows the `(` of a call. */
export function callArguments(cursor: Cursor): Argument[] {
  const keywords: string[] = [];
  const start = cursor.position;
  return cursor.listUntil(')', (): Argument => {
    const isFirst = cursor.position === start;
    if (cursor.at('*') && keywords.includes('**')) cursor.fail('a `*` argument follows a `**` one');
    if (cursor.take('*')) return { value: { kind: 'starred', value: expression(cursor) } };
    if (cursor.at('**') || cursor.ahead(1)?.text === '=') {
      const name = cursor.at('**') ? '**' : cursor.name();
      if (name !== '**' && keywords.includes(name)) cursor.fail(`the argument \`${name}\` is given twice`);
      keywords.push(name);
      cursor.next();
      return { name, value: expression(cursor) };
    }
    if (keywords.length > 0) cursor.fail('an argument without a name follows a named one');
    const value = namedExpression(cursor);
    if (!startsLoop(cursor)) return { value };
    const generator = comprehension(cursor, 'generator', value);
    if (!isFirst || !cursor.at(')')) cursor.fail('this generator needs its own parentheses');
    return { value: generator };
  });
}
