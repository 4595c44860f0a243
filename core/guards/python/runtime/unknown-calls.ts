import { wordSet } from '../../../model/words';
import { Unknown } from '../../unknown';
import { call } from './calls';
import { traceOf } from './display';
import type { Interpreter } from './interpreter';
import { typedAttribute } from './typed';
import { Callable, type Keywords, Typed, type Value } from './values';

const CHANGES_ITS_OBJECT = wordSet(
  'add append appendleft clear discard extend insert pop popleft remove setdefault update',
);

export function unknownAttribute(py: Interpreter, target: Unknown, attribute: string): Value {
  if (target instanceof Typed) return typedAttribute(py, target, attribute);
  return new Unknown(target.text, `${target.name}.${attribute}`, target.foreign);
}

/** Remembers the object that a method was taken from, where the call may change it. */
export function callUnknownMethod(
  py: Interpreter,
  target: Unknown,
  name: string,
  args: readonly Value[],
  keywords: Keywords,
): Value {
  const result = call(py, unknownAttribute(py, target, name), args, keywords);
  if (CHANGES_ITS_OBJECT.has(name) && result instanceof Unknown) {
    py.forgetDecisions();
    Object.assign(target, { text: result.text });
  }
  return result;
}

/** Data and harmless modules only give an unknown result. Code that we have not read might do anything. */
export function callUnknown(py: Interpreter, callee: Unknown, args: readonly Value[], keywords: Keywords): Value {
  if (callee instanceof Typed) return call(py, typedAttribute(py, callee, '__call__'), args, keywords);
  const { run } = py;
  const given = [...args, ...(keywords?.values() ?? [])];
  const inputs = traceOf(py, given);
  const method = callee.name.slice(callee.name.lastIndexOf('.') + 1);
  if (callee.foreign) {
    run.record({ kind: 'run', argv: [callee.name], input: run.trace(inputs), opaque: true });
    run.cloud(`it calls \`${callee.name}\`, which is not modelled`);
    return py.unknown(`what \`${callee.name}\` does`, inputs);
  }
  const { reason } = run.doubtAbout(callee.text);
  if (callee.name === '') run.cloud(`it calls something that depends on ${reason}`);
  else if (/^typing\.(?!TypeVar$)/.test(callee.name))
    run.cloud(`it calls \`${callee.name}\`, which is meant for annotations`);
  else if (method !== 'sort' && given.some((value) => value instanceof Callable))
    run.cloud(`it hands a function to something that depends on ${reason}`);
  return new Unknown(inputs === '' ? callee.text : run.derived(callee.text + inputs));
}
