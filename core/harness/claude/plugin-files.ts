import { resolve } from 'pathe';
import { isJsonObject } from '../../model/json';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { parseClaudeJson } from './settings-file';

export const MANIFEST = '.claude-plugin/plugin.json';
const USUAL_FILES = { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json' };

export function jsonAt(loader: Loader, file: string): ConfigNode | undefined {
  const content = loader.documentText(file);
  const parsed = content === undefined ? undefined : parseClaudeJson(file, content);
  if (parsed?.kind === 'damaged')
    loader.fault('file-dropped', `Claude Code drops this whole file: it has ${parsed.problem}.`, parsed.at);
  return parsed?.kind === 'parsed' ? parsed.root : undefined;
}

/** A manifest gives hooks and servers as a path, as a table, or as a list of both. The usual file counts anyway. */
export function declaredBy(
  root: string,
  manifest: ConfigNode | undefined,
  key: keyof typeof USUAL_FILES,
): { readonly paths: string[]; readonly tables: ConfigNode[] } {
  const parts = manifest ? [manifest.get(key), ...manifest.get(key).items()] : [];
  const named = parts.flatMap(({ string }) => (string?.endsWith('.json') ? string : []));
  return {
    paths: [...new Set([USUAL_FILES[key], ...named].map((path) => resolve(root, path)))],
    tables: parts.filter(({ value }) => isJsonObject(value)),
  };
}

export function withPluginRoot(text: string, root: string | undefined): string {
  return root ? text.replaceAll('${CLAUDE_PLUGIN_ROOT}', () => root) : text;
}
