import { wordSet } from '../../../model/words';
import { tamed, Unknown } from '../../unknown';
import { traceOf } from './display';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { Callable, type Keywords, SOME_OBJECT, type Value } from './values';

/** Methods of times, digests and ids whose result is plain text. */
const GIVES_WORD = wordSet('ctime hexdigest isoformat');
const CHANGES_ITS_OBJECT = wordSet(
  'add append appendleft clear discard extend insert pop popleft remove setdefault update',
);

/** Functions that reject text which is not in their format. */
const PARSES = wordSet('b64decode fromisoformat strptime urlsafe_b64decode');
const GIVES_OBJECT = /^(?:datetime\.(?:date|datetime)\.(?:now|today|utcnow)|uuid\.uuid[14])$/;
const MEMBERS_OF_OBJECT = wordSet(`
  astimezone ctime date day hex hour int isocalendar isoformat isoweekday microsecond minute month replace second strftime
  time timestamp timetuple toordinal tzinfo utcoffset weekday year`);

export function unknownAttribute({ text, name, foreign }: Unknown, attribute: string): Unknown {
  // The module and its class of the same name are often mixed up.
  if (name === 'datetime.datetime' && /^(?:datetime|timedelta|timezone|UTC)$/.test(attribute))
    raise('AttributeError', `type object 'datetime.datetime' has no attribute '${attribute}'`);
  const mayBeMissing = name === SOME_OBJECT && !MEMBERS_OF_OBJECT.has(attribute);
  return new Unknown(text, `${name}.${attribute}`, foreign || mayBeMissing);
}

/** Remembers the object that a method was taken from, where the call may change it. */
export function callUnknownMethod(
  py: Interpreter,
  target: Unknown,
  name: string,
  args: readonly Value[],
  keywords: Keywords,
): Value {
  const result = callUnknown(py, unknownAttribute(target, name), args, keywords);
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
  if (PARSES.has(method)) py.mayRaise('ValueError', text);
  const isWord = GIVES_WORD.has(method) || (method === 'strftime' && /^[\w%:.,+/ -]+$/.test(inputs));
  return isWord ? tamed(text) : new Unknown(text, GIVES_OBJECT.test(callee.name) ? SOME_OBJECT : '');
}
