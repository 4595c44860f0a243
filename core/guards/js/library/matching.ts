import { memoize } from '../../../model/memo';
import { escapeRegex } from '../../../syntax/regex/dialects';
import { matches, replaceMatches } from '../../patterns';
import { isUncertain } from '../../unknown';
import { call } from '../runtime/calls';
import { toKnownNumber, toKnownText, toText, uncertaintyOf } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { cursorOf, cursorOver, JsIterator } from '../runtime/iteration';
import { opaqueOf, unknownPieces } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { JsRegExp, matchArray } from '../runtime/regexp';
import { Accessor, isAbsent, JsArray, JsFunction, Opaque, objectOf, PROTOTYPES, type Value } from '../runtime/values';
import { builtinClass, eachNamed, getter, membersOf, methodOf } from './define';

const MAX_PATTERN_LENGTH = 30_000;
/** Removing a byte order mark needs only the first character to be known. */
const BYTE_ORDER_MARK_PATTERN = /^\^(?:\\uFEFF|\uFEFF)$/i;
const FLAG_NAMES: Readonly<Record<string, string>> = {
  global: 'g',
  ignoreCase: 'i',
  multiline: 'm',
  dotAll: 's',
  unicode: 'u',
  sticky: 'y',
};

const compilerFor = memoize((flags) =>
  memoize((pattern) => {
    try {
      return new RegExp(pattern, flags);
    } catch {
      return undefined;
    }
  }),
);

function regExpOf(realm: Realm, pattern: string, flags: string): JsRegExp {
  if (isUncertain(pattern)) {
    // Whether the pattern is valid depends on the hole too.
    if (realm.run.choose(pattern)) fail(realm, 'SyntaxError', 'a regex may be invalid');
    return new JsRegExp(pattern, flags, undefined);
  }
  if (pattern.length > MAX_PATTERN_LENGTH) realm.run.giveUp('it builds a regex that is too large');
  realm.run.step(pattern.length / 20);
  const compiled = compilerFor(flags)(pattern);
  if (compiled) return new JsRegExp(compiled.source, compiled.flags, compiled);
  // Newer versions of Node accept these.
  if (/\(\?[ims-]+:|\(\?<\w/.test(pattern)) realm.run.unsupported(`the regex \`${pattern}\``);
  realm.run.fault('hook-pattern-dead', `The pattern \`${pattern}\` is not a valid regex, so it never matches.`);
  return fail(realm, 'SyntaxError', `the regex \`${pattern}\` is invalid`);
}

function asRegExp(realm: Realm, value: Value, flags = ''): JsRegExp {
  if (value instanceof JsRegExp) return value;
  return regExpOf(realm, value === undefined ? '' : toText(realm, value), flags);
}

/** A copy that starts from the beginning, with other flags. */
function variant(realm: Realm, { pattern, flags, compiled }: JsRegExp, added: string): JsRegExp {
  const changed = flags.replace(/[gy]/g, '') + added;
  return compiled ? regExpOf(realm, pattern, changed) : new JsRegExp(pattern, changed, undefined);
}

function matchesAtAll(realm: Realm, regex: JsRegExp, text: string, doubt: string): boolean {
  if (regex.compiled && !regex.remembersIndex) return matches(realm.run, regex.compiled, text);
  const matched = realm.run.choose(doubt);
  if (regex.remembersIndex) {
    realm.changes += 1;
    [regex.lastIndex, regex.lostIndex] = [0, matched ? doubt : undefined];
  }
  return matched;
}

function exec(realm: Realm, regex: JsRegExp, text: string): Value {
  const doubt = regex.doubtAbout(text);
  if (doubt !== undefined) return matchesAtAll(realm, regex, text, doubt) ? opaqueOf(doubt, 'array') : null;
  const found = regex.exec(realm, text);
  return found && matchArray(realm, found);
}

function rewind(regex: JsRegExp): void {
  if (regex.flags.includes('g')) [regex.lastIndex, regex.lostIndex] = [0, undefined];
}

export function match(realm: Realm, text: string, [pattern]: readonly Value[]): Value {
  const regex = asRegExp(realm, pattern);
  if (!regex.flags.includes('g')) return exec(realm, regex, text);
  rewind(regex);
  const doubt = regex.doubtAbout(text);
  if (doubt !== undefined) return realm.run.choose(doubt) ? opaqueOf(doubt, 'array') : null;
  const found = regex.execAll(realm, text);
  return found.length === 0 ? null : new JsArray(found.map((each) => each[0]));
}

export function matchAll(realm: Realm, text: string, [pattern]: readonly Value[]): Value {
  const regex = asRegExp(realm, pattern, 'g');
  if (!regex.flags.includes('g')) fail(realm, 'TypeError', '`matchAll` needs a regex with the g flag');
  const doubt = regex.doubtAbout(text);
  if (doubt !== undefined) return opaqueOf(doubt, 'array');
  const copy = new JsRegExp(regex.pattern, regex.flags, regex.compiled);
  copy.lastIndex = regex.lastIndex;
  return new JsIterator(cursorOf(copy.execAll(realm, text).map((found) => matchArray(realm, found))));
}

export function search(realm: Realm, text: string, [pattern]: readonly Value[]): Value {
  const given = asRegExp(realm, pattern);
  const regex = new JsRegExp(given.pattern, given.flags, given.compiled);
  const doubt = regex.doubtAbout(text);
  return doubt === undefined ? (regex.exec(realm, text)?.index ?? -1) : opaqueOf(doubt, 'number');
}

export function split(realm: Realm, text: string, [separator, limit]: readonly Value[]): Value {
  const most = limit === undefined ? undefined : toKnownNumber(realm, limit) >>> 0;
  if (separator === undefined) return new JsArray([text].slice(0, most));
  if (!(separator instanceof JsRegExp)) {
    const plain = toText(realm, separator);
    if (isUncertain(text + plain)) return unknownPieces(text + plain);
    const pieces = text.split(plain, most);
    realm.run.step(pieces.length / 20);
    return new JsArray(pieces);
  }
  const regex = variant(realm, separator, 'g');
  const doubt = regex.doubtAbout(text);
  if (doubt !== undefined) return unknownPieces(doubt);
  const matches = regex.execAll(realm, text);
  if (text === '') return new JsArray(matches.length > 0 || most === 0 ? [] : ['']);
  const pieces: Value[] = [];
  let from = 0;
  for (const found of matches) {
    const end = found.index + found[0].length;
    if (end === from || found.index === text.length) continue;
    pieces.push(text.slice(from, found.index), ...found.slice(1));
    from = end;
  }
  return new JsArray([...pieces, text.slice(from)].slice(0, most));
}

export function replace(realm: Realm, text: string, [pattern, replacement]: readonly Value[], all: boolean): string {
  if (pattern instanceof Opaque && !pattern.wellFormed) giveUpOn(realm, pattern.text);
  const regex = pattern instanceof JsRegExp ? pattern : literalRegExp(realm, toText(realm, pattern), all ? 'g' : '');
  if (all && !regex.flags.includes('g')) fail(realm, 'TypeError', '`replaceAll` needs a regex with the g flag');
  if (BYTE_ORDER_MARK_PATTERN.test(regex.pattern) && !regex.flags.includes('m') && /^[ -~]/.test(text)) return text;
  rewind(regex);
  const template = replacement instanceof JsFunction ? '' : toText(realm, replacement);
  const doubt = regex.doubtAbout(text);
  if (doubt !== undefined) {
    if (regex.flags.includes('y')) giveUpOn(realm, doubt);
    if (replacement instanceof JsFunction) replaceUnknown(realm, doubt, replacement);
    return realm.run.derived(doubt + template);
  }
  return replaceMatches(realm.run, text, regex.execAll(realm, text), (found) => {
    if (!(replacement instanceof JsFunction)) return template.includes('$') ? expand(realm, template, found) : template;
    const groups = found.groups ? [objectOf(found.groups)] : [];
    return toText(realm, call(realm, replacement, [...found, found.index, text, ...groups]));
  });
}

function literalRegExp(realm: Realm, text: string, flags: string): JsRegExp {
  return isUncertain(text) ? new JsRegExp(text, flags, undefined) : regExpOf(realm, escapeRegex(text), flags);
}

/** The callback may have effects, so it meets as many unknown matches as can make a difference. */
function replaceUnknown(realm: Realm, doubt: string, callback: JsFunction): void {
  const matches = cursorOver(realm, opaqueOf(doubt, 'array'));
  while (!isAbsent(matches.next()))
    call(
      realm,
      callback,
      Array.from({ length: 12 }, () => opaqueOf(doubt)),
    );
}

function expand(realm: Realm, template: string, found: RegExpExecArray): string {
  return template.replace(/\$(?:[$&`']|\d\d?|<([^>]*)>)/g, (token, name?: string) => {
    realm.run.reserve(/[`']/.test(token) ? found.input.length : found[0].length);
    if (token === '$$') return '$';
    if (token === '$&') return found[0];
    if (token === '$`') return found.input.slice(0, found.index);
    if (token === "$'") return found.input.slice(found.index + found[0].length);
    if (name !== undefined) return found.groups ? (found.groups[name] ?? '') : `$<${expand(realm, name, found)}>`;
    const digits = Number(token.slice(1)) < found.length ? token.length : 2;
    const group = Number(token.slice(1, digits));
    return group > 0 && group < found.length ? (found[group] ?? '') + token.slice(digits) : token;
  });
}

function create(realm: Realm, [pattern, flags]: readonly Value[]): JsRegExp {
  const copied = pattern instanceof JsRegExp ? pattern : undefined;
  const source = copied?.pattern ?? (pattern === undefined ? '' : toText(realm, pattern));
  return regExpOf(realm, source, flags === undefined ? (copied?.flags ?? '') : toKnownText(realm, flags));
}

export function regExpClass(): JsFunction {
  const method = methodOf(JsRegExp);
  return builtinClass('RegExp', {
    prototype: PROTOTYPES.regExp,
    mayHave: membersOf(RegExp.prototype),
    call: create,
    construct: create,
    methods: {
      test: method((regex, realm, [subject]) => {
        const text = toText(realm, subject);
        const doubt = regex.doubtAbout(text);
        return doubt === undefined ? regex.exec(realm, text) !== null : matchesAtAll(realm, regex, text, doubt);
      }),
      exec: method((regex, realm, [subject]) => exec(realm, regex, toText(realm, subject))),
      toString: method((regex) => `/${regex.pattern}/${regex.flags}`),
      source: getter(method((regex) => regex.pattern)),
      flags: getter(method((regex) => regex.flags)),
      ...eachNamed(Object.keys(FLAG_NAMES).join(' '), (name) =>
        getter(method((regex) => regex.flags.includes(FLAG_NAMES[name] ?? name))),
      ),
      lastIndex: new Accessor(
        method((regex) => (regex.lostIndex === undefined ? regex.lastIndex : opaqueOf(regex.lostIndex, 'number'))),
        method((regex, realm, [index]) => {
          regex.lostIndex = uncertaintyOf(index);
          regex.lastIndex = regex.lostIndex === undefined ? toKnownNumber(realm, index) : 0;
          return undefined;
        }),
      ),
    },
  });
}
