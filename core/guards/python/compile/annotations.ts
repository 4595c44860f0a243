import { type Expression, type Statement, walk } from '../../../syntax/python/ast';
import { Module } from '../runtime/values';
import { type Frame, findGlobal, type Scope } from './scope';

/** How many parameters each takes. The functions among them are often mistaken for types. */
const PARAMETER_COUNTS = new Map(
  ['any bool bytes callable float int iter match object str', 'List Optional Set', 'Callable Dict'].flatMap(
    (names, count) => names.split(' ').map((name) => [name, count] as const),
  ),
);

/** `"Rule" | None`, `Optional(str)`, `typing.list`, `Optional[str, int]` and `re.match[str]` */
function isNoType(node: Expression | Statement): boolean {
  if (node.kind === 'binary')
    return (
      node.left.kind !== 'index' &&
      [node.left, node.right].some((side) => side.kind === 'constant' && typeof side.value === 'string')
    );
  if (node.kind === 'call')
    return 'name' in node.callee && /^(?:Dict|List|Optional|Set|Tuple|Union)$/.test(node.callee.name);
  if (node.kind === 'attribute')
    return 'name' in node.target && node.target.name === 'typing' && /^[a-z]/.test(node.name);
  if (node.kind !== 'index' || !('name' in node.target)) return false;
  const given = node.index.kind === 'tuple' ? node.index.items.length : 1;
  return given !== (PARAMETER_COUNTS.get(node.target.name) ?? given);
}

/** An annotation that cannot be evaluated is a crash before Python 3.14, and harmless since. */
export function compileAnnotations(nodes: readonly Expression[], scope: Scope): ((frame: Frame) => void) | undefined {
  const names = new Set<string>();
  const inUnions = new Set<string>();
  let isBroken = false;
  walk(scope.lazyAnnotations ? [] : nodes, (node) => {
    if (node.kind === 'name' && !scope.resolve(node.name)) names.add(node.name);
    if (node.kind === 'binary' && node.left.kind === 'name') inUnions.add(node.left.name);
    isBroken ||= isNoType(node);
    return true;
  });
  if (names.size === 0 && !isBroken) return undefined;
  return (frame) => {
    const refuse = (problem: string): never =>
      frame.py.run.giveUp(`an annotation ${problem}; only Python 3.14 and later allow that`);
    for (const name of names) {
      const value = findGlobal(frame, name);
      if (value === undefined) refuse(`uses \`${name}\`, which is not defined`);
      if (value instanceof Module && inUnions.has(name)) refuse(`takes the module \`${name}\` for a type`);
    }
    if (isBroken) refuse('is not a type');
  };
}
