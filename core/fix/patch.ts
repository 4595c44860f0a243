import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { dirname } from 'pathe';
import type { Files } from '../model/files';
import type { Location } from '../model/location';
import { memoize } from '../model/memo';
import { below, isInside } from '../model/paths';
import { redactFile } from '../redact';
import type { Changes } from './overlay';

/** `git apply` needs one line of context after a change, and none before it. */
const CONTEXTS = [3, 1];

/** Writes changes as unified diffs that hold no line with a secret. */
export class Patcher {
  /** The numbers of a file's lines that redaction would change. */
  private readonly secretsIn = memoize((file): ReadonlySet<number> => {
    const text = this.textOf(file);
    // With `/` for the home folder, paths are left as they are: the patch must match them.
    const hidden = redactFile(file, text, '/').split('\n');
    return new Set(text.split('\n').flatMap((line, index) => (line === hidden[index] ? [] : index + 1)));
  });

  constructor(private readonly disk: Files) {}

  /** A line with a secret that no patch of these changes could leave out. */
  exposedBy(changes: Changes): Location | undefined {
    for (const [file, text] of changes) {
      const line = this.secretsIn(file).size > 0 ? this.hunksOf(file, text).exposed : undefined;
      if (line !== undefined) return { file, line };
    }
    return undefined;
  }

  /**
   * With no `diff --git` headers: in a subfolder of a repository, git takes their paths from its root and silently
   * skips the files.
   */
  patchOf(changes: Changes, root: string): string {
    const lines = [...changes].flatMap(([file, text]) => {
      const name = below(file, root) ?? file;
      const header = (side: string): string =>
        /[\s"\\]/.test(name) ? JSON.stringify(`${side}/${name}`) : `${side}/${name}`;
      const { hunks } = this.hunksOf(file, text);
      if (hunks.length === 0) return [];
      return [
        `--- ${this.disk.stat(file) ? header('a') : '/dev/null'}`,
        `+++ ${header('b')}`,
        ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
          `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
          ...lines,
        ]),
      ];
    });
    return lines.map((line) => `${line}\n`).join('');
  }

  private hunksOf(file: string, text: string): { hunks: StructuredPatchHunk[]; exposed?: number } {
    const secrets = this.secretsIn(file);
    let exposed: number | undefined;
    for (const context of CONTEXTS) {
      const hunks = structuredPatch('', '', this.textOf(file), text, '', '', { context }).hunks.map((hunk) =>
        secrets.has(hunk.oldStart) ? withoutLeadingContext(hunk) : hunk,
      );
      exposed = [...secrets].find((line) =>
        hunks.some(({ oldStart, oldLines }) => line >= oldStart && line < oldStart + oldLines),
      );
      if (exposed === undefined) return { hunks };
    }
    return { hunks: [], exposed };
  }

  private textOf(file: string): string {
    const content = this.disk.read(file);
    return content.kind === 'text' ? content.text : '';
  }
}

function withoutLeadingContext(hunk: StructuredPatchHunk): StructuredPatchHunk {
  const { oldStart, oldLines, newStart, newLines, lines } = hunk;
  // Git puts a hunk without context at the end of the file, but refuses one that claims to follow line 1.
  if (!lines[0]?.startsWith(' ') || (oldLines === 1 && oldStart === 1)) return hunk;
  return {
    oldStart: oldStart + 1,
    oldLines: oldLines - 1,
    newStart: newStart + 1,
    newLines: newLines - 1,
    lines: lines.slice(1),
  };
}

/** `folder`, or the nearest folder above it that holds every change: git does not patch through a link. */
export function rootOf(changes: Changes, folder: string): string {
  return [...changes.keys()].every((file) => isInside(file, folder)) ? folder : rootOf(changes, dirname(folder));
}
