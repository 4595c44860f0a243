import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { normalize } from 'pathe';
import type { FileContent, FileStat, Files } from '../../core/model/files';
import { MAX_FILE_BYTES } from '../../core/model/limits';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const EXECUTE_BITS = 0o111;

const REASONS: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ELOOP: 'its links form a loop',
};

export function readUpTo(mostBytes: number, path: string): FileContent {
  try {
    // Opening a FIFO or a device could block for ever, so look first.
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { kind: 'missing' };
    if (!stats.isFile()) return { kind: 'unreadable', reason: 'it is not a regular file' };
    if (stats.size > mostBytes)
      return { kind: 'unreadable', reason: `it is past the limit of ${mostBytes / 2 ** 20} MiB` };
    return { kind: 'text', text: utf8.decode(readFileSync(path)) };
  } catch (error) {
    const { code = 'an unknown error' } = error as NodeJS.ErrnoException;
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return { kind: 'not-utf8' };
    if (code === 'ENOTDIR' || code === 'ENOENT') return { kind: 'missing' };
    return { kind: 'unreadable', reason: REASONS[code] ?? `the system reports ${code}` };
  }
}

function stat(path: string): FileStat | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    return {
      kind: stats.isFile() ? 'file' : stats.isDirectory() ? 'directory' : 'other',
      executable: process.platform === 'win32' || (stats.mode & EXECUTE_BITS) !== 0,
      realPath: normalize(realpathSync.native(path)),
    };
  } catch (error) {
    // A link loop is something, and reading it says what.
    const isLoop = (error as NodeJS.ErrnoException).code === 'ELOOP';
    return isLoop ? { kind: 'other', executable: false, realPath: path } : undefined;
  }
}

function list(path: string): readonly string[] {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(path).sort() : [];
  } catch {
    return [];
  }
}

export const diskFiles: Files = { read: (path) => readUpTo(MAX_FILE_BYTES, path), stat, list };
