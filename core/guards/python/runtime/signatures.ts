import { memoize } from '../../../model/memo';
import { words } from '../../../model/words';
import { Unknown } from '../../unknown';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { mayBe } from './typed';
import {
  Callable,
  Dict,
  type Invoke,
  type Keywords,
  type LazyMember,
  type Library,
  PyClass,
  type Value,
} from './values';

/** Optional arguments that were not given are undefined, so that default values apply. */
export type Body = (py: Interpreter, ...args: Value[]) => Value;
export type Method<Self> = (py: Interpreter, self: Self, ...args: Value[]) => Value;

/**
 * Makes a function from a heading such as `split(text, sep=, maxsplit=)`. A parameter is `required`, `optional?`,
 * `optional_or_keyword=`, `required_or_keyword!:type`, `*others` (a list) or `**others` (a dict); those after a bare `*` are
 * keywords only. It may end in the types or strings that it takes: `:number|'all'`. Any other call that does not fit is
 * not modelled: the real function may take more than we do.
 */
export function builtin(heading: string, body: Body, receives: Callable['receives'] = 'nothing'): Callable {
  const name = heading.slice(0, heading.indexOf('('));
  // A script calls a few of the hundreds that there are, so each heading is read on its first call.
  let invoke: Invoke | undefined;
  return new Callable(
    name,
    (py, args, keywords) => {
      invoke ??= invokerOf(heading, body, receives);
      return invoke(py, args, keywords);
    },
    receives,
  );
}

interface Check {
  readonly index: number;
  readonly written: string;
  readonly types: readonly string[];
}

function checking(name: string, checks: readonly Check[], body: Body): Body {
  return (py, ...args) => {
    for (const { index, written, types } of checks) {
      const given = args[index];
      if (given === undefined && written.endsWith('!'))
        raise('TypeError', `${name}() needs \`${written.slice(0, -1)}\``);
      const isLeftOut = given === undefined || (given === null && /[=?]$/.test(written));
      if (isLeftOut || mayBe(given, ...types)) continue;
      const isWrongWord = typeof given === 'string' && types[0]?.startsWith("'");
      raise(isWrongWord ? 'ValueError' : 'TypeError', `${name}() needs ${types.join(' or ')}`);
    }
    return body(py, ...args);
  };
}

/** Remembered, since the methods of an unknown value are made afresh on each use. */
const readHeading = memoize((heading) => {
  const [name = '', ...parameters] = heading.split(/[(), ]+/).filter(Boolean);
  const firstKeyword = parameters.indexOf('*');
  if (firstKeyword >= 0) parameters.splice(firstKeyword, 1);
  const checks: Check[] = [];
  for (const [index, parameter] of parameters.entries()) {
    if (!parameter.includes(':')) continue;
    const [written = '', ...types] = parameter.split(/[:|]/);
    checks.push({ index, written, types });
    parameters[index] = written.replace('!', '=');
  }
  const required = parameters.filter((parameter) => /^\w+$/.test(parameter)).length;
  const star = parameters.findIndex((parameter) => /^\*\w/.test(parameter));
  const doubleStar = parameters.findIndex((parameter) => parameter.startsWith('**'));
  return { name, parameters, checks, required, firstKeyword, star, doubleStar };
});

function invokerOf(heading: string, unchecked: Body, receives: Callable['receives']): Invoke {
  const { name, parameters, checks, required, firstKeyword, star, doubleStar } = readHeading(
    receives === 'nothing' ? heading : heading.replace('(', '(self, '),
  );
  const body = checks.length > 0 ? checking(name, checks, unchecked) : unchecked;
  const most = star >= 0 ? Number.POSITIVE_INFINITY : doubleStar >= 0 ? doubleStar : parameters.length;
  return (py, args, keywords) => {
    if (firstKeyword >= 0 && args.length > firstKeyword) raise('TypeError', `${name}() takes its options by keyword`);
    if (args.length < required || args.length > most) py.run.unsupported(`\`${name}\` with these arguments`);
    if (!keywords && star < 0 && doubleStar < 0) return body(py, ...args);
    const bound = args.slice(0, star < 0 ? undefined : star);
    const others = new Dict();
    if (star >= 0) bound[star] = args.slice(star);
    if (doubleStar >= 0) bound[doubleStar] = others;
    for (const [keyword, value] of keywords ?? []) {
      const index = parameters.indexOf(`${keyword}=`);
      if (index >= 0 && bound[index] === undefined) bound[index] = value;
      else if (index < 0 && doubleStar >= 0) others.entries.set(keyword, [keyword, value]);
      else py.run.unsupported(`\`${name}\` with \`${keyword}=\``);
    }
    return body(py, ...bound);
  };
}

function table(bodies: Readonly<Record<string, Body>>, receives: Callable['receives']): Map<string, Value> {
  const callables = Object.entries(bodies).map(([heading, body]) => builtin(heading, body, receives));
  return new Map(callables.map((callable) => [callable.name, callable]));
}

export function functions(bodies: Readonly<Record<string, Body>>): Map<string, Value> {
  return table(bodies, 'nothing');
}

/** Their headings leave out `self`. */
export function methods<Self>(bodies: Readonly<Record<string, Method<Self>>>): Map<string, Value> {
  return table(bodies as Readonly<Record<string, Body>>, 'instance');
}

export function builtinClass<Self>(
  name: string,
  bodies: Readonly<Record<string, Method<Self>>>,
  construct?: Callable,
): PyClass {
  const type = new PyClass(name, [], methods(bodies));
  type.construct = construct?.invoke;
  return type;
}

export function library(
  bodies: Readonly<Record<string, Body>>,
  others: Readonly<Record<string, Value | LazyMember>> = {},
): Library {
  return new Map([...functions(bodies), ...Object.entries(others)]);
}

/** Members whose results we cannot know, but which neither print, exit nor change what they are given. */
export function harmless(module: string, names: string, reason = `\`${module}\``): Record<string, LazyMember> {
  const member =
    (name: string): LazyMember =>
    (py) =>
      new Unknown(py.run.unknown(reason), `${module}.${name}`);
  return Object.fromEntries(words(names).map((name) => [name, member(name)]));
}

/** The keyword arguments that a `**others` parameter collected. */
export function keywordsIn(others: Value): NonNullable<Keywords> {
  return new Map(others instanceof Dict ? ([...others.entries.values()] as [string, Value][]) : []);
}
