import type { Json, JsonObject } from '../../../model/json';
import { compile, matches, replaceMatches, requireAscii, searchAll } from '../../patterns';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import { type Filter, UnmodelledJq } from './ast';
import { collect, type Scope, single } from './evaluate';
import { asKnownString, asString, JqError } from './values';

export const REGEX_FUNCTION = /^(?:(?:test|capture|splits)\/[12]|scan\/1|g?sub\/[23])$/;

/** `\K`, Python's named groups, and a `-` after a class in brackets, which only newer releases take. */
const NOT_AS_IN_PCRE = /\\K|\(\?P|\[[^\]]*(?:\\[dsw]|:\])-[^\]]/i;

export function outputsOfRegexCall(scope: Scope, signature: string, args: readonly Filter[], input: Json): Json[] {
  const { run } = scope;
  const [name = ''] = signature.split('/');
  const replacement = name.endsWith('sub') ? args[1] : undefined;
  const [pattern, flags] = args
    .filter((each) => each !== replacement)
    .map((each) => single(collect(scope, each, input)));
  const letters = asKnownString(flags ?? '');
  const regex = regexOf(run, pattern, letters);
  const text = asString(input);
  requireAscii(run, regex, text);
  if (name === 'test') return [matches(run, regex, text)];
  if (replacement && isUncertain(text)) return [run.derived(text)];

  const all = searchAll(run, regex, asKnownString(text));
  const everywhere = letters.includes('g') || (name !== 'sub' && name !== 'capture');
  // jq's releases differ on empty matches, and on whether `^` matches again after a replacement.
  if (
    all.some(([matched]) => matched === '') ||
    (everywhere && /(?<!\[)\^|\\b|\(\?<[=!]/.test(regex.source) && all.length > 0 && !isTrimming(regex))
  )
    throw new UnmodelledJq();
  const found = everywhere ? all : all.slice(0, 1);
  if (replacement)
    return [
      replaceMatches(run, text, found, (match) => asString(single(collect(scope, replacement, namedGroups(match))))),
    ];
  if (name === 'capture') return found.map(namedGroups);
  if (name === 'scan')
    return found.map(([matched, ...groups]) => (groups.length > 0 ? groups.map((group) => group ?? null) : matched));
  const starts = [0, ...found.map((match) => match.index + match[0].length)];
  return starts.map((start, position) => text.slice(start, found[position]?.index));
}

/** The usual way to trim, on which the releases agree. */
function isTrimming(regex: RegExp): boolean {
  return regex.source.startsWith('^\\s+|\\s+');
}

function regexOf(run: Run, pattern: Json | undefined, letters: string): RegExp {
  if (/[^gix]/.test(letters) || typeof pattern !== 'string' || NOT_AS_IN_PCRE.test(pattern)) throw new UnmodelledJq();
  const regex = compile(run, 'pcre', asKnownString(pattern), letters.replace('g', ''));
  if (!regex) throw new JqError();
  return regex;
}

function namedGroups({ groups = {} }: RegExpExecArray): JsonObject {
  return Object.fromEntries(Object.entries(groups).map(([name, text]) => [name, text ?? null]));
}
