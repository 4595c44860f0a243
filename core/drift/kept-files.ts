import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { basename } from 'pathe';
import { isStateFile } from '../harness/claude/layout';
import { isCredentialFile } from '../harness/site-files';
import type { Target } from '../harness/target';
import type { Omission } from '../model/drift';
import { throughLinks } from '../model/files';
import type { Machine } from '../model/machine';
import { isInside } from '../model/paths';
import { redactFile } from '../redact';
import { memoizeFiles } from './file-memo';
import type { KeptFile } from './snapshot';

const DIGEST_BYTES = 12;

const CONFIG =
  /\/(?:(?:managed-)?settings(?:\.local)?|hooks|\.mcp|plugin|managed-settings\.d\/[^/]+)\.json$|\/(?:(?:managed_)?config|requirements|\.harness-scorecard|agents\/[^/]+)\.toml$|\.rules$/;
const SCRIPT = /\.(?:sh|bash|py|[cm]?[jt]s|jq|awk)$/;

/** A hook may read any file, and a bare password in one cannot be told from other text. So data is never kept. */
function roleOf(path: string, text: string): KeptFile['role'] | undefined {
  if (CONFIG.test(path)) return 'config';
  if (path.endsWith('.md')) return 'document';
  return SCRIPT.test(path) || text.startsWith('#!') ? 'script' : undefined;
}

type Contents = Pick<KeptFile, 'text' | 'digest' | 'omissions'>;

function contentsOf(path: string, raw: string, home: string): Contents {
  const text = redactFile(path, raw, home);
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

/** Every project reads the same files of the user harness. A key is the home, the file's name and its text. */
const remembered = memoizeFiles((key) => {
  const [home = '', name = ''] = key.split('\0', 2);
  return contentsOf(name, key.slice(home.length + name.length + 2), home);
});

/** The redacted files among those that a scan read. `nameOf` gives a path as reports do. */
export function keptFiles(
  machine: Machine,
  { agent, project }: Target,
  paths: Iterable<string>,
  nameOf: (path: string) => string,
): KeptFile[] {
  const { files, home } = machine;
  const kept = new Map<string, KeptFile>();
  const ownFolders = project === undefined ? [] : [project, throughLinks(files, project)];
  for (const path of paths) {
    const stat = files.stat(path);
    if (!stat || [path, stat.realPath].some((name) => isStateFile(name) || isCredentialFile(name))) continue;
    const content = files.read(path);
    const role = content.kind === 'text' ? roleOf(path, content.text) : undefined;
    if (content.kind !== 'text' || !role) continue;
    const isOwn = ownFolders.some((folder) => isInside(path, folder)) && !isInside(path, machine.userFolders[agent]);
    const isInherited = project !== undefined && !isOwn;
    const contents = isInherited
      ? remembered(`${home}\0${basename(path)}\0${content.text}`)
      : contentsOf(path, content.text, home);
    const file = nameOf(path);
    const executable = role === 'script' && stat.executable;
    kept.set(file, { file, role, isInherited, executable, ...contents });
  }
  return [...kept.values()].sort((one, other) => (one.file < other.file ? -1 : 1));
}
