import type { Expression, ImportedName, Statement, StatementBody } from './ast';
import type { Cursor } from './cursor';
import { expression, expressionList, startsExpression, targetList } from './expressions';

const UPDATE = /^(?:\*\*|\/\/|<<|>>|[-+*/%&|^@])=$/;

/** The statements of one line, separated by semicolons. */
export function simpleStatements(cursor: Cursor): Statement[] {
  const statements: Statement[] = [];
  do {
    const { offset } = cursor.token;
    statements.push(Object.assign(simpleStatement(cursor), { offset }));
  } while (cursor.take(';') && cursor.token.type !== 'newline');
  if (!cursor.takeLayout('newline')) cursor.unexpected();
  return statements;
}

function simpleStatement(cursor: Cursor): StatementBody {
  const { scope } = cursor;
  const { text } = cursor.token;
  if (cursor.token.type !== 'keyword') return assignment(cursor);
  if (cursor.take('pass')) return { kind: 'pass' };
  if (text === 'break' || text === 'continue') {
    if (scope.loopDepth === 0) cursor.fail(`\`${text}\` is outside a loop`);
    cursor.next();
    return { kind: text };
  }
  if (cursor.take('return')) {
    if (scope.kind === 'module' || scope.kind === 'class') cursor.fail('`return` is outside a function');
    return { kind: 'return', value: startsExpression(cursor) ? expressionList(cursor) : undefined };
  }
  if (cursor.take('raise')) {
    const value = startsExpression(cursor) ? expression(cursor) : undefined;
    return { kind: 'raise', value, cause: value && cursor.take('from') ? expression(cursor) : undefined };
  }
  if (cursor.take('assert'))
    return { kind: 'assert', test: expression(cursor), message: cursor.take(',') ? expression(cursor) : undefined };
  if (cursor.take('del')) return { kind: 'delete', target: cursor.bind(targetList(cursor)) };
  if (text === 'global' || text === 'nonlocal') return declaration(cursor, text);
  if (cursor.take('import')) return { kind: 'import', names: cursor.separated(',', () => importedName(cursor)) };
  return cursor.take('from') ? importFrom(cursor) : assignment(cursor);
}

function declaration(cursor: Cursor, where: 'global' | 'nonlocal'): StatementBody {
  const { scope } = cursor;
  if (where === 'nonlocal' && scope.kind === 'module') cursor.fail('`nonlocal` is outside a function');
  cursor.next();
  for (const name of cursor.separated(',', () => cursor.name())) {
    if (scope.bound.has(name) || scope.used.has(name)) cursor.fail(`\`${name}\` is used before \`${where}\``);
    scope.declared.set(name, where);
    if (where === 'nonlocal') scope.borrowed.add(name);
  }
  return { kind: 'pass' };
}

function assignment(cursor: Cursor): StatementBody {
  let value = expressionList(cursor);
  if (cursor.take(':')) {
    const target = cursor.bind(value);
    const annotation = expression(cursor);
    return { kind: 'declare', target, annotation, value: cursor.take('=') ? expressionList(cursor) : undefined };
  }
  if (UPDATE.test(cursor.token.text)) {
    if (value.kind === 'tuple' || value.kind === 'list') cursor.unexpected();
    const operator = cursor.next().text.slice(0, -1);
    return { kind: 'update', target: cursor.bind(value), operator, value: expressionList(cursor) };
  }
  const targets: Expression[] = [];
  for (; cursor.take('='); value = expressionList(cursor)) targets.push(cursor.bind(value));
  return targets.length > 0 ? { kind: 'assign', targets, value } : { kind: 'expression', value };
}

function dottedName(cursor: Cursor): string {
  return cursor.separated('.', () => cursor.name()).join('.');
}

function importedName(cursor: Cursor, name = dottedName(cursor)): ImportedName {
  const alias = cursor.take('as') ? cursor.name() : undefined;
  cursor.bindName(alias ?? name.replace(/\..*/, ''));
  return { name, alias };
}

function importFrom(cursor: Cursor): StatementBody {
  let from = '';
  while (cursor.at('.') || cursor.at('...')) from += cursor.next().text;
  if (from === '' || !cursor.at('import')) from += dottedName(cursor);
  cursor.expect('import');
  if (cursor.scope.kind === 'module' && cursor.take('*')) return { kind: 'import', from, names: [{ name: '*' }] };
  const item = (): ImportedName => importedName(cursor, cursor.name());
  const names = cursor.take('(') ? cursor.listUntil(')', item) : cursor.separated(',', item);
  if (names.length === 0) cursor.fail('nothing is named to import');
  return { kind: 'import', from, names };
}
