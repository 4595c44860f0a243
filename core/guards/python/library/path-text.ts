import { isAbsolute as startsAtRoot } from '../../../model/paths';
import { Disk } from '../../disk';
import { hasWildHole, isUncertain } from '../../unknown';
import type { Interpreter } from '../runtime/interpreter';
import { environOf } from './environment';

/*
 * What `os.path` does to the text of a path. A wild hole may hold slashes and `..`, so whatever depends on one is unknown.
 */

export function isAbsolute({ run }: Interpreter, path: string): boolean {
  return startsAtRoot(path) || (hasWildHole(path.charAt(0)) && run.choose(path));
}

export function joinPaths(py: Interpreter, paths: readonly string[]): string {
  return paths.reduce((joined, path) => {
    if (joined === '' || isAbsolute(py, path)) return path;
    return py.run.bounded(joined.endsWith('/') ? joined + path : `${joined}/${path}`);
  }, '');
}

/** The folder and the last name. */
export function splitPath({ run }: Interpreter, path: string): [string, string] {
  const cut = path.lastIndexOf('/') + 1;
  const [head, tail] = [path.slice(0, cut), path.slice(cut)];
  if (hasWildHole(tail)) return [run.derived(path), run.derived(path)];
  return [/^\/*$/.test(head) ? head : head.replace(/(?<!\/)\/+$/, ''), tail];
}

export function splitExtension({ run }: Interpreter, path: string): [string, string] {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (isUncertain(name)) return [run.derived(path), run.derived(path)];
  const dot = name.lastIndexOf('.');
  const cut = dot > 0 && /[^.]/.test(name.slice(0, dot)) ? path.length - name.length + dot : path.length;
  return [path.slice(0, cut), path.slice(cut)];
}

/** POSIX keeps exactly two leading slashes. */
export function rootOf(path: string): string {
  return /^\/\/(?!\/)/.test(path) ? '//' : path.startsWith('/') ? '/' : '';
}

export function namesOf(path: string): string[] {
  return path.split('/').filter((name) => name !== '' && name !== '.');
}

/** Whether it has no empty name, `.` or `..`. */
export function isNormal(path: string): boolean {
  return !/^\.{0,2}$|^\.{1,2}\/|\/\.{0,2}(?:\/|$)/.test(path);
}

export function normalPath({ run }: Interpreter, path: string): string {
  if (hasWildHole(path)) return run.derived(path);
  if (isNormal(path)) return path;
  const root = rootOf(path);
  const names: string[] = [];
  for (const name of namesOf(path)) {
    if (name !== '..' || (root === '' && (names.length === 0 || names.at(-1) === '..'))) names.push(name);
    else names.pop();
  }
  return root + names.join('/') || '.';
}

export function absoluteText(py: Interpreter, path: string): string {
  return normalPath(py, hasWildHole(path) ? path : joinPaths(py, [py.cwd, path]));
}

export function realPath(py: Interpreter, path: string): string {
  const absolute = absoluteText(py, path);
  return isUncertain(absolute) ? absolute : py.run.disk.realPath(Disk.resolve('/', absolute.replace(/^\/+/, '/')));
}

export function homeOf(py: Interpreter): string {
  return environOf(py).exported('HOME') ?? py.run.world.home;
}

export function expandUser(py: Interpreter, path: string): string {
  if (isUncertain(path.charAt(0))) return py.run.derived(path);
  if (!path.startsWith('~')) return path;
  return /^~(\/|$)/.test(path) ? homeOf(py) + path.slice(1) : py.run.unknown('the home of another user', path);
}

export function expandVariables(py: Interpreter, path: string): string {
  if (hasWildHole(path)) return py.run.derived(path);
  return path.replace(/\$(\w+)|\$\{([^}]*)\}/g, (text, bare?: string, braced?: string) =>
    py.run.bounded(environOf(py).exported(bare ?? braced ?? '') ?? text),
  );
}

export function sharedLength(left: readonly string[], right: readonly string[]): number {
  const index = left.findIndex((name, position) => name !== right[position]);
  return index < 0 ? left.length : index;
}

export function relativePath(py: Interpreter, path: string, start: string): string {
  if (isUncertain(path + start)) return py.run.derived(path + start);
  const [target, base] = [namesOf(absoluteText(py, path)), namesOf(absoluteText(py, start))];
  const shared = sharedLength(target, base);
  return [...base.slice(shared).map(() => '..'), ...target.slice(shared)].join('/') || '.';
}
