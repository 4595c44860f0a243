import type { Json } from '../../../model/json';
import { wordSet } from '../../../model/words';
import { type Filter, IDENTITY, UnmodelledJq } from './ast';
import { attempt, bound, collect, combinations, type Definition, type Scope, single } from './evaluate';
import { VALUE_FUNCTIONS } from './functions';
import { updated } from './paths';
import { outputsOfRegexCall, REGEX_FUNCTION } from './regexes';
import { areEqual, asText, charged, isTruthy, JqError, JqHalt, membersOf, typeOf } from './values';

/** Takes its arguments as filters, and gives any number of values. */
type StreamFunction = (scope: Scope, input: Json, first: Filter, second: Filter) => readonly Json[];

const MEMBERS: Filter = { kind: 'iterate', target: IDENTITY };
const HALT_ERROR = 5;

function ofType(type: string): StreamFunction {
  return (_, input) => (typeOf(input) === type ? [input] : []);
}

function descendants(scope: Scope, input: Json): Json[] {
  scope.run.step(0.2);
  const members = typeof input === 'object' && input !== null ? membersOf(input) : [];
  return [input, ...members.flatMap((member) => descendants(scope, member))];
}

function mapped(scope: Scope, values: readonly Json[], filter: Filter): Json[] {
  return values.flatMap((value) => collect(scope, filter, value));
}

/** jq stops at that output, so an error further on never happens. */
function firstWhere(scope: Scope, filter: Filter, input: Json, test: (value: Json) => boolean): Json[] {
  const { values, failed } = attempt(scope, filter, input);
  const found = values.filter(test).slice(0, 1);
  if (failed && found.length === 0) throw new JqError();
  return found;
}

function hasOutput(scope: Scope, input: Json, source: Filter, test: Filter, truth: boolean): boolean {
  const tests: Filter = { kind: 'binary', operator: '|', left: source, right: test };
  return firstWhere(scope, tests, input, (value) => isTruthy(value) === truth).length > 0;
}

function halt(message: Json, status: Json): never {
  if (typeof status !== 'number' || !Number.isInteger(status) || status < 0) throw new UnmodelledJq();
  throw new JqHalt(status % 256, typeof message === 'string' ? message : `${asText(message)}\n`);
}

function range(scope: Scope, input: Json, end: Filter): Json[] {
  const length = single(collect(scope, end, input));
  if (typeof length !== 'number') throw new UnmodelledJq();
  scope.run.step(Math.max(0, length) / 5);
  return Array.from({ length: Math.max(0, Math.ceil(length)) }, (_, position) => position);
}

const STREAM_FUNCTIONS: ReadonlyMap<string, StreamFunction> = new Map(
  Object.entries<StreamFunction>({
    'empty/0': () => [],
    'env/0': ({ env }) => [Object.fromEntries(env.allExported())],
    'values/0': (_, input) => (input === null ? [] : [input]),
    'strings/0': ofType('string'),
    'numbers/0': ofType('number'),
    'objects/0': ofType('object'),
    'arrays/0': ofType('array'),
    'booleans/0': ofType('boolean'),
    'recurse/0': descendants,
    'range/1': range,
    'select/1': (scope, input, test) =>
      collect(scope, test, input).flatMap((value) => (isTruthy(value) ? [input] : [])),
    'map/1': (scope, input, filter) => [charged(scope.run, mapped(scope, membersOf(input), filter))],
    'first/1': (scope, input, filter) => firstWhere(scope, filter, input, () => true),
    'any/1': (scope, input, test) => [hasOutput(scope, input, MEMBERS, test, true)],
    'all/1': (scope, input, test) => [!hasOutput(scope, input, MEMBERS, test, false)],
    'any/2': (scope, input, source, test) => [hasOutput(scope, input, source, test, true)],
    'all/2': (scope, input, source, test) => [!hasOutput(scope, input, source, test, false)],
    'halt_error/0': (_, input) => halt(input, HALT_ERROR),
    'halt_error/1': (scope, input, status) => halt(input, single(collect(scope, status, input))),
    'IN/1': (scope, input, source) => [
      collect(scope, source, input).some((value) => areEqual(scope.run, value, input)),
    ],
    'del/1': (scope, input, place) => [updated(scope, place, input, () => undefined)],
    'with_entries/1': (scope, input, filter) => {
      const entries = membersOf(single(outputsOfCall(scope, 'to_entries/0', [], input)));
      return outputsOfCall(scope, 'from_entries/0', [], mapped(scope, entries, filter));
    },
  }),
);

const IGNORES_TEXT = wordSet('not/0 type/0 has/1');

export function isModelled(signature: string): boolean {
  return VALUE_FUNCTIONS.has(signature) || STREAM_FUNCTIONS.has(signature) || REGEX_FUNCTION.test(signature);
}

export function outputsOfCall(scope: Scope, signature: string, args: readonly Filter[], input: Json): readonly Json[] {
  const definition = scope.definitions?.get(signature);
  if (definition) return outputsOfDefinition(scope, definition, args, input);
  const stream = STREAM_FUNCTIONS.get(signature);
  // The signature says how many arguments there are.
  if (stream) return stream(scope, input, args[0] as Filter, args[1] as Filter);
  // Some leave a hole as it is where they would have changed the text, as `ascii_downcase` does.
  scope.run.inexact ||= !IGNORES_TEXT.has(signature);
  const implementation = VALUE_FUNCTIONS.get(signature);
  if (!implementation) return outputsOfRegexCall(scope, signature, args, input);
  const choices = args.map((argument) => collect(scope, argument, input));
  return combinations(scope.run, choices).map((values) => implementation(scope.run, input, values));
}

function outputsOfDefinition(caller: Scope, definition: Definition, args: readonly Filter[], input: Json): Json[] {
  const definitions = new Map(definition.scope.definitions);
  let scope: Scope = { ...definition.scope, definitions };
  for (const [position, name] of definition.parameters.entries()) {
    const body = args[position] as Filter;
    if (name.startsWith('$')) scope = bound(scope, name.slice(1), single(collect(caller, body, input)));
    else definitions.set(`${name}/0`, { parameters: [], body, scope: caller });
  }
  return caller.run.within(caller.run.source, () => collect(scope, definition.body, input));
}
