import { throughLinks } from '../../model/files';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { LoadOptions } from '../harness';
import type { Loader } from '../loader';
import { foldersDownFrom, repositoryOf } from '../repository';
import type { Site } from '../site';
import type { Chosen, Config } from './config';

/** `none`: the user's config has no entry for the project. */
export type Trust = Chosen<'trusted' | 'untrusted' | 'none'>;

/** The folders from the project's root down to the working directory. A `.git` folder without a `HEAD` marks no root. */
export function projectFolders(site: Site, markers = ['.git']): string[] {
  const marks = (path: string): boolean => {
    const kind = site.files.stat(path)?.kind;
    return kind === 'directory' && path.endsWith('/.git') ? marks(`${path}/HEAD`) : kind !== undefined;
  };
  return foldersDownFrom(site, (folder) => markers.some((name) => marks(`${folder}/${name}`)));
}

export function rootMarkers(config: Config): string[] | undefined {
  return config.get('project_root_markers')?.strings();
}

/**
 * Each folder on the way down has a trust of its own: its entry, or else that of the root or of a worktree's checkout.
 * An entry under the name of a link counts for nothing.
 */
export function projectTrust(
  site: Site,
  userConfig: Config,
  { trustProject }: LoadOptions,
  start = site.project,
): Trust {
  if (site.isMadeUpProject || !site.usesRecordedTrust || trustProject) return { value: 'trusted' };
  const [root = site.project] = projectFolders(site);
  const [marked = root] = projectFolders(site, rootMarkers(userConfig));
  const at = [start, marked, root, repositoryOf(site).checkout]
    .map((folder) => userConfig.get('projects', throughLinks(site.files, folder), 'trust_level'))
    .find(Boolean);
  return { value: !at ? 'none' : at.string === 'trusted' ? 'trusted' : 'untrusted', at };
}

export function trustedProjects(config: Config): ConfigNode[] {
  return config
    .entries('projects')
    .flatMap(([path]) => config.get('projects', path, 'trust_level') ?? [])
    .filter((level) => level.string === 'trusted');
}

export function reportDeadTrustKeys(loader: Loader, config: Config): void {
  for (const [path, node] of config.entries('projects')) {
    if (/^(?:\/|[A-Za-z]:|\\\\)/.test(path) && !/.\/$|\*/.test(path)) continue;
    const message = `The project key ${code(path)} matches no folder. Write the absolute path of the repository's root, without \`~\`, wildcards or a final slash.`;
    if (node.get('trust_level').string === 'untrusted') loader.fault('key-ignored', message, node);
    else loader.note('key-ignored', message, node);
  }
}
