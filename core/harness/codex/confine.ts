import type { Step, ToolCall } from '../../model/decision';
import type { Location } from '../../model/location';
import { below } from '../../model/paths';
import { code } from '../../model/words';
import type { Confinement } from '../decide';
import type { CommandEffects } from '../shell/effects';
import type { Site } from '../site';
import { step } from '../steps';
import type { Approvals } from './approvals';
import { escapeFor, type Policy } from './policy';
import { domainFor, entryFor, holdsAllowedCommands, type Sandbox } from './sandbox';

/** Something that a call does and the sandbox does not allow. */
export interface Obstacle {
  readonly summary: string;
  readonly at: Location | undefined;
  /** A `deny` entry holds even for a command that was approved to leave the sandbox. */
  readonly isFinal?: boolean;
  readonly isUncertain?: boolean;
  readonly isNetwork?: boolean;
}

export function sandboxName({ profile, mode }: Sandbox): string {
  return profile === undefined ? `The ${mode} sandbox` : `The permission profile "${profile}"`;
}

export function unconfinedStep({ isTakenAway, at }: Sandbox): Step {
  const summary = isTakenAway ? 'Without the sandbox it would run unasked' : 'There is no sandbox, and nobody is asked';
  return step('mode', 'allow', summary, at);
}

export function confine(
  policy: Policy,
  sandbox: Sandbox,
  call: ToolCall,
  effects: CommandEffects,
  isApproved = false,
): Confinement {
  const obstacle = obstacleTo(sandbox, effects, policy.site);
  if (!obstacle)
    return {
      effect: 'allow',
      escape: 'allow',
      step: step('sandbox', 'allow', ...leeway(sandbox, effects, policy.site)),
    };
  if (obstacle.isFinal)
    return { effect: 'deny', escape: 'deny', step: step('sandbox', 'deny', obstacle.summary, obstacle.at) };
  if (
    isApproved &&
    !obstacle.isNetwork &&
    !obstacle.isUncertain &&
    !holdsAllowedCommands(sandbox) &&
    retriesApproved(policy.approvals)
  ) {
    const summary = `${obstacle.summary}, but Codex then runs an approved command again outside it, unasked`;
    return { effect: 'allow', escape: 'allow', step: step('sandbox', 'allow', summary, policy.approvals.at) };
  }
  const retry = escapeFor(policy, call);
  if (obstacle.isUncertain)
    return {
      effect: 'unknown',
      escape: retry.permission,
      step: step('sandbox', 'unknown', obstacle.summary, obstacle.at),
    };
  // Under `granular`, Codex itself offers the retry where the error reads like a sandbox's, as a failed lookup of a
  // host does not. Otherwise the failure goes back to the model.
  const effect = policy.approvals.policy === 'granular' && !obstacle.isNetwork ? retry.permission : 'deny';
  const summary = `${obstacle.summary}, ${retry.at ? 'but' : 'and'} ${retry.summary}`;
  return { effect, escape: retry.permission, step: step('sandbox', effect, summary, retry.at ?? obstacle.at) };
}

function retriesApproved({ policy, sparesReads, refuses }: Approvals): boolean {
  return policy === 'untrusted' ? !sparesReads : policy === 'granular' && !refuses.has('sandbox_approval');
}

export function obstacleTo(
  sandbox: Sandbox,
  { reads, writes, hosts }: CommandEffects,
  site: Site,
): Obstacle | undefined {
  const obstacles = [
    ...reads.map((path) => pathObstacle(sandbox, path, 'read', site)),
    ...writes.map((path) => pathObstacle(sandbox, path, 'write', site)),
    ...hosts.map((host) => hostObstacle(sandbox, host)),
  ].filter((obstacle) => obstacle !== undefined);
  return obstacles.find(({ isFinal }) => isFinal) ?? obstacles.find(({ isUncertain }) => !isUncertain) ?? obstacles[0];
}

function shownPath(path: string, { project }: Site): string {
  return code(below(path, project) || path);
}

function pathObstacle(sandbox: Sandbox, path: string, need: 'read' | 'write', site: Site): Obstacle | undefined {
  if (path.startsWith('/dev/')) return undefined;
  const entry = entryFor(sandbox, path, site, need);
  if (entry?.access === 'write' || entry?.access === need) return undefined;
  const at = entry?.at ?? sandbox.at;
  if (entry?.access === 'deny')
    return { summary: `A \`deny\` entry keeps every program from ${shownPath(path, site)}`, at, isFinal: true };
  const what =
    entry?.origin === 'protected'
      ? `keeps ${shownPath(entry.path, site)} read-only`
      : `blocks ${need === 'read' ? 'reading' : 'writing to'} ${shownPath(path, site)}`;
  return { summary: `${sandboxName(sandbox)} ${what}`, at };
}

function hostObstacle(sandbox: Sandbox, host: string | undefined): Obstacle | undefined {
  const { isOn, proxy, at } = sandbox.network;
  if (!isOn) return { summary: `${sandboxName(sandbox)} has no network`, at: at ?? sandbox.at, isNetwork: true };
  if (!proxy) return undefined;
  const { domains } = proxy;
  const entry = domainFor(domains, host ?? '');
  if (entry?.allows) return undefined;
  if (host === undefined && domains.some(({ allows }) => allows))
    return {
      summary: 'The network proxy allows some hosts, and the command does not name its own',
      at: proxy.at,
      isUncertain: true,
    };
  return {
    summary: `The network proxy does not allow ${host ?? 'any host'}`,
    at: entry?.at ?? proxy.at,
    isNetwork: true,
  };
}

/** Why the sandbox lets the call be, and the line that grants it. */
function leeway(
  sandbox: Sandbox,
  { reads, writes, hosts }: CommandEffects,
  site: Site,
): [string, Location | undefined] {
  const name = sandboxName(sandbox);
  if (sandbox.mode === 'danger-full-access') return ['No `deny` entry covers it', sandbox.at];
  if (hosts.length > 0) return [`${name} lets it reach ${hosts[0] ?? 'the network'}`, sandbox.network.at];
  const [path] = [...writes, ...reads];
  if (path === undefined) return [`${name} stops nothing that we see it do`, sandbox.at];
  const verb = writes.length > 0 ? 'write to' : 'read';
  return [`${name} lets it ${verb} ${shownPath(path, site)}`, entryFor(sandbox, path, site)?.at ?? sandbox.at];
}
