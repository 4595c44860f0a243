import { Unknown } from '../../unknown';
import { typeName } from './conversions';
import { BASE_EXCEPTION, raise } from './errors';
import type { Interpreter } from './interpreter';
import { callUnknown } from './unknown-calls';
import { Callable, Instance, type Keywords, Native, PyClass, Tuple, type Value } from './values';

export function call(py: Interpreter, callee: Value, args: readonly Value[], keywords?: Keywords): Value {
  if (callee instanceof Callable) return callee.invoke(py, args, keywords);
  if (callee instanceof PyClass) return instantiate(py, callee, args, keywords);
  if (callee instanceof Unknown) return callUnknown(py, callee, args, keywords);
  const method = callee instanceof Instance ? callee.type.find('__call__') : undefined;
  if (method) return call(py, method, [callee, ...args], keywords);
  if (callee instanceof Native) py.run.unsupported(`calling \`${typeName(callee)}\``);
  return raise('TypeError', `'${typeName(callee)}' object is not callable`);
}

/** Calls a method such as `__len__`. Undefined if the script defined none for this value. */
export function callSpecial(py: Interpreter, self: Value, name: string, ...args: Value[]): Value | undefined {
  const method = self instanceof Instance || self instanceof Tuple ? self.type?.find(name) : undefined;
  return method === undefined ? undefined : call(py, method, [self, ...args]);
}

function isAbstract(member: Value | undefined): boolean {
  return member instanceof Callable && member.attributes?.has('__isabstractmethod__') === true;
}

function instantiate(py: Interpreter, type: PyClass, args: readonly Value[], keywords: Keywords): Value {
  if (type.construct) return type.construct(py, args, keywords);
  const isException = type.inherits(BASE_EXCEPTION);
  if (!type.definedByScript && !isException && type.name !== 'object') py.run.unsupported(`\`${type.name}()\``);
  if (
    type.abstract &&
    type.lineage.some(({ attributes }) => [...attributes.keys()].some((name) => isAbstract(type.find(name))))
  )
    raise('TypeError', `can't instantiate abstract class ${type.name}`);
  const instance = new Instance(type);
  if (isException) instance.attributes.set('args', new Tuple(args));
  const initialize = type.find('__init__');
  if (!initialize && (args.length > 0 || keywords)) raise('TypeError', `${type.name}() takes no arguments`);
  if (initialize && call(py, initialize, [instance, ...args], keywords) !== null)
    raise('TypeError', '__init__() should return None');
  return instance;
}
