import type { Names } from '../../../syntax/python/ast';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import type { Module, Value } from '../runtime/values';

/** The variables of one call, class body or comprehension. */
export class Frame {
  /** What `return` gave; in a class body, the finished class. */
  result: Value = null;

  constructor(
    readonly py: Interpreter,
    readonly module: Module,
    readonly parent?: Frame,
    readonly slots: (Value | undefined)[] = [],
  ) {}

  child(slots?: (Value | undefined)[]): Frame {
    return new Frame(this.py, this.module, this, slots);
  }

  outer(depth: number): Frame {
    let frame: Frame = this;
    for (let level = 0; level < depth; level++) frame = frame.parent ?? frame;
    return frame;
  }
}

export type Evaluate = (frame: Frame) => Value;
export type Assign = (frame: Frame, value: Value) => void;
/** How a statement ends, if not by going on to the next. */
export type Jump = 'break' | 'continue' | 'return' | undefined;
export type Execute = (frame: Frame) => Jump;

/** Python has these, so their absence from our table is no NameError. */
const UNMODELLED_BUILTIN =
  /^(?:__(?!file__)\w+__|[A-Z]\w*(?:Error|Warning|Group|Iteration)|NotImplemented|Ellipsis|aiter|anext|ascii|bin|breakpoint|bytearray|compile|complex|copyright|credits|delattr|dir|format|globals|help|hex|license|locals|memoryview|oct|pow|slice|super)$/;

export function findGlobal({ py, module }: Frame, name: string): Value | undefined {
  const value = module.globals.get(name);
  return value === undefined ? py.builtins.get(name) : value;
}

/** Decides, before anything runs, in which frame and slot each name lives. */
export class Scope {
  readonly slots = new Map<string, number>();

  constructor(
    readonly kind: 'module' | 'class' | 'function' | 'comprehension',
    private readonly names: Names,
    readonly parent?: Scope,
    /** Whether `from __future__ import annotations` is in force. */
    readonly lazyAnnotations: boolean = parent?.lazyAnnotations ?? false,
  ) {
    if (kind === 'module') return;
    for (const name of names.bound) if (!names.declared.has(name)) this.slots.set(name, this.slots.size);
  }

  /** Undefined for a global. */
  resolve(name: string): { depth: number; slot: number } | undefined {
    let depth = 0;
    for (let scope: Scope | undefined = this; scope; scope = scope.parent, depth++) {
      if (scope.kind === 'class' && depth > 0) continue;
      if (scope.names.declared.get(name) === 'global') return undefined;
      const slot = scope.slots.get(name);
      if (slot !== undefined) return { depth, slot };
    }
    return undefined;
  }

  reader(name: string, offset: number): Evaluate {
    const place = this.resolve(name);
    const readGlobal: Evaluate = (frame) => {
      const value = findGlobal(frame, name);
      if (value !== undefined) return value;
      frame.py.run.offset = offset;
      if (UNMODELLED_BUILTIN.test(name)) frame.py.run.unsupported(`\`${name}\``);
      return raise('NameError', `name '${name}' is not defined`);
    };
    if (!place) return readGlobal;
    const { depth, slot } = place;
    const whenUnset: Evaluate =
      this.kind === 'class' && depth === 0
        ? readGlobal
        : () => raise('UnboundLocalError', `the variable '${name}' is used before it has a value`);
    return (frame) => {
      const value = (depth === 0 ? frame : frame.outer(depth)).slots[slot];
      return value === undefined ? whenUnset(frame) : value;
    };
  }

  /** Writing undefined deletes the variable. */
  writer(name: string): (frame: Frame, value: Value | undefined) => void {
    const place = this.resolve(name);
    if (place) {
      const { depth, slot } = place;
      return (frame, value) => {
        (depth === 0 ? frame : frame.outer(depth)).slots[slot] = value;
      };
    }
    return ({ module }, value) => {
      if (value === undefined) module.globals.delete(name);
      else module.globals.set(name, value);
    };
  }
}
