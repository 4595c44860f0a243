import { expect, it, onTestFinished, vi } from 'vitest';
import { timeFrom } from './query';

it.each([
  ['2026-01-31', '2026-01-30T15:00:00.000Z'],
  ['2026-01-31 09:30', '2026-01-31T00:30:00.000Z'],
  ['2026-01-31T09:30:00Z', '2026-01-31T09:30:00.000Z'],
])('in Tokyo, %s is %s', (text, time) => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(timeFrom(text, '--since')).toBe(Date.parse(time));
});

it.each(['2026-02-31', '2026-13-01', '2026-01-31T25:00', '7 days', ''])('refuses the time "%s"', (text) => {
  expect(() => timeFrom(text, '--since')).toThrow('--since must be an age');
});
