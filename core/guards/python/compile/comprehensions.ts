import { wordSet } from '../../../model/words';
import { boundByLoops, type Comprehension, walk } from '../../../syntax/python/ast';
import { doubtIn, isTrue } from '../runtime/conversions';
import { dictOf, setOf } from '../runtime/dicts';
import { traceOf } from '../runtime/display';
import { iterate, PyIterator } from '../runtime/iteration';
import type { Tuple, Value } from '../runtime/values';
import { compileExpression } from './expressions';
import { type Evaluate, type Frame, Scope } from './scope';
import { compileTarget } from './targets';

/** Functions and methods that only compute. */
const ONLY_COMPUTES = wordSet(`
  all any basename bool endswith fnmatch fullmatch get group isinstance items join len lower lstrip match replace rstrip
  search split splitlines startswith str strip upper`);

/** Whether running it any number of times changes nothing, so that unknown items only make its result unknown. */
function onlyComputes({ element, loops }: Comprehension): boolean {
  let isPure = true;
  walk([element, loops.slice(1), loops[0]?.conditions], (node) => {
    if (node.kind === 'walrus') isPure = false;
    if (node.kind === 'call') isPure &&= 'name' in node.callee && ONLY_COMPUTES.has(node.callee.name);
    return isPure;
  });
  return isPure;
}

export function compileComprehension(node: Comprehension, outer: Scope): Evaluate {
  const bound = boundByLoops(node.loops);
  const scope = new Scope('comprehension', { bound, declared: new Map() }, outer);
  const element = compileExpression(node.element, scope);
  const loops = node.loops.map((loop, index) => ({
    items: compileExpression(loop.items, index === 0 ? outer : scope),
    assign: compileTarget(loop.target, scope),
    conditions: loop.conditions.map((condition) => compileExpression(condition, scope)),
  }));
  const isPure = onlyComputes(node);

  function* results(frame: Frame, level: number, items: Iterable<Value>): Generator<Value> {
    const { py } = frame;
    const [{ assign, conditions }, inner] = [loops[level] as (typeof loops)[number], loops[level + 1]];
    for (const item of items) {
      py.run.step();
      assign(frame, item);
      if (!conditions.every((condition) => isTrue(py, condition(frame)))) continue;
      if (inner) yield* results(frame, level + 1, iterate(py, inner.items(frame)));
      else yield element(frame);
    }
  }

  return (frame) => {
    const { py, module } = frame;
    const source = loops[0]?.items(frame) ?? null;
    if (isPure && doubtIn(source)) return py.derived(traceOf(py, [source, ...frame.slots.map((slot) => slot ?? null)]));
    const produced = results(frame.child(), 0, iterate(py, source));
    if (node.into === 'generator')
      return new PyIterator({ next: () => py.run.within(module.source, () => produced.next()) });
    const values = [...produced];
    if (node.into !== 'dict') return node.into === 'set' ? setOf(py, values) : values;
    return dictOf(
      py,
      values.map((pair) => (pair as Tuple).items as [Value, Value]),
    );
  };
}
