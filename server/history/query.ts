import { DIRECTIONS, type Direction } from '../../core/model/drift';
import { InputError } from '../../core/model/errors';
import { isJsonObject } from '../../core/model/json';
import { listOf } from '../../core/model/words';

const DEFAULT_LIMIT = 50;
const MOST_LIMIT = 500;
const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const UNITS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: HOUR, d: DAY, w: 7 * DAY, y: 365 * DAY };

/** A place in a list that runs from the newest to the oldest. */
export interface Cursor {
  readonly at: number;
  readonly id: number;
}

export const START: Cursor = { at: Number.MAX_SAFE_INTEGER, id: Number.MAX_SAFE_INTEGER };

export interface Paging {
  /** The first item to give. */
  readonly cursor: Cursor;
  readonly limit: number;
}

export interface FeedFilter {
  readonly harness?: string;
  readonly direction?: Direction;
  readonly unreviewed?: boolean;
  readonly since?: number;
  readonly until?: number;
  readonly text?: string;
  /** Harnesses to leave out, unless one is asked for by name. */
  readonly hidden?: readonly string[];
}

export function cursorText(next: Cursor | undefined): string | null {
  return next ? `${next.at}_${next.id}` : null;
}

/** Undefined for a parameter that is absent or empty. */
export function parameter(query: unknown, name: string): string | undefined {
  const value = isJsonObject(query) ? query[name] : undefined;
  if (value !== undefined && typeof value !== 'string') throw new InputError(`Give "${name}" once.`);
  return value || undefined;
}

export function wholeNumber(text: string | undefined, name: string): number {
  if (!/^\d{1,15}$/.test(text ?? '')) throw new InputError(`"${name}" must be a whole number.`);
  return Number(text);
}

/** An age such as `7d`, a time, or a date, which starts at local midnight as the times shown are local. */
export function timeFrom(text: string | undefined, name: string, now = Date.now()): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, unit = ''] = /^(\d{1,6})([smhdwy])$/.exec(text) ?? [];
  const time = amount ? now - Number(amount) * (UNITS[unit] ?? Number.NaN) : dateFrom(text);
  if (Number.isNaN(time))
    throw new InputError(`${name} must be an age such as 30m, 12h, 7d or 2w, or a date such as 2026-01-31`);
  return time;
}

/** `Date.parse` alone takes a bare date for UTC, and 31 February for a day in March. */
function dateFrom(text: string): number {
  const [, day = '', clock = 'T00:00'] = /^(\d{4}-\d\d-\d\d)([T ].*)?$/.exec(text) ?? [];
  return new Date(day).toJSON()?.startsWith(day) ? Date.parse(day + clock) : Number.NaN;
}

export function pagingIn(query: unknown, usual = DEFAULT_LIMIT): Paging {
  const [limitText, cursor] = [parameter(query, 'limit'), parameter(query, 'cursor')];
  const limit = limitText === undefined ? usual : wholeNumber(limitText, 'limit');
  if (limit < 1) throw new InputError('"limit" must be at least 1.');
  const [, at, id] = /^(-?\d{1,15})_(\d{1,15})$/.exec(cursor ?? '') ?? [];
  if (cursor !== undefined && !at) throw new InputError('"cursor" must be the next_cursor of an earlier answer.');
  return { cursor: at ? { at: Number(at), id: Number(id) } : START, limit: Math.min(limit, MOST_LIMIT) };
}

export function filterIn(query: unknown): FeedFilter {
  const [asked, unreviewed] = [parameter(query, 'direction'), parameter(query, 'unreviewed')];
  const direction = DIRECTIONS.find((known) => known === asked);
  if (asked !== direction) throw new InputError(`"direction" must be one of ${listOf(DIRECTIONS)}.`);
  if (!/^(?:true|false|1|0)$/.test(unreviewed ?? '0')) throw new InputError('"unreviewed" must be true or false.');
  return {
    harness: parameter(query, 'harness'),
    direction,
    unreviewed: unreviewed === 'true' || unreviewed === '1',
    since: timeFrom(parameter(query, 'since'), '"since"'),
    until: timeFrom(parameter(query, 'until'), '"until"'),
    text: parameter(query, 'text'),
  };
}
