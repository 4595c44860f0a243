import { resolve } from 'pathe';

/** Most paths need none, and `resolve` is slow. */
const NEEDS_RESOLVING = /^[^/]|\/\.{0,2}(?:\/|$)|[\\:]/;

/** On Windows a path starts with its drive, as `C:/`. Every drive counts as lying inside `/`. */
const DRIVE = /^[A-Za-z]:(?=\/)/;

export function isAbsolute(path: string): boolean {
  return path.startsWith('/') || DRIVE.test(path);
}

/** `C:/Users` as `/c/Users`, which is how rules and Git Bash spell it. */
export function fromRoot(path: string): string {
  return path.replace(DRIVE, (drive) => `/${drive.charAt(0).toLowerCase()}`);
}

/** True for the folder itself too. Both paths must be absolute and normal. */
export function isInside(path: string, folder: string): boolean {
  if (folder === '/') return isAbsolute(path);
  return (
    path.startsWith(folder) && (folder.endsWith('/') || path.length === folder.length || path[folder.length] === '/')
  );
}

/** The part of `path` below `folder`, or undefined when it lies elsewhere. */
export function below(path: string, folder: string): string | undefined {
  if (!isInside(path, folder)) return undefined;
  return folder === '/'
    ? fromRoot(path).slice(1)
    : path.slice(folder.endsWith('/') ? folder.length : folder.length + 1);
}

/** As `basename`, for a path that is already normal. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function expandHome(path: string, home: string): string {
  return path === '~' || path.startsWith('~/') ? home + path.slice(1) : path;
}

export function absolutePath(path: string, base: string, home: string): string {
  const expanded = expandHome(path, home);
  const joined = expanded.startsWith('/') ? expanded : `${base}/${expanded}`;
  return NEEDS_RESOLVING.test(joined) ? resolve(base, expanded) : joined;
}
