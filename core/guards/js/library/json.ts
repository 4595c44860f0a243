import { isJsonArray, type Json } from '../../../model/json';
import { readJson } from '../../json-text';
import { isUncertain, tamed } from '../../unknown';
import { call } from '../runtime/calls';
import { toKnownNumber, toKnownText, toText } from '../runtime/conversions';
import { fail } from '../runtime/errors';
import { blend, mayThrow, survey } from '../runtime/opaque';
import { enumerableKeys, read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import {
  current,
  JsArray,
  JsFunction,
  JsObject,
  Opaque,
  ParsedObject,
  PROTOTYPES,
  type Slot,
  type Value,
} from '../runtime/values';
import { namespace } from './define';

const VALUES_PER_STEP = 20;

function fromJson(realm: Realm, json: Json, mayHaveHoles: boolean): Value {
  if (typeof json !== 'object' || json === null) return json;
  realm.run.step(1 / VALUES_PER_STEP);
  if (isJsonArray(json)) return new JsArray(json.map((item) => fromJson(realm, item, mayHaveHoles)));
  const properties = new Map<string, Slot>();
  for (const key of Object.keys(json)) {
    if (mayHaveHoles && isUncertain(key)) return new Opaque(realm.run.derived(JSON.stringify(json)));
    properties.set(key, fromJson(realm, json[key] ?? null, mayHaveHoles));
  }
  return new ParsedObject(PROTOTYPES.object, properties);
}

export function parseJson(realm: Realm, text: string): Value {
  const reading = readJson(realm.run, realm.run.bounded(text));
  if (reading.kind === 'value') return fromJson(realm, reading.value, isUncertain(text));
  const unknown = reading.kind === 'unknown' && new Opaque(realm.run.derived(text));
  if (!unknown) return fail(realm, 'SyntaxError', 'text that is not JSON is parsed');
  mayThrow(realm, unknown, 'SyntaxError');
  return unknown;
}

class Writer {
  private readonly open = new Set<JsObject>();

  constructor(
    private readonly realm: Realm,
    private readonly replacer: Value,
    private readonly indent: string,
  ) {}

  write(holder: JsObject, key: string, margin: string): string | undefined {
    const { realm, replacer } = this;
    let value = current(read(realm, holder, key));
    const toJson = value instanceof JsObject ? read(realm, value, 'toJSON') : undefined;
    if (toJson instanceof JsFunction) value = current(call(realm, toJson, [key], value));
    if (replacer instanceof JsFunction) value = current(call(realm, replacer, [key, value], holder));
    // Unquoted, since it may be of any type. Whoever parses the text then finds it unknown.
    if (value instanceof Opaque) {
      const hole = tamed(realm.run.derived(survey(realm, [value]).text));
      if (!realm.unquoted.includes(hole)) realm.unquoted += hole;
      return hole;
    }
    if (typeof value === 'string') return tamed(JSON.stringify(realm.run.bounded(value)));
    if (value instanceof JsFunction) return undefined;
    return value instanceof JsObject ? this.writeMembers(value, margin) : JSON.stringify(value);
  }

  private writeMembers(object: JsObject, margin: string): string {
    const { realm, indent, open } = this;
    if (open.has(object)) fail(realm, 'TypeError', 'a circular structure is turned into JSON');
    open.add(object);
    realm.run.step(object instanceof JsArray ? 2 + object.items.length / 2 : 2);
    const inner = margin + indent;
    const members =
      object instanceof JsArray
        ? object.items.map((_, index) => this.write(object, `${index}`, inner) ?? 'null')
        : enumerableKeys(realm, object).flatMap((key) => {
            const text = this.write(object, key, inner);
            return text === undefined ? [] : `${JSON.stringify(key)}:${indent && ' '}${text}`;
          });
    open.delete(object);
    const body =
      indent === '' || members.length === 0 ? members.join(',') : `\n${inner}${members.join(`,\n${inner}`)}\n${margin}`;
    return realm.run.bounded(object instanceof JsArray ? `[${body}]` : `{${body}}`);
  }
}

export function stringifyJson(realm: Realm, [value, replacer, space]: readonly Value[]): string | undefined {
  if (replacer instanceof JsArray || replacer instanceof Opaque)
    realm.run.unsupported('a list of keys for `JSON.stringify`');
  const width = typeof space === 'string' || space === undefined ? 0 : Math.min(toKnownNumber(realm, space), 10);
  const indent =
    typeof space === 'string' ? toKnownText(realm, space).slice(0, 10) : ' '.repeat(Math.max(width, 0) || 0);
  const holder = new JsObject(PROTOTYPES.object);
  holder.define('', value);
  return new Writer(realm, replacer, indent).write(holder, '', '');
}

export function structuredCopy(realm: Realm, given: Value): Value {
  const value = current(given);
  if (!(value instanceof JsObject)) return value instanceof Opaque ? blend(realm, [value], value.type) : value;
  realm.run.step();
  if (value instanceof JsArray) return new JsArray(value.items.map((item) => structuredCopy(realm, item)));
  if (value.prototype !== PROTOTYPES.object) realm.run.unsupported('cloning this kind of object');
  const entries = enumerableKeys(realm, value).map(
    (key) => [key, structuredCopy(realm, read(realm, value, key))] as const,
  );
  return new JsObject(PROTOTYPES.object, new Map(entries));
}

export function jsonNamespace(): JsObject {
  return namespace('JSON', {
    stringify: stringifyJson,
    parse: (realm, [text, reviver]) =>
      reviver instanceof JsFunction
        ? realm.run.unsupported('a reviver for `JSON.parse`')
        : parseJson(realm, toText(realm, text)),
  });
}
