import { withoutByteOrderMark } from '../../../syntax/source';
import { isUncertain } from '../../unknown';
import { requireText, toKnownNumber, toKnownText, toText } from '../runtime/conversions';
import { fail } from '../runtime/errors';
import { listOf } from '../runtime/iteration';
import { get } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { current, type JsFunction, JsObject, Opaque, PROTOTYPES, type Value } from '../runtime/values';
import {
  anyMember,
  builtinClass,
  builtinFunction,
  eachNamed,
  getter,
  type Members,
  methodOf,
  namespace,
} from './define';

const UTF8 = /^utf-?8$/i;
const ENCODINGS = /^(?:utf-?8|utf-?16le|ucs-?2|ascii|latin1|binary|base64|base64url|hex|buffer|)$/i;
const ENCODER = new TextEncoder();
const ASCII = /^[\0-\x7f]*$/;

/** Bytes, held as the UTF-8 text that they spell. */
export class Bytes extends JsObject {
  constructor(
    private start: string,
    /** Otherwise a plain Uint8Array, whose `toString` lists numbers. */
    readonly isBuffer = true,
    /** How many zero bytes follow the text, in a buffer made to be read into. */
    private padding = 0,
  ) {
    super(PROTOTYPES.bytes);
  }

  get text(): string {
    return this.start + '\0'.repeat(this.padding);
  }

  /** Fills a fresh buffer, and gives the number of bytes. */
  overwrite(realm: Realm, text: string, most: number): number {
    const { length } = ENCODER.encode(text);
    if (length === 0) return 0;
    if (this.start !== '' || length > Math.min(this.padding, most)) realm.run.unsupported('reading in several pieces');
    this.start = text;
    this.padding -= length;
    return length;
  }

  /** Only cuts that keep the text whole, or none of it. */
  part(realm: Realm, [from = 0, to]: readonly Value[]): string {
    if (from === 0 && to === undefined) return realm.run.bounded(this.text);
    if (from === 0 && to === 0) return '';
    const whole = from === 0 && to === ENCODER.encode(realm.run.bounded(this.start)).length;
    return whole ? this.start : realm.run.unknown('a part of some bytes', this.start);
  }

  override contents(): Value[] {
    return [this.text];
  }

  override ownKeys(realm: Realm): never {
    realm.run.unsupported('listing bytes');
  }
}

export function requireEncoding(realm: Realm, encoding: Value): void {
  if (typeof encoding === 'string' && !isUncertain(encoding) && !ENCODINGS.test(encoding))
    fail(realm, 'TypeError', `\`${encoding}\` is given where an encoding belongs`, { code: 'ERR_UNKNOWN_ENCODING' });
}

function transcoded(realm: Realm, text: string, encoding: string): string {
  requireEncoding(realm, encoding);
  if (UTF8.test(encoding) || (/^(ascii|latin1|binary)$/.test(encoding) && ASCII.test(text))) return text;
  return realm.run.unknown(`text in the encoding ${encoding}`, text);
}

/** What a read gives: text where an encoding was asked for, and bytes otherwise. */
export function decoded(realm: Realm, text: string, encoding: Value): Value {
  if (encoding === undefined || encoding === null || encoding === 'buffer') return new Bytes(text);
  return transcoded(realm, text, toKnownText(realm, encoding));
}

/** What a write is given. */
export function dataText(realm: Realm, data: Value): string {
  return data instanceof Bytes ? data.text : requireText(realm, data);
}

export function byteLength(realm: Realm, text: string): Value {
  if (!isUncertain(realm.run.bounded(text))) return ENCODER.encode(text).length;
  return get(realm, text, 'length');
}

function concat(realm: Realm, [given]: readonly Value[]): Bytes {
  const list = current(given);
  if (list instanceof Opaque) return new Bytes(toText(realm, list));
  const texts = listOf(realm, list).map((item) => {
    if (item instanceof Bytes || item instanceof Opaque) return dataText(realm, item);
    return fail(realm, 'TypeError', '`Buffer.concat` is given something other than buffers', {
      code: 'ERR_INVALID_ARG_TYPE',
    });
  });
  realm.run.reserve(texts.reduce((length, text) => length + text.length, 0));
  return new Bytes(texts.join(''));
}

function from(realm: Realm, [source, encoding]: readonly Value[]): Bytes {
  if (source instanceof JsObject && !(source instanceof Bytes)) realm.run.unsupported('a buffer made of numbers');
  const text = source instanceof Opaque && source.type === 'array' ? toText(realm, source) : dataText(realm, source);
  return new Bytes(
    source instanceof Bytes || encoding === undefined ? text : transcoded(realm, text, toKnownText(realm, encoding)),
  );
}

function allocate(realm: Realm, [size, filler]: readonly Value[]): Bytes {
  const length = toKnownNumber(realm, size);
  if (filler || !Number.isInteger(length) || length < 0) realm.run.unsupported('this use of `Buffer.alloc`');
  realm.run.reserve(length);
  return new Bytes('', true, length);
}

export function bufferClass(): JsFunction {
  PROTOTYPES.bytes.define(
    Symbol.iterator,
    builtinFunction('values', ({ run }) => run.unsupported('listing bytes')),
  );
  const method = methodOf(Bytes);
  const length = getter(method((self, realm) => byteLength(realm, self.text)));
  return builtinClass('Buffer', {
    prototype: PROTOTYPES.bytes,
    mayHave: (key) => key === 'toJSON' || anyMember(key),
    methods: {
      length,
      byteLength: length,
      ...eachNamed('slice subarray', () =>
        method((self, realm, range) => new Bytes(self.part(realm, range), self.isBuffer)),
      ),
      toString: method((self, realm, [encoding = 'utf8', ...range]) => {
        if (!self.isBuffer) realm.run.unsupported('this way of reading bytes');
        return decoded(realm, self.part(realm, range), encoding);
      }),
    },
    statics: {
      from,
      concat,
      ...eachNamed('alloc allocUnsafe', () => allocate),
      isBuffer: ({ run }, [value]) =>
        value instanceof Opaque ? run.choose(value.text) : value instanceof Bytes && value.isBuffer,
      byteLength: (realm, [data]) => byteLength(realm, dataText(realm, data)),
    },
  });
}

export function textCoders(): Members {
  const decoder = namespace('TextDecoder', {
    decode: (realm, [data]) => {
      if (typeof data === 'string') fail(realm, 'TypeError', '`TextDecoder` is given text');
      return data === undefined ? '' : withoutByteOrderMark(dataText(realm, data));
    },
  });
  const encoder = namespace('TextEncoder', { encode: (realm, [text = '']) => new Bytes(toText(realm, text), false) });
  const coder = (name: string, instance: JsObject): JsFunction =>
    builtinFunction(
      name,
      ({ run }) => run.unsupported(`\`${name}\` without \`new\``),
      (realm, [encoding = 'utf8']) =>
        UTF8.test(toKnownText(realm, encoding)) ? instance : realm.run.unsupported('this encoding'),
    );
  return { TextDecoder: coder('TextDecoder', decoder), TextEncoder: coder('TextEncoder', encoder) };
}
