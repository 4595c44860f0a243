import { InputError } from '../model/errors';

const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/;
/** Private, link-local and carrier ranges, and any IPv4 address written as IPv6. */
const PRIVATE =
  /^(?:10\.\d+|172\.(?:1[6-9]|2\d|3[01])|192\.168|169\.254|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$|^\[(?:f[cd][\da-f]{2}|fe[89ab][\da-f]|::ffff):/;

/** Whether the host of a parsed URL is this computer. */
export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK.test(hostname);
}

/** A URL that may be probed. Names are not resolved. */
export function probeableUrl(text: string, allowsPrivate: boolean): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new InputError('the URL must start with http:// or https://');
  if (url.username || url.password)
    throw new InputError('a URL must not hold a user name or password; send them with --header');
  if (!allowsPrivate && !isLoopback(url) && PRIVATE.test(url.hostname))
    throw new InputError(`${url.hostname} is on a private network; add --allow-private-targets to probe it`);
  return url;
}
