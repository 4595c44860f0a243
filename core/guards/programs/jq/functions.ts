import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../../model/json';
import { readJson, writeJson } from '../../json-text';
import { isAscii } from '../../patterns';
import type { Run } from '../../run';
import { isUncertain, tamed } from '../../unknown';
import { UnmodelledJq } from './ast';
import {
  add,
  areEqual,
  asArray,
  asKey,
  asKnownString,
  asObject,
  asString,
  asText,
  compare,
  index,
  isTruthy,
  JqError,
  membersOf,
  typeOf,
} from './values';

/** Takes the input and the values of its arguments. */
type ValueFunction = (run: Run, input: Json, args: readonly Json[]) => Json;

function contains(run: Run, whole: Json, part: Json): boolean {
  if (typeof whole === 'string' && typeof part === 'string') return run.contains(whole, part);
  if (isJsonArray(whole) && isJsonArray(part))
    return part.every((item) => whole.some((each) => typeOf(each) === typeOf(item) && contains(run, each, item)));
  if (typeOf(whole) !== typeOf(part)) throw new JqError();
  if (isJsonObject(whole)) throw new UnmodelledJq();
  return whole === part;
}

function affixTest(test: (text: string, affix: string) => boolean): ValueFunction {
  return (run, input, [affix]) =>
    isUncertain(asString(input)) ? run.choose(asString(input)) : test(asString(input), asKnownString(affix));
}

function length(_: Run, input: Json): Json {
  if (typeof input === 'string') return [...asKnownString(input)].length;
  return input === null ? 0 : typeof input === 'number' ? Math.abs(input) : membersOf(input).length;
}

function fromJson(run: Run, input: Json): Json {
  const reading = readJson(run, asString(input));
  if (reading.kind === 'value') return reading.value;
  throw reading.kind === 'invalid' ? new JqError() : new UnmodelledJq();
}

function cell(value: Json): string {
  if (typeof value === 'object' && value !== null) throw new UnmodelledJq();
  return value === null ? '' : asText(value);
}

/** Rewrites characters, which cannot be done inside a hole. */
function rewritten(run: Run, text: string, rewrite: (text: string) => string): string {
  return isUncertain(text) ? run.derived(text) : rewrite(text);
}

function asAscii(value: Json): string {
  const text = asKnownString(asText(value));
  if (!isAscii(text)) throw new UnmodelledJq();
  return text;
}

function trimmed(fromStart: boolean): ValueFunction {
  return (run, input, [affix]) => {
    if (typeof input !== 'string' || typeof affix !== 'string') return input;
    const { length } = asKnownString(affix);
    return rewritten(run, input, (text) => {
      if (fromStart) return text.startsWith(affix) ? text.slice(length) : text;
      return text.endsWith(affix) ? text.slice(0, text.length - length) : text;
    });
  };
}

function toNumber(_: Run, input: Json): Json {
  if (typeof input === 'number') return input;
  if (!/^-?(0|[1-9]\d{0,14})$/.test(asKnownString(input))) throw new UnmodelledJq();
  return Number(input);
}

function has(_: Run, input: Json, [key]: readonly Json[]): Json {
  if (isJsonArray(input) && typeof key === 'number') return key >= 0 && key < input.length;
  return Object.hasOwn(asObject(input), asKnownString(key));
}

function entryOf({ key, value }: JsonObject): [string, Json] {
  if (typeof key !== 'string' || value === undefined) throw new UnmodelledJq();
  return [asKey(key), value];
}

function flattened(items: readonly Json[]): Json[] {
  return items.flatMap((item) => (isJsonArray(item) ? flattened(item) : [item]));
}

const sorted = (input: Json): Json[] => asArray(input).toSorted(compare);
const shellQuoted = (value: Json): string =>
  typeof value === 'string' ? `'${value.replaceAll("'", "'\\''")}'` : cell(value) || 'null';
const tabEscaped = (value: Json): string =>
  cell(value).replace(/[\\\t\n\r]/g, (character) => JSON.stringify(character).slice(1, -1));
const commaEscaped = (value: Json): string =>
  typeof value === 'string' ? `"${value.replaceAll('"', '""')}"` : cell(value);
const theTime: ValueFunction = (run) => run.unknownWord('the time');

/** The functions that give one value for each input, by name and number of arguments. */
export const VALUE_FUNCTIONS: ReadonlyMap<string, ValueFunction> = new Map(
  Object.entries<ValueFunction>({
    'length/0': length,
    'fromjson/0': fromJson,
    'tonumber/0': toNumber,
    'not/0': (_, input) => !isTruthy(input),
    'type/0': (_, input) => typeOf(input),
    'tostring/0': (_, input) => asText(input),
    'tojson/0': (_, input) => writeJson(input),
    '@text/0': (_, input) => asText(input),
    '@json/0': (_, input) => writeJson(input),
    '@sh/0': (_, input) => tamed((isJsonArray(input) ? input : [input]).map(shellQuoted).join(' ')),
    '@tsv/0': (_, input) => asArray(input).map(tabEscaped).join('\t'),
    '@csv/0': (_, input) => asArray(input).map(commaEscaped).join(','),
    '@base64/0': (_, input) => btoa(asAscii(input)),
    'ascii_downcase/0': (_, input) => asString(input).replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    'ascii_upcase/0': (_, input) => asString(input).replace(/[a-z]/g, (letter) => letter.toUpperCase()),
    'keys/0': (_, input) =>
      isJsonObject(input) ? Object.keys(input).sort() : membersOf(input).map((_item, position) => position),
    'keys_unsorted/0': (_, input) => Object.keys(asObject(input)),
    'to_entries/0': (_, input) => Object.entries(asObject(input)).map(([key, value]) => ({ key, value })),
    'from_entries/0': (_, input) => Object.fromEntries(asArray(input).map(asObject).map(entryOf)),
    'has/1': has,
    'getpath/1': (run, input, [path]) => asArray(path).reduce((target, key) => index(run, target, key), input),
    'add/0': (run, input) => membersOf(input).reduce((sum, item) => add(run, sum, item), null),
    'first/0': (run, input) => index(run, input, 0),
    'last/0': (run, input) => index(run, input, -1),
    'any/0': (_, input) => membersOf(input).some(isTruthy),
    'all/0': (_, input) => membersOf(input).every(isTruthy),
    'sort/0': (_, input) => sorted(input),
    'unique/0': (_, input) => [...new Set(sorted(input))],
    'min/0': (_, input) => sorted(input).at(0) ?? null,
    'max/0': (_, input) => sorted(input).at(-1) ?? null,
    'reverse/0': (_, input) => asArray(input).toReversed(),
    'flatten/0': (_, input) => flattened(asArray(input)),
    'join/1': (run, input, [separator]) => run.bounded(membersOf(input).map(cell).join(asString(separator))),
    'split/1': (_, input, [separator]) => (input === '' ? [] : asKnownString(input).split(asKnownString(separator))),
    'index/1': (run, input, [item = null]) => {
      if (isJsonArray(item) || item === '') throw new UnmodelledJq();
      const position = isJsonArray(input)
        ? input.findIndex((each) => areEqual(run, each, item))
        : asAscii(asString(input ?? '')).indexOf(asKnownString(item));
      return position < 0 ? null : position;
    },
    'contains/1': (run, input, [part = null]) => contains(run, input, part),
    'inside/1': (run, input, [whole = null]) => contains(run, whole, input),
    'startswith/1': affixTest((text, affix) => text.startsWith(affix)),
    'endswith/1': affixTest((text, affix) => text.endsWith(affix)),
    'ltrimstr/1': trimmed(true),
    'rtrimstr/1': trimmed(false),
    'now/0': theTime,
    'todate/0': theTime,
    'todateiso8601/0': theTime,
    'strftime/1': theTime,
    'error/1': (_, _input, [message]) => {
      throw typeof message === 'string' ? new JqError() : new UnmodelledJq();
    },
  }),
);
