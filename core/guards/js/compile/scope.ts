import type { AnyNode } from 'acorn';
import type { Locator } from '../../run';
import type { Pausing } from '../runtime/promises';
import type { Realm } from '../runtime/realm';
import { ABSENT, type Absent, type JsObject, type Value } from '../runtime/values';

/** What running code knows of the file that it is in. */
export interface ModuleContext {
  readonly source: Locator;
  meta(): Value;
  importLater(specifier: Value): Value;
}

/** One call of a function other than an arrow. */
export interface Activation {
  self: Value | Absent;
  readonly args: readonly Value[];
  /** The object that holds the method, where `super.name` starts from. */
  readonly home?: JsObject | undefined;
  readonly callSuper?: (args: readonly Value[]) => Value;
}

/** The variables of one call, or of one round of a loop whose closures keep them. */
export class Scope {
  constructor(
    readonly realm: Realm,
    readonly module: ModuleContext,
    readonly activation: Activation,
    readonly parent: Scope | undefined,
    readonly slots: (Value | Absent)[],
  ) {}

  child(frame: Frame, activation = this.activation): Scope {
    return new Scope(this.realm, this.module, activation, this, frame.blank.slice());
  }

  /** Marks the place that faults, effects and exits are blamed on. */
  at(offset: number): Realm {
    const { realm } = this;
    realm.run.source = this.module.source;
    realm.run.offset = offset;
    return realm;
  }
}

export type Direct<T> = (scope: Scope) => T;
export type Evaluator = Direct<Value>;

/** Only code with an `await` or `yield` in it pays for being a generator. */
export type Code<T> =
  | { readonly direct: Direct<T>; readonly pausing?: undefined }
  | { readonly direct?: undefined; readonly pausing: (scope: Scope) => Pausing<T> };

export interface Jump {
  readonly kind: 'return' | 'break' | 'continue';
  readonly label?: string | undefined;
  readonly value?: Value;
}

export type Action = Code<Jump | undefined>;

/** The shape of a `Scope`. */
export class Frame {
  readonly blank: (Value | Absent)[] = [];

  allocate(initial: Value | Absent): number {
    return this.blank.push(initial) - 1;
  }
}

export interface Binding {
  /** An `ambient` name, such as `require`, exists in some kinds of module only. `own-name` is a function's. */
  readonly kind: 'var' | 'let' | 'const' | 'import' | 'ambient' | 'own-name';
  readonly slot: number;
  /** The export to read from the module that the slot holds. */
  readonly imported?: string | undefined;
}

export interface Traits {
  readonly strict: boolean;
  readonly canPause: boolean;
  readonly inLoop: boolean;
}

/** The names in force at one place in the source. Blocks share their function's frame where nothing can tell. */
export class Layout {
  readonly bindings = new Map<string, Binding>();
  /** Operands that were evaluated ahead of an `await`, and the slots that hold their values. */
  readonly spilled = new Map<AnyNode, number>();

  constructor(
    readonly parent: Layout | undefined,
    readonly frame: Frame,
    readonly traits: Traits,
  ) {}

  declare(name: string, kind: Binding['kind'], imported?: string): void {
    if (this.bindings.has(name)) return;
    this.bindings.set(name, { kind, slot: this.frame.allocate(kind === 'var' ? undefined : ABSENT), imported });
  }

  /** `hops` counts the scopes between here and the one that holds the name. */
  resolve(name: string): (Binding & { readonly hops: number }) | undefined {
    let hops = 0;
    for (let layout: Layout | undefined = this; layout; layout = layout.parent) {
      const binding = layout.bindings.get(name);
      if (binding) return { ...binding, hops };
      if (layout.parent?.frame !== layout.frame) hops += 1;
    }
    return undefined;
  }
}

export function ancestor(scope: Scope, hops: number): Scope {
  let found = scope;
  for (let left = hops; left > 0; left--) found = found.parent as Scope;
  return found;
}

/** Syntax that we do not model ends only the paths that reach it. */
export function unsupported(node: AnyNode, what: string): Direct<never> {
  return (scope) => scope.at(node.start).run.unsupported(what);
}

/** Runs a generator that never pauses as plain code. */
export function asCode<T>(pauses: boolean, pausing: (scope: Scope) => Pausing<T>): Code<T> {
  return pauses ? { pausing } : { direct: (scope) => pausing(scope).next().value as T };
}
