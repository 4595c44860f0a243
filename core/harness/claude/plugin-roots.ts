import { code } from '../../model/words';
import type { Loader } from '../loader';
import type { Site } from '../site';
import { isForbidden, offerOf, SKILLS_FOLDER } from './marketplaces';
import { jsonAt, MANIFEST } from './plugins';
import type { Settings } from './settings';
import { projectKey } from './trust';

/** The folders of the plugins that load: those that are installed and enabled, and those that lie among the skills. */
export function pluginRoots(loader: Loader, settings: Settings, isProjectTrusted: boolean): string[] {
  const { site } = loader;
  const amongSkills = new Set([
    ...(site.loadsUserLayer ? pluginsAmongSkills(site, site.userFolder) : []),
    ...(isProjectTrusted ? pluginsAmongSkills(site, site.folder) : []),
  ]);
  return [
    ...installedRoots(loader, settings),
    ...[...amongSkills].filter((root) => loadsFromSkills(loader, settings, root)),
  ];
}

export function pluginsAmongSkills({ files }: Site, folder: string): string[] {
  return files
    .list(`${folder}/skills`)
    .map((name) => `${folder}/skills/${name}`)
    .filter((root) => files.stat(`${root}/${MANIFEST}`));
}

/** These need no entry in the settings, but obey one. */
function loadsFromSkills(loader: Loader, settings: Settings, root: string): boolean {
  const manifest = jsonAt(loader, `${root}/${MANIFEST}`);
  if (!manifest) return false;
  const entry = settings.entries('enabledPlugins').get(`${manifest.get('name').text}@${SKILLS_FOLDER}`);
  const isEnabled = (entry ?? manifest.get('defaultEnabled')).value !== false;
  return isEnabled && !isForbidden(manifest.withValue({ source: SKILLS_FOLDER }), loader.site, settings);
}

function installedRoots(loader: Loader, settings: Settings): string[] {
  const enabled = [...settings.entries('enabledPlugins')].filter(
    ([id, node]) => node.value === true && !id.endsWith(`@${SKILLS_FOLDER}`),
  );
  if (!loader.site.loadsUserLayer) {
    if (enabled.length > 0)
      loader.caveats.push(
        'The plugins that this project enables are installed per user, so their hooks count only with --effective.',
      );
    return [];
  }
  return enabled.flatMap(([id, node]) => {
    const found = installation(loader, settings, id);
    if ('root' in found) return found.root;
    loader.note('plugin-not-loaded', `The plugin ${code(id)} is enabled but ${found.problem}.`, node);
    return [];
  });
}

/** The folder from which a plugin loads, or why it does not and what to do. */
function installation(loader: Loader, settings: Settings, id: string): { root: string } | { problem: string } {
  const { site } = loader;
  const notInstalled = {
    problem: 'not installed here, so any hooks of its do not count. Install it, or remove the entry',
  };
  const places = [site.project, projectKey(site)];
  const install = jsonAt(loader, `${site.userFolder}/plugins/installed_plugins.json`)
    ?.get('plugins', id)
    .items()
    .find((entry) => places.includes(entry.get('projectPath').string ?? site.project));
  const offer = offerOf(id, site, settings);
  const root = offer?.folder ?? install?.get('installPath').string;
  if (root === undefined || !site.files.stat(root)) return notInstalled;
  if (offer?.refusal) return { problem: `does not load: ${offer.refusal}` };
  if (!offer)
    loader.caveats.push(
      'No marketplace is on record. Installed plugins are assumed to load, but will not until theirs is added.',
    );
  const lacking = dependenciesOf(loader, root, id).find(
    (other) => settings.entries('enabledPlugins').get(other)?.value !== true,
  );
  return lacking ? { problem: `does not load: it depends on ${code(lacking)}. Install and enable that` } : { root };
}

/** A bare name is a plugin of the same marketplace. */
function dependenciesOf(loader: Loader, root: string, id: string): string[] {
  const written = jsonAt(loader, `${root}/${MANIFEST}`)?.get('dependencies').items() ?? [];
  return written.map((dependency) => {
    const [name, market] = (dependency.string ?? dependency.get('name').text).split('@');
    return `${name}@${dependency.get('marketplace').string ?? market ?? id.split('@')[1]}`;
  });
}
