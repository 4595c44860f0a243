import type { AnyNode, Pattern } from 'acorn';

const FUNCTION = /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression)$/;

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value;
}

function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node).flat().filter(isNode);
}

/** A test for whether a node or any of its parts, outside nested functions, is of some kind. */
function finder(matches: (node: AnyNode) => boolean): (node: AnyNode) => boolean {
  const known = new WeakMap<AnyNode, boolean>();
  const contains = (node: AnyNode): boolean => {
    const found = known.get(node) ?? (matches(node) || (!FUNCTION.test(node.type) && childrenOf(node).some(contains)));
    known.set(node, found);
    return found;
  };
  return contains;
}

export const containsPause = finder(
  (node) =>
    node.type === 'AwaitExpression' ||
    node.type === 'YieldExpression' ||
    (node.type === 'ForOfStatement' && node.await),
);

export const containsClosure = finder((node) => FUNCTION.test(node.type) || node.type === 'ClassBody');

export function boundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => boundNames(part.type === 'Property' ? part.value : part));
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    default:
      return [];
  }
}

/** The names that `var` declares anywhere in a statement. Outside strict mode, functions in blocks do the same. */
export function hoistedNames(node: AnyNode, strict: boolean): string[] {
  if (node.type === 'VariableDeclaration') return node.kind === 'var' ? declaredNames(node) : [];
  if (node.type === 'FunctionDeclaration') return strict ? [] : declaredNames(node);
  if (node.type === 'ExpressionStatement' || !/Statement$|^(?:SwitchCase|CatchClause|ExportNamed)/.test(node.type))
    return [];
  return childrenOf(node).flatMap((child) => hoistedNames(child, strict));
}

export function declaredNames(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => boundNames(id));
  return (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id ? [node.id.name] : [];
}

export function saysUseStrict(statements: readonly AnyNode[]): boolean {
  return statements.some((node) => node.type === 'ExpressionStatement' && node.directive === 'use strict');
}

/** How a callee is written, for a message. */
export function labelOf(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'MemberExpression' && !node.computed ? `${labelOf(node.object)}.${labelOf(node.property)}` : '…';
}
