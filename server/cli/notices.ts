import { redact } from '../../core/redact';
import { plain } from '../../core/report/terminal';

const CLEAR_LINE = '\r\x1b[K';

export function note(notice: string, home: string): void {
  process.stderr.write(`note: ${plain(redact(notice, home))}\n`);
}

/** Replaces the last progress shown, and only on a terminal. An empty text clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
}
