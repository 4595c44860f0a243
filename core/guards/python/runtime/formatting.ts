import { isUncertain, Unknown } from '../../unknown';
import { getAttribute } from './attributes';
import { charactersOf, doubtIn, numberIn, typeName } from './conversions';
import { represent, toText, traceOf } from './display';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { getItem } from './subscripts';
import { isScalar, mayBe } from './typed';
import { Dict, Float, Instance, type Keywords, Tuple, Typed, type Value } from './values';

const SPECIFICATION = /^(?:(.)?([<>^]))?(0)?(\d*)(,)?(?:\.(\d+))?([sdf%])?$/u;
const TEXT_FORMAT = /^(?:.?[<>^])?\d*(?:\.\d+)?s?$/u;
const NUMBER_FORMAT = /^(?:.?[<>^=])?[-+ ]?z?#?\d*[,_]?(?:\.\d+)?[b-gnoxEFGX%]?$/u;

/** One field of an f-string or of `str.format`. */
export function formatField(py: Interpreter, given: Value, conversion: string, specification: string): string {
  if (conversion === 'a') return py.run.unknown('text in ASCII', traceOf(py, [given]));
  // How an enum that is also a string is formatted changed in Python 3.11.
  if (given instanceof Instance && given.primitive !== undefined && toText(py, given) !== String(given.primitive))
    return py.run.unknown('how an enum is formatted');
  const value = conversion === 'r' ? represent(py, given) : conversion === 's' ? toText(py, given) : given;
  if (specification === '') return toText(py, value);
  const doubt = doubtIn(value) + doubtIn(specification);
  if (doubt) {
    const grammar =
      typeof value === 'string'
        ? TEXT_FORMAT
        : value instanceof Typed && value.type === 'number'
          ? NUMBER_FORMAT
          : undefined;
    if (grammar && !isUncertain(specification) && !grammar.test(specification))
      raise('ValueError', `invalid format \`${specification}\``);
    return py.run.derived(doubt);
  }
  const size = numberIn(value);
  if (value === null || Array.isArray(value) || value instanceof Dict)
    raise('TypeError', `unsupported format string passed to ${typeName(value)}.__format__`);
  const parts = SPECIFICATION.exec(specification);
  if (!parts || (size === undefined && typeof value !== 'string'))
    py.run.unsupported(`the format \`${specification}\``);
  const [, fill, align, zero, width, grouping, precision, type] = parts;
  const fits = size === undefined ? !grouping && !zero && (type ?? 's') === 's' : type !== 's';
  if (!fits || (type === 'd' && value instanceof Float)) raise('ValueError', `invalid format \`${specification}\``);
  const digits = precision === undefined ? undefined : Number(precision);
  let text =
    size === undefined ? [...String(value)].slice(0, digits).join('') : numberText(py, value, size, digits, type);
  if (grouping) text = text.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
  if (isUncertain(text) || (zero && (align || grouping || text.startsWith('-')))) return py.run.unknownWord('a number');
  return pad(py, text, Number(width), align ?? (size === undefined ? '<' : '>'), fill ?? zero ?? ' ');
}

function numberText(py: Interpreter, value: Value, size: number, digits: number | undefined, type = ''): string {
  if (type === 'd' || (type === '' && digits === undefined)) return toText(py, value instanceof Float ? value : size);
  const [scaled, places] = [type === '%' ? size * 100 : size, digits ?? 6];
  // Python rounds an exact half to even, and JavaScript away from zero.
  const isHalf = Math.abs(scaled * 10 ** places) % 1 === 0.5;
  if (type === '' || isHalf || places > 15 || !(Math.abs(scaled) < 1e15)) return py.run.unknownWord('a number');
  return scaled.toFixed(places) + (type === '%' ? '%' : '');
}

export function pad(py: Interpreter, text: string, width: number, align: string, fill: string): string {
  const missing = Math.max(width - charactersOf(text).length, 0);
  py.run.reserve(missing);
  const before = align === '<' ? 0 : align === '>' ? missing : missing >> 1;
  return fill.repeat(before) + text + fill.repeat(missing - before);
}

/** `str.format` */
export function braceFormat(py: Interpreter, template: string, args: readonly Value[], keywords: Keywords): string {
  if (isUncertain(template)) return py.run.derived(traceOf(py, [template, ...args]));
  let position = 0;
  const field = /\{\{|\}\}|\{(\w*)((?:\.\w+)*)(?:!([rsa]))?(?::([^{}]*))?\}|[{}]/g;
  return template.replace(
    field,
    (text, name: string | undefined, path: string, conversion = '', specification = '') => {
      if (name === undefined) return text.length === 2 ? text.charAt(0) : py.run.unsupported('this format string');
      const isPositional = /^\d*$/.test(name);
      const root = isPositional ? args[name === '' ? position++ : Number(name)] : keywords?.get(name);
      if (root === undefined) raise(isPositional ? 'IndexError' : 'KeyError', name || 'too few values for the format');
      const names = path.split('.').slice(1);
      const value = names.reduce((owner: Value, attribute) => getAttribute(py, owner, attribute), root);
      return py.run.bounded(formatField(py, value, conversion, specification));
    },
  );
}

/** The `%` operator on a string. */
export function percentFormat(py: Interpreter, template: string, operand: Value): string {
  if (isUncertain(template) || (operand instanceof Unknown && !isScalar(operand)))
    return py.run.derived(traceOf(py, [template, operand]));
  const pending = operand instanceof Tuple ? [...operand.items] : [operand];
  const field = /%(?:\((\w+)\))?([-0]?)(\d*)(\.\d+)?([\s\S]?)/g;
  const result = template.replace(field, (text, key: string | undefined, flag, width, precision = '', type: string) => {
    if (text === '%%') return '%';
    if (!/[srdif]/.test(type)) py.run.unsupported(`the format \`${text}\``);
    const value = key === undefined ? pending.shift() : getItem(py, operand, key);
    if (value === undefined) raise('TypeError', 'not enough arguments for format string');
    const align = width === '' ? '' : flag === '-' ? '<' : flag === '0' && /[dif]/.test(type) ? '0' : '>';
    if (type === 's' || type === 'r') return py.run.bounded(formatField(py, value, type, align + width + precision));
    if (value instanceof Unknown && mayBe(value, 'number')) return py.run.derived(value.text);
    const size = numberIn(value) ?? raise('TypeError', `%${type} format: a number is required`);
    if (type === 'f') return formatField(py, new Float(size), '', `${align}${width}${precision}f`);
    return formatField(py, Math.trunc(size), '', `${align}${width}d`);
  });
  if (pending.length > 0 && !(operand instanceof Dict) && !Array.isArray(operand))
    raise('TypeError', 'not all arguments converted during string formatting');
  return result;
}
