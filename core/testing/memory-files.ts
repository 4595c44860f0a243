import { dirname } from 'pathe';
import type { FileContent, FileStat, Files } from '../model/files';
import { below } from '../model/paths';

export type FileSpec = string | { text: string; executable?: boolean } | { symlink: string };
export type Tree = Readonly<Record<string, FileSpec>>;

export function executable(text: string): FileSpec {
  return { text, executable: true };
}

/** `Files` over a table of absolute paths. `opened` lists what was read. */
export function memoryFiles(tree: Tree): Files & { readonly opened: string[] } {
  const paths = Object.keys(tree);
  const opened: string[] = [];
  const realPath = (path: string): string => {
    const spec = tree[path];
    if (typeof spec === 'object' && 'symlink' in spec) return realPath(spec.symlink);
    return path === '/' || dirname(path) === '/' ? path : realPath(dirname(path)) + path.slice(dirname(path).length);
  };
  const list = (path: string): string[] => {
    const folder = realPath(path);
    return [...new Set(paths.flatMap((file) => below(file, folder)?.split('/')[0] || []))].sort();
  };
  const stat = (path: string): FileStat | undefined => {
    const real = realPath(path);
    const spec = tree[real];
    if (spec === undefined)
      return list(real).length > 0 ? { kind: 'directory', executable: true, realPath: real } : undefined;
    return {
      kind: 'file',
      executable: typeof spec === 'object' && 'executable' in spec && spec.executable === true,
      realPath: real,
    };
  };
  const read = (path: string): FileContent => {
    const spec = tree[realPath(path)];
    opened.push(realPath(path));
    if (spec === undefined)
      return stat(path) ? { kind: 'unreadable', reason: 'it is not a regular file' } : { kind: 'missing' };
    return { kind: 'text', text: typeof spec === 'string' ? spec : 'text' in spec ? spec.text : '' };
  };
  return { read, stat, list, opened };
}
