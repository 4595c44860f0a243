import type { Permission } from '../../model/decision';
import type { Location } from '../../model/location';
import { code } from '../../model/words';
import type { Confinement } from '../decide';
import { commandEffects } from '../shell/effects';
import { step } from '../steps';
import type { Policy } from './policy';
import { matchesDomain } from './rules';
import type { Domain, Sandbox } from './sandbox';
import { readWall, writeWall } from './sandbox-paths';

/** A git remote is not named in the command; these are where it most likely is. */
const LIKELY_REMOTES = ['github.com', 'gitlab.com', 'bitbucket.org'];

/** What the sandbox does to a command. `retry` is the answer to trying it again outside. */
export function confine(command: string, sandbox: Sandbox, policy: Policy, retry: Permission): Confinement {
  const { site, mode } = policy;
  const { reads, writes, hosts } = commandEffects(command, site);
  const wayOut = retry === 'allow' ? ', but the agent may retry outside the sandbox unasked' : '';
  const proviso = sandbox.obstacle ? `. But it cannot start: ${sandbox.obstacle}` : '';
  const confined = (effect: Confinement['effect'], summary: string, at: Location): Confinement => ({
    effect,
    escape: retry,
    step: step('sandbox', effect, summary + proviso, at),
  });
  for (const [verb, paths, wallAt] of [
    ['reading', reads, readWall],
    ['writing', writes, writeWall],
  ] as const) {
    for (const path of sandbox.limitsFiles ? paths : []) {
      const at = wallAt(path, policy, sandbox.at);
      if (at) return confined('deny', `The sandbox blocks ${verb} ${code(path)}${wayOut}`, at);
    }
  }
  if (hosts.length > 0 && sandbox.ownProxy)
    return confined(
      'unknown',
      'The connection goes to a proxy of your own, whose rules we cannot see',
      sandbox.ownProxy,
    );
  for (const host of hosts) {
    const names = host === undefined ? LIKELY_REMOTES : [host];
    const denied = denialOf(names, sandbox, policy);
    if (!denied && names.some((name) => isAllowedHost(name, sandbox, policy))) continue;
    const place = host === undefined ? 'the remote' : code(host);
    const asks = mode.name !== 'bypassPermissions';
    const unanswered = policy.deniesPrompts ?? (mode.name === 'dontAsk' ? sandbox.at : undefined);
    const wall = denied ?? sandbox.strictNetwork ?? (asks ? unanswered : undefined);
    if (wall) return confined('deny', `The sandbox blocks the connection to ${place}${wayOut}`, wall);
    if (asks)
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

function fetchDomains({ rules }: Policy, list: 'allow' | 'deny'): Domain[] {
  return rules
    .forSandbox(list, 'WebFetch')
    .flatMap(({ content, layer, at }) =>
      content.startsWith('domain:') ? { pattern: content.slice('domain:'.length), layer, at } : [],
    );
}

/** The proxy knows a star only at the start. */
function denialOf(hosts: readonly string[], sandbox: Sandbox, policy: Policy): Location | undefined {
  return [...sandbox.deniedDomains, ...fetchDomains(policy, 'deny')].find(
    ({ pattern }) => /^(?:\*$|(?:\*\.)?[^*]+$)/.test(pattern) && hosts.every((host) => matchesDomain(pattern, host)),
  )?.at;
}

function isAllowedHost(host: string, sandbox: Sandbox, policy: Policy): boolean {
  return [...sandbox.allowedDomains, ...fetchDomains(policy, 'allow')].some(
    ({ pattern, layer }) => sandbox.domainLayers.includes(layer) && matchesDomain(pattern.replace(/:\d+$/, ''), host),
  );
}
