import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Launch } from '../harness/mcp-server';
import { SECRET, withoutFlagValues } from '../private-values';
import { redact } from '../redact';

/** Short enough that redaction does not take it for a token. */
const SHORT_DIGEST = 12;
const QUERY_VALUE = /(?<=[?&][\w.-]{1,60}=)(?!\$)[^\s&#]{8,}/g;
const HEADER_VALUE = /(?<=^[\w-]{1,60}: ?)(?!\/|.*\$).{8,}$/;
/** A word that names something in the working directory, and a command that runs what lies there. */
const RELATIVE = /^\.{1,2}[\\/]|^(?![/~$-]|\w+:).*\.(?:[cm]?[jt]s|py|sh|rb|php|jar)$/;
const PROJECT_TASK = /^(?:(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go|dotnet) .*\b(?:run|start)|make|just|php artisan)\b/;

export function digestOf(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function shortDigest(...parts: readonly string[]): string {
  return digestOf(parts.join('\0')).slice(0, SHORT_DIGEST);
}

export function shellQuoted(word: string): string {
  return /^[\w@%+=:,./[\]-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The command line or URL, fit to show. */
export function targetText(launch: Launch, home: string): string {
  const masked = (word: string): string => (word.includes('://') ? word.replace(QUERY_VALUE, SECRET) : word);
  if (launch.transport !== 'stdio') return redact(masked(launch.url), home);
  const words = [launch.command, ...launch.args].map((word, index, all) => {
    const before = all[index - 1] ?? '';
    if (withoutFlagValues(JSON.stringify([before, word])).includes(SECRET)) return SECRET;
    return /^(?:-H|--header)$/.test(before) ? word.replace(HEADER_VALUE, SECRET) : masked(word);
  });
  return redact(words.map(shellQuoted).join(' '), home);
}

/** Entries that say the same are one server, unless what they say depends on the folder that they start in. */
export function serverId(launch: Launch, folder: string, home: string): string {
  const target = targetText(launch, home);
  if (launch.transport !== 'stdio') return shortDigest(target);
  const { command, args, cwd = '' } = launch;
  const isBound =
    /^[^/~$].*\//.test(command) ||
    args.some((word) => RELATIVE.test(word)) ||
    PROJECT_TASK.test(target) ||
    target.includes('CLAUDE_PROJECT_DIR');
  return isBound ? shortDigest(target, cwd.startsWith('/') ? '' : folder, cwd) : shortDigest(target);
}
