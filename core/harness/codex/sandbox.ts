import { basename, dirname, join } from 'pathe';
import type { Location } from '../../model/location';
import type { MODES } from '../../model/machine';
import { perObject, remembered } from '../../model/memo';
import { isInside } from '../../model/paths';
import { matchesWildcard } from '../../syntax/wildcard';
import type { Site } from '../site';
import { type DenyGlob, hides } from './deny-globs';

export type SandboxMode = (typeof MODES.codex)[number];
export type Access = 'read' | 'write' | 'deny';

/** What the sandbox allows at a path and below it. */
export interface PathEntry {
  /** Absolute. */
  readonly path: string;
  readonly access: Access;
  readonly glob?: DenyGlob | undefined;
  /** `named` by a permission profile or by requirements; a `protected` folder of a writable root; `scratch` is /tmp. */
  readonly origin: 'mode' | 'named' | 'protected' | 'scratch';
  readonly at?: Location | undefined;
}

export interface DomainEntry {
  readonly pattern: string;
  readonly allows: boolean;
  readonly at: Location;
}

export interface Network {
  readonly isOn: boolean;
  readonly at?: Location | undefined;
  /** Present where a proxy filters the traffic. */
  readonly proxy?: { readonly at: Location; readonly domains: readonly DomainEntry[] };
}

export interface Sandbox {
  readonly mode: SandboxMode;
  /** The custom permission profile in force. */
  readonly profile?: string;
  /** The line that chose the mode or the profile. */
  readonly at?: Location | undefined;
  readonly entries: readonly PathEntry[];
  readonly network: Network;
  /** The harness has a sandbox, and we are asking what would hold without it. */
  readonly isTakenAway?: boolean;
}

export const FULL_ACCESS: Sandbox = {
  mode: 'danger-full-access',
  entries: [{ path: '/', access: 'write', origin: 'mode' }],
  network: { isOn: true },
};

export function takenAway({ mode, at }: Sandbox): Sandbox {
  return mode === 'danger-full-access' ? { ...FULL_ACCESS, at } : { ...FULL_ACCESS, isTakenAway: true };
}

/** Leaving the sandbox would lift its `deny` entries, so with one of them allowed commands stay inside. */
export function holdsAllowedCommands({ entries }: Sandbox): boolean {
  return entries.some(({ access }) => access === 'deny');
}

/** What is left of the sandbox for a command that was approved to run outside it. */
export function onlyDenials(sandbox: Sandbox): Sandbox {
  const entries = sandbox.entries.filter(({ access }) => access !== 'read');
  return { ...FULL_ACCESS, at: sandbox.at, network: sandbox.network, entries: [...FULL_ACCESS.entries, ...entries] };
}

/** The entry that governs a path. Undefined where a profile grants nothing. */
export function entryFor(sandbox: Sandbox, path: string, site: Site, need: Access = 'read'): PathEntry | undefined {
  const real = resolved(path, site);
  const globs = sandbox.entries.filter((entry) => entry.glob && covers(entry, path, real, site));
  // A glob hides the files that are there when a command starts, and lets it make new ones.
  if (globs[0] && (need !== 'write' || site.files.stat(path))) return globs[0];
  const covering = sandbox.entries
    .filter((entry) => !entry.glob && covers(entry, path, real, site))
    .map((entry) => ({ entry, depth: resolved(entry.path, site).length }))
    .sort((one, other) => one.depth - other.depth || tieRank(one.entry) - tieRank(other.entry))
    .map(({ entry }) => entry);
  // A narrower `write` reopens part of a denied folder; a narrower `read` does not.
  const lastChange = covering.findLast(({ access }) => access !== 'read');
  return lastChange?.access === 'deny' ? lastChange : covering.at(-1);
}

const ORIGIN_RANKS = { protected: 0, scratch: 1, mode: 1 };
const NAMED_RANKS: Readonly<Record<Access, number>> = { read: 2, write: 3, deny: 4 };

/** Of entries for the same path the highest wins, so naming a protected folder opens it. */
function tieRank({ origin, access }: PathEntry): number {
  return origin === 'named' ? NAMED_RANKS[access] : ORIGIN_RANKS[origin];
}

function covers(entry: PathEntry, path: string, real: string, site: Site): boolean {
  if (entry.glob) return hides({ ...entry.glob, root: resolved(entry.glob.root, site) }, real, site);
  // Where the home folder happens to lie says nothing about a harness that is graded by itself.
  const standsAlone = site.isMadeUpProject || !site.effective;
  const ownFolders = [site.home, site.project, site.userFolder];
  if (entry.origin === 'scratch' && standsAlone && ownFolders.some((folder) => isInside(path, folder))) return false;
  return isInside(real, resolved(entry.path, site));
}

const resolvedAt = perObject<Site, Map<string, string>>(() => new Map());

/** The OS judges the file that a link leads to. A folder that we only show at the agent's path has no such place. */
function resolved(path: string, site: Site): string {
  if (site.isMadeUpProject && !site.isInPlace) return path;
  return remembered(resolvedAt(site), path, () => {
    const real = site.files.stat(path)?.realPath;
    if (real !== undefined) return real;
    const parent = dirname(path);
    return parent === path ? path : join(resolved(parent, site), basename(path));
  });
}

/** The entry that decides a host: any denial first. */
export function domainFor(domains: readonly DomainEntry[], host: string): DomainEntry | undefined {
  const matching = domains.filter(({ pattern }) => {
    const lower = pattern.toLowerCase().replace(/(?<=^[^:]*):\d+$/, '');
    return matchesWildcard(lower, host) || lower === `**.${host}`;
  });
  return matching.find(({ allows }) => !allows) ?? matching[0];
}
