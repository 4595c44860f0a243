import { InputError } from '../model/errors';

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** Milliseconds, from whole seconds or from parts such as `90s`, `5m` and `1h30m`. */
export function durationOf(text: string, flag: string): number {
  const written = text.trim().toLowerCase();
  const parts = /^(?:\d+|(?:\d+[smhd])+)$/.test(written) ? [...written.matchAll(/(\d+)([smhd]?)/g)] : [];
  const seconds = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (SECONDS[unit] ?? 1), 0);
  if (seconds > 0) return seconds * 1000;
  throw new InputError(`${flag} takes a time above zero, such as 90s, 5m or 1h30m, not "${text}"`);
}
