import type { Location } from '../../../model/location';
import { Unknown } from '../../unknown';
import type { Realm } from './realm';

/*
 * A script holds only primitives and instances of the classes here. Properties live in maps, so no key that it can
 * spell (`constructor`, `__proto__`) leads to an object of the host.
 */
export type Value = undefined | null | boolean | number | string | symbol | JsObject | Opaque;
export type Key = string | symbol;
export type Native = (realm: Realm, args: readonly Value[], self: Value) => Value;
export type Construct = (realm: Realm, args: readonly Value[], prototype: JsObject) => Value;

/** No value at all: a missing property, a variable before its declaration, the end of an iteration. */
export class Absent {
  declare private readonly brand: never;
}
export const ABSENT = new Absent();

export function isAbsent(slot: unknown): slot is Absent {
  return slot === ABSENT;
}

export class Accessor {
  constructor(
    readonly get: Native | undefined,
    readonly set?: Native | undefined,
  ) {}
}

export type Slot = Value | Accessor;

/** A JavaScript exception on its way up. */
export class Thrown {
  constructor(
    readonly value: Value,
    readonly at: Location,
  ) {}
}

/** An unknown value, with what the path has settled about it so far. Unknown strings are holes instead. */
export class Opaque extends Unknown {
  type: 'number' | 'array' | 'object' | undefined;
  truthy: boolean | undefined;
  nullish: boolean | undefined;
  /** Whether using it cannot throw, as with the pieces of an unknown string. */
  wellFormed = false;
  /** Whether it may be one of the script's own objects, so that a change to it would go unseen. */
  aliased = false;
  /** Whether it is a length, and so never negative. */
  count = false;
  /** Whether it is an array whose first element is a string. */
  declare holdsText: boolean | undefined;
  members: Map<Key, Value> | undefined;
}

export interface LibraryPart {
  readonly name: string;
  /** Whether the real one might have a member that ours lacks. */
  mayHave(key: string): boolean;
}

export class JsObject {
  // Declared, not defined: field initialisers shared by many subclasses are slow, and few objects have these.
  declare prototype: JsObject | null;
  declare properties: Map<Key, Slot> | undefined;
  /** Keys that are not enumerable. */
  declare hidden: Set<Key> | undefined;
  declare frozen: boolean | undefined;
  /** Set on built-in objects, which all runs share and none may change. */
  declare library: LibraryPart | undefined;
  /** Takes the object's place once something unknown has been merged into it. */
  declare blurred: Opaque | undefined;

  constructor(prototype: JsObject | null, properties?: Map<Key, Slot>) {
    this.prototype = prototype;
    this.properties = properties;
  }

  own(key: Key, _realm: Realm): Slot | Absent {
    const slot = this.properties?.get(key);
    return slot !== undefined || this.properties?.has(key) ? slot : ABSENT;
  }

  ownKeys(_realm: Realm): Key[] {
    return this.properties ? [...this.properties.keys()] : [];
  }

  define(key: Key, slot: Slot): void {
    this.properties ??= new Map();
    this.properties.set(key, slot);
  }

  defineHidden(key: Key, slot: Slot): void {
    this.define(key, slot);
    this.hidden ??= new Set();
    this.hidden.add(key);
  }

  /** Values that the object holds other than as properties. */
  contents?(): Value[];

  remove(key: Key): void {
    this.properties?.delete(key);
  }
}

const OBJECT = new JsObject(null);
const EMITTER = new JsObject(OBJECT);

/** Filled in by the library when it is first needed. */
export const PROTOTYPES = {
  object: OBJECT,
  function: new JsObject(OBJECT),
  array: new JsObject(OBJECT),
  string: new JsObject(OBJECT),
  number: new JsObject(OBJECT),
  boolean: new JsObject(OBJECT),
  symbol: new JsObject(OBJECT),
  regExp: new JsObject(OBJECT),
  promise: new JsObject(OBJECT),
  iterator: new JsObject(OBJECT),
  map: new JsObject(OBJECT),
  set: new JsObject(OBJECT),
  date: new JsObject(OBJECT),
  bytes: new JsObject(OBJECT),
  url: new JsObject(OBJECT),
  emitter: EMITTER,
  readable: new JsObject(EMITTER),
} as const;

const ERROR = new JsObject(OBJECT);

export const ERROR_PROTOTYPES = {
  Error: ERROR,
  TypeError: new JsObject(ERROR),
  RangeError: new JsObject(ERROR),
  SyntaxError: new JsObject(ERROR),
  ReferenceError: new JsObject(ERROR),
  URIError: new JsObject(ERROR),
} as const;

export function arrayIndex(key: Key): number | undefined {
  if (typeof key !== 'string' || !(key.charCodeAt(0) <= 57)) return undefined;
  return /^(?:0|[1-9]\d{0,8})$/.test(key) ? Number(key) : undefined;
}

export class JsArray extends JsObject {
  /** Whether it has gaps, as `Array(3)` has. Most methods skip those, which we do not model. */
  declare sparse: boolean | undefined;

  constructor(readonly items: Value[]) {
    super(PROTOTYPES.array);
  }

  override own(key: Key, realm: Realm): Slot | Absent {
    if (key === 'length') return this.items.length;
    const index = arrayIndex(key);
    if (index === undefined) return super.own(key, realm);
    return index < this.items.length ? this.items[index] : ABSENT;
  }

  override ownKeys(realm: Realm): Key[] {
    if (this.sparse) realm.run.unsupported('an array with gaps');
    return [...this.items.map((_, index) => String(index)), ...super.ownKeys(realm)];
  }
}

export class JsFunction extends JsObject {
  constructor(
    readonly name: string,
    readonly invoke: Native,
    readonly construct?: Construct,
  ) {
    super(PROTOTYPES.function);
  }

  override own(key: Key, realm: Realm): Slot | Absent {
    const slot = super.own(key, realm);
    if (!isAbsent(slot)) return slot;
    if (key === 'name') return this.name;
    if (key !== 'prototype' || !this.construct || this.library) return ABSENT;
    const prototype = new JsObject(OBJECT);
    prototype.defineHidden('constructor', this);
    this.defineHidden(key, prototype);
    return prototype;
  }
}

/** An object from `JSON.parse`, whose lookups tell whether a hook reads the right fields. */
export class ParsedObject extends JsObject {}

export function objectOf(entries: Readonly<Record<string, Slot>>): JsObject {
  return new JsObject(OBJECT, new Map(Object.entries(entries)));
}

/** The unknown that has taken an object's place, or else the value itself. */
export function current(value: Value): Value {
  return value instanceof JsObject ? (value.blurred ?? value) : value;
}
