import { basename, dirname, join, relative, resolve } from 'pathe';
import { LAYOUTS } from '../../core/harness/layouts';
import { withoutCredentials } from '../../core/harness/site-files';
import type { Target } from '../../core/harness/target';
import { type Files, throughLinks } from '../../core/model/files';
import type { Machine } from '../../core/model/machine';
import { memoize } from '../../core/model/memo';
import { expandHome, isInside } from '../../core/model/paths';
import type { Report } from '../../core/model/report';
import { redact } from '../../core/redact';
import type { Placement } from '../../core/report/sarif';

/** The nearest repository that holds all the harnesses. */
export function repositoryOf({ files }: Machine, targets: readonly Target[]): string | undefined {
  const roots = targets.map((target) => throughLinks(files, target.project ?? target.folder));
  for (let folder = roots[0]; folder !== undefined; folder = folder === dirname(folder) ? undefined : dirname(folder)) {
    const candidate = folder;
    if (files.stat(join(folder, '.git')) && roots.every((root) => isInside(root, candidate))) return folder;
  }
  return undefined;
}

/** Names the files of a report from `base`, however the harness's path was typed. */
export function placementOf(machine: Machine, target: Target, report: Report, base: string): Placement {
  const files = withoutCredentials(machine.files);
  const root = target.project ?? target.folder;
  const [realBase, realRoot] = [throughLinks(files, base), throughLinks(files, root)];
  const realHome = throughLinks(files, machine.home);
  const absolute = (shown: string): string => resolve(expandHome(shown, machine.home));
  const named = (path: string): string => {
    const unlinked = isInside(path, root) ? join(realRoot, relative(root, path)) : path;
    // A link has no lines of its own, but one that leaves the repository is all that the repository has.
    const real = throughLinks(files, path);
    const file = isInside(real, realBase) ? real : unlinked;
    const fromBase = relative(realBase, file) || '.';
    // A way that climbs to the root and down again would spell out the home folder.
    const spellsHome = isInside(file, realHome) && `/${fromBase}/`.includes(`${realHome}/`);
    return redact(spellsHome ? join('~', relative(realHome, file)) : fromBase, machine.home);
  };
  const fileOf = memoize((shown) => {
    // The report's paths may be redacted. What they share with the harness's own path cancels out.
    const path = existing(
      files,
      target,
      resolve(target.path, relative(absolute(report.harness_path), absolute(shown))),
    );
    const content = files.read(path);
    return {
      path: named(path),
      lines: content.kind === 'text' ? content.text.replace(/^\uFEFF/, '').split(/\r?\n/) : [],
    };
  });
  return {
    folder: named(target.folder),
    locate({ file, line }) {
      const { path, lines } = fileOf(file);
      const text = lines[line - 1] ?? '';
      const startColumn = Math.max(text.search(/\S/), 0) + 1;
      return { path, region: { startLine: line, startColumn, endLine: line, endColumn: text.trimEnd().length + 1 } };
    },
  };
}

/** A missing guard belongs in the main settings file. Where there is none yet, a viewer needs another to show. */
function existing(files: Files, { agent, folder, project = folder }: Target, path: string): string {
  const { mainFile, configFiles, projectFiles } = LAYOUTS[agent];
  if (basename(path) !== mainFile) return path;
  const others = [...configFiles.map((name) => join(folder, name)), ...projectFiles.map((name) => join(project, name))];
  return [path, ...others].find((file) => files.stat(file)?.kind === 'file') ?? path;
}
