import type { Block, Case, Expression, Handler, Statement, StatementBody } from './ast';
import { callArguments } from './atoms';
import { type Cursor, ParsedScope } from './cursor';
import { binary, element, expression, expressionList, namedExpression, targetList, tupleOf } from './expressions';
import { casePattern } from './match-patterns';
import { parameters } from './parameters';
import { simpleStatements } from './simple-statements';

/** The statements up to the end of the block or the file. */
export function statements(cursor: Cursor): Statement[] {
  const found: Statement[] = [];
  while (cursor.token.type !== 'end' && cursor.token.type !== 'dedent') {
    const { offset } = cursor.token;
    const compound = compoundStatement(cursor);
    if (compound) found.push({ ...compound, offset });
    else for (const statement of simpleStatements(cursor)) found.push(statement);
  }
  return found;
}

function indented<T>(cursor: Cursor, parse: () => T): T {
  if (!cursor.takeLayout('indent')) cursor.fail('expected an indented block');
  const result = cursor.nested(parse);
  if (!cursor.takeLayout('dedent')) cursor.unexpected();
  return result;
}

function block(cursor: Cursor): Block {
  cursor.expect(':');
  return cursor.takeLayout('newline') ? indented(cursor, () => statements(cursor)) : simpleStatements(cursor);
}

function optionalBlock(cursor: Cursor, keyword: string): Block {
  return cursor.take(keyword) ? block(cursor) : [];
}

function loopBlocks(cursor: Cursor): { body: Block; orElse: Block } {
  cursor.scope.loopDepth += 1;
  const body = block(cursor);
  cursor.scope.loopDepth -= 1;
  return { body, orElse: optionalBlock(cursor, 'else') };
}

function compoundStatement(cursor: Cursor): StatementBody | undefined {
  if (cursor.take('if')) return ifStatement(cursor);
  if (cursor.take('while')) return { kind: 'while', test: namedExpression(cursor), ...loopBlocks(cursor) };
  if (cursor.take('for')) {
    const target = cursor.bind(targetList(cursor));
    cursor.expect('in');
    return { kind: 'for', target, items: expressionList(cursor), ...loopBlocks(cursor) };
  }
  if (cursor.take('try')) return tryStatement(cursor);
  if (cursor.take('with')) return withStatement(cursor);
  if (cursor.at('match') && opensBlock(cursor)) return matchStatement(cursor);
  if (cursor.scope.kind === 'async' && cursor.ahead(1)?.text !== 'def' && cursor.take('async'))
    return compoundStatement(cursor) ?? cursor.unexpected();
  return cursor.at('@') || cursor.at('def') || cursor.at('class') || cursor.at('async')
    ? definition(cursor)
    : undefined;
}

function ifStatement(cursor: Cursor): StatementBody {
  const [test, body] = [namedExpression(cursor), block(cursor)];
  const { offset } = cursor.token;
  const orElse = cursor.take('elif') ? [{ ...ifStatement(cursor), offset }] : optionalBlock(cursor, 'else');
  return { kind: 'if', test, body, orElse };
}

function tryStatement(cursor: Cursor): StatementBody {
  const body = block(cursor);
  const handlers: Handler[] = [];
  let catchesGroups = false;
  while (cursor.take('except')) {
    if (handlers.some((handler) => !handler.type)) cursor.fail('a bare `except` must come last');
    catchesGroups = cursor.take('*');
    const type = cursor.at(':') ? undefined : expression(cursor);
    const name = cursor.take('as') ? cursor.bindName(cursor.name()) : undefined;
    handlers.push({ type, name, body: block(cursor) });
  }
  if (handlers.length === 0 && !cursor.at('finally')) cursor.fail('`try` needs an `except` or a `finally`');
  const [orElse, cleanup] = [optionalBlock(cursor, 'else'), optionalBlock(cursor, 'finally')];
  return catchesGroups ? { kind: 'unsupported', what: '`except*`' } : { kind: 'try', body, handlers, orElse, cleanup };
}

function withStatement(cursor: Cursor): StatementBody {
  const { offset } = cursor.token;
  const item = (): { manager: Expression; target?: Expression } => ({
    manager: expression(cursor),
    target: cursor.take('as') ? cursor.bind(binary(cursor, 0)) : undefined,
  });
  const items =
    bracketEndsHeader(cursor) && cursor.take('(') ? cursor.listUntil(')', item) : cursor.separated(',', item);
  const nest = (body: Block, each: ReturnType<typeof item>): Block => [{ kind: 'with', ...each, body, offset }];
  return items.reduceRight(nest, block(cursor))[0] as Statement;
}

function bracketEndsHeader(cursor: Cursor): boolean {
  let [count, depth] = [0, 0];
  do {
    const text = cursor.ahead(count++)?.text;
    depth += Number(text === '(') - Number(text === ')');
  } while (depth > 0);
  return cursor.ahead(count)?.text === ':';
}

/** `match` is a keyword only on a line that ends in a colon. */
function opensBlock(cursor: Cursor): boolean {
  let count = 1;
  while ((cursor.ahead(count)?.type ?? 'newline') !== 'newline') count += 1;
  return cursor.ahead(count - 1)?.text === ':';
}

function matchStatement(cursor: Cursor): StatementBody {
  cursor.next();
  const subject = tupleOf(cursor, element);
  cursor.expect(':');
  cursor.takeLayout('newline');
  const cases: Case[] = [];
  indented(cursor, () => {
    while (cursor.take('case')) {
      const last = cases.at(-1);
      if (last?.pattern.kind === 'capture' && !last.pattern.pattern && !last.guard)
        cursor.fail('this case follows one that matches everything');
      const pattern = casePattern(cursor);
      cases.push({ pattern, guard: cursor.take('if') ? namedExpression(cursor) : undefined, body: block(cursor) });
    }
  });
  return { kind: 'match', subject, cases };
}

function definition(cursor: Cursor): StatementBody {
  const decorators: Expression[] = [];
  while (cursor.take('@')) {
    decorators.push(namedExpression(cursor));
    if (!cursor.takeLayout('newline')) cursor.unexpected();
  }
  if (cursor.take('class')) {
    const name = cursor.bindName(cursor.name());
    const bases = cursor.take('(') ? callArguments(cursor) : [];
    const names = new ParsedScope('class');
    return { kind: 'class', name, bases, body: cursor.inScope(names, () => block(cursor)), names, decorators };
  }
  const names = new ParsedScope(cursor.take('async') ? 'async' : 'function');
  cursor.expect('def');
  const name = cursor.bindName(cursor.name());
  cursor.expect('(');
  const signature = parameters(cursor, ')', names);
  const annotations = cursor.take('->') ? [...signature.annotations, expression(cursor)] : signature.annotations;
  const body = cursor.inScope(names, () => block(cursor));
  const flavor = names.kind === 'async' ? 'async' : names.yields ? 'generator' : 'plain';
  return { kind: 'function', definition: { name, ...signature, annotations, body, names, flavor }, decorators };
}
