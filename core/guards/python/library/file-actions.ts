import { dirname } from 'pathe';
import { isUncertain } from '../../unknown';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { Typed, type Value } from '../runtime/values';
import { absolutePath, pathText, raiseMissing, refuseFolder, requireParent, requireWritable } from './files';

export function isPresent(py: Interpreter, value: Value, kind?: 'file' | 'directory'): boolean {
  return pathText(py, value) !== '' && py.run.disk.exists(absolutePath(py, value), kind);
}

export function existingPath(py: Interpreter, value: Value): string {
  const path = absolutePath(py, value);
  return py.run.disk.exists(path) ? path : raiseMissing(path);
}

export function existingFolder(py: Interpreter, value: Value): string {
  const path = existingPath(py, value);
  return py.run.disk.presence(path) === 'file' ? raise('NotADirectoryError', `Not a directory: '${path}'`) : path;
}

/** For an action that takes the name of a file, and never that of a folder to put it in. */
export function notFolder(py: Interpreter, value: Value): Value {
  refuseFolder(py, absolutePath(py, value));
  return value;
}

export function makeDirectory(py: Interpreter, value: Value, withParents: boolean, mayExist: boolean): null {
  const path = absolutePath(py, value);
  const { disk } = py.run;
  if (mayExist ? disk.presence(path) === 'file' : disk.exists(path)) raise('FileExistsError', `File exists: '${path}'`);
  if (disk.leadsThroughFile(path)) raise('NotADirectoryError', `Not a directory: '${path}'`);
  if (disk.presence(path) !== 'directory') (withParents ? requireWritable : requireParent)(py, path);
  disk.makeDirectory(path);
  return null;
}

export function remove(py: Interpreter, value: Value, mayBeMissing = false, kind = 'file'): null {
  const path = absolutePath(py, value);
  // Which error that is depends on the system, and a link to a folder can be removed as a file.
  if (py.run.disk.presence(path) === (kind === 'file' ? 'directory' : 'file'))
    py.run.cloud(`it removes what is no ${kind}`);
  const wasThere = mayBeMissing || py.run.disk.exists(path);
  // The attempt is an effect even where the file is not there today.
  py.run.disk.remove(path);
  return wasThere ? null : raiseMissing(path);
}

export function copy(py: Interpreter, from: Value, to: Value): Value {
  const [source, target] = [existingPath(py, from), absolutePath(py, to)];
  if (py.run.disk.presence(source) === 'directory') py.run.disk.makeDirectory(dirname(target));
  else requireParent(py, target);
  py.run.disk.copy(source, target);
  return to;
}

export function move(py: Interpreter, from: Value, to: Value): Value {
  copy(py, from, to);
  py.run.disk.remove(absolutePath(py, from));
  return to;
}

export function rename(py: Interpreter, from: Value, to: Value): Value {
  return move(py, from, py.run.disk.presence(absolutePath(py, from)) === 'file' ? notFolder(py, to) : to);
}

export function fileDetails(py: Interpreter, value: Value, type = 'stat_result'): Value {
  return new Typed(py.run.unknown('the size, mode or age of a file', existingPath(py, value)), type);
}

export function isLink(py: Interpreter, value: Value): Value {
  const path = absolutePath(py, value);
  const { disk } = py.run;
  const isPlain = disk.presence(path) !== 'unknown' && disk.realPath(path) === path;
  return isPlain ? false : py.unknown('whether a path is a link', path);
}

export function listDirectory(py: Interpreter, value: Value, entry: (name: string) => Value): Value {
  const path = existingFolder(py, value);
  return py.run.disk.list(path)?.map(entry) ?? new Typed(py.run.unknown('the entries of a folder', path), 'list');
}

/** Undefined where the matches cannot be known. */
export function globIn(py: Interpreter, folder: string, pattern: string): string[] | undefined {
  return isUncertain(folder + pattern) || /\*\*|\\/.test(pattern) ? undefined : py.run.disk.glob(folder, pattern);
}
