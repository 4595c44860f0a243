import type { Permission } from '../../model/decision';
import type { Location } from '../../model/location';
import { isInside } from '../../model/paths';
import { code, words } from '../../model/words';
import { pathGlob } from '../../syntax/regex/glob';
import type { Confinement } from '../decide';
import { commandEffects } from '../shell/effects';
import type { Site } from '../site';
import { step } from '../steps';
import type { Policy } from './policy';
import { matchesDomain } from './rules';
import type { PathEntry, Sandbox } from './sandbox';

/** What stays read-only in the project. A script elsewhere in `.claude` does not. */
const KEPT_READ_ONLY =
  words(`.claude/settings.json .claude/settings.local.json .claude/hooks .claude/agents .claude/skills
  .claude/commands .mcp.json .git/config .vscode .bashrc`);
/** A git remote is not named in the command; these are where it most likely is. */
const LIKELY_REMOTES = ['github.com', 'gitlab.com', 'bitbucket.org'];

/** What the sandbox does to a command. `retry` is the answer to trying it again outside. */
export function confine(command: string, sandbox: Sandbox, policy: Policy, retry: Permission): Confinement {
  const { site, mode } = policy;
  const { reads, writes, hosts } = commandEffects(command, site);
  const wayOut = retry === 'allow' ? ', but the agent may retry outside the sandbox unasked' : '';
  const confined = (effect: Permission, summary: string, at: Location): Confinement => ({
    effect,
    escape: retry,
    step: step('sandbox', effect, summary, at),
  });
  for (const [verb, paths, blocker] of [
    ['reading', reads, readBlocker],
    ['writing', writes, writeBlocker],
  ] as const) {
    for (const path of sandbox.limitsFiles ? paths : []) {
      const at = blocker(path, sandbox, policy);
      if (at) return confined('deny', `The sandbox blocks ${verb} ${code(path)}${wayOut}`, at);
    }
  }
  for (const host of hosts) {
    const names = host === undefined ? LIKELY_REMOTES : [host];
    const denied = sandbox.deniedDomains.find((domain) =>
      names.every((name) => matchesDomain(domain.string ?? '', name)),
    );
    if (!denied && names.some((name) => isAllowedHost(name, sandbox, policy))) continue;
    const place = host === undefined ? 'the remote' : code(host);
    const wall =
      denied ?? sandbox.strictNetwork ?? policy.deniesPrompts ?? (mode.name === 'dontAsk' ? sandbox.at : undefined);
    if (wall) return confined('deny', `The sandbox blocks the connection to ${place}${wayOut}`, wall);
    if (mode.name !== 'bypassPermissions')
      return confined(
        mode.classifies ? 'classifier' : 'ask',
        `The sandbox holds the connection to ${place} for approval${wayOut}`,
        sandbox.at,
      );
  }
  return {
    effect: 'allow',
    escape: retry,
    step: step('sandbox', 'pass', 'It runs in the sandbox, which stops nothing that we see it do', sandbox.at),
  };
}

function covering(entries: readonly PathEntry[], path: string, { regexes }: Site): PathEntry | undefined {
  return entries.find(
    (entry) => isInside(path, entry.path) || (entry.path.includes('*') && regexes.exec(pathGlob(entry.path), path)),
  );
}

function readBlocker(path: string, { paths }: Sandbox, { rules, site }: Policy): Location | undefined {
  const blocker = covering(paths.denyRead, path, site) ?? rules.onPath('deny', 'Read', path);
  return covering(paths.allowRead, path, site) ? undefined : blocker?.at;
}

function writeBlocker(
  path: string,
  { paths, at }: Sandbox,
  { rules, site, workingDirectories }: Policy,
): Location | undefined {
  const denied = covering(paths.denyWrite, path, site) ?? rules.onPath('deny', 'Edit', path);
  if (denied) return denied.at;
  if (KEPT_READ_ONLY.some((name) => isInside(path, `${site.project}/${name}`))) return at;
  const isScratch = isInside(path, '/tmp') && !isInside(path, site.home);
  const writable =
    isScratch ||
    workingDirectories.some((folder) => isInside(path, folder)) ||
    covering(paths.allowWrite, path, site) ||
    rules.onPath('allow', 'Edit', path);
  return writable ? undefined : at;
}

function isAllowedHost(host: string, { allowedDomains }: Sandbox, { rules }: Policy): boolean {
  const fetchable = rules
    .naming('allow', 'WebFetch')
    .flatMap(({ content }) => (content?.startsWith('domain:') ? content.slice('domain:'.length) : []));
  return [...allowedDomains, ...fetchable].some((domain) => matchesDomain(domain, host));
}
