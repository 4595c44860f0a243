import { parser } from '@lezer/python';
import { memoize } from '../../model/memo';
import type { Block, Expression, Handler, ImportedName, Statement, StatementBody } from './ast';
import { callArguments, expression, expressionList, parameters } from './expressions';
import { commaSeparated, type Nodes, PythonNode, splitAt } from './tree';

export type ParsedPython = { readonly body: Block } | { readonly errorOffset: number };

const CACHED_SCRIPTS = 300;

/** Parses Python or Starlark. The text must have plain newlines and no byte order mark. */
export const parsePython = memoize((text): ParsedPython => {
  const tree = parser.parse(`${text}\n`);
  const cursor = tree.cursor();
  do {
    if (cursor.type.isError) return { errorOffset: Math.min(cursor.from, text.length) };
  } while (cursor.next());
  return { body: statements(new PythonNode(tree.topNode, text).children) };
}, CACHED_SCRIPTS);

function statements(nodes: Nodes): Statement[] {
  return nodes.flatMap((node) => {
    if (node.type === ':' || node.type === ';') return [];
    return node.type === 'StatementGroup' ? statements(node.children) : [{ ...statement(node), offset: node.from }];
  });
}

/** A keyword, what follows it, and its indented body. */
interface Clause {
  readonly keyword: string;
  readonly head: Nodes;
  readonly body: Block;
  readonly offset: number;
}

function clausesOf(node: PythonNode): Clause[] {
  const bodies = node.children.filter((child) => child.type === 'Body');
  const heads = splitAt(node.children, 'Body');
  return bodies.map((body, index) => {
    const [keyword, ...head] = heads[index] ?? [];
    return { keyword: keyword?.type ?? '', head, body: statements(body.children), offset: keyword?.from ?? body.from };
  });
}

function statement(node: PythonNode, decorators: readonly string[] = []): StatementBody {
  const rest = node.children.slice(1);
  const name = node.child('VariableName')?.text ?? '';
  if (node.child('async')) return { kind: 'unsupported', what: 'async code' };
  switch (node.type) {
    case 'ExpressionStatement':
      return { kind: 'expression', value: expressionList(node.children) };
    case 'AssignStatement':
      return assignment(node);
    case 'UpdateStatement': {
      const [target = [], value = []] = splitAt(node.children, 'UpdateOp');
      const operator = node.child('UpdateOp')?.text.slice(0, -1) ?? '';
      return { kind: 'update', target: expressionList(target), operator, value: expressionList(value) };
    }
    case 'DecoratedStatement': {
      const names = node.children
        .slice(0, -1)
        .map((decorator) => /@\s*(?:\w+\.)*(\w*)/.exec(decorator.text)?.[1] ?? '');
      return statement(node.children.at(-1) ?? node, names);
    }
    case 'FunctionDefinition':
      return {
        kind: 'function',
        name,
        parameters: parameters(node.child('ParamList')?.inner ?? []),
        body: bodyOf(node),
        decorators,
      };
    case 'ClassDefinition': {
      const bases = callArguments(node.child('ArgList')?.inner ?? []).map((base) => base.value);
      return { kind: 'class', name, bases, body: bodyOf(node), decorators };
    }
    case 'ReturnStatement':
      return { kind: 'return', value: rest.length > 0 ? expressionList(rest) : undefined };
    case 'RaiseStatement':
      return { kind: 'raise', value: rest[0] && expression(rest[0]) };
    case 'AssertStatement':
      return { kind: 'assert', test: expression(rest[0]) };
    case 'DeleteStatement':
      return { kind: 'delete', target: expressionList(rest) };
    case 'ImportStatement':
      return importStatement(node);
    case 'ScopeStatement':
      return { kind: node.child('global') ? 'global' : 'nonlocal', names: commaSeparated(rest).map(joinText) };
    case 'PassStatement':
      return { kind: 'pass' };
    case 'BreakStatement':
      return { kind: 'break' };
    case 'ContinueStatement':
      return { kind: 'continue' };
    default:
      return compoundStatement(node.type, clausesOf(node));
  }
}

function compoundStatement(type: string, clauses: readonly Clause[]): StatementBody {
  const { head = [], body = [] } = clauses[0] ?? {};
  const clause = (keyword: string): Block => clauses.find((each) => each.keyword === keyword)?.body ?? [];
  switch (type) {
    case 'IfStatement': {
      const next = clauses[1];
      const orElse =
        next?.keyword === 'elif'
          ? [{ ...compoundStatement(type, clauses.slice(1)), offset: next.offset }]
          : clause('else');
      return { kind: 'if', test: expressionList(head), body, orElse };
    }
    case 'WhileStatement':
      return { kind: 'while', test: expressionList(head), body, orElse: clause('else') };
    case 'ForStatement': {
      const [target = [], items = []] = splitAt(head, 'in');
      return {
        kind: 'for',
        target: expressionList(target),
        items: expressionList(items),
        body,
        orElse: clause('else'),
      };
    }
    case 'TryStatement': {
      const handlers = clauses.filter((each) => each.keyword === 'except').map(handler);
      return { kind: 'try', body, handlers, orElse: clause('else'), cleanup: clause('finally') };
    }
    case 'WithStatement': {
      const items = commaSeparated(head).map(([value, , target]) => ({
        value: expression(value),
        target: target && expression(target),
      }));
      return { kind: 'with', items, body };
    }
    default:
      return { kind: 'unsupported', what: type };
  }
}

function bodyOf(node: PythonNode): Block {
  return statements(node.child('Body')?.children ?? []);
}

function handler({ head: [type, , name], body }: Clause): Handler {
  return { type: type && expression(type), name: name?.text, body };
}

function assignment(node: PythonNode): StatementBody {
  const withoutAnnotation = node.children.filter((child) => child.type !== 'TypeDef');
  const sides: Expression[] = splitAt(withoutAnnotation, 'AssignOp').map(expressionList);
  const value = sides.pop();
  return value && sides.length > 0
    ? { kind: 'assign', targets: sides, value }
    : { kind: 'declare', name: joinText(withoutAnnotation) };
}

function importStatement(node: PythonNode): StatementBody {
  const [source = [], imported = []] = splitAt(node.children, 'import');
  const listed = imported.filter((child) => child.type !== '(' && child.type !== ')');
  const names = commaSeparated(listed).map((group): ImportedName => {
    const [name = [], alias] = splitAt(group, 'as');
    return { name: joinText(name), alias: alias && joinText(alias) };
  });
  return { kind: 'import', from: source.length > 0 ? joinText(source.slice(1)) : undefined, names };
}

function joinText(nodes: Nodes): string {
  return nodes.map((node) => node.text).join('');
}
