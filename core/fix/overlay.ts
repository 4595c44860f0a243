import { type Files, realPathOf } from '../model/files';
import { below } from '../model/paths';

/** New texts, by the real path of each file. */
export type Changes = ReadonlyMap<string, string>;

/** The files as they would be after the changes, under whatever names links give them. */
export function overlay(files: Files, changes: Changes): Files {
  const namesIn = (folder: string): string[] =>
    [...changes.keys()].flatMap((file) => below(file, folder)?.split('/')[0] || []);
  return {
    read(path) {
      const text = changes.get(realPathOf(files, path));
      return text === undefined ? files.read(path) : { kind: 'text', text };
    },
    stat(path) {
      const stat = files.stat(path);
      if (stat) return stat;
      const realPath = realPathOf(files, path);
      if (changes.has(realPath)) return { kind: 'file', executable: false, realPath };
      return namesIn(realPath).length > 0 ? { kind: 'directory', executable: true, realPath } : undefined;
    },
    list: (path) => [...new Set([...files.list(path), ...namesIn(realPathOf(files, path))])].sort(),
  };
}
