import { opaqueOf, unknownNumber } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { type JsFunction, JsObject, type Native, PROTOTYPES, type Value } from '../runtime/values';
import { anyMember, builtinClass, eachNamed } from './define';

const UNITS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const NUMERIC = UNITS.flatMap((unit) => [`get${unit}`, `getUTC${unit}`, `set${unit}`, `setUTC${unit}`]).join(' ');
const TEXTUAL = `
  toDateString toISOString toJSON toLocaleDateString toLocaleString toLocaleTimeString toString toTimeString toUTCString`;

export function unknownTime(realm: Realm): Value {
  return unknownNumber(realm, 'the time');
}

function timeText({ run }: Realm): string {
  return run.unknownWord('the time');
}

/** Every date is unknown, since even a given one depends on the time zone. */
export function dateClass(): JsFunction {
  return builtinClass('Date', {
    prototype: PROTOTYPES.date,
    mayHave: anyMember,
    call: timeText,
    construct: (_, __, prototype) => new JsObject(prototype),
    methods: {
      ...eachNamed(`${NUMERIC} getTime setTime getTimezoneOffset`, () => unknownTime),
      ...eachNamed(TEXTUAL, () => timeText),
      // `+` makes text of a date and `-` a number, so this must stand for both.
      valueOf: ((realm) => opaqueOf(timeText(realm))) satisfies Native,
    },
    statics: eachNamed('now parse UTC', () => unknownTime),
  });
}
