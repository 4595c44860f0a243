import { isUncertain } from '../../unknown';
import type { Realm } from '../runtime/realm';
import { JsObject, type Value } from '../runtime/values';

const COUNT = /^\d+$|^Infinity$/;
const SWITCH = /^(?:true|false)$/;
const STYLE = /^'(?:full|long|medium|short)'$/;
const DIGITS = /^'(?:numeric|2-digit)'$/;

/** What the options of Node's functions take, as it is written in a script. */
const ACCEPTED: Readonly<Record<string, RegExp>> = {
  timeout: COUNT,
  maxBuffer: COUNT,
  recursive: SWITCH,
  force: SWITCH,
  shell: /^(?:true|false|'.*')$/,
  flag: /^'[wa][sx]?\+?'$/,
  mode: /^\d+$|^'[0-7]+'$/,
  timeZone: /^'(?:UTC|GMT|\w+\/[\w/+-]+)'$/i,
  timeZoneName: /^'(?:long|short)(?:Offset|Generic)?'$/,
  dateStyle: STYLE,
  timeStyle: STYLE,
  weekday: /^'(?:long|short|narrow)'$/,
  month: /^'(?:numeric|2-digit|long|short|narrow)'$/,
  year: DIGITS,
  day: DIGITS,
  hour: DIGITS,
  minute: DIGITS,
  second: DIGITS,
};

/** Any other value may well throw, and the path goes on only for the sake of its effects. */
export function checkOption(realm: Realm, name: string, value: Value): void {
  if (typeof value === 'object' || value === undefined || !Object.hasOwn(ACCEPTED, name)) return;
  const written = typeof value === 'string' ? `'${value}'` : String(value);
  if (!isUncertain(written) && !ACCEPTED[name]?.test(written))
    realm.run.cloud(`whether Node accepts \`${name}: ${written}\``);
}

export function checkOptions(realm: Realm, options: Value): void {
  if (options instanceof JsObject)
    for (const [name, value] of options.properties ?? []) checkOption(realm, String(name), value as Value);
}
