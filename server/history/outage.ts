import { dirname } from 'pathe';

/** Why there is no history, and what to do about it. */
export class Outage extends Error {
  /** Fastify answers with this. */
  readonly statusCode = 503;

  constructor(
    override readonly cause: string,
    readonly remedy: string,
  ) {
    super(`History is off: ${cause}. ${remedy}`);
  }
}

export function damaged(file: string, how: string): Outage {
  return new Outage(
    `${file} is damaged (${how})`,
    'It has been left as it is. Move it away, with its -wal and -shm files, and start again for a new history.',
  );
}

function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

/** Another process is writing, and the same step will work later. */
export function isBusy(error: unknown): boolean {
  return /^SQLITE_(?:BUSY|LOCKED|PROTOCOL)/.test(codeOf(error));
}

/** Undefined for an error that does not come from the disk or the database. */
export function outageOf(error: unknown, file: string): Outage | undefined {
  if (error instanceof Outage) return error;
  const code = codeOf(error);
  const message = error instanceof Error ? error.message : String(error);
  if (/^(?:SQLITE_(?:CORRUPT|NOTADB|ERROR)|Z_(?:DATA|BUF)_ERROR)/.test(code)) return damaged(file, message);
  if (/^(?:SQLITE_FULL|ENOSPC|EDQUOT)/.test(code))
    return new Outage(
      `the disk that holds ${file} is full`,
      'What was recorded is kept. Free some space and start again.',
    );
  if (code.startsWith('SQLITE_IOERR'))
    return new Outage(
      `${file} could not be read or written (${message})`,
      'Its disk may be full or failing. Free some space, or choose another folder with --data-dir.',
    );
  if (isBusy(error)) return new Outage(`another program keeps ${file} locked`, 'Close that program and start again.');
  if (/^(?:SQLITE_|E[A-Z]+$)/.test(code))
    return new Outage(
      `${file} could not be opened for writing (${code.startsWith('SQLITE_') ? message : code})`,
      `Make ${dirname(file)} and the file yours to write, or choose another folder with --data-dir.`,
    );
  return undefined;
}
