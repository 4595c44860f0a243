import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'pathe';
import { isInside } from '../../core/model/paths';
import type { Observation } from './observations';

const MAX_LINKS = 40;
/** Stands for every entry of a folder. No name can hold a NUL. */
export const ANY_NAME = '\0';

/** By real folder, the names of the entries in it that matter. */
type Trail = Map<string, Set<string>>;

/**
 * The folder entries whose change could alter an observation: each step to its path, each link on the way and where
 * it leads, and the first step that is missing. The folders above `home` are taken to stay where they are.
 */
export function trailOf(observations: readonly Observation[], home: string): Trail {
  const trail: Trail = new Map();
  const resolved = new Map<string, string | undefined>();
  const note = (folder: string, name: string): void => {
    trail.set(folder, (trail.get(folder) ?? new Set<string>()).add(name));
  };

  /** The real path of a folder; undefined for anything else. */
  const follow = (path: string, links: number): string | undefined => {
    if (path === parse(path).root || dirname(path) === path) return path;
    if (!resolved.has(path)) resolved.set(path, step(path, links));
    return resolved.get(path);
  };
  const step = (path: string, links: number): string | undefined => {
    const parent = follow(dirname(path), links);
    if (parent === undefined) return undefined;
    const name = path.slice(path.lastIndexOf('/') + 1);
    const entry = join(parent, name);
    if (!isInside(home, path)) note(parent, name);
    try {
      const stats = lstatSync(entry, { throwIfNoEntry: false });
      if (!stats?.isSymbolicLink()) return stats?.isDirectory() ? entry : undefined;
      return links < MAX_LINKS ? follow(resolve(parent, readlinkSync(entry)), links + 1) : undefined;
    } catch {
      return undefined;
    }
  };

  for (const [kind, path] of observations) {
    const folder = follow(path, 0);
    if (kind === 'list' && folder !== undefined) note(folder, ANY_NAME);
  }
  return trail;
}
