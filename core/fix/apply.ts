import { join, resolve } from 'pathe';
import { isStateFile } from '../harness/claude/layout';
import type { Site } from '../harness/site';
import type { Target } from '../harness/target';
import { type Files, realPathOf, whyNotText } from '../model/files';
import type { Edit, FileEdit } from '../model/fix';
import { below, isInside } from '../model/paths';
import { edited } from './edit/edit';
import { EditError } from './edit/splice';
import { installing, registryOf } from './kit';
import { type Changes, overlay } from './overlay';

/** Where edits land: the disk, the harness on it, and the place in which that harness is judged. */
export interface Ground {
  readonly disk: Files;
  readonly target: Target;
  readonly site: Site;
}

/** Where a file that an edit names lies on the disk. Undefined for a file that is not this harness's to change. */
export function ownPath(file: string, { target, site }: Ground): string | undefined {
  const path = resolve(site.folder, file);
  if (isStateFile(path)) return undefined;
  const inFolder = below(site.placed(path), site.folder);
  if (inFolder !== undefined) return join(target.folder, inFolder);
  return target.project && isInside(path, target.path) && !isInside(path, site.userFolder) ? path : undefined;
}

/** The changes so far, and these edits too. Throws `EditError` where one does not fit. */
export function applyEdits(changes: Changes, edits: readonly Edit[], ground: Ground): Changes {
  const next = new Map(changes);
  const files = overlay(ground.disk, next);
  const written = edits.flatMap((edit) => (edit.kind === 'guard' ? [] : edit));
  // From the bottom up, so that each line number still holds when its turn comes.
  const lineOf = (edit: FileEdit): number => ('line' in edit ? edit.line : 0);
  const apply = (edit: FileEdit): void => {
    try {
      const path = ownPath(edit.file, ground);
      if (path === undefined)
        throw new EditError(
          isStateFile(edit.file) ? "it is the agent's own state" : `it lies outside ${ground.target.label}`,
        );
      const content = files.read(path);
      if (content.kind !== 'text' && content.kind !== 'missing') throw new EditError(whyNotText(content));
      const before = content.kind === 'text' ? content.text : '';
      const after = edited(before, edit);
      if (after !== before) next.set(realPathOf(ground.disk, path), after);
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      throw new EditError(`${ground.site.shown(resolve(ground.site.folder, edit.file))}: ${error.message}`);
    }
  };
  written.sort((one, other) => lineOf(other) - lineOf(one)).forEach(apply);
  for (const edit of edits) {
    if (edit.kind !== 'guard') continue;
    const registry = files.read(join(ground.target.folder, registryOf(ground.site)));
    installing(edit, ground.site, registry.kind === 'text' ? registry.text : '').forEach(apply);
  }
  return next;
}
