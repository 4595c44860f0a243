import { dirname, join } from 'pathe';
import { MODES } from '../../model/machine';
import { absolutePath } from '../../model/paths';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { linkTargetOf } from '../site-files';
import type { Approvals } from './approvals';
import { Config } from './config';
import { scratchSetBy } from './environment';
import { type Layers, reportGap } from './layers';
import { BUILT_IN_PROFILES, loadProfile, namedEntry } from './profiles';
import { PROTECTED_FOLDERS } from './release';
import { type DomainEntry, FULL_ACCESS, type Network, type PathEntry, type Sandbox, type SandboxMode } from './sandbox';
import { refuseToStart } from './validate';

const READ_ALL: PathEntry = { path: '/', access: 'read', origin: 'mode' };
const SCRATCH: PathEntry = { path: '/tmp', access: 'write', origin: 'scratch' };
const READ_ONLY: Sandbox = { mode: 'read-only', entries: [READ_ALL], network: { isOn: false } };

interface SandboxSources extends Layers {
  readonly approvals: Approvals;
  /** The hosts that `network_rule` names. */
  readonly ruledDomains: readonly DomainEntry[];
  readonly forcedMode: string | undefined;
}

export function loadSandbox(loader: Loader, sources: SandboxSources): Sandbox {
  const { site } = loader;
  const sandbox = constrained(loader, sources, chosen(loader, sources));
  const denied = (sources.requirements?.get('permissions', 'filesystem', 'deny_read').items() ?? []).map((node) =>
    namedEntry(absolutePath(node.string ?? '', dirname(node.file), site.home), 'deny', node),
  );
  const kept = sandbox.mode === 'danger-full-access' ? [] : sandbox.entries.flatMap(protectedIn);
  if (!sources.forcedMode) reportIdleTables(loader, sources.config, sandbox);
  if (site.isInPlace && !site.isOnMac) reportDeniedLinks(loader, [...sandbox.entries, ...denied]);
  return { ...sandbox, entries: [...sandbox.entries, ...kept, ...denied] };
}

function reportDeniedLinks(loader: Loader, entries: readonly PathEntry[]): void {
  for (const { path, glob, access, at } of entries) {
    const named = glob?.root ?? path;
    const target = access === 'deny' && named !== loader.site.project && linkTargetOf(loader.site.files, named);
    if (!target || !at) continue;
    const message = `On Linux, Codex cannot hide a symbolic link such as ${code(named)}, and then starts no conversation. Name its target instead: ${code(target)}.`;
    loader.note('rule-misleading', message, at);
  }
}

function chosen(loader: Loader, sources: SandboxSources): Sandbox {
  const { config, trust, forcedMode } = sources;
  const forced = modeNamed(forcedMode);
  if (forced) return inMode(loader, sources, forced, undefined);
  if (sources.requirements?.get('allowed_permission_profiles').exists)
    return amongAllowedProfiles(loader, sources, sources.requirements);
  const [written, selector] = [config.get('sandbox_mode'), config.get('default_permissions')];
  const byDefault = trust.value === 'none' ? 'read-only' : 'workspace-write';
  if (!selector || config.rank('sandbox_mode') > config.rank('default_permissions')) {
    reportUnselectedProfiles(loader, config, written, selector);
    return inMode(loader, sources, modeNamed(written?.string) ?? byDefault, written ?? trust.at);
  }
  if (written) {
    const message =
      '`sandbox_mode` is ignored, as `default_permissions` is set too. The documentation has it the other way round, so keep only one.';
    loader.note('key-ignored', message, written);
  }
  return inProfile(loader, sources, selector) ?? inMode(loader, sources, byDefault, selector);
}

/** An administrator's list of profiles overrules `sandbox_mode`, and any profile that is not on it. */
function amongAllowedProfiles(loader: Loader, sources: SandboxSources, requirements: ConfigNode): Sandbox {
  const allowed = requirements.get('allowed_permission_profiles');
  const [written, required] = [sources.config.get('default_permissions'), requirements.get('default_permissions')];
  const byDefault = required.exists ? required : allowed.withValue(':workspace');
  const selector = written && allowed.get(written.string ?? '').value === true ? written : byDefault;
  for (const node of [sources.config.get('sandbox_mode'), written]) {
    const message = `An administrator's requirements list the permission profiles, so Codex uses "${selector.string}" in place of this. Remove it.`;
    if (node && node !== selector) loader.note('key-ignored', message, node);
  }
  const profiles = requirements.get('permissions').value ?? {};
  const config = new Config([
    ...sources.config.layers,
    { layer: 'managed', root: requirements.withValue({ permissions: profiles }) },
  ]);
  return inProfile(loader, { ...sources, config }, selector) ?? READ_ONLY;
}

function modeNamed(name: string | undefined): SandboxMode | undefined {
  return MODES.codex.find((mode) => mode === name);
}

function inMode(loader: Loader, sources: SandboxSources, mode: SandboxMode, at: ConfigNode | undefined): Sandbox {
  if (mode !== 'workspace-write') return { ...(mode === 'read-only' ? READ_ONLY : FULL_ACCESS), at };
  const { project, home } = loader.site;
  const setting = (key: string): ConfigNode | undefined => sources.config.get('sandbox_workspace_write', key);
  const roots = (setting('writable_roots')?.items() ?? []).map((node) =>
    writable(absolutePath(node.string ?? '', dirname(node.file), home), node),
  );
  const scratch = setting('exclude_slash_tmp')?.value === true ? [] : [SCRATCH];
  const ownScratch = setting('exclude_tmpdir_env_var')?.value === true ? [] : ownScratchOf(loader, sources);
  return {
    mode,
    at,
    entries: [READ_ALL, ...scratch, ...ownScratch, writable(project), ...roots],
    network: networkOf(loader, sources, setting('network_access'), []),
  };
}

function inProfile(loader: Loader, sources: SandboxSources, at: ConfigNode): Sandbox | undefined {
  const builtIn = BUILT_IN_PROFILES.get(at.string ?? '');
  const scratch = [SCRATCH, ...ownScratchOf(loader, sources)];
  if (builtIn === 'workspace-write')
    return { ...READ_ONLY, mode: builtIn, at, entries: [READ_ALL, ...scratch, writable(loader.site.project)] };
  if (builtIn) return inMode(loader, sources, builtIn, at);
  const profile = loadProfile(loader, sources.config, at);
  if (!profile) return undefined;
  const entries = [
    ...(profile.base && !profile.closesRoot ? [READ_ALL] : []),
    ...(profile.base === 'workspace-write'
      ? [...scratch, ...profile.workspaceRoots.map((root) => writable(root))]
      : []),
    ...profile.entries,
  ];
  return {
    mode: entries.some(({ access }) => access === 'write') ? 'workspace-write' : 'read-only',
    profile: at.string,
    at,
    entries,
    network: networkOf(loader, sources, profile.networkSwitch, profile.domains),
  };
}

function writable(path: string, at?: ConfigNode): PathEntry {
  return { path, access: 'write', origin: 'mode', at };
}

function ownScratchOf({ site }: Loader, { config }: SandboxSources): PathEntry[] {
  return scratchSetBy(config, site).map(({ path, at }) => writable(path, at));
}

/** Those that do not exist are protected too, so that no command can make them. */
function protectedIn({ access, path }: PathEntry): PathEntry[] {
  const names = access === 'write' ? PROTECTED_FOLDERS : [];
  return names.map((name) => ({ path: join(path, name), access: 'read', origin: 'protected' }));
}

function networkOf(
  loader: Loader,
  { config, ruledDomains }: SandboxSources,
  at: ConfigNode | undefined,
  ofProfile: readonly [string, ConfigNode][],
): Network {
  if (at?.value !== true) return { isOn: false, at };
  const listed = [...new Map([...ofProfile, ...config.entries('features', 'network_proxy', 'domains')])]
    .filter(([, node]) => node.string !== 'none')
    .map(([pattern, node]): DomainEntry => ({ pattern, allows: node.string === 'allow', at: node }));
  const domains = [...listed, ...ruledDomains];
  const proxy = [config.get('features', 'network_proxy'), config.get('features', 'network_proxy', 'enabled')].find(
    (node) => node?.value === true,
  );
  for (const { pattern, allows, at } of listed) {
    if (pattern === '*' && !allows)
      refuseToStart(
        loader,
        '`"*"` cannot be denied. Remove it, as the proxy refuses each host that is not allowed',
        at,
      );
    if (proxy && pattern.includes('/'))
      refuseToStart(loader, `${code(pattern)} is not a host. Write only its name`, at);
  }
  if (proxy) return { isOn: true, at, proxy: { at: proxy, domains } };
  const filter = listed[0] ?? ruledDomains.find(({ allows }) => !allows);
  if (filter) {
    const message =
      'Domains filter nothing without the network proxy, so every host can be reached. Set `network_proxy = true` under `[features]`.';
    loader.fault('rule-dead', message, filter.at);
  }
  return { isOn: true, at };
}

function constrained(loader: Loader, { requirements, approvals, config }: SandboxSources, sandbox: Sandbox): Sandbox {
  const modes = requirements?.get('allowed_sandbox_modes');
  const denied = requirements?.get('permissions', 'filesystem', 'deny_read');
  // Only a sandbox can keep a command from reading.
  const needsSandbox = sandbox.mode === 'danger-full-access' && denied?.items().length ? denied : undefined;
  const allowed = modes?.exists && !modes.strings().includes(sandbox.mode) ? modes : needsSandbox;
  if (!allowed) return sandbox;
  const at = sandbox.at ?? allowed;
  const problem = `an administrator's requirements do not allow the sandbox mode "${sandbox.mode}"`;
  const cure = allowed === modes ? `Write one of ${allowed.strings().map(code).join(', ')}` : 'Write `workspace-write`';
  if (sandbox.mode === 'danger-full-access' && approvals.policy === 'never')
    refuseToStart(loader, `${problem}, and "never" leaves no way to ask. ${cure}`, at);
  else if (config.get('sandbox_mode') ?? config.get('default_permissions'))
    loader.note('key-ignored', `Codex falls back to read-only: ${problem}. ${cure}.`, at);
  return { ...READ_ONLY, at: allowed };
}

function reportUnselectedProfiles(
  loader: Loader,
  config: Config,
  mode: ConfigNode | undefined,
  selector: ConfigNode | undefined,
): void {
  if (mode && selector) {
    const message = `This \`sandbox_mode\` outranks \`default_permissions\` in ${loader.site.shown(selector.file)}, and discards that profile with its \`deny\` entries. Remove it.`;
    if (BUILT_IN_PROFILES.has(selector.string ?? '')) loader.note('key-ignored', message, mode);
    else loader.fault('key-ignored', message, mode);
    return;
  }
  const [[name, profile] = []] = config.entries('permissions');
  if (!profile) return;
  const cure = `Write \`default_permissions = "${name}"\` at the top of the file`;
  if (mode)
    loader.fault(
      'key-ignored',
      `Nothing selects the profile "${name}". ${cure}, in place of \`sandbox_mode\`.`,
      profile,
    );
  else reportGap(loader, `nothing selects the profile "${name}"`, cure, profile);
}

function reportIdleTables(loader: Loader, config: Config, sandbox: Sandbox): void {
  const table = config.get('sandbox_workspace_write');
  const selector = config.get('default_permissions');
  const byProfile = selector && config.rank('default_permissions') >= config.rank('sandbox_mode');
  if (!table || (sandbox.mode === 'workspace-write' && !byProfile)) return;
  const message = byProfile
    ? '`[sandbox_workspace_write]` is ignored while `default_permissions` selects a profile. Put these settings in the profile.'
    : `\`[sandbox_workspace_write]\` is ignored, as the sandbox is ${sandbox.mode}. Write \`sandbox_mode = "workspace-write"\`, or remove it.`;
  const losesGuard = sandbox.network.isOn && config.switchedOff('sandbox_workspace_write', 'network_access');
  if (losesGuard) loader.fault('key-ignored', `${message} The network is open.`, losesGuard);
  else loader.note('key-ignored', message, table);
}
