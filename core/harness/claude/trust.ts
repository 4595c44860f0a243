import { basename } from 'pathe';
import { throughLinks, whyNotText } from '../../model/files';
import { memoize } from '../../model/memo';
import type { Loader } from '../loader';
import { repositoryOf } from '../repository';
import type { Site } from '../site';
import { stateFile } from './layout';
import { parseClaudeJson, whyUnparsed } from './settings-file';

/** The file is large and shared by every project, so only the one fact that we need is kept of it. Or why it is of no use. */
const trustedProjects = memoize((text): ReadonlySet<string> | string => {
  const parsed = parseClaudeJson('', text);
  if (parsed.kind !== 'parsed') return whyUnparsed(parsed);
  const trusted = parsed.root
    .get('projects')
    .entries()
    .filter(([, entry]) => entry.get('hasTrustDialogAccepted').value === true);
  return new Set(trusted.map(([path]) => path));
}, 1);

export function isTrusted({ site, caveats }: Loader): boolean {
  const file = stateFile(site.home, site.userFolder);
  const older = `${site.userFolder}/.config.json`;
  const usesOlder = site.usesRecordedTrust && site.files.stat(older) !== undefined;
  if (usesOlder)
    caveats.push(`Claude Code records trust in ${site.shown(older)} while that exists, and we do not read it.`);
  const record = site.usesRecordedTrust && !usesOlder ? site.files.read(file) : undefined;
  if (record?.kind === 'missing') return false;
  const trusted = record && (record.kind === 'text' ? trustedProjects(record.text) : whyNotText(record));
  if (typeof trusted === 'object') return recordedNames(site).some((path) => trusted.has(path));
  if (trusted) caveats.push(`The record of trusted projects in ${site.shown(file)} could not be read: ${trusted}.`);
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
