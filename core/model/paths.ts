import { resolve } from 'pathe';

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
  return resolve(base, expandHome(path, home));
}
