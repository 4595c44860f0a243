import type { Dirent } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { join, normalize } from 'pathe';
import { LAYOUTS } from '../../core/harness/layouts';
import { isInside } from '../../core/model/paths';
import { wordSet } from '../../core/model/words';

export const MAX_DEPTH = 8;
export const MAX_FOLDERS = 100_000;
/** `~/code` may be a link to another disk. Deeper links mostly lead to stores of packages. */
const MAX_LINK_DEPTH = 2;
const READS_AT_ONCE = 16;

const DEPENDENCIES = wordSet(`
  node_modules bower_components jspm_packages site-packages dist-packages __pycache__ venv Pods DerivedData`);
/** Elsewhere these may well be the names of projects. */
const SKIPPED_IN_REPOSITORY = wordSet('vendor dist build out target coverage tmp');
const SKIPPED_IN_HOME = wordSet('Library AppData Applications Music Movies Pictures Videos snap go/pkg');
const SYSTEM_FOLDERS = wordSet('/proc /sys /dev /run /nix');
const WALKED_DOT_FOLDERS = wordSet('.worktrees .worktree .trees .dotfiles');
/** The marks of a cache, a virtual environment and a conda installation. */
const NOT_SOURCE = wordSet('CACHEDIR.TAG pyvenv.cfg conda-meta');
/** What `compare --task` leaves: copies of a project, with its commits and another harness. */
const TRIAL_WORKSPACE = /\/(?:plain|baseline|harnessed)\/trial_\d+$/;
const AGENT_FOLDERS: ReadonlySet<string> = new Set(Object.values(LAYOUTS).map((layout) => layout.folderName));

export interface Spot {
  /** As reached from the root. */
  readonly path: string;
  readonly realPath: string;
  readonly depth: number;
  readonly inRepository: boolean;
}

interface WalkOptions {
  readonly home: string;
  visit(spot: Spot, names: readonly string[]): void;
  readonly signal?: AbortSignal;
  readonly maxFolders?: number;
}

export async function rootSpot(path: string): Promise<Spot | undefined> {
  const realPath = await realpath(path).then(normalize, () => undefined);
  return realPath === undefined ? undefined : { path, realPath, depth: 0, inRepository: false };
}

/** Where the walk goes on from a folder's entry, if it does. */
export function spotBelow(parent: Spot, name: string, home: string): Spot | undefined {
  // Agents keep worktrees beside their transcripts.
  const step = AGENT_FOLDERS.has(name) ? `${name}/worktrees` : name;
  const path = join(parent.path, step);
  const isSkipped =
    parent.depth >= MAX_DEPTH ||
    DEPENDENCIES.has(name) ||
    SYSTEM_FOLDERS.has(path) ||
    TRIAL_WORKSPACE.test(path) ||
    (name.startsWith('.') && step === name && !WALKED_DOT_FOLDERS.has(name)) ||
    (parent.inRepository && SKIPPED_IN_REPOSITORY.has(name)) ||
    (parent.depth < 2 && isInside(path, home) && SKIPPED_IN_HOME.has(path.slice(home.length + 1)));
  return isSkipped ? undefined : { ...parent, path, realPath: join(parent.realPath, step), depth: parent.depth + 1 };
}

/** The spot that a link leads to, unless it is too deep or would take the walk up its own tree. */
export async function throughLink(link: Spot): Promise<Spot | undefined> {
  const target = link.depth <= MAX_LINK_DEPTH ? await rootSpot(link.path) : undefined;
  return target && !isInside(link.realPath, target.realPath) ? { ...link, realPath: target.realPath } : undefined;
}

/** Visits each folder once, the shallowest first. Returns whether it got to the end within its bound. */
export async function walk(start: Spot, options: WalkOptions): Promise<boolean> {
  const { home, visit, signal, maxFolders = MAX_FOLDERS } = options;
  const seen = new Set<string>();
  const isNew = ({ realPath }: Spot): boolean => !seen.has(realPath) && Boolean(seen.add(realPath));
  let level = [start].filter(isNew);
  let links: Spot[] = [];
  let visited = 0;

  const read = async (reached: Spot, next: Spot[]): Promise<void> => {
    const entries: Dirent[] | undefined = await readdir(reached.path, { withFileTypes: true }).catch(() => undefined);
    if (!entries || signal?.aborted) return;
    const names = entries.map((entry) => entry.name);
    if (reached.depth > 0 && names.some((name) => NOT_SOURCE.has(name))) return;
    // A home folder under version control does not make one project of all that it holds.
    const spot = names.includes('.git') && reached.path !== home ? { ...reached, inRepository: true } : reached;
    visit(spot, names);
    for (const entry of entries) {
      const child = entry.isFile() ? undefined : spotBelow(spot, entry.name, home);
      if (child && entry.isSymbolicLink()) links.push(child);
      else if (child && entry.isDirectory() && seen.size <= maxFolders && isNew(child)) next.push(child);
    }
  };

  while (level.length > 0 && !signal?.aborted) {
    const next: Spot[] = [];
    for (let index = 0; index < level.length && !signal?.aborted; index += READS_AT_ONCE) {
      const batch = level.slice(index, index + READS_AT_ONCE);
      await Promise.all(batch.map((spot) => read(spot, next)));
      visited += batch.length;
    }
    level = next;
    if (level.length > 0) continue;
    // Links come last, so that a folder is known by its own path where it has one.
    const targets = await Promise.all(links.sort(byPath).map(throughLink));
    level = targets.filter((spot) => spot !== undefined).filter(isNew);
    links = [];
  }
  return visited <= maxFolders;
}

function byPath(one: Spot, other: Spot): number {
  return one.path < other.path ? -1 : 1;
}
