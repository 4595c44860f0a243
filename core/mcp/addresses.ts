const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/;

/** Whether the host of a parsed URL is this computer. */
export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK.test(hostname);
}
