import { basename, dirname } from 'pathe';

export interface FileStat {
  readonly kind: 'file' | 'directory' | 'other';
  readonly executable: boolean;
  /** The path with every link resolved. */
  readonly realPath: string;
}

export type FileContent =
  /** A byte order mark stays in the text: the agents differ on whether they accept one. */
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'missing' }
  | { readonly kind: 'not-utf8' }
  | { readonly kind: 'unreadable'; readonly reason: string };

/** The only way `core` sees the world. Paths are absolute, with forward slashes; links are followed. */
export interface Files {
  read(path: string): FileContent;
  stat(path: string): FileStat | undefined;
  /** Entry names in sorted order; empty for anything but a readable directory. */
  list(path: string): readonly string[];
}

/** The path with every link resolved, or as it is given if nothing is there. */
export function throughLinks(files: Files, path: string): string {
  return files.stat(path)?.realPath ?? path;
}

/** A path with every link resolved, whether or not it exists yet. */
export function realPathOf(files: Files, path: string): string {
  const real = files.stat(path)?.realPath;
  if (real !== undefined || path === dirname(path)) return real ?? path;
  return `${realPathOf(files, dirname(path)).replace(/\/$/, '')}/${basename(path)}`;
}

export function whyNotText(content: Exclude<FileContent, { kind: 'text' }>): string {
  if (content.kind === 'missing') return 'it does not exist';
  return content.kind === 'not-utf8' ? 'it is not UTF-8 text (saved as UTF-16, or a binary?)' : content.reason;
}
