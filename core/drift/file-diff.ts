import { structuredPatch } from 'diff';
import type { DiffLine, FileDiff } from '../model/drift';
import { differingFiles, type Snapshot } from './snapshot';

const CONTEXT_LINES = 3;
/** The cost of a diff grows with the square of this. */
const MOST_EDITS = 600;
const MOST_LINES = 2000;
const LONGEST_LINE = 2000;

interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  /** Each starts with a space, `-` or `+`. */
  readonly lines: readonly string[];
}

export function fileDiffs(old: Snapshot, next: Snapshot): FileDiff[] {
  return differingFiles(old, next).map((pair) => textDiff(pair.file, pair.old?.text, pair.next?.text));
}

/** A side that is undefined does not exist. */
export function textDiff(file: string, old: string | undefined, next: string | undefined): FileDiff {
  const [before, after] = [old ?? '', next ?? ''];
  const patch = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, maxEditLength: MOST_EDITS });
  const all = patch?.hunks ?? [replacement(before, after)];
  let room = MOST_LINES;
  const hunks = all.flatMap((hunk) => {
    const lines = numbered({ ...hunk, lines: hunk.lines.slice(0, Math.max(room, 0)) });
    room -= hunk.lines.length;
    return lines.length > 0 ? { lines } : [];
  });
  return {
    file,
    status: old === undefined ? 'added' : next === undefined ? 'removed' : 'changed',
    hunks,
    is_cut_short: room < 0 || all.some(({ lines }) => lines.some((line) => line.length > LONGEST_LINE + 1)),
  };
}

function replacement(before: string, after: string): Hunk {
  const marked = (mark: string, text: string): string[] =>
    text ? text.split('\n', MOST_LINES + 1).map((line) => mark + line) : [];
  return { oldStart: 1, newStart: 1, lines: [...marked('-', before), ...marked('+', after)] };
}

function numbered({ oldStart, newStart, lines }: Hunk): DiffLine[] {
  let [oldLine, newLine] = [oldStart, newStart];
  // A line that starts with a backslash only says that the file ends without a line break.
  return lines
    .filter((line) => !line.startsWith('\\'))
    .map((line) => {
      const kind = line[0] === '-' ? 'removed' : line[0] === '+' ? 'added' : 'same';
      return {
        kind,
        old_line: kind === 'added' ? null : oldLine++,
        new_line: kind === 'removed' ? null : newLine++,
        text: line.slice(1, LONGEST_LINE + 1),
      };
    });
}
