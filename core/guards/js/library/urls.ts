import { isUncertain } from '../../unknown';
import { requireText, toText } from '../runtime/conversions';
import { fail } from '../runtime/errors';
import { derivedText } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { type JsFunction, JsObject, PROTOTYPES, type Value } from '../runtime/values';
import { anyMember, builtinClass, eachNamed, getter, methodOf } from './define';
import { callHost } from './host';

export class JsUrl extends JsObject {
  /** `parsed` is undefined where the address has holes. */
  constructor(
    readonly href: string,
    readonly parsed: URL | undefined,
  ) {
    super(PROTOTYPES.url);
  }

  override contents(): Value[] {
    return [this.href];
  }
}

function create(realm: Realm, [given, base]: readonly Value[]): JsUrl {
  const [address, from] = [toText(realm, given), base === undefined ? undefined : toText(realm, base)];
  const whole = realm.run.bounded((from ?? '') + address);
  const valid = isUncertain(whole) ? !realm.run.choose(whole) : URL.canParse(address, from);
  if (!valid) fail(realm, 'TypeError', 'a URL is invalid', { code: 'ERR_INVALID_URL' });
  if (isUncertain(whole)) return new JsUrl(from === undefined ? address : realm.run.derived(whole), undefined);
  const parsed = new URL(address, from);
  return new JsUrl(parsed.href, parsed);
}

export function fileUrlOf(path: string): string {
  return isUncertain(path)
    ? `file://${path}`
    : new URL(`file://${path.replace(/[%?#\\\n\r\t]/g, encodeURIComponent)}`).href;
}

export function pathOfFileUrl(realm: Realm, url: Value): string {
  const { href, parsed } = url instanceof JsUrl ? url : create(realm, [requireText(realm, url)]);
  if (!parsed) return derivedText(realm, href);
  if (parsed.protocol !== 'file:' || parsed.host !== '') fail(realm, 'TypeError', 'a URL does not name a local file');
  return callHost(realm, decodeURIComponent, undefined, [parsed.pathname]) as string;
}

export function urlOfPath(realm: Realm, path: string): JsUrl {
  return isUncertain(path) ? new JsUrl(fileUrlOf(path), undefined) : create(realm, [fileUrlOf(path)]);
}

export function urlClass(): JsFunction {
  const method = methodOf(JsUrl);
  const href = method((url) => url.href);
  return builtinClass('URL', {
    prototype: PROTOTYPES.url,
    mayHave: anyMember,
    construct: create,
    methods: {
      ...eachNamed('hash host hostname origin password pathname port protocol search username', (name) =>
        getter(method((url, realm) => url.parsed?.[name as 'host'] ?? derivedText(realm, url.href))),
      ),
      href: getter(href),
      toString: href,
      toJSON: href,
    },
  });
}
