import { readJson } from '../../json-text';
import { tamed, Unknown } from '../../unknown';
import { pairsOf, sorted } from '../builtins/collections';
import { getAttribute } from '../runtime/attributes';
import { call } from '../runtime/calls';
import { holeFor, integerOf, isTrue, textOf, typeName } from '../runtime/conversions';
import { keysOf, lookUp, store } from '../runtime/dicts';
import { floatText } from '../runtime/display';
import { exceptionClass, raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import { isTuple } from '../runtime/operators';
import { keywordsIn, library } from '../runtime/signatures';
import { mayBe } from '../runtime/typed';
import { Bytes, Dict, Float, plain, Typed, type Value } from '../runtime/values';
import { writeTo } from './files';

const DECODE_ERROR = exceptionClass('JSONDecodeError', 'ValueError');
const SERIALIZABLE = ['number', 'list', 'Counter', 'version_info', 'struct_time', 'stat_result', 'ParseResult'];
/** Everything outside printable ASCII but holes. */
const NEEDS_ESCAPE = /[\u007f-\uf5ff\uf800-\uffff]/g;

function isTable(data: unknown): data is Readonly<Record<string, unknown>> {
  const prototype = Object.getPrototypeOf(data ?? 0);
  return prototype === Object.prototype || prototype === null;
}

/** Parsed JSON, YAML or TOML as Python has it. */
export function fromData(py: Interpreter, data: unknown): Value {
  py.run.step(0.05);
  if (typeof data === 'string' || typeof data === 'boolean' || data === null) return data;
  if (typeof data === 'number') return Number.isSafeInteger(data) ? data : new Float(data);
  if (Array.isArray(data)) return data.map((item) => fromData(py, item));
  const dict = new Dict();
  if (data instanceof Map) for (const [key, item] of data) store(py, dict, fromData(py, key), fromData(py, item));
  else if (isTable(data)) for (const key of Object.keys(data)) store(py, dict, key, fromData(py, data[key]));
  else return py.unknown('a date or a tagged value');
  dict.fromJson = true;
  return dict;
}

export function contentOf(py: Interpreter, source: Value): string {
  return source instanceof Bytes ? source.text : textOf(py, source);
}

export function readWhole(py: Interpreter, file: Value): string {
  return contentOf(py, call(py, getAttribute(py, file, 'read'), []));
}

function decode(py: Interpreter, text: string): Value {
  const reading = readJson(py.run, py.run.bounded(text));
  if (reading.kind === 'value') return fromData(py, reading.value);
  if (reading.kind === 'invalid') {
    if (/NaN|Infinity/.test(text)) py.run.unsupported('JSON with NaN or Infinity');
    raise(DECODE_ERROR, 'the text is not JSON');
  }
  py.mayRaise(DECODE_ERROR, text);
  return py.derived(text);
}

class Encoder {
  private readonly indent: string | undefined;
  private readonly separators: readonly string[];

  constructor(
    private readonly py: Interpreter,
    private readonly options: ReadonlyMap<string, Value>,
  ) {
    for (const name of options.keys())
      if (!/^(indent|separators|sort_keys|ensure_ascii|default)$/.test(name))
        py.run.unsupported(`\`json\` with \`${name}=\``);
    const [indent = null, separators = null] = [options.get('indent'), options.get('separators')];
    this.indent =
      indent === null
        ? undefined
        : typeof indent === 'string'
          ? indent
          : ' '.repeat(Math.max(integerOf(py, indent), 0));
    this.separators =
      separators === null
        ? [indent === null ? ', ' : ',', ': ']
        : listOf(py, separators).map((each) => textOf(py, each));
  }

  encode(given: Value, margin = '\n'): string {
    const { py } = this;
    const value = plain(given);
    py.run.step(0.1);
    if (typeof value === 'string') return this.quote(value);
    if (value === null || typeof value !== 'object') return String(value);
    if (value instanceof Float) return floatText(py, value.value);
    if (value instanceof Unknown && mayBe(value, ...SERIALIZABLE)) return holeFor(py, value);
    const inner = margin + (this.indent ?? '');
    const wrap = (open: string, parts: readonly string[], close: string): string => {
      const [before, after] = this.indent === undefined || parts.length === 0 ? ['', ''] : [inner, margin];
      return py.run.bounded(open + before + parts.join(this.separators[0] + before) + after + close);
    };
    if (Array.isArray(value) || isTuple(value))
      return wrap(
        '[',
        listOf(py, value).map((item) => this.encode(item, inner)),
        ']',
      );
    if (value instanceof Dict) {
      const pairs = this.pairs(value).map(
        ([key, item]) => this.key(key) + this.separators[1] + this.encode(item, inner),
      );
      return wrap('{', pairs, '}');
    }
    const fallback = this.options.get('default') ?? null;
    if (fallback === null)
      raise(
        'TypeError',
        `Object of type ${value instanceof Typed ? value.type : typeName(value)} is not JSON serializable`,
      );
    return this.encode(call(py, fallback, [value]), margin);
  }

  private pairs(dict: Dict): (readonly [Value, Value])[] {
    const { py } = this;
    if (!isTrue(py, this.options.get('sort_keys') ?? false)) return pairsOf(py, dict);
    return sorted(py, keysOf(dict), null, false).map((key) => [key, lookUp(py, dict, key) ?? null]);
  }

  private key(given: Value): string {
    const key = plain(given);
    if (key === null || typeof key !== 'object' || key instanceof Float || key instanceof Unknown)
      return this.quote(typeof key === 'string' ? key : this.encode(key));
    return raise('TypeError', `keys must be str, int, float, bool or None, not ${typeName(key)}`);
  }

  private quote(text: string): string {
    const quoted = tamed(JSON.stringify(text));
    if (!isTrue(this.py, this.options.get('ensure_ascii') ?? true)) return quoted;
    return quoted.replace(NEEDS_ESCAPE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  }
}

export function encodeJson(py: Interpreter, value: Value, options: ReadonlyMap<string, Value>): string {
  const text = new Encoder(py, options).encode(value);
  const answer = value instanceof Dict ? value.entries.get('hookSpecificOutput')?.[1] : value;
  if (answer instanceof Unknown) py.unknownAnswers.push(text);
  return text;
}

export const JSON_LIBRARY = library(
  {
    'loads(text)': (py, text) => decode(py, contentOf(py, text)),
    'load(file)': (py, file) => decode(py, readWhole(py, file)),
    'dumps(value, **options)': (py, value, options) => encodeJson(py, value, keywordsIn(options)),
    'dump(value, file, **options)': (py, value, file, options) => {
      writeTo(py, file, encodeJson(py, value, keywordsIn(options)));
      return null;
    },
  },
  { JSONDecodeError: DECODE_ERROR },
);
