import type { Expression, StatementOf } from '../../../syntax/python/ast';
import { Unknown } from '../../unknown';
import { getAttribute, setAttribute } from '../runtime/attributes';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import { operateInPlace } from '../runtime/operators';
import { deleteItem, getItem, setItem, setSlice } from '../runtime/subscripts';
import { Tuple, type Value } from '../runtime/values';
import { compileBounds, compileExpression } from './expressions';
import type { Assign, Frame, Scope } from './scope';

export function compileTarget(node: Expression, scope: Scope): Assign {
  if (node.kind === 'name') return scope.writer(node.name);
  if (node.kind === 'starred') return compileTarget(node.value, scope);
  if (node.kind === 'tuple' || node.kind === 'list') {
    const targets = node.items.map((item) => compileTarget(item, scope));
    const star = node.items.findIndex((item) => item.kind === 'starred');
    return (frame, value) => {
      const items = unpack(frame.py, value, targets.length, star);
      for (let index = 0; index < targets.length; index++) targets[index]?.(frame, items[index] ?? null);
    };
  }
  if (node.kind === 'slice') {
    const [owner, bounds] = [compileExpression(node.target, scope), compileBounds(node, scope)];
    return (frame, value) => setSlice(frame.py, owner(frame), bounds(frame), value);
  }
  const locate = compilePlace(node, scope);
  return (frame, value) => locate(frame).set(value);
}

interface Place {
  get(): Value;
  set(value: Value): void;
}

/** Evaluates the owner and the index once, as `a[f()] += 1` requires. */
function compilePlace(node: Expression, scope: Scope): (frame: Frame) => Place {
  if (node.kind !== 'attribute' && node.kind !== 'index') return ({ py }) => py.run.unsupported('this assignment');
  const target = compileExpression(node.target, scope);
  if (node.kind === 'attribute')
    return (frame) => {
      const [{ py }, owner] = [frame, target(frame)];
      return {
        get: () => getAttribute(py, owner, node.name),
        set: (value) => setAttribute(py, owner, node.name, value),
      };
    };
  const index = compileExpression(node.index, scope);
  return (frame) => {
    const [{ py }, owner, key] = [frame, target(frame), index(frame)];
    return { get: () => getItem(py, owner, key), set: (value) => setItem(py, owner, key, value) };
  };
}

/** `star` is the position of the target that takes the rest, or -1. */
function unpack(py: Interpreter, value: Value, count: number, star: number): readonly Value[] {
  if (value instanceof Unknown) {
    py.mayRaise('ValueError', value.text);
    return Array.from({ length: count }, () => new Unknown(value.text));
  }
  const items = value instanceof Tuple ? value.items : listOf(py, value);
  if (star < 0 ? items.length !== count : items.length < count - 1)
    raise('ValueError', `cannot unpack ${items.length} values into ${count} names`);
  if (star < 0) return items;
  const end = items.length - (count - star - 1);
  return [...items.slice(0, star), items.slice(star, end), ...items.slice(end)];
}

export function compileUpdate(node: StatementOf<'update'>, scope: Scope): (frame: Frame) => void {
  const { target, operator } = node;
  const operand = compileExpression(node.value, scope);
  if (target.kind === 'name') {
    const [read, write] = [scope.reader(target.name, target.offset), scope.writer(target.name)];
    return (frame) => write(frame, operateInPlace(frame.py, operator, read(frame), operand(frame)));
  }
  const locate = compilePlace(target, scope);
  return (frame) => {
    const place = locate(frame);
    place.set(operateInPlace(frame.py, operator, place.get(), operand(frame)));
  };
}

export function compileDelete(node: Expression, scope: Scope): (frame: Frame) => void {
  if (node.kind === 'name') {
    const [read, write] = [scope.reader(node.name, node.offset), scope.writer(node.name)];
    return (frame) => {
      read(frame);
      write(frame, undefined);
    };
  }
  if (node.kind === 'tuple') {
    const deletions = node.items.map((item) => compileDelete(item, scope));
    return (frame) => {
      for (const deletion of deletions) deletion(frame);
    };
  }
  if (node.kind === 'slice') {
    const assign = compileTarget(node, scope);
    return (frame) => assign(frame, []);
  }
  if (node.kind !== 'index') return ({ py }) => py.run.unsupported('this use of `del`');
  const [owner, index] = [compileExpression(node.target, scope), compileExpression(node.index, scope)];
  return (frame) => deleteItem(frame.py, owner(frame), index(frame));
}
