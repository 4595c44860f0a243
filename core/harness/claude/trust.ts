import { basename } from 'pathe';
import { throughLinks } from '../../model/files';
import type { Loader } from '../loader';
import { repositoryOf } from '../repository';
import type { Site } from '../site';
import { stateOf } from './state';

export function isTrusted({ site, caveats }: Loader): boolean {
  const state = site.usesRecordedTrust ? stateOf(site) : undefined;
  if (state && !state.problem) return recordedNames(site).some((path) => state.trustedProjects.has(path));
  caveats.push('The project is assumed to be trusted, so its allow rules count.');
  return true;
}

/** The folder that stands for the project: one for a whole repository, with its worktrees. */
export function projectKey(site: Site): string {
  const { sharedFolder, checkout } = repositoryOf(site);
  return sharedFolder && basename(sharedFolder) !== '.git' ? sharedFolder : checkout;
}

/** The paths under which the agent may have recorded the project. */
export function recordedNames(site: Site): string[] {
  return [projectKey(site), site.project].flatMap((path) => [throughLinks(site.files, path), path]);
}
