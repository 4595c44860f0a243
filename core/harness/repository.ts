import { basename, dirname, resolve } from 'pathe';
import { type Files, throughLinks } from '../model/files';
import { perObject } from '../model/memo';
import type { Site } from './site';

/** Where a project lies in git. */
export interface Repository {
  /** The top of its working tree, or the project itself outside git. */
  readonly root: string;
  /** For a worktree, the git folder that it shares with the others. */
  readonly sharedFolder: string | undefined;
  /** The checkout that a worktree was made from, unless that is bare. Otherwise `root`. */
  readonly checkout: string;
}

export const repositoryOf: (site: Site) => Repository = perObject((site) => {
  const { files, project } = site;
  const [root = project] = foldersDownFrom(site, (folder) => files.stat(`${folder}/.git`) !== undefined);
  const sharedFolder = looksBeyondProject(site) ? sharedFolderOf(files, root) : undefined;
  const hasCheckout =
    sharedFolder && (basename(sharedFolder) === '.git' || pointedAt(files, dirname(sharedFolder)) === sharedFolder);
  return { root, sharedFolder, checkout: hasCheckout ? dirname(sharedFolder) : root };
});

/** The folders from the nearest that `isTop` down to the project, or the project alone if none is. */
export function foldersDownFrom(site: Site, isTop: (folder: string) => boolean): string[] {
  const { files, project } = site;
  const folders = [project];
  for (let folder = project; looksBeyondProject(site) && !isTop(folder); folders.unshift(folder)) {
    const parent = parentOf(files, folder);
    if (parent === folder) return [project];
    folder = parent;
  }
  return folders;
}

/** A plain scan gives the same report wherever the project lies. */
function looksBeyondProject({ effective, isMadeUpProject }: Site): boolean {
  return effective && !isMadeUpProject;
}

/** An agent that is started through a link looks upwards from the link's target. */
function parentOf(files: Files, folder: string): string {
  const real = throughLinks(files, folder);
  const named = dirname(folder);
  return real === folder || files.stat(named)?.realPath === dirname(real) ? named : dirname(real);
}

/** The folder that a `.git` file names. */
function pointedAt(files: Files, root: string): string | undefined {
  const content = files.stat(`${root}/.git`)?.kind === 'file' ? files.read(`${root}/.git`) : undefined;
  const [, path] = (content?.kind === 'text' && /^gitdir: (.+)/.exec(content.text)) || [];
  return path && resolve(root, path);
}

/** Any folder can claim to be a worktree, so the agents want the record there to point back. */
function sharedFolderOf(files: Files, root: string): string | undefined {
  const record = pointedAt(files, root);
  if (record === undefined || basename(dirname(record)) !== 'worktrees') return undefined;
  const back = files.read(`${record}/gitdir`);
  const isMutual =
    back.kind === 'text' &&
    files.stat(resolve(record, back.text.trim()))?.realPath === files.stat(`${root}/.git`)?.realPath;
  return isMutual ? resolve(record, '../..') : undefined;
}
