import { isJsonObject } from '../../model/json';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { parseClaudeJson } from './settings-file';

export const MANIFEST = '.claude-plugin/plugin.json';

export function jsonAt(loader: Loader, file: string): ConfigNode | undefined {
  const content = loader.documentText(file);
  const parsed = content === undefined ? undefined : parseClaudeJson(file, content);
  if (parsed?.kind === 'damaged')
    loader.fault('file-dropped', `Claude Code drops this whole file: it has ${parsed.problem}.`, parsed.at);
  return parsed?.kind === 'parsed' ? parsed.root : undefined;
}

/** A manifest gives hooks and servers as a path, as a table, or as a list of both. */
export function declaredBy(
  manifest: ConfigNode | undefined,
  key: 'hooks' | 'mcpServers',
): { readonly paths: string[]; readonly tables: ConfigNode[] } {
  const parts = manifest ? [manifest.get(key), ...manifest.get(key).items()] : [];
  return {
    paths: parts.flatMap(({ string }) => (string?.endsWith('.json') ? string : [])),
    tables: parts.filter(({ value }) => isJsonObject(value)),
  };
}

export function withPluginRoot(text: string, root: string | undefined): string {
  return root ? text.replaceAll('${CLAUDE_PLUGIN_ROOT}', () => root) : text;
}
