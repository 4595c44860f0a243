import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isCredentialFile } from '../harness/site-files';
import type { Target } from '../harness/target';
import type { Omission } from '../model/drift';
import type { Machine } from '../model/machine';
import { memoize } from '../model/memo';
import { isInside } from '../model/paths';
import { redact } from '../redact';
import type { KeptFile } from './snapshot';

const DIGEST_BYTES = 12;
const REMEMBERED_TEXTS = 1000;
const LONGEST_REMEMBERED = 100_000;

/** Claude Code's state file and its backups hold sign-in state and prompts. */
const STATE_FILE = /\/\.claude\.json[^/]*$/;
const CONFIG =
  /\/(?:(?:managed-)?settings(?:\.local)?|hooks|\.mcp|plugin|managed-settings\.d\/[^/]+)\.json$|\/(?:(?:managed_)?config|requirements|agents\/[^/]+)\.toml$|\.rules$/;
const SCRIPT = /\.(?:sh|bash|py|[cm]?[jt]s|jq|awk)$/;

/** A hook may read any file, and a bare password in one cannot be told from other text. So data is never kept. */
function roleOf(path: string, text: string): KeptFile['role'] | undefined {
  if (CONFIG.test(path)) return 'config';
  if (path.endsWith('.md')) return 'document';
  return SCRIPT.test(path) || text.startsWith('#!') ? 'script' : undefined;
}

type Contents = Pick<KeptFile, 'text' | 'digest' | 'omissions'>;

function contentsOf(raw: string, home: string): Contents {
  const text = redact(raw, home);
  const digest = bytesToHex(sha256(utf8ToBytes(text)).slice(0, DIGEST_BYTES));
  return { text, digest, omissions: text === raw ? [] : omissionsIn(raw, text, home) };
}

function omissionsIn(raw: string, text: string, home: string): Omission[] {
  const rawLines = raw.split('\n');
  return text.split('\n').flatMap((shown, index) => {
    const written = rawLines[index] ?? '';
    if (shown === written) return [];
    const kinds = [
      /\[redacted-(?:secret|token)]/.test(shown) && 'secret',
      shown.includes('[redacted-email]') && 'email',
      written.includes(home) && shown.includes('~') && 'home',
    ] as const;
    return kinds.flatMap((what) => (what ? { line: index + 1, what } : []));
  });
}

/** Every project reads the same files of the user harness. */
const rememberedFor = memoize((home) => memoize((raw) => contentsOf(raw, home), REMEMBERED_TEXTS), 1);

/** The redacted files among those that a scan read. `nameOf` gives a path as reports do. */
export function keptFiles(
  machine: Machine,
  { agent, project }: Target,
  paths: Iterable<string>,
  nameOf: (path: string) => string,
): KeptFile[] {
  const { files, home } = machine;
  const kept = new Map<string, KeptFile>();
  const ownFolders = project === undefined ? [] : [project, files.stat(project)?.realPath ?? project];
  for (const path of paths) {
    const stat = files.stat(path);
    if (!stat || [path, stat.realPath].some((name) => STATE_FILE.test(name) || isCredentialFile(name))) continue;
    const content = files.read(path);
    const role = content.kind === 'text' ? roleOf(path, content.text) : undefined;
    if (content.kind !== 'text' || !role) continue;
    const isOwn = ownFolders.some((folder) => isInside(path, folder)) && !isInside(path, machine.userFolders[agent]);
    const contents =
      content.text.length > LONGEST_REMEMBERED ? contentsOf(content.text, home) : rememberedFor(home)(content.text);
    const file = nameOf(path);
    const executable = role === 'script' && stat.executable;
    kept.set(file, { file, role, isInherited: project !== undefined && !isOwn, executable, ...contents });
  }
  return [...kept.values()].sort((one, other) => (one.file < other.file ? -1 : 1));
}
