import type { Layer } from '../../model/configuration';
import { isJsonObject } from '../../model/json';
import { code, words } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import type { Site } from '../site';
import { isSameFolder } from '../target';
import { loadSettingsFile, refuseToStart, type SettingsFile } from './settings-file';
import { stateOf } from './state';
import { projectKey } from './trust';
import { loadUserFile } from './user-file';
import { isSwitchedOn } from './vocabulary';

/** Keeps the agent's keys from the programs that it starts, and also overrules the mode and parts of the sandbox. */
export const SCRUB = 'CLAUDE_CODE_SUBPROCESS_ENV_SCRUB';
export const PLUGIN_FOLDER = 'CLAUDE_CODE_PLUGIN_CACHE_DIR';

const USER_OR_MANAGED: readonly Layer[] = ['user', 'managed'];

/** Keys that count only in some layers. */
const HOMES: ReadonlyMap<string, readonly Layer[]> = new Map([
  ...words(
    `autoMode pluginConfigs processWrapper permissions.denyInsteadOfPrompting sandbox.network.strictAllowlist
    sandbox.filesystem.disabled sandbox.allowAppleEvents sandbox.credentials.preset
    env.HOME env.CLAUDE_CODE_SIMPLE env.CLAUDE_CODE_SAFE_MODE env.${SCRUB} env.${PLUGIN_FOLDER}`,
  ).map((key) => [key, USER_OR_MANAGED] as const),
  ...words('skipDangerousModePermissionPrompt useAutoModeDuringPlan').map(
    (key) => [key, [...USER_OR_MANAGED, 'local']] as const,
  ),
  ...words(`allowManagedPermissionRulesOnly allowManagedHooksOnly sandbox.network.allowManagedDomainsOnly
    sandbox.allowManagedExcludedCommandsOnly sandbox.enabledPlatforms strictPluginOnlyCustomization`).map(
    (key) => [key, ['managed']] as const,
  ),
]);

/** The settings files in force, lowest precedence first. Keys are dotted paths. */
export class Settings {
  constructor(
    readonly files: readonly SettingsFile[],
    /** Its `env` lies under that of every file. */
    readonly state?: ConfigNode,
  ) {}

  /** Each layer's value that counts, lowest first. */
  all(key: string): { readonly layer: Layer; readonly node: ConfigNode }[] {
    const path = key.split('.');
    const { state, files } = this;
    const sources = state && path[0] === 'env' ? [{ layer: 'user' as const, root: state }, ...files] : files;
    return sources
      .map(({ layer, root }) => ({ layer, node: root.get(...path) }))
      .filter(({ layer, node }) => node.exists && counts(key, layer));
  }

  /** A scalar comes from the highest layer. */
  get(key: string): ConfigNode | undefined {
    return this.all(key).at(-1)?.node;
  }

  /** The line that turns a switch on, unless a higher layer turns it off. */
  whenOn(key: string): ConfigNode | undefined {
    const node = this.get(key);
    return node?.value === true ? node : undefined;
  }

  /** As `whenOn`, for a variable under `env`. */
  whenSet(variable: string): ConfigNode | undefined {
    const node = this.get(`env.${variable}`);
    return isSwitchedOn(node?.text ?? '') ? node : undefined;
  }

  /** For a switch that no layer can turn off again. */
  anywhere(key: string, value: true | 'disable' = true): ConfigNode | undefined {
    return this.all(key).find(({ node }) => node.value === value)?.node;
  }

  /** The line with which an administrator leaves this kind of thing to plugins. */
  leftToPlugins(kind: 'hooks' | 'mcp' | 'agents'): ConfigNode | undefined {
    const node = this.get('strictPluginOnlyCustomization');
    return node?.value === true || node?.strings().includes(kind) ? node : undefined;
  }

  /** Lists add up. */
  items(key: string): ConfigNode[] {
    return this.all(key).flatMap(({ node }) => node.items());
  }

  /** Tables merge key by key. */
  entries(key: string): Map<string, ConfigNode> {
    return new Map(
      this.all(key).flatMap(({ layer, node }) => node.entries().filter(([name]) => counts(`${key}.${name}`, layer))),
    );
  }
}

export function counts(key: string, layer: Layer): boolean {
  return (HOMES.get(key) ?? HOMES.get(key.split('.')[0] ?? ''))?.includes(layer) ?? true;
}

export function loadSettings(loader: Loader): Settings {
  const { site, caveats } = loader;
  const { root: state, problem } = stateOf(site) ?? {};
  if (state && problem)
    caveats.push(
      `The variables and the record of trusted projects in ${site.shown(state.file)} could not be read: ${problem}.`,
    );
  const files = [
    state && loadUserFile(loader, state),
    ...settingsPaths(loader).map(([file, layer]) => loadSettingsFile(loader, file, layer)),
  ].filter((file) => file !== undefined);
  for (const { layer, root } of files) {
    for (const [key, homes] of HOMES) {
      const node = root.get(...key.split('.'));
      if (!node.exists || homes.includes(layer)) continue;
      const message = `${code(key)} is ignored in ${layer} settings. Move it to ${homes[0]} settings.`;
      const isGuard =
        node.get('hard_deny').items().length > 0 ||
        (node.value === true && /strictAllowlist|Prompting|Only$/.test(key));
      loader[isGuard ? 'fault' : 'note']('key-ignored', message, node);
    }
  }
  const managed = files.filter(({ layer }) => layer === 'managed');
  const ruin = managed.find((file) => file.ruin)?.ruin;
  if (ruin && managed.every(({ root }) => isBlank(root))) refuseToStart(loader, ruin.problem, ruin.node);
  return new Settings(files, state);
}

function isBlank(node: ConfigNode): boolean {
  return isJsonObject(node.value) && node.entries().every(([, child]) => isBlank(child));
}

/** Those above the user's, lowest first. */
function settingsPaths(loader: Loader): [string, Layer][] {
  const { site } = loader;
  const { managedFolder, userFolder, files } = site;
  const paths: [string, Layer][] = [];
  if (site.scope === 'project') {
    if (!site.loadsUserLayer || !isSameFolder(files, site.folder, userFolder))
      paths.push([`${site.folder}/settings.json`, 'project']);
    for (const folder of foldersWithLocalFile(site)) paths.push([`${folder}/.claude/settings.local.json`, 'local']);
  }
  if (managedFolder) {
    const dropIns = loader.filesIn(`${managedFolder}/managed-settings.d`, (name) => name.endsWith('.json'));
    for (const file of [`${managedFolder}/managed-settings.json`, ...dropIns]) paths.push([file, 'managed']);
  }
  return paths;
}

/** The checkout's local file acts in its subfolders and worktrees, and outranks theirs. That of a home folder does not. */
export function foldersWithLocalFile(site: Site): string[] {
  const { files, project, home } = site;
  const key = projectKey(site);
  const isShared = key !== project && files.stat(`${key}/.git`) && !isSameFolder(files, key, home);
  return isShared ? [project, key] : [project];
}
