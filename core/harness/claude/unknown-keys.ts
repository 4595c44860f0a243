import { type Diagnostic, fault, note } from '../../model/diagnostic';
import { isJsonArray } from '../../model/json';
import { code, listOf } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { PERMISSION_KEYS, SETTINGS_KEYS } from './schema';
import { EVENTS, RELEASE } from './vocabulary';

/** Names that people take from the command line, from older releases or from other tools. */
const REAL_KEYS: Readonly<Record<string, string>> = {
  allowedTools: 'permissions.allow',
  disallowedTools: 'permissions.deny',
  deniedTools: 'permissions.deny',
  blockedTools: 'permissions.deny',
  blockedCommands: 'permissions.deny',
  ignorePatterns: 'permissions.deny',
  permissionMode: 'permissions.defaultMode',
  maxSkillDescriptionChars: 'skillListingMaxDescChars',
};

/** Keys whose loss takes a guard away. */
const GUARD_KEY =
  /^(?:permissions|hooks|sandbox|deny|ask|hard_deny|enabled|disable\w+Mode|block\w+|deny\w+|deniedDomains|strictAllowlist|allowUnsandboxedCommands|network|filesystem)$/;
const COMMENT_KEY = /^[_$/#]|^(?:comment|description|note)/i;
const PATH_TOOLS: Readonly<Record<string, string>> = { read: 'Read', write: 'Edit', edit: 'Edit', bash: 'Bash' };

/** What to say about a key that is no setting. Undefined for a key that stands in for a comment. */
export function unknownKeyDiagnostic(node: ConfigNode, nearest: string | undefined): Diagnostic | undefined {
  const key = String(node.path.at(-1));
  if (COMMENT_KEY.test(key)) return undefined;
  const ignored = `${code(node.name)} is not a setting of Claude Code ${RELEASE}, so it is ignored.`;
  if (key === 'mcpServers')
    return note(
      'key-unknown',
      `${ignored} Move the servers to \`.mcp.json\`, or add each with \`claude mcp add\`.`,
      node,
    );
  const rules = rulesMeantBy(node, key);
  if (rules.length > 0)
    return fault('key-unknown', `${ignored} Add ${listOf(rules.map(code), 4)} to \`permissions.deny\` instead.`, node);
  const meant = properPlace(node, key) ?? (nearest && [...node.path.slice(0, -1), nearest].join('.'));
  if (!meant) return note('key-unknown', `${ignored} Remove it.`, node);
  const isEmpty = isJsonArray(node.value) && node.value.length === 0;
  const guards = !isEmpty && (meant.startsWith('hooks.') || GUARD_KEY.test(meant.split('.').at(-1) ?? ''));
  return (guards ? fault : note)('key-unknown', `${ignored} Write it as ${code(meant)}.`, node);
}

function properPlace(node: ConfigNode, key: string): string | undefined {
  if (Object.hasOwn(REAL_KEYS, key)) return REAL_KEYS[key];
  if (EVENTS.includes(key)) return `hooks.${key}`;
  if (node.path.length === 1) return Object.hasOwn(PERMISSION_KEYS, key) ? `permissions.${key}` : undefined;
  if (node.path[0] === 'sandbox' && /^(allow|deny)(Read|Write)$/.test(key)) return `sandbox.filesystem.${key}`;
  if (node.path[0] === 'sandbox' && /Domains$/.test(key)) return `sandbox.network.${key}`;
  return Object.hasOwn(SETTINGS_KEYS, key) ? key : undefined;
}

/** For `permissions.read.deny` and its kin. */
function rulesMeantBy(node: ConfigNode, key: string): string[] {
  const name = key.toLowerCase();
  const tool = key === 'ignorePatterns' ? 'Read' : Object.hasOwn(PATH_TOOLS, name) ? PATH_TOOLS[name] : undefined;
  const patterns = key === 'ignorePatterns' ? node.strings() : node.get('deny').strings();
  // Such patterns are nearly always meant for the whole disk.
  return tool
    ? patterns.map((pattern) => `${tool}(${tool !== 'Bash' && pattern.startsWith('**/') ? '//' : ''}${pattern})`)
    : [];
}
