import picocolors from 'picocolors';
import type { Paint } from '../../core/report/terminal';

export const paint: Paint = picocolors.createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}
