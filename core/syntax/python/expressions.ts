import type { Argument, Comprehension, Expression, Parameter, Replacement } from './ast';
import { decodeEscapes, quotingOf } from './strings';
import { commaSeparated, type Nodes, type PythonNode, splitAt } from './tree';

/** One expression, or a tuple if the nodes are separated by commas. */
export function expressionList(nodes: Nodes): Expression {
  if (!nodes.some((node) => node.type === ',')) return element(nodes);
  return { kind: 'tuple', items: commaSeparated(nodes).map(element) };
}

function element(nodes: Nodes): Expression {
  const [first, second] = nodes;
  if (first?.text === '*' && second) return { kind: 'starred', value: expression(second) };
  return nodes.length === 1 ? expression(first) : { kind: 'unsupported', what: 'this expression' };
}

export function expression(node: PythonNode | undefined): Expression {
  if (!node) return { kind: 'unsupported', what: 'this expression' };
  const [first, second, third] = node.children;
  switch (node.type) {
    case 'VariableName':
      return { kind: 'name', name: node.text };
    case 'Number':
      return { kind: 'constant', value: Number(node.text.replaceAll('_', '')) };
    case 'Boolean':
      return { kind: 'constant', value: node.text === 'True' };
    case 'None':
    case 'Ellipsis':
      return { kind: 'constant', value: null };
    case 'String':
    case 'FormatString':
    case 'ContinuedString':
      return stringExpression(node);
    case 'ParenthesizedExpression':
      return element(node.inner);
    case 'TupleExpression':
      return { kind: 'tuple', items: commaSeparated(node.inner).map(element) };
    case 'ArrayExpression':
      return { kind: 'list', items: commaSeparated(node.inner).map(element) };
    case 'SetExpression':
      return { kind: 'set', items: commaSeparated(node.inner).map(element) };
    case 'DictionaryExpression':
      return { kind: 'dict', entries: commaSeparated(node.inner).map(dictEntry) };
    case 'ComprehensionExpression':
      return comprehension('generator', node.inner);
    case 'ArrayComprehensionExpression':
      return comprehension('list', node.inner);
    case 'SetComprehensionExpression':
      return comprehension('set', node.inner);
    case 'DictionaryComprehensionExpression':
      return comprehension('dict', node.inner);
    case 'MemberExpression':
      if (second?.type === 'Subscript') return subscript(expression(first), second.inner);
      return { kind: 'attribute', target: expression(first), name: third?.text ?? '' };
    case 'CallExpression':
      return { kind: 'call', callee: expression(first), args: callArguments(second?.inner ?? []), offset: node.from };
    case 'NamedExpression':
      return { kind: 'walrus', name: first?.text ?? '', value: expression(third) };
    case 'LambdaExpression':
      return {
        kind: 'lambda',
        parameters: parameters(node.child('ParamList')?.children ?? []),
        body: expression(node.children.at(-1)),
      };
    case 'BinaryExpression':
    case 'UnaryExpression':
    case 'ConditionalExpression':
      return new OperatorParser(flatten(node)).conditional();
    default:
      return { kind: 'unsupported', what: node.type };
  }
}

function dictEntry([first, second, third]: Nodes): { key?: Expression; value: Expression } {
  return third ? { key: expression(first), value: expression(third) } : { value: expression(second) };
}

function subscript(target: Expression, nodes: Nodes): Expression {
  const [only] = nodes;
  if (nodes.length > 1 || only?.type !== 'Slice') return { kind: 'index', target, index: expressionList(nodes) };
  return { kind: 'slice', target, bounds: splitAt(only.children, ':').map(([bound]) => bound && expression(bound)) };
}

export function callArguments(nodes: Nodes): Argument[] {
  if (nodes.some((node) => node.type === 'for')) return [{ value: comprehension('generator', nodes) }];
  return commaSeparated(nodes).map((group) => {
    const [first, second, third] = group;
    if (first?.text === '**') return { name: '**', value: expression(second) };
    if (second?.text === ':=') return { value: { kind: 'walrus', name: first?.text ?? '', value: expression(third) } };
    return second?.type === 'AssignOp' ? { name: first?.text, value: expression(third) } : { value: element(group) };
  });
}

export function parameters(nodes: Nodes): Parameter[] {
  return commaSeparated(nodes).flatMap((group): Parameter[] => {
    const name = group.find((node) => node.type === 'VariableName')?.text;
    const stars = group[0]?.text;
    if (name === undefined) return [];
    if (stars === '*' || stars === '**') return [{ name, collects: stars === '*' ? 'positional' : 'keywords' }];
    return [{ name, fallback: group.at(-2)?.type === 'AssignOp' ? expression(group.at(-1)) : undefined }];
  });
}

function comprehension(into: Comprehension['into'], nodes: Nodes): Expression {
  const [head = [], ...loops] = splitAt(nodes, 'for');
  const clauses = loops.flatMap((loop) => {
    const [source = [], ...conditions] = splitAt(loop, 'if');
    const [target = [], items = []] = splitAt(source, 'in');
    return [
      { target: expressionList(target), value: element(items) },
      ...conditions.map((test) => ({ value: element(test) })),
    ];
  });
  const item: Expression = into === 'dict' ? { kind: 'tuple', items: splitAt(head, ':').map(element) } : element(head);
  return { kind: 'comprehension', into, element: item, clauses };
}

function stringExpression(node: PythonNode): Expression {
  const pieces = (node.type === 'ContinuedString' ? node.children : [node]).flatMap(stringPieces);
  return pieces.every((piece) => typeof piece === 'string')
    ? { kind: 'constant', value: pieces.join('') }
    : { kind: 'template', pieces };
}

function stringPieces(node: PythonNode): (string | Replacement)[] {
  const { raw, openLength, closeLength } = quotingOf(node.text);
  const literal = (from: number, to: number): string => {
    const text = node.source.slice(from, to);
    const body = node.type === 'FormatString' ? text.replace(/([{}])\1/g, '$1') : text;
    return raw ? body : decodeEscapes(body);
  };
  const pieces: (string | Replacement)[] = [];
  let from = node.from + openLength;
  for (const field of node.children.filter((child) => child.type === 'FormatReplacement')) {
    const value = expression(field.children[1]);
    const selfDescribing = field.child('FormatSelfDoc') !== undefined;
    const quoted = selfDescribing || field.child('FormatConversion')?.text === '!r';
    pieces.push(literal(from, field.from), selfDescribing ? `${field.children[1]?.text}=` : '');
    pieces.push({ value, quoted, format: field.child('FormatSpec')?.text.slice(1) ?? '' });
    from = field.to;
  }
  return [...pieces, literal(from, node.to - closeLength)];
}

const OPERATOR_NODES = new Set(['BinaryExpression', 'UnaryExpression', 'ConditionalExpression']);
const BINARY_LEVELS = [['|'], ['^'], ['&'], ['<<', '>>'], ['+', '-'], ['*', '/', '//', '%', '@']];
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in', 'not', 'is'];

function flatten(node: PythonNode): PythonNode[] {
  return OPERATOR_NODES.has(node.type) ? node.children.flatMap(flatten) : [node];
}

/** Lezer's grammar serves highlighting and reads `not a and b` as `not (a and b)`, so operators are grouped anew. */
class OperatorParser {
  private position = 0;

  constructor(private readonly tokens: Nodes) {}

  conditional(): Expression {
    const whenTrue = this.logical('or');
    if (!this.take('if')) return whenTrue;
    const test = this.logical('or');
    this.take('else');
    return { kind: 'conditional', test, whenTrue, whenFalse: this.conditional() };
  }

  private take(...operators: readonly string[]): string | undefined {
    const text = this.tokens[this.position]?.text;
    if (text === undefined || !operators.includes(text)) return undefined;
    this.position += 1;
    return text;
  }

  private logical(operator: 'or' | 'and'): Expression {
    const operand = (): Expression => (operator === 'or' ? this.logical('and') : this.negation());
    let left = operand();
    while (this.take(operator)) left = { kind: 'logical', operator, left, right: operand() };
    return left;
  }

  private negation(): Expression {
    if (this.take('not')) return { kind: 'unary', operator: 'not', operand: this.negation() };
    const first = this.binary(0);
    const operands = [first];
    const operators: string[] = [];
    for (let operator = this.take(...COMPARISONS); operator; operator = this.take(...COMPARISONS)) {
      const secondWord = operator === 'not' ? this.take('in') : operator === 'is' ? this.take('not') : undefined;
      operators.push(secondWord ? `${operator} ${secondWord}` : operator);
      operands.push(this.binary(0));
    }
    return operators.length > 0 ? { kind: 'compare', operands, operators } : first;
  }

  private binary(level: number): Expression {
    const operators = BINARY_LEVELS[level];
    if (!operators) return this.unary();
    let left = this.binary(level + 1);
    for (let operator = this.take(...operators); operator; operator = this.take(...operators)) {
      left = { kind: 'binary', operator, left, right: this.binary(level + 1) };
    }
    return left;
  }

  private unary(): Expression {
    const operator = this.take('-', '+', '~');
    if (operator) return { kind: 'unary', operator, operand: this.unary() };
    const left = expression(this.tokens[this.position++]);
    return this.take('**') ? { kind: 'binary', operator: '**', left, right: this.unary() } : left;
  }
}
