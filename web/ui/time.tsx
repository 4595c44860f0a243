import type { ReactElement } from 'react';

type Moment = string | number;

const CLOCK = new Intl.DateTimeFormat('en', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const DAY = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });
const DAY_WITH_YEAR = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
const WEEKDAY = new Intl.DateTimeFormat('en', { weekday: 'long' });
const EXACT = new Intl.DateTimeFormat('en', { dateStyle: 'full', timeStyle: 'long', hourCycle: 'h23' });

export function clock(at: Moment): string {
  return CLOCK.format(new Date(at));
}

/** Names the year unless it is this one. */
export function day(at: Moment): string {
  const date = new Date(at);
  return (date.getFullYear() === new Date().getFullYear() ? DAY : DAY_WITH_YEAR).format(date);
}

export function dayAndClock(at: Moment): string {
  return `${day(at)}, ${clock(at)}`;
}

export function dayHeading(at: Moment): string {
  const isToday = day(at) === day(Date.now());
  return `${isToday ? 'Today' : WEEKDAY.format(new Date(at))}, ${day(at)}`;
}

export function Time({ at, format = dayAndClock }: { at: string; format?: (at: Moment) => string }): ReactElement {
  return (
    <time className="number" dateTime={at} title={EXACT.format(new Date(at))}>
      {format(at)}
    </time>
  );
}
