import { wordSet } from '../../../model/words';
import { tamed, Unknown } from '../../unknown';
import { traceOf } from './display';
import type { Interpreter } from './interpreter';
import { Callable, type Keywords, type Value } from './values';

/** Methods of times, digests and ids whose result is plain text. */
const GIVES_WORD = wordSet('ctime hexdigest isoformat');
const CHANGES_ITS_OBJECT = wordSet(
  'add append appendleft clear discard extend insert pop popleft remove setdefault update',
);

/** Remembers the object that a method was taken from, where the call may change it. */
export function callUnknownMethod(
  py: Interpreter,
  target: Unknown,
  name: string,
  args: readonly Value[],
  keywords: Keywords,
): Value {
  const result = callUnknown(py, new Unknown(target.text, `${target.name}.${name}`, target.foreign), args, keywords);
  if (CHANGES_ITS_OBJECT.has(name) && result instanceof Unknown) {
    py.forgetDecisions();
    Object.assign(target, { text: result.text });
  }
  return result;
}

/** Data and harmless modules only give an unknown result. Code that we have not read might do anything. */
export function callUnknown(py: Interpreter, callee: Unknown, args: readonly Value[], keywords: Keywords): Value {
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
  else if (method !== 'sort' && given.some((value) => value instanceof Callable))
    run.cloud(`it hands a function to something that depends on ${reason}`);
  const text = inputs === '' ? callee.text : run.derived(callee.text + inputs);
  const isWord = GIVES_WORD.has(method) || (method === 'strftime' && /^[\w%:.,+/ -]+$/.test(inputs));
  return isWord ? tamed(text) : new Unknown(text);
}
