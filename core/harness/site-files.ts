import { basename, dirname } from 'pathe';
import type { FileContent, FileStat, Files } from '../model/files';
import { remembered } from '../model/memo';
import { below } from '../model/paths';

const CREDENTIAL_FILE =
  /\/(?:\.ssh|\.gnupg|\.aws|\.kube|\.config\/(?:gcloud|op))\/|\/(?:auth\.json|\.credentials\.json|\.netrc|\.npmrc|\.pgpass|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519)|[^/]*\.(?:env|pem|key|p12|pfx)|\.env\.[^/]*)$/;

export function isCredentialFile(path: string): boolean {
  return CREDENTIAL_FILE.test(path);
}

/** What a file leads to, if it is itself a link. Lying in a linked folder does not make it one. */
export function linkTargetOf(files: Files, file: string): string | undefined {
  const real = files.stat(file)?.realPath;
  return real === file || real === `${files.stat(dirname(file))?.realPath}/${basename(file)}` ? undefined : real;
}

/** Refuses to open a credential file, under whatever name a link gives it, and asks the disk each thing once. */
export function withoutCredentials(files: Files): Files {
  const stats = new Map<string, FileStat | null>();
  const contents = new Map<string, FileContent>();
  const listings = new Map<string, readonly string[]>();
  const ask = (path: string): FileStat | null => files.stat(path) ?? null;
  const stat = (path: string): FileStat | undefined => remembered(stats, path, ask) ?? undefined;
  const open = (path: string): FileContent => {
    const real = stat(path)?.realPath;
    if (!isCredentialFile(path) && !isCredentialFile(real ?? '')) return files.read(path);
    return real ? { kind: 'unreadable', reason: 'it is a credential file, which we never open' } : { kind: 'missing' };
  };
  const read = (path: string): FileContent => remembered(contents, path, open);
  return { read, stat, list: (path) => remembered(listings, path, () => files.list(path)) };
}

/** Shows the folder `from` at `at`, hiding whatever is there. Without `from`, shows nothing there. */
export function mounted(files: Files, at: string, from: string | undefined): Files {
  const source = (path: string): string | undefined => {
    const rest = below(path, at);
    return rest === undefined ? path : from && (rest ? `${from}/${rest}` : from);
  };
  const through =
    <T>(ask: (path: string) => T, absent: T) =>
    (path: string): T => {
      const real = source(path);
      return real === undefined ? absent : ask(real);
    };
  return {
    read: through<FileContent>((path) => files.read(path), { kind: 'missing' }),
    stat: through((path) => files.stat(path), undefined),
    list: through((path) => files.list(path), []),
  };
}
