import { HOLES, hasWildHole, isUncertain, tamed } from '../../unknown';
import { doubtIn, exactInteger, integerOf, isTrue, numberIn, textOf, typeName } from '../runtime/conversions';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { builtin, builtinClass } from '../runtime/signatures';
import { typedFrom } from '../runtime/typed';
import { Bytes, Float, Instance, PyClass, plain, Typed, type Value } from '../runtime/values';
import { requireUtf8, strip } from './strings';

/** `parse` gets text without blanks or underscores, and gives undefined if that is no number. */
function toNumber(py: Interpreter, given: Value, parse: (text: string) => Value | undefined): Value {
  const value = plain(given);
  if (doubtIn(value)) {
    if (!(value instanceof Typed)) py.mayRaise('ValueError', doubtIn(value));
    else if (value.type !== 'number') py.run.unsupported(`\`${value.type}\` as a number`);
    return typedFrom(py, 'number', doubtIn(value));
  }
  if (value instanceof Instance || value instanceof Bytes) py.run.unsupported(`\`${typeName(value)}\` as a number`);
  if (typeof value !== 'string') raise('TypeError', `a number cannot be made from '${typeName(value)}'`);
  if (/[\u0080-\uffff]|^\s*[+-]?(nan|inf)/i.test(value)) py.run.unsupported(`the number \`${value}\``);
  return (
    parse(strip(value, 'both').replace(/(?<=\d)_(?=\d)/g, '')) ?? raise('ValueError', `invalid number: '${value}'`)
  );
}

export const INT = builtinClass(
  'int',
  {},
  builtin('int(value?, base=)', (py, value = 0, base = 10) => {
    const size = numberIn(plain(value));
    if (size !== undefined) return exactInteger(py, Math.trunc(size));
    const radix = integerOf(py, base);
    if (radix !== 10 && radix !== 8 && radix !== 16) py.run.unsupported(`base ${radix}`);
    const digits = radix === 10 ? /^[+-]?\d+$/ : radix === 8 ? /^[+-]?(0o)?[0-7]+$/i : /^[+-]?(0x)?[\da-f]+$/i;
    return toNumber(py, value, (text) =>
      digits.test(text) ? exactInteger(py, Number.parseInt(text.replace(/0o/i, ''), radix)) : undefined,
    );
  }),
);

export const BOOL = new PyClass('bool', [INT]);
BOOL.construct = builtin('bool(value?)', (py, value = false) => isTrue(py, value)).invoke;

export const FLOAT = builtinClass(
  'float',
  {},
  builtin('float(value?)', (py, value = 0) => {
    const size = numberIn(plain(value));
    if (size !== undefined) return new Float(size);
    if (value === 'inf' || value === '-inf') return new Float(Number(value.replace('inf', 'Infinity')));
    return toNumber(py, value, (text) =>
      /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? new Float(Number(text)) : undefined,
    );
  }),
);

export const BYTES = builtinClass<Bytes>(
  'bytes',
  {
    'decode(encoding=, errors=)': (py, { text }, encoding = null) => {
      if (encoding === 'utf-8-sig') return text.replace(/^\uFEFF/, '');
      requireUtf8(py, encoding, hasWildHole(text) ? text : text.replace(HOLES, ''));
      return text;
    },
    'hex()': (py, { text }) => tamed(py.run.unknown('bytes in hexadecimal', text)),
    'strip()': (py, { text }) =>
      new Bytes(isUncertain(text) ? py.run.derived(text) : strip(text, 'both', ' \t\n\r\v\f')),
  },
  builtin('bytes(text, encoding=)', (py, text, encoding = 'none') => {
    requireUtf8(py, encoding, textOf(py, text));
    return new Bytes(textOf(py, text));
  }),
);
