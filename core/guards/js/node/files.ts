import { opensByName } from '../../process';
import { hasWildHole, isUncertain } from '../../unknown';
import { JsUrl, pathOfFileUrl } from '../library/urls';
import { requireText } from '../runtime/conversions';
import { JsError, throwValue } from '../runtime/errors';
import { unknownNumber } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { ERROR_PROTOTYPES, type Value } from '../runtime/values';
import { folderOf, resolvePath } from './path';

const ERROR_TEXTS = {
  ENOENT: 'no such file or directory',
  EEXIST: 'file already exists',
  EISDIR: 'illegal operation on a directory',
  EACCES: 'permission denied',
  ENOTDIR: 'not a directory',
  ENXIO: 'no such device or address',
} as const;

const STANDARD_STREAMS: Readonly<Record<string, number>> = {
  '/dev/stdin': 0,
  '/dev/fd/0': 0,
  '/dev/stdout': 1,
  '/dev/stderr': 2,
};

/** A file as a script names it, and where that is. */
export interface Named {
  readonly given: string;
  readonly path: string;
}

export function named(realm: Realm, value: Value): Named {
  const given = value instanceof JsUrl ? pathOfFileUrl(realm, value) : requireText(realm, value);
  const file = { given, path: resolvePath(realm, given) };
  if (given.endsWith('/') && realm.run.disk.presence(file.path) === 'file') failOn(realm, 'ENOTDIR', 'open', file);
  return given === '' ? failOn(realm, 'ENOENT', 'open', file) : file;
}

export function failOn(realm: Realm, code: keyof typeof ERROR_TEXTS, syscall: string, { given }: Named): never {
  const error = new JsError(ERROR_PROTOTYPES.Error);
  error.summary = `${code}: ${ERROR_TEXTS[code]}, ${syscall} '${given}'`;
  if (code === 'ENOENT' && realm.runtime !== 'bun') error.defineHidden('message', error.summary);
  error.define('errno', unknownNumber(realm, 'the number of an error'));
  for (const [key, value] of Object.entries({ code, syscall, path: given })) error.define(key, value);
  throwValue(realm, error);
}

/** Unlike `Disk.exists`, a path that is found stays found, as whatever kind the script goes on to use it. */
export function exists({ run }: Realm, path: string, kind?: 'file' | 'directory'): boolean {
  return run.disk.exists(path, run.disk.presence(path) === 'unknown' ? undefined : kind);
}

function descriptors(): Named[] {
  return [];
}

const FIRST_DESCRIPTOR = 20;

function standardStream(realm: Realm, file: Named): number | undefined {
  const { stdin, stdout, stderr } = realm.process;
  const number = STANDARD_STREAMS[file.path];
  const stream = number === undefined ? undefined : [stdin, stdout, stderr][number];
  return stream && !opensByName(realm.run, stream) ? failOn(realm, 'ENXIO', 'open', file) : number;
}

export function openDescriptor(realm: Realm, file: Named): number {
  return standardStream(realm, file) ?? FIRST_DESCRIPTOR + realm.part(descriptors).push(file) - 1;
}

/** The number of a standard stream, or else the file that a name or descriptor stands for. */
export function target(realm: Realm, value: Value): number | Named {
  if (value === 0 || value === 1 || value === 2) return value;
  if (typeof value === 'number')
    return realm.part(descriptors)[value - FIRST_DESCRIPTOR] ?? realm.run.unsupported('this file descriptor');
  const file = named(realm, value);
  return standardStream(realm, file) ?? file;
}

export function readText(realm: Realm, source: Value): string {
  const file = target(realm, source);
  if (file === 0) return realm.process.stdin.readAll();
  if (typeof file === 'number' || file.path === '/dev/tty') return realm.run.unsupported('reading from a terminal');
  if (realm.run.disk.presence(file.path) === 'directory') failOn(realm, 'EISDIR', 'read', file);
  const there = file.path === '/dev/null' || exists(realm, file.path);
  return realm.run.disk.read(file.path) ?? (there ? '' : failOn(realm, 'ENOENT', 'open', file));
}

export function requireFolderOf(realm: Realm, file: Named, syscall: string): void {
  const { run } = realm;
  const folder = folderOf(file.path);
  if (folder === '/dev' || (!isUncertain(file.path) && run.disk.presence(file.path) === 'file')) return;
  // A hole may hold slashes, so the folder that the name shows need not be the one that is meant.
  const there =
    exists(realm, folder, 'directory') || (hasWildHole(file.path.slice(folder.length)) && run.choose(file.path, true));
  if (!there) failOn(realm, 'ENOENT', syscall, file);
  requireWritable(realm, file, syscall);
}

/** Outside the user's own folders, the system may refuse. */
export function requireWritable(realm: Realm, file: Named, syscall: string): void {
  if (!realm.run.disk.mayWriteIn(folderOf(file.path))) failOn(realm, 'EACCES', syscall, file);
}

export function writeText(realm: Realm, destination: Value, text: string, append: boolean): void {
  const file = target(realm, destination);
  if (typeof file === 'number') {
    realm.print(file === 2 ? 'stderr' : 'stdout', text);
    return;
  }
  if (realm.run.disk.presence(file.path) === 'directory') failOn(realm, 'EISDIR', 'open', file);
  requireFolderOf(realm, file, 'open');
  realm.changes += 1;
  realm.run.disk.write(file.path, text, append || typeof destination === 'number');
}
