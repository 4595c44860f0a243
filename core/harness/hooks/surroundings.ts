import type { World } from '../../guards/world';
import { type Files, throughLinks } from '../../model/files';
import { isInside } from '../../model/paths';
import { repositoryOf } from '../repository';
import type { Site } from '../site';
import type { Hook, Occasion } from './hook';

export const USUAL_BRANCH = 'feature';
export const USUAL_PATH = '/usr/local/bin:/usr/bin:/bin';
const SCRATCH_FOLDERS = ['/tmp', '/var', '/private', '/run'];
/** Where Homebrew and MacPorts put programs. */
const ADDED_PROGRAMS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'];

export function transcriptOf({ userFolder }: Site): string {
  return `${userFolder}/transcript.jsonl`;
}

export function loginEnvironment({ home, project }: Site): Record<string, string> {
  return {
    HOME: home,
    PWD: project,
    PATH: USUAL_PATH,
    SHELL: '/bin/bash',
    USER: 'user',
    LOGNAME: 'user',
    LANG: 'C.UTF-8',
  };
}

/**
 * What a hook finds around it. Deciding a call takes the harness's folders as they are today; `anyState` asks what
 * the hook could do in some state of them, such as a project that has gained a test script.
 */
export function worldsOf(site: Site, hook: Hook): (occasion: Occasion, anyState: boolean) => World {
  const { files, regexes, home, project, userFolder } = site;
  const { root, checkout, sharedFolder } = repositoryOf(site);
  const repository = { root, isWorktree: sharedFolder !== undefined };
  // A home folder that is kept in git is no part of each project in it.
  const around = [root, checkout].filter((folder) => folder !== project && !isInside(home, folder));
  const own = [project, userFolder, ...around].flatMap((folder) => [folder, throughLinks(files, folder)]);
  const reach = [...own, throughLinks(files, site.folder)];
  const isOwn = (path: string): boolean => reach.some((folder) => isInside(path, folder));
  // A repository may come from anyone, so its hooks must not make us read the rest of the machine.
  const confined = hook.layer === 'project' || hook.layer === 'local';
  const visible = confined ? withLinksKeptIn(files, userFolder) : files;
  const hasAdded = (program: string): boolean => ADDED_PROGRAMS.some((folder) => files.stat(`${folder}/${program}`));
  return (occasion, anyState) => ({
    files: visible,
    regexes,
    home,
    project,
    repository,
    branch: occasion.branch ?? USUAL_BRANCH,
    assumedFiles: [transcriptOf(site), ...(occasion.files ?? [])],
    mac: site.isOnMac ? { hasAdded } : undefined,
    reaches: (path) => !confined || isOwn(path),
    mightAppear: (path) =>
      anyState
        ? !/\/hooks\/(?:.*\/)?(?:\*|[^/]+\.(?:sh|bash|py|[cm]?[jt]s))$/.test(path)
        : !isOwn(path) && !isInside(path, home) && SCRATCH_FOLDERS.some((folder) => isInside(path, folder)),
  });
}

/** The user harness is often a tree of links into a dotfiles folder, and those still count as part of it. */
function withLinksKeptIn(files: Files, folder: string): Files {
  return {
    ...files,
    stat(path) {
      const stat = files.stat(path);
      return stat && isInside(path, folder) ? { ...stat, realPath: path } : stat;
    },
  };
}
