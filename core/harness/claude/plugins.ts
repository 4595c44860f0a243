import { absolutePath } from '../../model/paths';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import type { Site } from '../site';
import { isForbidden, offerOf, SKILLS_FOLDER } from './marketplaces';
import { type Candidate, openPlugin, type Plugin } from './plugin';
import { jsonAt, MANIFEST } from './plugin-files';
import { PLUGIN_FOLDER, type Settings } from './settings';
import { projectKey } from './trust';

/** The plugins that load: of those that are installed and enabled, and of those that lie among the skills. */
export function loadPlugins(loader: Loader, settings: Settings, isProjectTrusted: boolean): Plugin[] {
  const { site } = loader;
  const amongSkills = new Set([
    ...(site.loadsUserLayer ? pluginsAmongSkills(site, site.userFolder) : []),
    ...(isProjectTrusted ? pluginsAmongSkills(site, site.folder) : []),
  ]);
  const candidates = [
    ...installed(loader, settings),
    ...[...amongSkills].flatMap((root) => enabledAmongSkills(loader, settings, root) ?? []),
  ];
  return withDependenciesMet(
    loader,
    candidates.flatMap((candidate) => openPlugin(loader, candidate) ?? []),
  );
}

export function pluginsAmongSkills({ files }: Site, folder: string): string[] {
  return files
    .list(`${folder}/skills`)
    .map((name) => `${folder}/skills/${name}`)
    .filter((root) => files.stat(`${root}/${MANIFEST}`));
}

/** These need no entry in the settings, but obey one. */
function enabledAmongSkills(loader: Loader, settings: Settings, root: string): Candidate | undefined {
  const manifest = jsonAt(loader, `${root}/${MANIFEST}`);
  if (!manifest) return undefined;
  const id = `${manifest.get('name').text}@${SKILLS_FOLDER}`;
  const entry = settings.entries('enabledPlugins').get(id);
  const isEnabled = (entry ?? manifest.get('defaultEnabled')).value !== false;
  if (!isEnabled || isForbidden(manifest.withValue({ source: SKILLS_FOLDER }), loader.site, settings)) return undefined;
  return { id, root, manifest, at: entry ?? manifest };
}

function installed(loader: Loader, settings: Settings): Candidate[] {
  const { site } = loader;
  const enabled = [...settings.entries('enabledPlugins')].filter(
    ([id, node]) => node.value === true && !id.endsWith(`@${SKILLS_FOLDER}`),
  );
  if (enabled.length === 0) return [];
  if (!site.loadsUserLayer) {
    loader.caveats.push(
      'The plugins that this project enables are installed per user, so their hooks count only with --effective.',
    );
    return [];
  }
  const moved = settings.get(`env.${PLUGIN_FOLDER}`)?.text;
  const folder = moved ? absolutePath(moved, site.project, site.home) : `${site.userFolder}/plugins`;
  const record = jsonAt(loader, `${folder}/installed_plugins.json`);
  return enabled.flatMap(([id, at]) => {
    const offer = offerOf(id, folder, site, settings);
    const root = offer?.folder ?? installPath(record, id, site);
    if (root === undefined || !site.files.stat(root))
      return refuse(loader, { id, at }, NOT_INSTALLED + (moved ? `. ${code(PLUGIN_FOLDER)} moves the plugins` : ''));
    if (offer?.refusal) return refuse(loader, { id, at }, `does not load: ${offer.refusal}`);
    if (!offer)
      loader.caveats.push(
        'No marketplace is on record. Installed plugins are assumed to load, but will not until theirs is added.',
      );
    const manifest = jsonAt(loader, `${root}/${MANIFEST}`);
    const isDamaged = !manifest && site.files.stat(`${root}/${MANIFEST}`);
    return isDamaged ? [] : { id, root, manifest, listing: offer?.listing, at };
  });
}

const NOT_INSTALLED = 'not installed here, so any hooks of its do not count. Install it, or remove the entry';

function refuse(loader: Loader, { id, at }: Pick<Candidate, 'id' | 'at'>, problem: string): [] {
  loader.note('plugin-not-loaded', `The plugin ${code(id)} is enabled but ${problem}.`, at);
  return [];
}

function installPath(record: ConfigNode | undefined, id: string, site: Site): string | undefined {
  const places = [site.project, projectKey(site)];
  return record
    ?.get('plugins', id)
    .items()
    .find((entry) => places.includes(entry.get('projectPath').string ?? site.project))
    ?.get('installPath').string;
}

/** One that falls takes those that depend on it along. */
function withDependenciesMet(loader: Loader, plugins: readonly Plugin[]): Plugin[] {
  const loaded = new Set(plugins.map(({ id }) => id));
  const met = plugins.flatMap((plugin) => {
    const lacking = dependenciesOf(plugin).find((id) => !loaded.has(id));
    if (lacking === undefined) return plugin;
    return refuse(loader, plugin, `does not load: it depends on ${code(lacking)}. Install and enable that`);
  });
  return met.length === plugins.length ? met : withDependenciesMet(loader, met);
}

/** A bare name is a plugin of the same marketplace. */
function dependenciesOf({ id, manifest }: Plugin): string[] {
  return (manifest?.get('dependencies').items() ?? []).map((dependency) => {
    const [name, market] = (dependency.string ?? dependency.get('name').text).split('@');
    return `${name}@${dependency.get('marketplace').string ?? market ?? id.split('@')[1]}`;
  });
}
