import { eachNamed, namespace } from '../library/define';
import { stringifyJson } from '../library/json';
import { toText } from '../runtime/conversions';
import { survey } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { JsObject, type Native, Opaque, type Value } from '../runtime/values';

/** Node's way of showing an object is not JSON and differs between versions, so we leave it unknown. */
function shown(realm: Realm, value: Value): string {
  if (value instanceof JsObject) return realm.run.unknown('how Node prints an object', survey(realm, [value]).text);
  if (value instanceof Opaque) return toText(realm, value);
  return Object.is(value, -0) ? '-0' : String(value);
}

function placeholder(realm: Realm, kind: string, value: Value): string {
  if (kind === '%j') return stringifyJson(realm, [value]) ?? 'undefined';
  const plain = kind === '%s' || (kind === '%d' && typeof value === 'number');
  return plain ? shown(realm, value) : realm.run.unknown(`the format ${kind}`, survey(realm, [value]).text);
}

export function format(realm: Realm, args: readonly Value[]): string {
  const [first, ...rest] = args;
  if (args.length === 0) return '';
  const filled =
    typeof first === 'string' && rest.length > 0
      ? first.replace(/%[%sdifjoOc]/g, (kind) =>
          kind === '%%' ? '%' : rest.length > 0 ? placeholder(realm, kind, rest.shift()) : kind,
        )
      : shown(realm, first);
  return realm.run.bounded([filled, ...rest.map((value) => shown(realm, value))].join(' '));
}

function printing(stream: 'stdout' | 'stderr'): Native {
  return (realm, args) => void realm.print(stream, `${format(realm, args)}\n`);
}

export function consoleNamespace(): JsObject {
  return namespace('console', {
    ...eachNamed('log info debug', () => printing('stdout')),
    ...eachNamed('error warn', () => printing('stderr')),
  });
}
