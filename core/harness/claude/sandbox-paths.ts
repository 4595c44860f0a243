import type { Location } from '../../model/location';
import { perObject } from '../../model/memo';
import { absolutePath, below } from '../../model/paths';
import { words } from '../../model/words';
import { hasGlob, pathGlob } from '../../syntax/regex/glob';
import type { Site } from '../site';
import { anchorOf, withPlainBrackets } from './path-rules';
import type { Policy } from './policy';
import type { RuleList } from './rule';

/** A place that the sandbox opens or closes, with all that lies in it. */
export interface PathEntry {
  /** Absolute, and without wildcards. */
  readonly root: string;
  /** With this, the entry is whatever matches below the root. */
  readonly glob?: string;
  readonly at: Location;
  /** For a denial: what it leaves readable, by its path below the root. */
  readonly spares?: RegExp;
  /** For a denial: whether it holds even where commands may write. */
  readonly isFirm?: boolean;
}

export type PathLists = Readonly<Record<'allowRead' | 'denyRead' | 'allowWrite' | 'denyWrite', readonly PathEntry[]>>;

/** What stays read-only in the project. A script elsewhere in `.claude` does not. */
const KEPT_IN_PROJECT = words(`
  .claude/settings.json .claude/settings.local.json .claude/hooks .claude/agents .claude/skills .claude/commands
  .claude/workflows .mcp.json .git/config .gitconfig .gitmodules .vscode .idea .ripgreprc .bashrc .bash_profile .profile
  .zshrc .zprofile`);
const KEPT_IN_USER_FOLDER = words('settings.json hooks CLAUDE.md');
const SCRATCH_FOLDER = '/tmp/claude';

export function pathEntry(written: string, base: string, home: string, at: Location): PathEntry {
  const names = written.replace(/\/\*\*$/, '/').split('/');
  const first = names.findIndex(hasGlob);
  if (first < 0) return { root: absolutePath(names.join('/'), base, home), at };
  const root = absolutePath([...names.slice(0, first), '.'].join('/'), base, home);
  return { root, glob: withPlainBrackets(names.slice(first).join('/')).replace(/\/$/, ''), at };
}

/** Rules reach the sandbox as plain paths: `.env` is the project's own, and not one in every folder. */
function foldedRules({ rules, site }: Policy, list: RuleList, tool: string): PathEntry[] {
  return rules.forSandbox(list, tool).map((rule) => {
    const { root, pattern } = anchorOf(rule.content, rule, site);
    return pathEntry(
      /^\.?\//.test(rule.content) || pattern.startsWith('/') ? `./${pattern}` : pattern,
      root,
      site.home,
      rule.at,
    );
  });
}

const listsOf = perObject((policy: Policy): PathLists => {
  const { sandbox, site, blocksOutsideReads } = policy;
  if (!sandbox) return { allowRead: [], denyRead: [], allowWrite: [], denyWrite: [] };
  const { paths, at } = sandbox;
  const kept = [
    ...KEPT_IN_PROJECT.map((name) => `${site.project}/${name}`),
    ...KEPT_IN_USER_FOLDER.map((name) => `${site.userFolder}/${name}`),
  ];
  return {
    allowRead: paths.allowRead,
    // Linux hides the files that a glob matches, but will not search the whole disk for them.
    denyRead: [
      ...paths.denyRead,
      ...foldedRules(policy, 'deny', 'Read'),
      ...(blocksOutsideReads ? [{ root: site.home, at: blocksOutsideReads }] : []),
    ].filter(({ root, glob }) => !glob || root !== '/'),
    allowWrite: [
      ...[site.project, SCRATCH_FOLDER].map((root) => ({ root, at })),
      ...paths.allowWrite,
      ...foldedRules(policy, 'allow', 'Edit'),
    ],
    // Linux cannot make a glob read-only.
    denyWrite: [
      ...paths.denyWrite,
      ...foldedRules(policy, 'deny', 'Edit'),
      ...kept.map((root) => ({ root, at })),
    ].filter((entry) => !('glob' in entry)),
  };
});

/** The length of the narrowest place at which the entry covers the path, or -1. */
function reach({ root, glob, spares }: PathEntry, path: string, { regexes }: Site): number {
  const rest = below(path, root);
  if (rest === undefined || spares?.test(rest)) return -1;
  if (glob === undefined) return root.length;
  for (let part = rest; part !== ''; part = part.slice(0, Math.max(0, part.lastIndexOf('/'))))
    if (regexes.exec(pathGlob(glob), part)) return path.length - rest.length + part.length;
  return -1;
}

/** The line that hides the path. Only a grant that is at least as narrow as a denial opens it again. */
export function readWall(path: string, policy: Policy): Location | undefined {
  const { allowRead, denyRead, allowWrite } = listsOf(policy);
  const narrowest = (entries: readonly PathEntry[]): number =>
    entries.reduce((most, entry) => Math.max(most, reach(entry, path, policy.site)), -1);
  const readable = narrowest(allowRead);
  const writable = narrowest(allowWrite.filter(({ glob }) => !glob));
  return denyRead.find((entry) => {
    const depth = reach(entry, path, policy.site);
    // A writable folder is mounted over what hid it, but a hidden file stays hidden.
    return depth > readable && (entry.isFirm || depth > writable || depth === path.length);
  })?.at;
}

/** The line that keeps the path from being written, or `otherwise` where nothing grants it. */
export function writeWall(path: string, policy: Policy, otherwise: Location): Location | undefined {
  const { allowWrite, denyWrite } = listsOf(policy);
  const covers = (entry: PathEntry): boolean => reach(entry, path, policy.site) >= 0;
  return denyWrite.find(covers)?.at ?? (allowWrite.some(covers) ? readWall(path, policy) : otherwise);
}
