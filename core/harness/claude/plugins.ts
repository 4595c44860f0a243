import { basename, resolve } from 'pathe';
import { isJsonObject } from '../../model/json';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { type HookEntry, readHookConfig } from './hook-config';
import { badValues } from './loose-shapes';
import { offerOf } from './marketplaces';
import { MANIFEST_SHAPE } from './plugin-schema';
import type { Settings } from './settings';
import { parseClaudeJson } from './settings-file';
import { projectKey } from './trust';

const MANIFEST = '.claude-plugin/plugin.json';

/** The folders of the plugins that are installed and enabled, and of those that load from `skills/` with no entry. */
export function pluginRoots(loader: Loader, settings: Settings): string[] {
  const { site } = loader;
  const enabled = [...settings.entries('enabledPlugins')].filter(([, node]) => node.value === true);
  if (!site.loadsUserLayer) {
    if (enabled.length > 0)
      loader.caveats.push(
        'The plugins that this project enables are installed per user, so their hooks count only with --effective.',
      );
    return [];
  }
  const installed = enabled.flatMap(([id, node]) => {
    const found = installation(loader, settings, id);
    if ('root' in found) return found.root;
    loader.note('plugin-not-loaded', `The plugin ${code(id)} is enabled but ${found.problem}.`, node);
    return [];
  });
  const skills = `${site.userFolder}/skills`;
  return [
    ...installed,
    ...site.files
      .list(skills)
      .map((name) => `${skills}/${name}`)
      .filter((folder) => site.files.stat(`${folder}/${MANIFEST}`)),
  ];
}

function jsonAt(loader: Loader, file: string): ConfigNode | undefined {
  const content = loader.documentText(file);
  const parsed = content === undefined ? undefined : parseClaudeJson(file, content);
  if (parsed?.kind === 'damaged')
    loader.fault('file-dropped', `Claude Code drops this whole file: it has ${parsed.problem}.`, parsed.at);
  return parsed?.kind === 'parsed' ? parsed.root : undefined;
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
  if (!install) return notInstalled;
  const { refusal, folder: root = install.get('installPath').string } = offerOf(id, loader, settings);
  if (refusal) return { problem: `does not load: ${refusal}` };
  if (root === undefined || !site.files.stat(root)) return notInstalled;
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

export function pluginHooks(loader: Loader, root: string): HookEntry[] {
  const manifest = jsonAt(loader, `${root}/${MANIFEST}`);
  if (!manifest && loader.site.files.stat(`${root}/${MANIFEST}`)) return [];
  const flaw = manifest && badValues(MANIFEST_SHAPE(manifest))[0];
  if (flaw) {
    loader.fault('plugin-not-loaded', `This plugin and its hooks are not loaded: ${flaw.problem}.`, flaw.node);
    return [];
  }
  const declared = manifest?.get('hooks');
  const named = declared?.string === undefined ? (declared?.strings() ?? []) : [declared.string];
  const files = [...new Set(['hooks/hooks.json', ...named].map((name) => resolve(root, name)))].flatMap(
    (file) => jsonAt(loader, file) ?? [],
  );
  return [...files, ...(manifest && isJsonObject(declared?.value) ? [manifest] : [])].flatMap((file) => {
    const { entries, malformed } = readHookConfig(file, 'plugin', root);
    for (const { node, problem, cure } of malformed)
      loader.fault('hook-dropped', `This plugin hook is not loaded: ${problem}. ${cure}`, node);
    return malformed.some(({ dropsFile }) => dropsFile) ? [] : entries;
  });
}

/** The tables of MCP servers that a plugin brings: in its `.mcp.json`, in its manifest, and in files that the manifest names. */
export function pluginServers(loader: Loader, root: string): { plugin: string; tables: ConfigNode[] } {
  const manifest = jsonAt(loader, `${root}/${MANIFEST}`);
  const declared = manifest?.get('mcpServers');
  const parts = declared ? [declared, ...declared.items()] : [];
  const named = parts.flatMap(({ string }) => (string?.endsWith('.json') ? string : []));
  const files = [...new Set(['.mcp.json', ...named].map((name) => resolve(root, name)))].flatMap(
    (file) => jsonAt(loader, file) ?? [],
  );
  return {
    plugin: manifest?.get('name').string ?? basename(root),
    tables: [
      ...parts.filter(({ value }) => isJsonObject(value)),
      ...files.map((file) => (file.get('mcpServers').exists ? file.get('mcpServers') : file)),
    ],
  };
}

export function withPluginRoot(text: string, root: string | undefined): string {
  return root ? text.replaceAll('${CLAUDE_PLUGIN_ROOT}', () => root) : text;
}
