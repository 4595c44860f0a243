import { dirname, resolve } from 'pathe';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { LoadOptions } from '../harness';
import type { Loader } from '../loader';
import type { Site } from '../site';
import type { Chosen, Config } from './config';

/** `none`: the user's config has no entry for the project. */
export type Trust = Chosen<'trusted' | 'untrusted' | 'none'>;

/** The folders from the project's root down to the working directory. A plain scan sees only the last. */
export function projectFolders({ files, project, effective, isMadeUpProject }: Site, markers = ['.git']): string[] {
  if (!effective || isMadeUpProject) return [project];
  const folders = [project];
  for (let folder = project; !markers.some((name) => files.stat(`${folder}/${name}`)); folder = dirname(folder)) {
    if (dirname(folder) === folder) return [project];
    folders.unshift(dirname(folder));
  }
  return folders;
}

export function rootMarkers(config: Config): string[] | undefined {
  return config.get('project_root_markers')?.strings();
}

/** Each folder on the way down has a trust of its own: its entry, or else that of the root. */
export function projectTrust(
  site: Site,
  userConfig: Config,
  { trustProject }: LoadOptions,
  start = site.project,
): Trust {
  if (site.isMadeUpProject || !site.usesRecordedTrust || trustProject) return { value: 'trusted' };
  const [root = site.project] = projectFolders(site);
  const [marked = root] = projectFolders(site, rootMarkers(userConfig));
  const at = [start, marked, root, ...mainCheckoutOf(site, root)]
    .flatMap((folder) => [folder, site.files.stat(folder)?.realPath ?? folder])
    .map((folder) => userConfig.get('projects', folder, 'trust_level'))
    .find(Boolean);
  return { value: !at ? 'none' : at.string === 'trusted' ? 'trusted' : 'untrusted', at };
}

/** A git worktree shares the trust of the checkout that it was made from, if that checkout points back at it. */
function mainCheckoutOf({ files }: Site, root: string): string[] {
  const pointer = files.stat(`${root}/.git`);
  const content = pointer?.kind === 'file' ? files.read(`${root}/.git`) : undefined;
  const [, record, checkout] =
    (content?.kind === 'text' && /^gitdir: ((.+)\/\.git\/worktrees\/.+)/.exec(content.text)) || [];
  if (!record || !checkout) return [];
  const back = files.read(resolve(root, record, 'gitdir'));
  const isMutual =
    back.kind === 'text' && files.stat(resolve(root, record, back.text.trim()))?.realPath === pointer?.realPath;
  return isMutual ? [resolve(root, checkout)] : [];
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
