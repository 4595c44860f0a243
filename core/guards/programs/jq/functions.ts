import { isJsonArray, isJsonObject, type Json } from '../../../model/json';
import { readJson, writeJson } from '../../json-text';
import { compile, matches, replaceMatches, searchAll } from '../../patterns';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import { UnmodelledJq } from './parse';
import { add, areEqual, asKnownString, asString, asText, isTruthy, JqError, membersOf, typeOf } from './values';

/** Takes the input and the values of its arguments. */
type ValueFunction = (run: Run, input: Json, args: readonly Json[]) => Json;

function regexOf(run: Run, pattern: Json | undefined, flags: Json | undefined): RegExp {
  const letters = asKnownString(flags ?? '');
  if (/[^gix]/.test(letters)) throw new UnmodelledJq();
  const regex = compile(run, 'pcre', asKnownString(pattern), letters.replace('g', ''));
  if (!regex) throw new JqError();
  return regex;
}

function substitute(everywhere: boolean): ValueFunction {
  return (run, input, [pattern, replacement, flags]) => {
    const text = asKnownString(input);
    const regex = regexOf(run, pattern, flags);
    if (regex.source.includes('(?<')) throw new UnmodelledJq();
    return replaceMatches(run, text, searchAll(run, regex, text).slice(0, everywhere ? undefined : 1), () =>
      asString(replacement),
    );
  };
}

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

const cell = (value: Json): string => (value === null ? '' : asText(value));
const shellQuoted = (value: Json): string =>
  typeof value === 'string' ? `'${value.replaceAll("'", "'\\''")}'` : asText(value);
const tabEscaped = (value: Json): string =>
  cell(value).replace(/[\\\t\n\r]/g, (character) => JSON.stringify(character).slice(1, -1));
const theTime: ValueFunction = (run) => run.unknownWord('the time');

/** Keyed by name; the number of arguments is not checked. */
export const VALUE_FUNCTIONS: ReadonlyMap<string, ValueFunction> = new Map(
  Object.entries<ValueFunction>({
    length,
    fromjson: fromJson,
    not: (_, input) => !isTruthy(input),
    type: (_, input) => typeOf(input),
    tostring: (_, input) => asText(input),
    tojson: (_, input) => writeJson(input),
    '@text': (_, input) => asText(input),
    '@json': (_, input) => writeJson(input),
    '@sh': (_, input) => (isJsonArray(input) ? input : [input]).map(shellQuoted).join(' '),
    '@tsv': (_, input) => membersOf(input).map(tabEscaped).join('\t'),
    ascii_downcase: (_, input) => asString(input).replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    ascii_upcase: (_, input) => asString(input).replace(/[a-z]/g, (letter) => letter.toUpperCase()),
    keys: (_, input) =>
      isJsonObject(input) ? Object.keys(input).sort() : membersOf(input).map((_item, position) => position),
    to_entries: (_, input) => Object.entries(isJsonObject(input) ? input : {}).map(([key, value]) => ({ key, value })),
    has: (_, input, [key]) => typeof input === 'object' && input !== null && Object.hasOwn(input, asText(key ?? null)),
    add: (run, input) => membersOf(input).reduce((sum, item) => add(run, sum, item), null),
    first: (_, input) => membersOf(input ?? []).at(0) ?? null,
    last: (_, input) => membersOf(input ?? []).at(-1) ?? null,
    any: (_, input) => membersOf(input).some(isTruthy),
    all: (_, input) => membersOf(input).every(isTruthy),
    join: (run, input, [separator]) => run.bounded(membersOf(input).map(cell).join(asString(separator))),
    split: (_, input, [separator, flags]) => {
      if (flags !== undefined) throw new UnmodelledJq();
      return input === '' ? [] : asKnownString(input).split(asKnownString(separator));
    },
    index: (run, input, [item = null]) => {
      const position = isJsonArray(input)
        ? input.findIndex((each) => areEqual(run, each, item))
        : asKnownString(input ?? '').indexOf(asKnownString(item));
      return position < 0 ? null : position;
    },
    contains: (run, input, [part = null]) => contains(run, input, part),
    startswith: affixTest((text, affix) => text.startsWith(affix)),
    endswith: affixTest((text, affix) => text.endsWith(affix)),
    ltrimstr: (_, input, [affix]) =>
      typeof input === 'string' && asKnownString(input).startsWith(asString(affix))
        ? input.slice(asString(affix).length)
        : input,
    rtrimstr: (_, input, [affix]) =>
      typeof input === 'string' && asKnownString(input).endsWith(asString(affix))
        ? input.slice(0, input.length - asString(affix).length)
        : input,
    test: (run, input, [pattern, flags]) => matches(run, regexOf(run, pattern, flags), asString(input)),
    sub: substitute(false),
    gsub: substitute(true),
    now: theTime,
    todate: theTime,
    todateiso8601: theTime,
    strftime: theTime,
    error: () => {
      throw new JqError();
    },
  }),
);
