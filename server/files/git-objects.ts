import { createHash } from 'node:crypto';
import { basename, dirname } from 'pathe';
import type { FileContent } from '../../core/model/files';
import { MAX_FILE_BYTES } from '../../core/model/limits';
import { gitSync, type Repository } from './git';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const SHA1_LENGTH = 40;
const MOST_REMEMBERED = 2000;
/** A harness's folders of many small folders, which are cheaper to list in one go. */
const LISTED_WHOLE = /^(?:skills|commands|agents)$/;

export interface TreeEntry {
  readonly kind: 'file' | 'executable' | 'link' | 'directory' | 'submodule';
  readonly id: string;
}

type Tree = Map<string, TreeEntry>;

const KINDS: Readonly<Record<string, TreeEntry['kind']>> = {
  '100755': 'executable',
  '120000': 'link',
  '040000': 'directory',
  '160000': 'submodule',
};

/** An object that the clone does not have, or that git would not give. */
export class MissingObject extends Error {}

/** The trees and blobs of a repository. Neighbouring commits share most of them, so each is asked for once. */
export class GitObjects {
  private readonly trees = new Map<string, Tree>();
  private readonly blobs = new Map<string, FileContent>();

  constructor(readonly repository: Repository) {}

  /** `path` is given from the root, which is the empty path. */
  entry(commit: string, path: string): TreeEntry | undefined {
    return path === '' ? { kind: 'directory', id: commit } : this.children(commit, parentOf(path))?.get(basename(path));
  }

  children(commit: string, path: string): Tree | undefined {
    const entry = this.entry(commit, path);
    return entry?.kind === 'directory' ? this.tree(entry.id, LISTED_WHOLE.test(basename(path))) : undefined;
  }

  /** `onDisk` spares a process where the file has not changed since. */
  content(id: string, onDisk?: FileContent): FileContent {
    if (onDisk?.kind === 'text' && blobId(onDisk.text, id) === id) return onDisk;
    const content = this.blobs.get(id) ?? this.blob(id);
    if (this.blobs.size > MOST_REMEMBERED) this.blobs.clear();
    this.blobs.set(id, content);
    return content;
  }

  private blob(id: string): FileContent {
    const bytes = gitSync(this.repository, ['cat-file', 'blob', id], MAX_FILE_BYTES);
    if (!bytes) {
      if (Number(gitSync(this.repository, ['cat-file', '-s', id])?.toString()) > MAX_FILE_BYTES)
        return { kind: 'unreadable', reason: `it is past the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB` };
      throw new MissingObject(id);
    }
    try {
      return { kind: 'text', text: utf8.decode(bytes) };
    } catch {
      return { kind: 'not-utf8' };
    }
  }

  private tree(id: string, withSubtrees: boolean): Tree {
    const known = this.trees.get(id);
    if (known) return known;
    const listing = gitSync(this.repository, ['ls-tree', '-z', ...(withSubtrees ? ['-r', '-t'] : []), id]);
    if (!listing) throw new MissingObject(id);
    const top: Tree = new Map();
    const byPath = new Map([['', top]]);
    for (const [, mode = '', child = '', path = ''] of listing.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)) {
      const kind = KINDS[mode] ?? 'file';
      byPath.get(parentOf(path))?.set(basename(path), { kind, id: child });
      if (kind !== 'directory' || !withSubtrees) continue;
      const subtree: Tree = new Map();
      byPath.set(path, subtree);
      this.trees.set(child, subtree);
    }
    this.trees.set(id, top);
    return top;
  }
}

function parentOf(path: string): string {
  return path.includes('/') ? dirname(path) : '';
}

function blobId(text: string, like: string): string {
  const hash = createHash(like.length === SHA1_LENGTH ? 'sha1' : 'sha256');
  return hash
    .update(`blob ${Buffer.byteLength(text)}\0`)
    .update(text)
    .digest('hex');
}
