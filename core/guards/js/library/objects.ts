import { isKnownCode } from '../../programs/scripts';
import { call } from '../runtime/calls';
import { toKey, toKnownText, toText, truthy } from '../runtime/conversions';
import { fail, giveUpOn, JsError } from '../runtime/errors';
import { listOf, unknownList } from '../runtime/iteration';
import { blend, changeOpaque, mayThrow } from '../runtime/opaque';
import {
  copyProperties,
  define,
  enumerableKeys,
  has,
  option,
  read,
  requireChangeable,
  set,
} from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import {
  Accessor,
  current,
  JsArray,
  JsFunction,
  JsObject,
  type Native,
  Opaque,
  PROTOTYPES,
  type Value,
} from '../runtime/values';
import { entryOf } from './collections';
import { builtinClass, membersOf } from './define';

function listing(item: (realm: Realm, object: JsObject, key: string) => Value): Native {
  return (realm, [given]) => {
    const source = current(given);
    if (source instanceof Opaque) {
      if (source.nullish !== false) mayThrow(realm, source);
      return blend(realm, [source], 'array');
    }
    if (source === undefined || source === null) fail(realm, 'TypeError', `cannot list the keys of ${source}`);
    if (typeof source === 'string') realm.run.unsupported('listing the keys of a string');
    return new JsArray(
      source instanceof JsObject ? enumerableKeys(realm, source).map((key) => item(realm, source, key)) : [],
    );
  };
}

function knownObject(realm: Realm, given: Value): JsObject {
  const value = current(given);
  if (value instanceof Opaque) giveUpOn(realm, value.text);
  return value instanceof JsObject ? value : realm.run.unsupported('this use of a primitive as an object');
}

function assign(realm: Realm, [target, ...sources]: readonly Value[]): Value {
  if (target instanceof Opaque) {
    changeOpaque(realm, target, sources);
    target.members = new Map([[Symbol(), blend(realm, [target, ...sources])]]);
  } else if (!(target instanceof JsObject)) realm.run.unsupported('`Object.assign` to a primitive');
  else for (const source of sources) copyProperties(realm, target, source, set);
  return target;
}

function fromEntries(realm: Realm, [entries]: readonly Value[]): Value {
  if (unknownList(entries)) return blend(realm, [entries], 'object');
  const object = new JsObject(PROTOTYPES.object);
  for (const [key, value] of listOf(realm, entries).map((item) => entryOf(realm, item)))
    define(realm, object, toKey(realm, key), value);
  return object;
}

/** As compiled TypeScript uses it, for its exports. */
function defineProperty(realm: Realm, [given, name, descriptor]: readonly Value[]): Value {
  const [object, key] = [knownObject(realm, given), toKnownText(realm, name)];
  const field = (part: string): Value => option(realm, descriptor, part);
  const bound = (code: Value): Native | undefined =>
    code === undefined ? undefined : (_, args, self) => call(realm, code, args, self);
  requireChangeable(realm, object);
  if (object instanceof JsArray || object.properties?.get(key) !== undefined)
    realm.run.unsupported('redefining a property');
  const [getter, setter, value] = [bound(field('get')), bound(field('set')), field('value')];
  const constant = truthy(realm, field('writable')) ? value : new Accessor(() => value);
  const slot = getter || setter ? new Accessor(getter, setter) : constant;
  if (truthy(realm, field('enumerable'))) object.define(key, slot);
  else object.defineHidden(key, slot);
  return object;
}

function tagOf(realm: Realm, value: Value): string {
  const doubt = value instanceof Opaque ? value.text : undefined;
  if (doubt !== undefined) return realm.run.derived(doubt);
  if (value instanceof JsArray) return 'Array';
  if (value instanceof JsError) return 'Error';
  if (value instanceof JsFunction) return realm.run.unknownWord('the kind of a function');
  if (!(value instanceof JsObject))
    return value === null ? 'Null' : (typeof value).replace(/./, (first) => first.toUpperCase());
  let base = value.prototype;
  while (base && !base.library) base = base.prototype;
  const plain = !value.library && (!base || base === PROTOTYPES.object);
  return plain ? 'Object' : realm.run.unknownWord('the kind of an object');
}

export function objectClass(): JsFunction {
  return builtinClass('Object', {
    prototype: PROTOTYPES.object,
    mayHave: membersOf(Object.prototype),
    methods: {
      hasOwnProperty: ((realm, [key], self) => has(realm, self, toKey(realm, key), false)) satisfies Native,
      toString: ((realm, _, self) => `[object ${tagOf(realm, self)}]`) satisfies Native,
      valueOf: ((_, __, self) => self) satisfies Native,
    },
    statics: {
      keys: listing((_, __, key) => key),
      values: listing(read),
      entries: listing((realm, object, key) => new JsArray([key, read(realm, object, key)])),
      assign,
      fromEntries,
      defineProperty,
      hasOwn: (realm, [object, key]) => has(realm, object, toKey(realm, key), false),
      getPrototypeOf: (realm, [object]) => knownObject(realm, object).prototype,
      create: (realm, [prototype, descriptors]) => {
        if (descriptors !== undefined) realm.run.unsupported('`Object.create` with descriptors');
        return new JsObject(prototype === null ? null : knownObject(realm, prototype));
      },
      isFrozen: (realm, [value]) =>
        !(value instanceof JsObject || value instanceof Opaque) || knownObject(realm, value).frozen === true,
      freeze: (_, [value]) => {
        if (value instanceof JsObject && !value.library) value.frozen = true;
        return value;
      },
    },
  });
}

/** `eval` and `new Function`. Code that was downloaded is worth noting; none is followed. */
export function evaluateText(realm: Realm, args: readonly Value[]): never {
  const code = toText(realm, args.at(-1));
  if (isKnownCode(realm.run, code)) realm.run.unsupported('code built from text');
  giveUpOn(realm, code);
}

export function functionClass(): JsFunction {
  return builtinClass('Function', {
    prototype: PROTOTYPES.function,
    mayHave: membersOf(Function.prototype),
    call: evaluateText,
    construct: evaluateText,
    methods: {
      call: (realm, [context, ...args], self) => call(realm, self, args, context),
      apply: (realm, [context, args], self) =>
        call(realm, self, args === undefined || args === null ? [] : listOf(realm, args), context),
      bind: (_, [context, ...bound], self) =>
        new JsFunction('bound', (realm, args) => call(realm, self, [...bound, ...args], context)),
      toString: (({ run }) => run.unknown('the source of a function')) satisfies Native,
    },
  });
}
