import { clock, day } from '../../ui/time';

const MINUTES_PER_DAY = 24 * 60;
const MINUTE = 60_000;
const TICK_MINUTES = [
  ...[1, 2, 5, 15, 30, 60, 180, 360, 720],
  ...[1, 2, 4, 7, 14, 28, 56, 91, 182, 364, 1820].map((days) => days * MINUTES_PER_DAY),
];

export interface Tick {
  readonly at: number;
  readonly label: string;
}

/** At most `most` round times of the local clock. */
export function timeTicks(start: number, end: number, most: number): Tick[] {
  const span = (end - start) / MINUTE;
  const step = TICK_MINUTES.find((minutes) => span / minutes <= most) ?? Math.ceil(span / most);
  const first = new Date(start);
  const ticks: Tick[] = [];
  for (let minutes = 0; ; minutes += step) {
    const at = new Date(first.getFullYear(), first.getMonth(), first.getDate(), 0, minutes).getTime();
    if (!(at <= end)) return ticks;
    if (at >= start) ticks.push({ at, label: minutes % MINUTES_PER_DAY === 0 ? day(at) : clock(at) });
  }
}

/** Round scores from 0 to 100, lowest first, that take in all of `values` with some room. */
export function scoreTicks(values: readonly number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = most - least > 40 ? 20 : most - least > 15 ? 10 : 5;
  const low = Math.max(0, Math.floor((least - 3) / step) * step);
  const high = Math.min(100, Math.ceil((most + 3) / step) * step);
  return Array.from({ length: (high - low) / step + 1 }, (_, place) => low + place * step);
}

export interface Spot {
  readonly x: number;
  /** Null where there was no score. */
  readonly y: number | null;
}

/** A score holds until the next one, so the line moves in steps. It breaks where there was none. */
export function stepPaths(spots: readonly Spot[], right: number, bottom: number): { line: string; area: string } {
  let [line, area] = ['', ''];
  spots.forEach(({ x, y }, place) => {
    if (y === null) return;
    const until = spots[place + 1]?.x ?? right;
    const isJoined = typeof spots[place - 1]?.y === 'number';
    line += `${isJoined ? `V${y}` : `M${x} ${y}`}H${until}`;
    area += `M${x} ${y}H${until}V${bottom}H${x}z`;
  });
  return { line, area };
}
