import { isUncertain, Unknown } from '../../unknown';
import { callSpecial } from './calls';
import { holeFor, textOf, typeName } from './conversions';
import { keysOf } from './dicts';
import { argumentsOf, BASE_EXCEPTION, exceptionClass, RAISED_BY_US } from './errors';
import type { Interpreter } from './interpreter';
import { Bytes, Dict, Float, Instance, Native, PyClass, PySet, Tuple, type Value } from './values';

const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const MOST_TRACED_VALUES = 500;
/** Errors whose wording we reproduce. That of the others varies with the release. */
const PLAIN_ERRORS = new Set(['Exception', 'KeyError', 'SystemExit']);

/** What `str` gives. */
export function toText(py: Interpreter, value: Value): string {
  if (typeof value === 'string') return value;
  if (value instanceof Unknown) return holeFor(py, value);
  if (value instanceof Native && value.text) return value.text(py);
  const custom = callSpecial(py, value, '__str__');
  if (custom !== undefined) return textOf(py, custom);
  if (!(value instanceof Instance)) return represent(py, value);
  const { type, attributes, primitive } = value;
  if (type.members) {
    const showsValue = type.lineage.some(({ name }) => name === 'StrEnum' || name === 'IntEnum');
    return showsValue ? String(primitive) : `${type.name}.${toText(py, attributes.get('name') ?? '')}`;
  }
  if (!type.inherits(BASE_EXCEPTION)) return represent(py, value);
  const args = argumentsOf(value);
  if (attributes.has(RAISED_BY_US) && !PLAIN_ERRORS.has(type.name)) return py.run.unknown('the wording of an error');
  if (args.length !== 1) return args.length === 0 ? '' : represent(py, new Tuple(args));
  return (type.inherits(exceptionClass('KeyError')) ? represent : toText)(py, args[0] ?? null);
}

/** What `repr` gives. */
export function represent(py: Interpreter, value: Value): string {
  py.run.step(0.1);
  if (py.launch.language === 'starlark' && typeof value !== 'number')
    py.run.unsupported('showing such a value as text');
  if (typeof value === 'string') return quoted(py, value);
  if (value === null) return 'None';
  if (typeof value !== 'object') return typeof value === 'number' ? String(value) : value ? 'True' : 'False';
  if (value instanceof Float) return floatText(py, value.value);
  if (value instanceof Unknown) return holeFor(py, value);
  const all = (items: readonly Value[]): string => py.run.bounded(items.map((item) => represent(py, item)).join(', '));
  if (Array.isArray(value)) return `[${all(value)}]`;
  if (value instanceof Tuple && !value.type) return `(${all(value.items)}${value.items.length === 1 ? ',' : ''})`;
  if (value instanceof Dict && value.factory === null) {
    const pairs = Array.from(value.entries.values(), ([key, item]) => `${represent(py, key)}: ${represent(py, item)}`);
    return py.run.bounded(`{${pairs.join(', ')}}`);
  }
  if (value instanceof PyClass && !value.definedByScript && py.builtins.has(value.name))
    return `<class '${value.name}'>`;
  const custom = callSpecial(py, value, '__repr__');
  if (custom !== undefined) return textOf(py, custom);
  return py.run.unknown(`how \`${typeName(value)}\` is shown`, traceOf(py, [value]));
}

export function floatText(py: Interpreter, value: number): string {
  const size = Math.abs(value);
  if (value !== 0 && !(size >= 1e-4 && size < 1e16)) return py.run.unknownWord('how a number is shown');
  return Number.isInteger(value) ? `${Object.is(value, -0) ? '-' : ''}${value}.0` : String(value);
}

function quoted(py: Interpreter, text: string): string {
  if (isUncertain(text)) return py.run.derived(text);
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = text.replace(/[\\'\p{C}\p{Z}]/gu, (character) => {
    if (character === '\\' || character === quote) return `\\${character}`;
    if (character === ' ' || character === "'") return character;
    const code = (character.codePointAt(0) ?? 0).toString(16);
    const [letter, width] = code.length <= 2 ? ['x', 2] : code.length <= 4 ? ['u', 4] : ['U', 8];
    return ESCAPES[character] ?? `\\${letter}${code.padStart(width, '0')}`;
  });
  return py.run.bounded(quote + body + quote);
}

/** All the text inside some values, for following data into an unknown result or an effect. */
export function traceOf(py: Interpreter, values: readonly Value[]): string {
  const pending = values.slice(0, MOST_TRACED_VALUES);
  const texts: string[] = [];
  for (const value of pending) {
    if (typeof value === 'string') texts.push(value);
    else if (value instanceof Unknown || value instanceof Bytes) texts.push(value.text);
    else if (value instanceof Native && value.text) texts.push(value.text(py));
    else pending.push(...partsOf(value).slice(0, MOST_TRACED_VALUES - pending.length));
  }
  return py.run.bounded(texts.join(' '));
}

function partsOf(value: Value): readonly Value[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Tuple) return value.items;
  if (value instanceof PySet) return keysOf(value.members);
  if (value instanceof Instance) return [...value.attributes.values()];
  return value instanceof Dict ? [...value.entries.values()].flat(1) : [];
}
