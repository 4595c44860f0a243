import picocolors from 'picocolors';
import { PAGE_WIDTH, type Paint } from '../../core/report/terminal';

const { isTTY, columns } = process.stdout;

export const paint: Paint = {
  ...picocolors.createColors(isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb'),
  width: columns > 0 && columns < PAGE_WIDTH ? columns : undefined,
};

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

// With `2>&1 | head`, stderr's pipe closes too, and that must not change the exit code.
process.stderr.on('error', () => {});
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') process.stderr.write(`error: cannot write to stdout: ${message}\n`);
});
