import type { Diagnostic } from '../model/diagnostic';
import type { Change } from '../model/drift';
import { plural } from '../model/words';
import { droppedFiles, type FilePair, type Snapshot } from './snapshot';
import { fileName, MOST_LISTED_APART, phrase } from './wording';

/** Files that the agent has stopped loading, or loads again. */
export function loadingChanges(old: Snapshot, next: Snapshot): Change[] {
  const [before, after] = [droppedFiles(old), droppedFiles(next)];
  const dropped = [...after.values()].filter(({ file }) => !before.has(file));
  const mended = [...before.keys()].filter((file) => !after.has(file));
  return [
    ...dropped.map(
      ({ file, line, message }): Change => ({
        summary: `${fileName(file)} is no longer loaded. ${phrase(message)}`,
        direction: 'weaker',
        kind: 'file',
        file,
        line,
      }),
    ),
    ...mended.map(
      (file): Change => ({
        summary: `${fileName(file)} ${next.files.some((kept) => kept.file === file) ? 'loads again' : 'removed'}`,
        direction: (next.standing?.score ?? 0) > (old.standing?.score ?? 0) ? 'stronger' : 'neutral',
        kind: 'file',
        file,
        line: null,
      }),
    ),
  ];
}

/** Guards that have newly stopped working, and settings that only older agents obey. */
export function faultChanges(old: Snapshot, next: Snapshot): Change[] {
  // Messages count lines and list positions, which move without anything changing.
  const identity = ({ code, file, message }: Diagnostic): string => `${code} ${file} ${message.replace(/\d+/g, '')}`;
  const known = new Set(old.standing?.diagnostics.map(identity));
  const dropped = droppedFiles(next);
  // Hooks that are switched off show as the setting that did it, and as removed.
  const matters = ({ code, severity, message }: Diagnostic): boolean =>
    (severity === 'error' && code !== 'hook-disabled') || message.includes('older ones obey');
  return (next.standing?.diagnostics ?? [])
    .filter((diagnostic) => matters(diagnostic) && !dropped.has(diagnostic.file) && !known.has(identity(diagnostic)))
    .slice(0, MOST_LISTED_APART)
    .map(({ file, line, message }) => ({
      summary: `${fileName(file)}: ${phrase(message)}`,
      direction: 'weaker',
      kind: 'file',
      file,
      line,
    }));
}

/** Whether more than the spacing differs. */
export function isRewritten({ old, next }: FilePair): boolean {
  return old?.text.replace(/\s+/g, '') !== next?.text.replace(/\s+/g, '');
}

/** Edits to scripts and instructions. A script comes and goes with its hook, which is reported as such. */
export function textChanges(pairs: readonly FilePair[]): Change[] {
  const changes = pairs.flatMap((pair): Change | [] => {
    const { file, old, next } = pair;
    const role = (next ?? old)?.role;
    if (role === 'config' || (role === 'script' && !(old && next)) || !isRewritten(pair)) return [];
    const summary = `${fileName(file)} ${old && next ? 'edited' : next ? 'added' : 'removed'}`;
    return { summary, direction: 'neutral', kind: 'file', file, line: null };
  });
  const [first] = changes;
  if (!first || changes.length <= MOST_LISTED_APART) return changes;
  return [{ ...first, summary: `${first.summary}, and ${plural(changes.length - 1, 'other file')} changed` }];
}
