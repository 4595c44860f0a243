import { ANY_INPUT, isUncertain } from '../../unknown';
import { fail } from '../runtime/errors';
import { opaqueOf, unknownNumber } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { type JsFunction, JsObject, type Native, PROTOTYPES, type Value } from '../runtime/values';
import { anyMember, builtinClass, eachNamed } from './define';
import { checkOptions } from './options';

const UNITS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const NUMERIC = UNITS.flatMap((unit) => [`get${unit}`, `getUTC${unit}`, `set${unit}`, `setUTC${unit}`]).join(' ');
const TEXTUAL = `
  toDateString toJSON toString toTimeString toUTCString`;

export function unknownTime(realm: Realm): Value {
  return unknownNumber(realm, 'the time');
}

function timeText({ run }: Realm): string {
  return run.unknownWord('the time');
}

function localText(realm: Realm, [locale, options]: readonly Value[]): string {
  if (typeof locale === 'string' && /^$|[_ %/]/.test(locale))
    fail(realm, 'RangeError', `\`${locale}\` is not a locale`);
  checkOptions(realm, options);
  return timeText(realm);
}

class InvalidDate extends JsObject {}

function isInvalid({ run }: Realm, args: readonly Value[]): boolean {
  const [first] = args;
  run.inexact ||= first === ANY_INPUT;
  if (typeof first === 'string') return !isUncertain(first) && !/\d/.test(first);
  return args.some((part) => part === undefined || Number.isNaN(part));
}

/** Every date is unknown, since even a given one depends on the time zone. */
export function dateClass(): JsFunction {
  return builtinClass('Date', {
    prototype: PROTOTYPES.date,
    mayHave: anyMember,
    call: timeText,
    construct: (realm, args, prototype) =>
      isInvalid(realm, args) ? new InvalidDate(prototype) : new JsObject(prototype),
    methods: {
      ...eachNamed(`${NUMERIC} getTime setTime getTimezoneOffset`, () => unknownTime),
      ...eachNamed(TEXTUAL, () => timeText),
      ...eachNamed('toLocaleDateString toLocaleString toLocaleTimeString', () => localText),
      toISOString: ((realm, _, self) =>
        self instanceof InvalidDate
          ? fail(realm, 'RangeError', 'a date is invalid')
          : timeText(realm)) satisfies Native,
      // `+` makes text of a date and `-` a number, so this must stand for both.
      valueOf: ((realm) => opaqueOf(timeText(realm))) satisfies Native,
    },
    statics: eachNamed('now parse UTC', () => unknownTime),
  });
}
