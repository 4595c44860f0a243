import type { Locator } from '../../run';
import { Unknown } from '../../unknown';
import type { Interpreter } from './interpreter';

/** `None` is null, an int is a number, a list is an array, and a string may have holes. */
export type Value =
  | null
  | boolean
  | number
  | string
  | Value[]
  | Float
  | Bytes
  | Tuple
  | Dict
  | PySet
  | Callable
  | PyClass
  | Instance
  | Module
  | Native
  | Unknown;

export type Keywords = ReadonlyMap<string, Value> | undefined;
export type Invoke = (py: Interpreter, args: readonly Value[], keywords?: Keywords) => Value;

/** An unknown value whose type is known: a number, a date, a hash. Unknown text is a string with a hole. */
export class Typed extends Unknown {
  /** For a `datetime`, where that is known. */
  declare hasZone: boolean | undefined;

  constructor(
    text: string,
    readonly type: string,
  ) {
    super(text);
  }
}

export class Float {
  constructor(readonly value: number) {}
}

/** Held as the text that they encode in UTF-8. */
export class Bytes {
  constructor(readonly text: string) {}
}

export class Tuple {
  constructor(
    readonly items: readonly Value[],
    /** Set for a named tuple. */
    readonly type?: PyClass,
  ) {}
}

export class Dict {
  /** By the hash of the key. */
  readonly entries = new Map<unknown, [key: Value, value: Value]>();
  /** Whether some key is uncertain, so that hashes cannot be trusted. */
  uncertain = false;
  /** Parsed JSON may be the payload, so lookups in it are noted. */
  fromJson = false;
  /** Makes the value for a missing key, in a `defaultdict`. */
  factory: Value = null;
}

export class PySet {
  readonly members = new Dict();

  constructor(readonly frozen = false) {}
}

export class Callable {
  /** What scripts have assigned to it. Only their own functions have these, as ours are shared among runs. */
  attributes: Map<string, Value> | undefined;

  constructor(
    readonly name: string,
    readonly invoke: Invoke,
    /** What it is given first when it is found on a class. */
    readonly receives: 'instance' | 'class' | 'nothing' | 'property' = 'nothing',
  ) {}
}

/** A field of a dataclass or a named tuple. */
export interface Field {
  readonly name: string;
  readonly fallback?: (py: Interpreter) => Value;
}

export class PyClass {
  /** Itself, then its ancestors, in the order in which attributes are looked for. */
  readonly lineage: readonly PyClass[];
  /** Replaces the usual making of an instance. */
  construct: Invoke | undefined;
  fields: readonly Field[] | undefined;
  /** Set for an enum. */
  members: Instance[] | undefined;
  /** Classes that scripts did not define are shared among runs, and must never change. */
  definedByScript = false;
  frozen = false;
  /** Whether it derives from `ABC`. */
  abstract = false;

  constructor(
    readonly name: string,
    readonly bases: readonly PyClass[] = [],
    readonly attributes = new Map<string, Value>(),
  ) {
    const ancestors = bases.flatMap((base) => base.lineage);
    this.lineage = [this, ...ancestors.filter((ancestor, index) => ancestors.lastIndexOf(ancestor) === index)];
  }

  find(name: string, from = 0): Value | undefined {
    for (let index = from; index < this.lineage.length; index++) {
      const found = this.lineage[index]?.attributes.get(name);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  inherits(other: PyClass): boolean {
    return this.lineage.includes(other);
  }
}

export class Instance {
  /** The string or number that a member of a `StrEnum` or an `IntEnum` also is. */
  primitive: string | number | undefined;

  constructor(
    readonly type: PyClass,
    readonly attributes = new Map<string, Value>(),
  ) {}
}

/** A member of a library module that is made afresh for each run that uses it. */
export type LazyMember = (py: Interpreter) => Value;

export type Library = ReadonlyMap<string, Value | LazyMember>;

export class Module {
  readonly globals = new Map<string, Value>();
  /** For a package, where its modules are. */
  folders: readonly string[] | undefined;

  constructor(
    readonly name: string,
    public source: Locator,
    readonly library?: Library,
  ) {}
}

/** An object of the standard library. Whatever it leaves undefined is not modelled. */
export abstract class Native {
  abstract readonly type: PyClass;

  property?(py: Interpreter, name: string): Value | undefined;
  assign?(py: Interpreter, name: string, value: Value): boolean;
  item?(py: Interpreter, key: Value): Value;
  setItem?(py: Interpreter, key: Value, value: Value): void;
  contains?(py: Interpreter, item: Value): boolean;
  iterate?(py: Interpreter): Iterable<Value>;
  length?(py: Interpreter): number;
  /** What `str` gives. */
  text?(py: Interpreter): string;
  /** Where given, it is equal to objects of its type with the same identity. */
  identity?(): string;
  /** `flipped` if it is the right operand. */
  operate?(py: Interpreter, operator: string, other: Value, flipped: boolean): Value | undefined;
}

export function plain(value: Value): Value {
  return value instanceof Instance ? (value.primitive ?? value) : value;
}
