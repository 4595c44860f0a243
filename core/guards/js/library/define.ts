import { wordSet } from '../../../model/words';
import type { Realm } from '../runtime/realm';
import {
  Accessor,
  type Construct,
  JsFunction,
  JsObject,
  type Native,
  PROTOTYPES,
  type Slot,
  type Value,
} from '../runtime/values';

export type Members = Readonly<Record<string, Native | Slot>>;

/** Keys that the language probes objects for, and that no built-in module has. */
const PROBED = wordSet('then toJSON default __esModule');
/** Methods that are newer than the oldest Node that we run on. */
const RECENT = wordSet(`
  difference getOrInsert getOrInsertComputed intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union`);

/** For an object whose full list of members we do not know. */
export function anyMember(key: string): boolean {
  return !PROBED.has(key) && !(key in Object.prototype);
}

/** For a prototype of the language, whose members the host can list. */
export function membersOf(real: object): (key: string) => boolean {
  return (key) => Object.hasOwn(real, key) || (real !== Object.prototype && RECENT.has(key));
}

function noMember(): boolean {
  return false;
}

export function builtinFunction(name: string, invoke: Native, construct?: Construct): JsFunction {
  const result = new JsFunction(name, invoke, construct);
  result.library = { name, mayHave: noMember };
  return result;
}

export function addMembers<T extends JsObject>(object: T, members: Members): T {
  for (const [key, member] of Object.entries(members))
    object.define(key, typeof member === 'function' ? builtinFunction(key, member) : member);
  return object;
}

/** Makes an object part of the library. A member that it might really have, but lacks here, is unknown. */
export function fill<T extends JsObject>(object: T, name: string, members: Members, mayHave = anyMember): T {
  object.library = { name, mayHave };
  return addMembers(object, members);
}

export function namespace(name: string, members: Members): JsObject {
  return fill(new JsObject(PROTOTYPES.object), name, members);
}

export function getter(get: Native): Accessor {
  return new Accessor(get);
}

export interface ClassDefinition {
  readonly prototype: JsObject;
  readonly mayHave: (key: string) => boolean;
  readonly methods: Members;
  readonly statics?: Members;
  readonly call?: Native;
  readonly construct?: Construct;
}

export function builtinClass(name: string, definition: ClassDefinition): JsFunction {
  const { prototype, mayHave, methods, statics, call, construct } = definition;
  const type = new JsFunction(name, call ?? (({ run }) => run.unsupported(`\`${name}\` without \`new\``)), construct);
  fill(prototype, name, { ...methods, constructor: type }, mayHave);
  return fill(type, name, { ...statics, prototype }, (key) => anyMember(key) && !(key in Function.prototype));
}

/** The same member under each of the names. */
export function eachNamed(names: string, member: (name: string) => Native | Slot): Members {
  return Object.fromEntries([...wordSet(names)].map((name) => [name, member(name)]));
}

export function lazily<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= create();
    return value;
  };
}

/** A method that works only on instances of `type`. */
export function methodOf<T extends JsObject>(
  type: abstract new (...args: never[]) => T,
): (method: (self: T, realm: Realm, args: readonly Value[]) => Value) => Native {
  return (method) => (realm, args, self) =>
    self instanceof type ? method(self, realm, args) : realm.run.unsupported('a method borrowed from another type');
}
