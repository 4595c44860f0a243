import { resolve } from 'pathe';

/** Most paths need none, and `resolve` is slow. */
const NEEDS_RESOLVING = /^[^/]|\/\.{0,2}(?:\/|$)|[\\:]/;

/** True for the folder itself too. Both paths must be absolute and normal. */
export function isInside(path: string, folder: string): boolean {
  return (
    path.startsWith(folder) && (folder.endsWith('/') || path.length === folder.length || path[folder.length] === '/')
  );
}

/** The part of `path` below `folder`, or undefined when it lies elsewhere. */
export function below(path: string, folder: string): string | undefined {
  if (!isInside(path, folder)) return undefined;
  return path.slice(folder.endsWith('/') ? folder.length : folder.length + 1);
}

export function expandHome(path: string, home: string): string {
  return path === '~' || path.startsWith('~/') ? home + path.slice(1) : path;
}

export function absolutePath(path: string, base: string, home: string): string {
  const expanded = expandHome(path, home);
  const joined = expanded.startsWith('/') ? expanded : `${base}/${expanded}`;
  return NEEDS_RESOLVING.test(joined) ? resolve(base, expanded) : joined;
}
