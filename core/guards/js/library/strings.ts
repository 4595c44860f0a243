import { HOLES, isUncertain, knownPieces } from '../../unknown';
import { toNumber, toPrimitive, toText, uncertaintyOf } from '../runtime/conversions';
import { fail } from '../runtime/errors';
import { cursorOver, JsIterator, listOf } from '../runtime/iteration';
import { derivedText, opaqueOf } from '../runtime/opaque';
import { get } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsRegExp } from '../runtime/regexp';
import { type JsFunction, type Native, Opaque, PROTOTYPES, type Value } from '../runtime/values';
import { builtinClass, builtinFunction, eachNamed, type Members, membersOf } from './define';
import { callHost, hostFunction } from './host';
import { match, matchAll, replace, search, split } from './matching';

type TextMethod = (realm: Realm, text: string, args: readonly Value[]) => Value;

function onText(method: TextMethod): Native {
  return (realm, args, self) => {
    if (self === undefined || self === null) fail(realm, 'TypeError', `a string method is called on ${self}`);
    return method(realm, realm.run.bounded(toText(realm, self)), args);
  };
}

/** The host's own method, where all is known; otherwise what `unknown` makes of the uncertain text. */
function hosted(name: string, unknown: (realm: Realm, doubt: string) => Value): TextMethod {
  const method = String.prototype[name as 'slice'];
  return (realm, text, args) => {
    const operands = args.map((argument) => toPrimitive(realm, argument, 'string'));
    const doubts = operands.map((operand) => uncertaintyOf(operand) ?? '').join('');
    return doubts !== '' || isUncertain(text) ? unknown(realm, text + doubts) : callHost(realm, method, text, operands);
  };
}

function derivedNumber(_: Realm, doubt: string): Value {
  return opaqueOf(doubt, 'number');
}

/** A method that looks only at the characters up to an argument, which may all come before the first hole. */
function positional(name: string, lastArgument: number, unknown: (realm: Realm, doubt: string) => Value): TextMethod {
  const method = hosted(name, unknown);
  return (realm, text, args) => {
    const [start = ''] = isUncertain(text) ? knownPieces(text) : [text];
    const within = args.every((argument) => typeof argument === 'number' && argument >= 0 && argument < start.length);
    return method(realm, within && args.length > lastArgument ? start : text, args);
  };
}

function containment(name: 'includes' | 'startsWith' | 'endsWith'): TextMethod {
  const general = hosted(name, ({ run }, doubt) => run.choose(doubt));
  return (realm, text, args) => {
    const [part] = args;
    if (part instanceof JsRegExp) fail(realm, 'TypeError', `\`${name}\` is given a regex`);
    if (typeof part !== 'string' || args.length > 1 || isUncertain(part)) return general(realm, text, args);
    if (!isUncertain(text)) return text[name](part);
    if (name === 'includes') return realm.run.contains(text, part);
    const edge = knownPieces(text).at(name === 'startsWith' ? 0 : -1) ?? '';
    return edge[name](part) || (part[name](edge) && realm.run.choose(text, false, (known) => known[name](part)));
  };
}

function trimming(name: 'trim' | 'trimStart' | 'trimEnd'): Native {
  return onText((realm, text) => {
    const trimmed = text[name]();
    const endsInHole = isUncertain(trimmed.charAt(0) + trimmed.slice(-1));
    return endsInHole ? derivedText(realm, text) : trimmed;
  });
}

function growing(name: 'repeat' | 'padStart' | 'padEnd'): Native {
  const method = hosted(name, derivedText);
  return onText((realm, text, [amount, ...rest]) => {
    const size = toNumber(realm, amount);
    if (!(size instanceof Opaque) && size > 0) realm.run.reserve(name === 'repeat' ? size * text.length : size);
    return method(realm, text, [size, ...rest]);
  });
}

const METHODS: Members = {
  ...eachNamed('substr normalize concat', (name) => onText(hosted(name, derivedText))),
  ...eachNamed('slice substring', (name) => onText(positional(name, 1, derivedText))),
  ...eachNamed('indexOf lastIndexOf', (name) => onText(hosted(name, derivedNumber))),
  ...eachNamed('charCodeAt codePointAt', (name) => onText(positional(name, 0, derivedNumber))),
  ...eachNamed('toString valueOf', () => onText((_, text) => text)),
  charAt: onText(positional('charAt', 0, derivedText)),
  at: onText(positional('at', 0, (_, doubt) => opaqueOf(doubt))),
  ...eachNamed('toLowerCase toUpperCase', (name) =>
    onText((realm, text) => text[name as 'toLowerCase']().replace(HOLES, (hole) => derivedText(realm, hole))),
  ),
  localeCompare: onText((realm, text, [other]) => {
    const right = toText(realm, other);
    return text === right && !isUncertain(text) ? 0 : opaqueOf(realm.run.unknown('the locale', text + right), 'number');
  }),
  includes: onText(containment('includes')),
  startsWith: onText(containment('startsWith')),
  endsWith: onText(containment('endsWith')),
  trim: trimming('trim'),
  trimStart: trimming('trimStart'),
  trimLeft: trimming('trimStart'),
  trimEnd: trimming('trimEnd'),
  trimRight: trimming('trimEnd'),
  repeat: growing('repeat'),
  padStart: growing('padStart'),
  padEnd: growing('padEnd'),
  match: onText(match),
  matchAll: onText(matchAll),
  search: onText(search),
  split: onText(split),
  replace: onText((realm, text, args) => replace(realm, text, args, false)),
  replaceAll: onText((realm, text, args) => replace(realm, text, args, true)),
};

function raw(realm: Realm, [strings, ...values]: readonly Value[]): string {
  const pieces = listOf(realm, get(realm, strings, 'raw')).map(
    (piece, index) =>
      (index > 0 && index <= values.length ? toText(realm, values[index - 1]) : '') + toText(realm, piece),
  );
  return realm.run.bounded(pieces.join(''));
}

export function stringClass(): JsFunction {
  const characters = onText((realm, text) => new JsIterator(cursorOver(realm, text)));
  PROTOTYPES.string.define(Symbol.iterator, builtinFunction('characters', characters));
  return builtinClass('String', {
    prototype: PROTOTYPES.string,
    mayHave: membersOf(String.prototype),
    methods: METHODS,
    statics: {
      raw,
      fromCharCode: hostFunction(String.fromCharCode, 'text'),
      fromCodePoint: hostFunction(String.fromCodePoint, 'text'),
    },
    call: (realm, args) =>
      args.length === 0 ? '' : typeof args[0] === 'symbol' ? String(args[0]) : toText(realm, args[0]),
  });
}
