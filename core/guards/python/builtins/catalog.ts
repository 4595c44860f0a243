import { isKnownCode } from '../../programs/scripts';
import { Unknown } from '../../unknown';
import { open, printTo, readInput } from '../library/files';
import { OBJECT } from '../runtime/attributes';
import { doubtIn, exactInteger, integerOf, knownTextOf, numberIn, textOf } from '../runtime/conversions';
import { represent, traceOf } from '../runtime/display';
import { EXCEPTIONS, raise } from '../runtime/errors';
import { exitWith } from '../runtime/exits';
import { importModule } from '../runtime/imports';
import type { Interpreter } from '../runtime/interpreter';
import { operate } from '../runtime/operators';
import { functions } from '../runtime/signatures';
import { kindOf, typedFrom } from '../runtime/typed';
import { Bytes, Float, Tuple, type Value } from '../runtime/values';
import { DICT, FROZEN_SET, LIST, SET, TUPLE } from './collections';
import { REFLECTION_FUNCTIONS } from './reflection';
import { BOOL, BYTES, FLOAT, INT } from './scalars';
import { SEQUENCE_FUNCTIONS } from './sequences';
import { STR } from './strings';

function sizeOfNumber(value: Value): number {
  return numberIn(value) ?? raise('TypeError', 'a number is required');
}

function round(py: Interpreter, value: Value, digits: Value = null): Value {
  if (value instanceof Unknown) return typedFrom(py, 'number', value.text);
  const size = sizeOfNumber(value);
  if (digits !== null)
    return Number.isInteger(size) && integerOf(py, digits) >= 0 ? value : py.unknown('a rounded number');
  return exactInteger(py, Math.abs(size) % 1 === 0.5 ? 2 * Math.round(size / 2) : Math.round(size));
}

/** Text that we cannot know is noted, since it may have been downloaded. */
function exec(py: Interpreter, code: Value): Value {
  const text = code instanceof Bytes ? code.text : textOf(py, code);
  if (isKnownCode(py.run, text)) py.run.unsupported('running text as code');
  return py.derived(text);
}

const OTHER_FUNCTIONS = functions({
  'print(*values, sep=, end=, file=, flush=)': (py, ...args) => printTo(py, ...args),
  'open(path, mode=, buffering=, encoding=, errors=, newline=:str)': (py, ...args) => open(py, ...args),
  'input()': (py) => readInput(py),
  'exit(code?)': (py, code = null) => exitWith(py, code),
  'quit(code?)': (py, code = null) => exitWith(py, code),
  'exec(code, *namespaces)': exec,
  'eval(code, *namespaces)': exec,
  '__import__(name)': (py, name) => {
    importModule(py, knownTextOf(py, name));
    return importModule(py, textOf(py, name).replace(/\..*/, ''));
  },
  'repr(value)': (py, value) => represent(py, value),
  'round(value, ndigits=)': round,
  'abs(value)': (py, value) => {
    if (value instanceof Unknown) return typedFrom(py, kindOf(value) ?? 'any', value.text);
    return value instanceof Float ? new Float(Math.abs(value.value)) : Math.abs(sizeOfNumber(value));
  },
  'divmod(left, right)': (py, left, right) =>
    new Tuple([operate(py, '//', left, right), operate(py, '%', left, right)]),
  'chr(code)': (py, code) => {
    if (doubtIn(code)) return py.run.derived(traceOf(py, [code]));
    const point = integerOf(py, code);
    return point >= 0 && point <= 0x10ffff
      ? String.fromCodePoint(point)
      : raise('ValueError', 'chr() arg not in range');
  },
  'ord(character)': (py, character) => {
    if (doubtIn(character)) return py.derived(doubtIn(character));
    const [only, more] = textOf(py, character);
    return only && !more ? (only.codePointAt(0) ?? 0) : raise('TypeError', 'ord() expected a character');
  },
});

let builtins: ReadonlyMap<string, Value> | undefined;

/** Built on first use: the files that define them import each other, which is also why tables wrap what they import. */
export function pythonBuiltins(): ReadonlyMap<string, Value> {
  const types = (): [string, Value][] =>
    [STR, INT, BOOL, FLOAT, BYTES, LIST, TUPLE, DICT, SET, FROZEN_SET, OBJECT].map((type) => [type.name, type]);
  builtins ??= new Map([...types(), ...EXCEPTIONS, ...SEQUENCE_FUNCTIONS, ...REFLECTION_FUNCTIONS, ...OTHER_FUNCTIONS]);
  return builtins;
}
