import { basename, resolve } from 'pathe';
import { isJsonObject } from '../../model/json';
import { isInside } from '../../model/paths';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { type HookEntry, readHookConfig } from './hook-config';
import { badValues } from './loose-shapes';
import { MANIFEST_SHAPE } from './plugin-schema';
import { parseClaudeJson } from './settings-file';

export const MANIFEST = '.claude-plugin/plugin.json';

export function jsonAt(loader: Loader, file: string): ConfigNode | undefined {
  const content = loader.documentText(file);
  const parsed = content === undefined ? undefined : parseClaudeJson(file, content);
  if (parsed?.kind === 'damaged')
    loader.fault('file-dropped', `Claude Code drops this whole file: it has ${parsed.problem}.`, parsed.at);
  return parsed?.kind === 'parsed' ? parsed.root : undefined;
}

export function pluginHooks(loader: Loader, root: string): HookEntry[] {
  const manifest = jsonAt(loader, `${root}/${MANIFEST}`);
  if (!manifest && loader.site.files.stat(`${root}/${MANIFEST}`)) return [];
  const flaw = manifest && badValues(MANIFEST_SHAPE(manifest))[0];
  if (flaw) {
    loader.fault('plugin-not-loaded', `This plugin and its hooks are not loaded: ${flaw.problem}.`, flaw.node);
    return [];
  }
  // One that comes with a repository deserves no more trust than the repository's other hooks.
  const layer = loader.site.scope === 'project' && isInside(root, loader.site.folder) ? 'project' : 'plugin';
  const declared = manifest?.get('hooks');
  const named = declared?.string === undefined ? (declared?.strings() ?? []) : [declared.string];
  const files = [...new Set(['hooks/hooks.json', ...named].map((name) => resolve(root, name)))].flatMap(
    (file) => jsonAt(loader, file) ?? [],
  );
  return [...files, ...(manifest && isJsonObject(declared?.value) ? [manifest] : [])].flatMap((file) => {
    const { entries, malformed } = readHookConfig(file, layer, root);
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
