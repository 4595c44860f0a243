import { basename, dirname, join, resolve } from 'pathe';
import type { FileContent, FileStat, Files } from '../../core/model/files';
import { below } from '../../core/model/paths';
import { type GitObjects, MissingObject, type TreeEntry } from './git-objects';

const MAX_LINKS = 40;

interface GitFiles extends Files {
  /** Whether an object was asked for that the clone lacks, so that the answers cannot be relied on. */
  lacksObjects(): boolean;
}

/** Where a path leads: to an entry of the commit, or, without one, to the disk. */
interface Place {
  readonly path: string;
  readonly entry?: TreeEntry;
}

/**
 * The disk with one repository put back to a commit; null stands for the time before its first. What neither that
 * commit nor `head` tracks, such as local settings and everything outside the repository, stays as it is today.
 */
export function gitFiles(disk: Files, objects: GitObjects, commit: string | null, head: string): GitFiles {
  const { root } = objects.repository;
  const places = new Map<string, Place | undefined>();
  let lacksObjects = false;

  const locate = (path: string, links = 0): Place | undefined => {
    if (dirname(path) === path) return { path };
    if (!places.has(path)) places.set(path, links > MAX_LINKS ? undefined : step(path, links));
    return places.get(path);
  };
  const step = (path: string, links: number): Place | undefined => {
    const parent = locate(dirname(path), links);
    if (!parent) return undefined;
    const here = join(parent.path, basename(path));
    const inside = below(here, root);
    const entry = inside === undefined || commit === null ? undefined : objects.entry(commit, inside);
    if (entry?.kind === 'link') {
      const target = objects.content(entry.id);
      return target.kind === 'text' ? locate(resolve(parent.path, target.text), links + 1) : undefined;
    }
    if (entry && entry.kind !== 'submodule') return { path: here, entry };
    const today = inside === undefined ? undefined : objects.entry(head, inside)?.kind;
    // A folder that is tracked today may hold untracked files too.
    if (today !== undefined && today !== 'directory' && today !== 'submodule') return undefined;
    const real = disk.stat(here)?.realPath;
    return real === undefined || real === here ? { path: here } : locate(real, links + 1);
  };

  const read = (path: string): FileContent => {
    const place = locate(path);
    if (!place) return { kind: 'missing' };
    if (!place.entry) return disk.read(place.path);
    if (place.entry.kind === 'directory') return { kind: 'unreadable', reason: 'it is not a regular file' };
    // On disk the same name may now be a link to anything, a credential file included.
    const isPlain = disk.stat(place.path)?.realPath === place.path;
    return objects.content(place.entry.id, isPlain ? disk.read(place.path) : undefined);
  };
  const stat = (path: string): FileStat | undefined => {
    const place = locate(path);
    if (!place?.entry) return place && disk.stat(place.path);
    const { kind } = place.entry;
    return { kind: kind === 'directory' ? kind : 'file', executable: kind !== 'file', realPath: place.path };
  };
  const list = (path: string): string[] => {
    const place = locate(path);
    if (!place) return [];
    const inside = below(place.path, root);
    const committed = inside === undefined || commit === null ? undefined : objects.children(commit, inside);
    const untracked = disk.list(place.path).filter((name) => locate(join(place.path, name)));
    return [...new Set([...(committed?.keys() ?? []), ...untracked])].sort();
  };

  const forgiving =
    <T>(ask: (path: string) => T, absent: T) =>
    (path: string): T => {
      try {
        return ask(path);
      } catch (error) {
        if (!(error instanceof MissingObject)) throw error;
        lacksObjects = true;
        return absent;
      }
    };
  return {
    read: forgiving<FileContent>(read, { kind: 'missing' }),
    stat: forgiving(stat, undefined),
    list: forgiving(list, []),
    lacksObjects: () => lacksObjects,
  };
}
