import type { Layer } from '../../model/configuration';
import { isJsonObject } from '../../model/json';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { withoutByteOrderMark } from '../../syntax/source';
import { parseTomlConfig } from '../../syntax/toml';
import type { LoadOptions } from '../harness';
import type { Loader, ReadConfig } from '../loader';
import { isSameFolder } from '../target';
import { Config, type ConfigLayer } from './config';
import { legacyProfileLayer, reportOutdatedValues } from './outdated';
import { reportRejectedPreferences } from './preferences';
import { USER_ONLY_KEYS } from './release';
import { REQUIREMENTS } from './requirements';
import { CONFIG } from './schema';
import { projectFolders, projectTrust, reportDeadTrustKeys, rootMarkers, type Trust } from './trust';
import { refuseToStart, validate } from './validate';
import { foldersInCheckout } from './worktree';

const REPLACED_CONSTRAINTS = [
  ['sandbox_mode', 'allowed_sandbox_modes'],
  ['approval_policy', 'allowed_approval_policies'],
] as const;

/** A folder from which Codex loads `config.toml`, `hooks.json`, `rules/` and `agents/`. */
export interface ConfigFolder {
  readonly layer: Layer;
  readonly path: string;
}

export interface Layers {
  readonly config: Config;
  /** Lowest precedence first. */
  readonly folders: readonly ConfigFolder[];
  /** The same two for hooks, which a worktree takes from its checkout. */
  readonly forHooks: Pick<Layers, 'config' | 'folders'>;
  /** An administrator's constraints, which bind every layer. */
  readonly requirements: ConfigNode | undefined;
  readonly trust: Trust;
  readonly awaitsTrust: boolean;
}

export function loadLayers(loader: Loader, options: LoadOptions): Layers {
  const { site } = loader;
  const { files, managedFolder, userFolder } = site;
  const own: ConfigFolder[] = [
    ...(managedFolder ? [{ layer: 'managed', path: managedFolder } as const] : []),
    ...(site.loadsUserLayer ? [{ layer: 'user', path: userFolder } as const] : []),
  ];
  const below = own.flatMap(({ layer, path }) => layersOf(loader, layer, `${path}/config.toml`));
  const above = managedFolder ? layersOf(loader, 'managed', `${managedFolder}/managed_config.toml`) : [];
  const userConfig = new Config([...below, ...above]);
  const inProject = projectFolders(site, rootMarkers(userConfig))
    .map((folder) => ({ path: `${folder}/.codex`, trust: projectTrust(site, userConfig, options, folder) }))
    .filter(({ path }) => files.stat(path)?.kind === 'directory')
    .filter(({ path }) => !site.loadsUserLayer || !isSameFolder(files, path, userFolder));
  const loaded = inProject
    .filter(({ trust }) => trust.value === 'trusted')
    .map(({ path }): ConfigFolder => ({ layer: 'project', path }));
  const waiting = inProject.filter(
    ({ path, trust }) => trust.value !== 'trusted' && reportWaiting(loader, path, trust),
  );
  const stacked = (ofProject: readonly ConfigFolder[]): Layers['forHooks'] => ({
    config: new Config([
      ...below,
      ...ofProject.flatMap(({ layer, path }) => layersOf(loader, layer, `${path}/config.toml`)),
      ...above,
    ]),
    folders: [...own, ...ofProject],
  });
  const { config, folders } = stacked(loaded);
  const inCheckout = foldersInCheckout(loader, loaded);
  for (const { root } of config.layers) validate(loader, root, CONFIG, config);
  reportOutdatedValues(loader, config);
  reportRejectedPreferences(loader, config);
  reportDeadTrustKeys(loader, config);
  return {
    config,
    folders,
    forHooks: inCheckout ? stacked(inCheckout) : { config, folders },
    requirements: managedFolder
      ? requirementsIn(loader, `${managedFolder}/requirements.toml`, new Config(above))
      : undefined,
    trust: projectTrust(site, userConfig, options),
    awaitsTrust: waiting.length > 0,
  };
}

export function readToml(loader: Loader, file: string): ReadConfig | undefined {
  return loader.config(file, (name, text) => parseTomlConfig(name, withoutByteOrderMark(text)));
}

function rootOf(loader: Loader, file: string): ConfigNode | undefined {
  const read = readToml(loader, file);
  if (read?.kind === 'damaged') refuseToStart(loader, `this file has ${read.problem}`, read.at);
  return read?.kind === 'parsed' ? read.root : undefined;
}

/** Less the constraints that `managed_config.toml` replaces with its own choice. */
function requirementsIn(loader: Loader, file: string, managed: Config): ConfigNode | undefined {
  const root = rootOf(loader, file);
  if (!root) return undefined;
  validate(loader, root, REQUIREMENTS);
  return withoutKeys(
    root,
    new Set(REPLACED_CONSTRAINTS.flatMap(([key, constraint]) => (managed.get(key) ? constraint : []))),
  );
}

function withoutKeys(root: ConfigNode, keys: ReadonlySet<string>): ConfigNode {
  const entries = isJsonObject(root.value) ? Object.entries(root.value) : [];
  return root.withValue(Object.fromEntries(entries.filter(([key]) => !keys.has(key))));
}

function layersOf(loader: Loader, layer: Layer, file: string): ConfigLayer[] {
  const all = rootOf(loader, file);
  const root = all && layer === 'project' ? withoutUserKeys(loader, all) : all;
  return root ? [{ layer, root }, ...legacyProfileLayer(loader, { layer, root })] : [];
}

function withoutUserKeys(loader: Loader, root: ConfigNode): ConfigNode {
  const ignored = [...[...USER_ONLY_KEYS].map((key) => root.get(key)), root.get('hooks', 'state')];
  for (const node of ignored.filter(({ exists }) => exists))
    loader.note('key-ignored', `Codex ignores ${code(node.name)} in a project. Move it to ~/.codex/config.toml.`, node);
  return withoutKeys(root, USER_ONLY_KEYS);
}

/** Whether the folder of a project without trust holds anything that Codex would load. */
function reportWaiting(loader: Loader, path: string, trust: Trust): boolean {
  const { files } = loader.site;
  const rules = files.list(`${path}/rules`).filter((name) => name.endsWith('.rules'));
  const guards = ['hooks.json', ...rules.map((name) => `rules/${name}`)].filter((name) =>
    files.stat(`${path}/${name}`),
  );
  const [first] = files.stat(`${path}/config.toml`) ? ['config.toml'] : guards;
  if (first === undefined) return false;
  const state = trust.value === 'untrusted' ? 'is marked untrusted' : 'has not been trusted';
  const message = `This project ${state}, so Codex loads none of its config, rules or hooks. If you rely on them, read them, then trust the project when Codex asks or set \`trust_level = "trusted"\` for it in ~/.codex/config.toml.`;
  const at = { file: `${path}/${first}`, line: 1 };
  if (guards.length > 0 && trust.value === 'none') loader.fault('project-untrusted', message, at);
  else loader.note('project-untrusted', message, at);
  return true;
}

/** A gap that the user's own config may fill is fatal only where we have read that config too. */
export function reportGap(loader: Loader, problem: string, cure: string, at: ConfigNode): void {
  if (loader.site.loadsUserLayer) refuseToStart(loader, `${problem}. ${cure}`, at);
  else
    loader.note(
      'key-ignored',
      `Unless the user's own config supplies it, Codex does not start: ${problem}. ${cure}.`,
      at,
    );
}
