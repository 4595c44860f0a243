import { basename, resolve } from 'pathe';
import { isJsonObject } from '../../model/json';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { satisfying, text } from '../shapes';
import { type HookEntry, readHookConfig } from './hook-config';
import { badValues, openTable } from './loose-shapes';
import type { Settings } from './settings';
import { parseClaudeJson } from './settings-file';

const MANIFEST = '.claude-plugin/plugin.json';
const MANIFEST_SHAPE = openTable(
  {
    name: satisfying('a name without spaces', (value) => typeof value === 'string' && /^\S+$/.test(value)),
    version: text,
  },
  ['name'],
);

/** The folders of the plugins that are installed and enabled, and of those that load from `skills/` with no entry. */
export function pluginRoots(loader: Loader, settings: Settings): string[] {
  const { site } = loader;
  const enabled = [...settings.entries('enabledPlugins')].filter(([, node]) => node.value !== false);
  if (!site.loadsUserLayer) {
    if (enabled.length > 0)
      loader.caveats.push(
        'The plugins that this project enables are installed per user, so their hooks count only with --effective.',
      );
    return [];
  }
  const installed = enabled.flatMap(([id, node]) => {
    const root = installedRoot(loader, id);
    if (!root)
      loader.note(
        'plugin-not-loaded',
        `The plugin ${code(id)} is enabled but not installed here, so any hooks of its do not count. Install it, or remove the entry.`,
        node,
      );
    return root ?? [];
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

function installedRoot(loader: Loader, id: string): string | undefined {
  const { userFolder, project, files } = loader.site;
  const installs = jsonAt(loader, `${userFolder}/plugins/installed_plugins.json`)?.get('plugins', id).items() ?? [];
  const install = installs.find((entry) => (entry.get('projectPath').string ?? project) === project);
  if (!install) return undefined;
  // A marketplace that is a local folder runs from there, not from the copy.
  const [name, market = ''] = id.split('@');
  const source = jsonAt(loader, `${userFolder}/plugins/known_marketplaces.json`)?.get(market, 'source');
  const folder = source?.get('source').value === 'directory' ? source.get('path').string : undefined;
  const listing =
    folder === undefined ? undefined : jsonAt(loader, resolve('/', folder, '.claude-plugin/marketplace.json'));
  const relative = listing
    ?.get('plugins')
    .items()
    .find((plugin) => plugin.get('name').value === name)
    ?.get('source').string;
  const root =
    folder !== undefined && relative !== undefined ? resolve('/', folder, relative) : install.get('installPath').string;
  return root !== undefined && files.stat(root) ? root : undefined;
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
