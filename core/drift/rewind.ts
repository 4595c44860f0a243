import { diffArrays } from 'diff';
import type { Target } from '../harness/target';
import type { FileContent, FileStat, Files } from '../model/files';
import type { Machine } from '../model/machine';
import { absolutePath, below } from '../model/paths';
import { redactFile } from '../redact';
import { namerFor } from './capture';
import type { KeptFile } from './snapshot';

const MOST_EDITS = 600;

export interface EarlierFile {
  /** As reports name it. */
  readonly file: string;
  /** Undefined for a file that was not there. */
  readonly version: Pick<KeptFile, 'text' | 'executable' | 'omissions'> | undefined;
}

/** The machine with some files as they were, so that today's release can grade yesterday's harness. */
export function rewound(machine: Machine, target: Target, earlier: readonly EarlierFile[]): Machine {
  const { files, home } = machine;
  const nameOf = namerFor(machine, target);
  const byName = new Map(earlier.map((entry) => [entry.file, entry]));
  const restored = earlier.flatMap(({ file, version }) => (version ? absolutePath(file, '/', home) : []));
  const restoredIn = (folder: string): string[] => restored.flatMap((path) => below(path, folder)?.split('/')[0] || []);

  const read = (path: string): FileContent => {
    const entry = byName.get(nameOf(path));
    const now = files.read(path);
    if (!entry) return now;
    if (!entry.version) return { kind: 'missing' };
    return { kind: 'text', text: unredacted(path, entry.version, now.kind === 'text' ? now.text : '', home) };
  };
  const stat = (path: string): FileStat | undefined => {
    const entry = byName.get(nameOf(path));
    const now = files.stat(path);
    if (entry)
      return entry.version && { kind: 'file', executable: entry.version.executable, realPath: now?.realPath ?? path };
    return now ?? (restoredIn(path).length > 0 ? { kind: 'directory', executable: true, realPath: path } : undefined);
  };
  const list: Files['list'] = (path) =>
    [...new Set([...files.list(path), ...restoredIn(path)])].filter((name) => stat(`${path}/${name}`)).sort();
  return { ...machine, files: { read, stat, list } };
}

/** Redaction can change what a file means, so the lines that have not been edited come from the file as it is now. */
function unredacted(
  path: string,
  { text, omissions }: NonNullable<EarlierFile['version']>,
  now: string,
  home: string,
): string {
  const withHome = new Set(omissions.filter(({ what }) => what === 'home').map(({ line }) => line - 1));
  const kept = text.split('\n');
  const lines = kept.map((line, index) => (withHome.has(index) ? line.replaceAll('~', () => home) : line));
  const current = now.split('\n');
  let [oldAt, newAt] = [0, 0];
  const runs = diffArrays(kept, redactFile(path, now, home).split('\n'), { maxEditLength: MOST_EDITS }) ?? [];
  for (const { added, removed, count } of runs) {
    if (!added && !removed) for (let step = 0; step < count; step++) lines[oldAt + step] = current[newAt + step] ?? '';
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return lines.join('\n');
}
