import { Unknown } from '../../unknown';
import { TYPED_DICT } from '../library/records';
import { classOf, findAttribute, getAttribute, OBJECT, setAttribute } from '../runtime/attributes';
import { call } from '../runtime/calls';
import { knownTextOf } from '../runtime/conversions';
import { dictOf } from '../runtime/dicts';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { type Body, functions } from '../runtime/signatures';
import { Callable, Instance, PyClass, Tuple, type Value } from '../runtime/values';

const ONLY_FOR_ANNOTATIONS = /\[\]$|^typing\.(?:Any|Literal|Optional|Union)$/;

function isSubclass(py: Interpreter, type: PyClass, wanted: Value): boolean {
  if (wanted instanceof Tuple) return wanted.items.some((each) => isSubclass(py, type, each));
  if ((wanted instanceof Unknown || wanted instanceof PyClass) && ONLY_FOR_ANNOTATIONS.test(wanted.name))
    py.run.unsupported('testing for a type that is meant for annotations');
  if (wanted instanceof PyClass && wanted.inherits(TYPED_DICT))
    raise('TypeError', 'TypedDict does not support instance checks');
  if (wanted instanceof Unknown) return py.run.choose(wanted.text);
  if (wanted instanceof Callable && !wanted.attributes) py.run.unsupported(`\`${wanted.name}\` as a type`);
  if (!(wanted instanceof PyClass)) raise('TypeError', 'isinstance() arg 2 must be a type or a tuple of types');
  return wanted === OBJECT || type.inherits(wanted);
}

export function isInstance(py: Interpreter, value: Value, type: Value): boolean {
  return value instanceof Unknown ? py.run.choose(value.text) : isSubclass(py, classOf(value), type);
}

/** An unknown object may lack any attribute. */
function optionalAttribute(py: Interpreter, target: Value, name: Value): Value | undefined {
  const found = findAttribute(py, target, knownTextOf(py, name));
  const isGuess = found instanceof Unknown && (target instanceof Unknown || found.foreign);
  return isGuess && !py.run.choose(found.text, true) ? undefined : found;
}

function decorator(receives: Callable['receives']): Body {
  return (_, target) => new Callable(receives, (py, args, keywords) => call(py, target, args, keywords), receives);
}

export const REFLECTION_FUNCTIONS = functions({
  'isinstance(value, type)': isInstance,
  'issubclass(type, ancestor)': (py, type, ancestor) =>
    type instanceof PyClass ? isSubclass(py, type, ancestor) : py.run.unsupported('this use of `issubclass`'),
  'type(value)': (py, value) => (value instanceof Unknown ? py.derived(value.text) : classOf(value)),
  'callable(value)': (py, value) =>
    value instanceof Unknown
      ? py.derived(value.text)
      : value instanceof Callable || value instanceof PyClass || classOf(value).find('__call__') !== undefined,
  'hasattr(target, name)': (py, target, name) => optionalAttribute(py, target, name) !== undefined,
  'getattr(target, name, fallback?)': (py, target, name, fallback) => {
    if (fallback === undefined) return getAttribute(py, target, knownTextOf(py, name));
    const found = optionalAttribute(py, target, name);
    return found === undefined ? fallback : found;
  },
  'setattr(target, name, value)': (py, target, name, value) => {
    setAttribute(py, target, knownTextOf(py, name), value);
    return null;
  },
  'vars(target)': (py, target) =>
    target instanceof Instance ? dictOf(py, target.attributes) : py.run.unsupported('this use of `vars`'),
  'staticmethod(target)': decorator('nothing'),
  'classmethod(target)': decorator('class'),
  'property(getter)': decorator('property'),
  'id(value)': (py) => py.unknown('the address of an object'),
  'hash(value)': (py) => py.unknown('a hash'),
});
