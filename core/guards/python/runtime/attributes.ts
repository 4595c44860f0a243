import { wordSet } from '../../../model/words';
import { Unknown } from '../../unknown';
import { DICT, FROZEN_SET, LIST, SET, TUPLE } from '../builtins/collections';
import { BOOL, BYTES, FLOAT, INT } from '../builtins/scalars';
import { STR } from '../builtins/strings';
import { call } from './calls';
import { contains } from './comparisons';
import { argumentsOf, BASE_EXCEPTION, mayHaveDetail, raise, SYSTEM_EXIT } from './errors';
import { moduleMember } from './imports';
import type { Interpreter } from './interpreter';
import { changeUnknown } from './subscripts';
import { unknownAttribute } from './unknown-calls';
import { Bytes, Callable, Dict, Float, Instance, Module, Native, PyClass, PySet, Tuple, type Value } from './values';

const NONE_TYPE = new PyClass('NoneType');
const FUNCTION = new PyClass('function');
const MODULE = new PyClass('module');
const UNKNOWN = new PyClass('unknown');
const TYPE = new PyClass('type');
export const OBJECT = new PyClass('object');

/** Real attributes of the basic types that we lack. Any other name is an AttributeError. */
const UNMODELLED = wordSet(`
  as_integer_ratio bit_count bit_length clear conjugate default_factory denominator difference_update elements
  expandtabs format_map from_bytes fromhex hex imag intersection_update is_integer isdecimal isnumeric
  isprintable istitle maketrans most_common move_to_end numerator pop popitem real swapcase symmetric_difference_update
  to_bytes translate`);

export function classOf(value: Value): PyClass {
  if (typeof value === 'string') return STR;
  if (value instanceof Dict) return DICT;
  if (value instanceof Native || value instanceof Instance) return value.type;
  if (Array.isArray(value)) return LIST;
  if (value === null) return NONE_TYPE;
  if (typeof value !== 'object') return typeof value === 'number' ? INT : BOOL;
  if (value instanceof Tuple) return value.type ?? TUPLE;
  if (value instanceof PySet) return value.frozen ? FROZEN_SET : SET;
  if (value instanceof Float) return FLOAT;
  if (value instanceof Bytes) return BYTES;
  if (value instanceof Module) return MODULE;
  return value instanceof Callable ? FUNCTION : value instanceof PyClass ? TYPE : UNKNOWN;
}

/** What a member of a class is when reached through `self`. */
export function bind(py: Interpreter, member: Value, self: Value, type: PyClass): Value {
  if (!(member instanceof Callable) || member.receives === 'nothing') return member;
  if (member.receives === 'property') return call(py, member, [self]);
  const first = member.receives === 'class' ? type : self;
  return new Callable(member.name, (_, args, keywords) => member.invoke(py, [first, ...args], keywords));
}

/** A method of a basic type or of the library, which can be called without being bound first. */
export function builtinMethod(target: Value, name: string): Callable | undefined {
  if (target instanceof Module || target instanceof Instance || target instanceof Tuple) return undefined;
  const member = classOf(target).find(name);
  return member instanceof Callable && member.receives === 'instance' ? member : undefined;
}

export function getAttribute(py: Interpreter, target: Value, name: string): Value {
  const found = findAttribute(py, target, name);
  if (found !== undefined) return found;
  const owner = target instanceof Module ? `module '${target.name}'` : `'${classOf(target).name}' object`;
  return raise('AttributeError', `${owner} has no attribute '${name}'`);
}

/** Undefined only where Python, too, has no such attribute. */
export function findAttribute(py: Interpreter, target: Value, name: string): Value | undefined {
  if (target instanceof Module) return moduleMember(py, target, name);
  if (target instanceof Unknown) return unknownAttribute(py, target, name);
  const own = ownAttribute(py, target, name);
  if (own !== undefined) return own;
  const type = classOf(target);
  const member = type.find(name);
  if (member !== undefined) return bind(py, member, target, type);
  if (name === '__class__') return type;
  if (target instanceof Instance && target.primitive !== undefined) return findAttribute(py, target.primitive, name);
  if (target instanceof Instance && type.inherits(BASE_EXCEPTION) && !type.definedByScript)
    return mayHaveDetail(type, name) ? py.unknown('the details of an error') : undefined;
  if (/^__|^_\w+_$/.test(name) || !isFullyModelled(target, name))
    py.run.unsupported(`\`${target instanceof PyClass ? target.name : type.name}.${name}\``);
  return undefined;
}

function isFullyModelled(target: Value, name: string): boolean {
  if (target instanceof Instance)
    return (
      !target.type.inherits(BASE_EXCEPTION) && (target.type.definedByScript || target.type.name.endsWith('Namespace'))
    );
  if (target instanceof Callable) return target.attributes !== undefined;
  if (target instanceof Tuple && target.type) return false;
  if (target instanceof PyClass) return target.definedByScript;
  return target === null || !(target instanceof Native || target instanceof Bytes || UNMODELLED.has(name));
}

function ownAttribute(py: Interpreter, target: Value, name: string): Value | undefined {
  if (target instanceof Native) return target.property?.(py, name);
  if (target instanceof Instance) {
    const isExitCode = name === 'code' && target.type.inherits(SYSTEM_EXIT) && !target.attributes.has(name);
    return isExitCode ? (argumentsOf(target)[0] ?? null) : target.attributes.get(name);
  }
  if (target instanceof Tuple)
    return target.items[target.type?.fields?.findIndex((field) => field.name === name) ?? -1];
  if (!(target instanceof Callable || target instanceof PyClass)) return undefined;
  if (name === '__name__') return target.name;
  return target instanceof Callable ? target.attributes?.get(name) : classAttribute(py, target, name);
}

function classAttribute(py: Interpreter, type: PyClass, name: string): Value | undefined {
  const member = type.find(name);
  if (!(member instanceof Callable) || member.receives === 'nothing') return member;
  if (member.receives === 'class') return bind(py, member, type, type);
  if (member.attributes) return member;
  // Our own methods trust that `self` is of their type.
  return new Callable(name, (_, args, keywords) => {
    if (!classOf(args[0] ?? null).inherits(type)) py.run.unsupported(`\`${type.name}.${name}\` on another type`);
    return member.invoke(py, args, keywords);
  });
}

function leavesOut(py: Interpreter, slots: Value | undefined, name: string): boolean {
  return slots !== undefined && !contains(py, slots, name) && !contains(py, slots, '__dict__');
}

export function setAttribute(py: Interpreter, target: Value, name: string, value: Value): void {
  if (target instanceof Instance) {
    const member = target.type.find(name);
    if (target.type.frozen || (member instanceof Callable && member.receives === 'property'))
      raise('AttributeError', `cannot assign to field '${name}'`);
    if (target.type.lineage.every(({ attributes }) => leavesOut(py, attributes.get('__slots__'), name)))
      raise('AttributeError', `'${name}' is not among the slots of '${target.type.name}'`);
    target.attributes.set(name, value);
  } else if (target instanceof Module && !(target.library && name.startsWith('_'))) target.globals.set(name, value);
  else if (target instanceof Unknown) changeUnknown(py, target, [value]);
  else if (target instanceof PyClass && target.definedByScript && !name.startsWith('__'))
    target.attributes.set(name, value);
  else if (target instanceof Callable && target.attributes) target.attributes.set(name, value);
  else if (!(target instanceof Native && target.assign?.(py, name, value)))
    py.run.unsupported(`assigning to \`${classOf(target).name}.${name}\``);
}
