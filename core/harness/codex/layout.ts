import type { Files } from '../../model/files';
import { isJsonObject, tryParseJson } from '../../model/json';
import { words } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { withoutByteOrderMark } from '../../syntax/source';
import { parseTomlConfig } from '../../syntax/toml';
import type { Layout } from '../layout';
import { nearest } from '../shapes';
import { HOOK_EVENTS } from './release';
import { CONFIG_KEYS } from './schema';

/** Keys that no other program's config.toml has, so they mark one as Codex's even if misspelt or wrongly set. */
const TELLTALE_KEYS = words(`sandbox_mode approval_policy approvals_reviewer default_permissions web_search mcp_servers
  sandbox_workspace_write shell_environment_policy model_providers model_reasoning_effort`);

/** Keys of Codex that other programs use for tables of their own. */
const COMMON_TABLES = words(
  'features plugins tools apps desktop profiles debug analytics feedback audio sqlite windows',
);

export const CODEX_LAYOUT: Layout = {
  folderName: '.codex',
  mainFile: 'config.toml',
  configFiles: ['config.toml', 'hooks.json', 'rules/*.rules'],
  projectFiles: ['AGENTS.md', 'AGENTS.override.md'],
  holdsConfig: (files, folder) =>
    holds(files, `${folder}/config.toml`, isCodexConfig) ||
    holds(files, `${folder}/hooks.json`, isCodexHooks) ||
    files
      .list(`${folder}/rules`)
      .some((name) => name.endsWith('.rules') && holds(files, `${folder}/rules/${name}`, isCodexRules)),
  recordedProjects({ files, userFolders }) {
    const content = files.read(`${userFolders.codex}/config.toml`);
    const projects = content.kind === 'text' ? rootOf(content.text)?.get('projects') : undefined;
    return projects?.entries().map(([path]) => path) ?? [];
  },
};

/** A file that we cannot read counts, so that the scan can say why. */
function holds(files: Files, file: string, isOurs: (text: string) => boolean): boolean {
  const content = files.read(file);
  return content.kind === 'text' ? isOurs(withoutByteOrderMark(content.text)) : content.kind !== 'missing';
}

function rootOf(text: string): ConfigNode | undefined {
  const parsed = parseTomlConfig('config.toml', withoutByteOrderMark(text));
  return parsed.kind === 'parsed' ? parsed.root : undefined;
}

function isCodexConfig(text: string): boolean {
  const entries = rootOf(text)?.entries() ?? [];
  if (entries.length === 0) return true;
  const hasForeignKey = entries.some(([key]) => !Object.hasOwn(CONFIG_KEYS, key));
  if (!hasForeignKey) return true;
  return entries.some(([key, node]) => {
    if (nearest(key, TELLTALE_KEYS)) return true;
    if (key === 'sandbox') return /^(read-only|workspace-write|danger-full-access)$/.test(node.string ?? '');
    return Object.hasOwn(CONFIG_KEYS, key) && !COMMON_TABLES.includes(key) && CONFIG_KEYS[key]?.(node).length === 0;
  });
}

function isCodexHooks(text: string): boolean {
  if (HOOK_EVENTS.some((event) => text.includes(`"${event}"`))) return true;
  const value = tryParseJson(text);
  if (value === undefined) return text.trim() === '' || text.includes('"hooks"');
  return isJsonObject(value) && isJsonObject(value.hooks) && Object.keys(value.hooks).length === 0;
}

function isCodexRules(text: string): boolean {
  return /prefix_rule|network_rule|host_executable/.test(text) || text.replace(/#.*/g, '').trim() === '';
}
