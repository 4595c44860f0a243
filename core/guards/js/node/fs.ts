import { withEllipses } from '../../unknown';
import { Bytes, byteLength, dataText, decoded, requireEncoding } from '../library/bytes';
import { builtinFunction, eachNamed, fill, getter, lazily, type Members, namespace } from '../library/define';
import { checkOption, checkOptions } from '../library/options';
import { call, requireFunction } from '../runtime/calls';
import { requireText, toKnownNumber, toKnownText, truthy } from '../runtime/conversions';
import type { Emitter } from '../runtime/emitter';
import { DURATION } from '../runtime/event-loop';
import { opaqueOf, unknownNumber } from '../runtime/opaque';
import { attempt, promiseLater } from '../runtime/promises';
import { option } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsArray, JsObject, type Native, PROTOTYPES, Thrown, type Value } from '../runtime/values';
import {
  exists,
  failOn,
  type Named,
  named,
  openDescriptor,
  readText,
  requireFolderOf,
  requireWritable,
  target,
  writeText,
} from './files';
import { folderOf } from './path';
import { Readable, writable } from './streams';

type Operation = (realm: Realm, args: readonly Value[]) => Value;

const MAY_EXECUTE = 1;
const OWNER_EXECUTES = 0o100;

function encodingOf(realm: Realm, options: Value): Value {
  if (typeof options === 'boolean' || typeof options === 'number') requireText(realm, options);
  return typeof options === 'string' ? options : option(realm, options, 'encoding');
}

function existing(realm: Realm, value: Value, syscall: string): Named {
  const file = named(realm, value);
  return exists(realm, file.path) ? file : failOn(realm, 'ENOENT', syscall, file);
}

function kindTests(path: string, followsLinks: boolean): Members {
  const isLink = ({ run }: Realm): boolean =>
    !followsLinks &&
    (run.disk.presence(path) === 'unknown'
      ? run.choose(run.unknown('whether a file is a link', path))
      : run.disk.realPath(path) !== `${run.disk.realPath(folderOf(path))}${path.slice(path.lastIndexOf('/'))}`);
  const is =
    (kind: 'file' | 'directory'): Native =>
    (realm) => {
      const presence = realm.run.disk.presence(path);
      if (presence === 'unknown')
        return realm.run.choose(realm.run.unknown('what kind of file it meets', path), kind === 'file');
      return presence === kind && !isLink(realm);
    };
  return { isFile: is('file'), isDirectory: is('directory'), isSymbolicLink: isLink };
}

export function fileSize(realm: Realm, path: string): Value {
  return opaqueOf(
    realm.run.unknownWord(`the size of ${withEllipses(path.slice(path.lastIndexOf('/') + 1))}`),
    'number',
  );
}

function statting(syscall: 'stat' | 'lstat'): Operation {
  return (realm, [name, options]) => {
    if (option(realm, options, 'throwIfNoEntry') === false && !exists(realm, named(realm, name).path)) return undefined;
    const { path } = existing(realm, name, syscall);
    return namespace('fs.Stats', {
      ...kindTests(path, syscall === 'stat'),
      size: getter(() => fileSize(realm, path)),
      ...eachNamed('mode uid gid ino dev nlink atimeMs mtimeMs ctimeMs birthtimeMs', (field) =>
        getter(() => unknownNumber(realm, `the ${field} of a file`)),
      ),
      ...eachNamed('atime mtime ctime birthtime', () => new JsObject(PROTOTYPES.date)),
    });
  };
}

function writing(alwaysAppends: boolean): Operation {
  return (realm, [file, data, options]) => {
    requireEncoding(realm, encodingOf(realm, options));
    checkOptions(realm, options);
    const flag = toKnownText(realm, option(realm, options, 'flag') ?? '');
    if (flag.includes('x')) requireNew(realm, named(realm, file), 'open');
    return void writeText(realm, file, dataText(realm, data), alwaysAppends || flag.includes('a'));
  };
}

function requireNew(realm: Realm, file: Named, syscall: string): void {
  if (exists(realm, file.path)) failOn(realm, 'EEXIST', syscall, file);
}

/** The disk leaves these out of its listings. */
function madeFolders(): string[] {
  return [];
}

function makeFolder(realm: Realm, [name, options]: readonly Value[]): Value {
  const folder = named(realm, name);
  checkOptions(realm, options);
  if (!truthy(realm, option(realm, options, 'recursive'))) {
    requireNew(realm, folder, 'mkdir');
    requireFolderOf(realm, folder, 'mkdir');
  } else if (realm.run.disk.presence(folder.path) === 'file') failOn(realm, 'EEXIST', 'mkdir', folder);
  if (realm.run.disk.leadsThroughFile(folder.path)) failOn(realm, 'ENOTDIR', 'mkdir', folder);
  if (realm.run.disk.presence(folder.path) !== 'directory') requireWritable(realm, folder, 'mkdir');
  realm.changes += 1;
  if (realm.run.disk.presence(folder.path) !== 'directory') realm.part(madeFolders).push(folder.path);
  realm.run.disk.makeDirectory(folder.path);
  return opaqueOf(realm.run.unknown('which folder was made'));
}

function listFolder(realm: Realm, [name, options]: readonly Value[]): Value {
  const { path } = existing(realm, name, 'scandir');
  const { run } = realm;
  if (run.disk.presence(path) === 'file') run.unsupported('listing a file');
  const gainedFolder = realm.part(madeFolders).some((made) => made.startsWith(`${path}/`));
  const names = gainedFolder || option(realm, options, 'recursive') ? undefined : run.disk.list(path);
  if (!names) return opaqueOf(run.unknown('the entries of a folder', path), 'array');
  if (!truthy(realm, option(realm, options, 'withFileTypes'))) return new JsArray([...names]);
  return new JsArray(
    names.map((entry) => namespace('fs.Dirent', { name: entry, ...kindTests(`${path}/${entry}`, false) })),
  );
}

function removeFile(realm: Realm, path: string, recursive = false): undefined {
  if (!recursive && realm.run.disk.presence(path) === 'directory') realm.run.unsupported('removing a folder as a file');
  realm.changes += 1;
  realm.run.disk.remove(path);
}

function copyFile(realm: Realm, from: Value, to: Value, syscall: string): string {
  const [source, destination] = [existing(realm, from, syscall), named(realm, to)];
  const [isFromFolder, isToFolder] = [source, destination].map(
    ({ path }) => realm.run.disk.presence(path) === 'directory',
  );
  if (isFromFolder ? syscall === 'copyfile' : isToFolder) failOn(realm, 'EISDIR', syscall, source);
  requireFolderOf(realm, destination, syscall);
  realm.changes += 1;
  realm.run.disk.copy(source.path, destination.path);
  return source.path;
}

function access(realm: Realm, [name, mode]: readonly Value[]): undefined {
  const file = existing(realm, name, 'access');
  const { run } = realm;
  if (mode !== undefined && toKnownNumber(realm, mode) & MAY_EXECUTE) {
    const executable =
      run.disk.isExecutable(file.path) ?? run.choose(run.unknown('whether a file is executable'), true);
    if (!executable) failOn(realm, 'EACCES', 'access', file);
  }
}

function open(realm: Realm, [name, given = 'r']: readonly Value[]): number {
  const [file, flags] = [named(realm, name), toKnownText(realm, given)];
  if (file.path === '/dev/tty' || !/^[rwa]x?$/.test(flags)) realm.run.unsupported('opening a file in this way');
  if (flags.includes('x')) requireNew(realm, file, 'open');
  if (flags !== 'r') writeText(realm, name, '', flags.includes('a'));
  else if (file.path !== '/dev/stdin') existing(realm, name, 'open');
  return openDescriptor(realm, file);
}

/** Each comes in three forms: `…Sync`, with a callback, and with a promise. */
const OPERATIONS: Readonly<Record<string, Operation>> = {
  readFile: (realm, [file, options]) => decoded(realm, readText(realm, file), encodingOf(realm, options)),
  writeFile: writing(false),
  appendFile: writing(true),
  stat: statting('stat'),
  lstat: statting('lstat'),
  mkdir: makeFolder,
  readdir: listFolder,
  access,
  realpath: (realm, [name]) => realm.run.disk.realPath(existing(realm, name, 'lstat').path),
  chmod: (realm, [name, mode]) => {
    const { path } = existing(realm, name, 'chmod');
    checkOption(realm, 'mode', mode);
    if (typeof mode === 'number' && mode & OWNER_EXECUTES) realm.run.disk.makeExecutable(path);
    return undefined;
  },
  utimes: (realm, [name]) => void existing(realm, name, 'utime'),
  unlink: (realm, [name]) => removeFile(realm, existing(realm, name, 'unlink').path),
  rm: (realm, [name, options]) =>
    removeFile(
      realm,
      (truthy(realm, option(realm, options, 'force')) ? named(realm, name) : existing(realm, name, 'lstat')).path,
      truthy(realm, option(realm, options, 'recursive')),
    ),
  copyFile: (realm, [from, to]) => void copyFile(realm, from, to, 'copyfile'),
  cp: (realm, [from, to]) => void copyFile(realm, from, to, 'cp'),
  rename: (realm, [from, to]) => removeFile(realm, copyFile(realm, from, to, 'rename'), true),
};

function forms(suffix: string, adapt: (operation: Operation) => Native): Members {
  return Object.fromEntries(Object.entries(OPERATIONS).map(([name, operation]) => [name + suffix, adapt(operation)]));
}

function withCallback(operation: Operation): Native {
  return (realm, args) => {
    requireFunction(realm, args.at(-1));
    const outcome = attempt(() => operation(realm, args.slice(0, -1)));
    const given = outcome instanceof Thrown ? [outcome.value] : [null, outcome];
    return void realm.loop.whenDone(DURATION.local, () => call(realm, args.at(-1), given));
  };
}

function createReadStream(realm: Realm, [file, options]: readonly Value[]): Readable {
  const text = attempt(() => readText(realm, file));
  if (typeof text !== 'string' || option(realm, options, 'start') !== undefined)
    realm.run.unsupported('this use of `createReadStream`');
  const stream = new Readable(realm, () => text);
  stream.encoding = encodingOf(realm, options);
  return stream;
}

function createWriteStream(realm: Realm, [file, options]: readonly Value[]): Value {
  const appends = toKnownText(realm, option(realm, options, 'flags') ?? 'w').includes('a');
  if (typeof target(realm, file) === 'number' || attempt(() => void writeText(realm, file, '', appends)))
    realm.run.unsupported('this use of `createWriteStream`');
  const stream: Emitter = writable(
    realm,
    (text) => writeText(realm, file, text, true),
    () => realm.loop.whenDone(DURATION.local, () => ['finish', 'close'].map((event) => stream.emit(event))),
  );
  return stream;
}

/** Reads stdin into a buffer that takes all of it at once. */
function readInto(realm: Realm, [descriptor, buffer, offset, most]: readonly Value[]): Value {
  if (descriptor !== 0 || !(buffer instanceof Bytes) || offset) return realm.run.unsupported('this use of `readSync`');
  const text = realm.process.stdin.readAll();
  realm.changes += 1;
  return buffer.overwrite(realm, text, most === undefined ? Number.POSITIVE_INFINITY : toKnownNumber(realm, most));
}

const constants = lazily(() => namespace('fs.constants', { F_OK: 0, X_OK: MAY_EXECUTE, W_OK: 2, R_OK: 4 }));

export const promisedFsModule: () => JsObject = lazily(() =>
  namespace('fs.promises', {
    ...forms('', (operation) => (realm, args) => promiseLater(realm, DURATION.local, () => operation(realm, args))),
    constants: constants(),
  }),
);

export function fsModule(): JsObject {
  const realpath = OPERATIONS.realpath as Operation;
  return namespace('fs', {
    ...forms('Sync', (operation) => operation),
    ...forms('', withCallback),
    realpathSync: fill(builtinFunction('realpathSync', realpath), 'fs.realpathSync', { native: realpath }, () => false),
    promises: promisedFsModule(),
    constants: constants(),
    existsSync: (realm, [name]) => {
      const file = attempt(() => named(realm, name).path);
      return typeof file === 'string' && exists(realm, file);
    },
    openSync: open,
    ...eachNamed(
      'closeSync fsyncSync',
      () =>
        (realm, [descriptor]) =>
          typeof descriptor === 'number' ? undefined : realm.run.unsupported('this file descriptor'),
    ),
    writeSync: (realm, [descriptor, data, ...range]) => {
      if (range.some((part) => typeof part === 'number') || typeof descriptor !== 'number')
        realm.run.unsupported('this use of `writeSync`');
      const text = dataText(realm, data);
      writeText(realm, descriptor, text, true);
      return byteLength(realm, text);
    },
    createReadStream,
    createWriteStream,
    readSync: readInto,
  });
}
