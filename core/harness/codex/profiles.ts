import { isJsonObject } from '../../model/json';
import { absolutePath } from '../../model/paths';
import { code, words } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { hasGlob } from '../../syntax/regex/glob';
import type { Loader } from '../loader';
import type { Config } from './config';
import { denyGlob } from './deny-globs';
import { scratchSetBy } from './environment';
import { reportGap } from './layers';
import type { Access, PathEntry, SandboxMode } from './sandbox';
import { refuseToStart } from './validate';

export const BUILT_IN_PROFILES: ReadonlyMap<string, SandboxMode> = new Map([
  [':read-only', 'read-only'],
  [':workspace', 'workspace-write'],
  [':danger-full-access', 'danger-full-access'],
]);

const SPECIAL_PATHS: ReadonlyMap<string, readonly string[]> = new Map([
  [':root', ['/']],
  [':minimal', words('/bin /sbin /usr /etc /lib /lib64')],
  [':slash_tmp', ['/tmp']],
  [':tmpdir', []],
]);
const WORKSPACE_KEYS = words(':workspace_roots :project_roots');
const WHERE_PATHS_GO =
  'Start it with `/` or `~/`, or list it under `[permissions.<name>.filesystem.":workspace_roots"]`';

/** A custom permission profile with all that it inherits. */
export interface Profile {
  /** The built-in profile at the end of its `extends` chain. Without one, it grants only what it lists. */
  readonly base: SandboxMode | undefined;
  readonly workspaceRoots: readonly string[];
  readonly entries: readonly PathEntry[];
  /** Whether `":root" = "deny"` takes away the reading that the base grants. */
  readonly closesRoot: boolean;
  readonly networkSwitch: ConfigNode | undefined;
  readonly domains: readonly [string, ConfigNode][];
}

export function loadProfile(loader: Loader, config: Config, selector: ConfigNode): Profile | undefined {
  const chain: string[] = [];
  let link: ConfigNode | undefined = selector;
  while (link?.string !== undefined && !BUILT_IN_PROFILES.has(link.string)) {
    const name: string = link.string;
    if (chain.includes(name)) {
      refuseToStart(loader, `the profile "${name}" extends itself. Extend ":workspace" or ":read-only"`, link);
      return undefined;
    }
    if (!config.get('permissions', name)) {
      const cure = `Add \`[permissions.${name}]\`, or name ":workspace" or ":read-only"`;
      reportGap(loader, `${code(link.name)} names the profile "${name}", which is not defined`, cure, link);
      return undefined;
    }
    chain.unshift(name);
    link = config.get('permissions', name, 'extends');
  }
  const base = BUILT_IN_PROFILES.get(link?.string ?? '');
  if (link && base === 'danger-full-access')
    refuseToStart(loader, 'a profile cannot extend ":danger-full-access". Extend ":workspace"', link);
  return mergedProfile(loader, config, chain, base);
}

function mergedProfile(loader: Loader, config: Config, chain: readonly string[], base: Profile['base']): Profile {
  const { project, home } = loader.site;
  const merged = (...keys: readonly string[]): [string, ConfigNode][] => [
    ...new Map(chain.flatMap((name) => config.entries('permissions', name, ...keys))),
  ];
  const extraRoots = merged('workspace_roots').filter(([, node]) => node.value === true);
  const workspaceRoots = [project, ...extraRoots.map(([path]) => absolutePath(path, project, home))];
  const filesystem = merged('filesystem').filter(([key]) => key !== 'glob_scan_max_depth');
  const { value: depth = Infinity } = new Map(merged('filesystem')).get('glob_scan_max_depth') ?? {};
  const closesRoot = ([key, node]: [string, ConfigNode]): boolean =>
    key === ':root' && !isJsonObject(node.value) && accessOf(node) === 'deny';
  const entries = filesystem
    .filter((entry) => !closesRoot(entry))
    .flatMap(([key, node]) => {
      const roots = WORKSPACE_KEYS.includes(key) ? workspaceRoots : rootsOf(loader, config, key, node);
      const scoped: [string, ConfigNode][] = isJsonObject(node.value) ? merged('filesystem', key) : [['.', node]];
      for (const [path, at] of scoped) {
        const problem = problemInEntry(key, path, at);
        if (problem) refuseToStart(loader, problem, at);
      }
      return roots.flatMap((root) =>
        scoped.map(([path, at]): PathEntry => {
          const entry = namedEntry(absolutePath(path, root, home), accessOf(at), at, Number(depth));
          return key === ':slash_tmp' ? { ...entry, origin: 'scratch' } : entry;
        }),
      );
    });
  return {
    base,
    workspaceRoots,
    entries,
    closesRoot: filesystem.some(closesRoot),
    networkSwitch: new Map(merged('network')).get('enabled'),
    domains: merged('network', 'domains'),
  };
}

function rootsOf(loader: Loader, config: Config, key: string, node: ConfigNode): readonly string[] {
  if (key === ':tmpdir') return scratchSetBy(config, loader.site).map(({ path }) => path);
  const { home } = loader.site;
  const roots = SPECIAL_PATHS.get(key) ?? (/^(\/|~$|~\/)/.test(key) ? [absolutePath(key, '/', home)] : undefined);
  if (!roots && key.startsWith(':'))
    loader.fault('rule-dead', `${code(key)} names no path in a permission profile. ${WHERE_PATHS_GO}.`, node);
  else if (!roots && !/^(?:[A-Za-z]:[\\/]|\\\\|~\\)/.test(key))
    refuseToStart(loader, `${code(key)} is not an absolute path. ${WHERE_PATHS_GO}`, node);
  return roots ?? [];
}

/** Why Codex rejects the entry for `path` below `key`. */
function problemInEntry(key: string, path: string, node: ConfigNode): string | undefined {
  if (path !== '.' && SPECIAL_PATHS.has(key)) return `${code(key)} takes no paths below it. Write them in full`;
  if (path !== '.' && /^\.?\/|(?:^|\/)\.\.(?:\/|$)/.test(path))
    return `${code(path)} must lie below ${code(key)}. Write it without \`..\`, and without \`/\` or \`./\` at its start`;
  const written = path === '.' ? key : path;
  if (accessOf(node) !== 'deny' && hasGlob(written.replace(/\/\*\*$/, '')))
    return `the glob ${code(written)} can only be "deny". Name a file or a folder`;
  return /^\/[^/]*[*?[]/.test(key) && accessOf(node) === 'deny'
    ? `the glob ${code(key)} would search the whole disk. Start it with a folder`
    : undefined;
}

function accessOf({ string }: ConfigNode): Access {
  return string === 'read' || string === 'write' ? string : 'deny';
}

export function namedEntry(written: string, access: Access, at: ConfigNode, depth = Infinity): PathEntry {
  const path = written.replace(/\/\*\*$/, '') || '/';
  return { path, access, glob: access === 'deny' ? denyGlob(written, depth) : undefined, origin: 'named', at };
}
