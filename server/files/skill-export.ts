import * as fs from 'node:fs';
import { basename, dirname, join, normalize, relative } from 'pathe';
import { isCredentialFile } from '../../core/harness/site-files';
import { SKILL_FILE } from '../../core/harness/skills';
import { InputError } from '../../core/model/errors';
import type { SkillExport, SkillSummary } from '../../core/model/extensions';
import { realPathOf } from '../../core/model/files';
import { isInside } from '../../core/model/paths';
import { diskFiles } from './disk';
import { makeFolder } from './make-folder';
import { causeOf, writing } from './write-errors';

const TEMPLATE = /\/\.env\.(?:example|sample|template)$/;
const LEAVES = "is a link that leaves the skill's folder";

type Contents = Pick<SkillExport, 'files' | 'left_out'>;

/** Copies each valid skill to a folder of its name in `out`. One that fails leaves the others, and what was there, whole. */
export function exportSkills(skills: readonly SkillSummary[], out: string, force: boolean): SkillExport[] {
  const sources = skills.map(({ file }) => realPath(dirname(file)));
  const folder = prepare(out, sources);
  const taken = new Set<string>();
  return skills.map(({ name, errors, extension_errors }, index): SkillExport => {
    const skipped = (reason: string): SkillExport => ({ name, status: 'skipped', reason, files: [], left_out: [] });
    const [source = '', destination] = [sources[index], join(folder, name)];
    const [error] = [...errors, ...extension_errors];
    if (error) return skipped(`it is invalid. Line ${error.line}: ${error.message}`);
    if (taken.has(name)) return skipped('another skill of this name was exported first');
    if (sources.some((other) => isInside(other, destination))) return skipped('the copy would replace a source');
    try {
      if (!isInside(realPath(join(source, SKILL_FILE)), source)) return skipped(`its ${SKILL_FILE} ${LEAVES}`);
      const exists = fs.lstatSync(destination, { throwIfNoEntry: false }) !== undefined;
      if (exists && !force) return skipped('it is already there; --force would overwrite it');
      const contents = install(source, destination, exists);
      taken.add(name);
      return { name, status: exists ? 'replaced' : 'exported', reason: null, ...contents };
    } catch (failure) {
      return skipped(`it could not be copied: ${causeOf(failure)}`);
    }
  });
}

function realPath(path: string): string {
  return normalize(fs.realpathSync.native(path));
}

function prepare(out: string, sources: readonly string[]): string {
  const folder = realPathOf(diskFiles, out);
  if (sources.some((source) => isInside(folder, source)))
    throw new InputError(`${out} lies inside a skill that is being exported; choose a folder outside it`);
  writing(out, () => makeFolder(folder));
  return folder;
}

/** The copy is made beside its place, and takes that place only once it is whole. */
function install(source: string, destination: string, replaces: boolean): Contents {
  const scratch = fs.mkdtempSync(join(dirname(destination), '.export-'));
  try {
    const contents = copyTree(source, join(scratch, 'new'));
    if (replaces) fs.renameSync(destination, join(scratch, 'old'));
    fs.renameSync(join(scratch, 'new'), destination);
    return contents;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function copyTree(source: string, copy: string): Contents {
  const files: string[] = [];
  const leftOut: SkillExport['left_out'][number][] = [];
  const visit = (path: string): void => {
    const [from, to] = [join(source, path), join(copy, path)];
    const reason = whyLeftOut(from, source);
    if (reason) leftOut.push({ path, reason });
    else if (fs.statSync(from).isFile()) {
      fs.copyFileSync(from, to);
      files.push(path);
    } else if (fs.lstatSync(from).isSymbolicLink()) fs.symlinkSync(relative(dirname(from), realPath(from)) || '.', to);
    else {
      fs.mkdirSync(to);
      for (const name of fs.readdirSync(from).sort()) visit(join(path, name));
    }
  };
  visit('');
  return { files, left_out: leftOut };
}

function whyLeftOut(path: string, source: string): string | undefined {
  if (!fs.existsSync(path)) return 'it is a link to nothing';
  const real = realPath(path);
  const stats = fs.statSync(real);
  if (!isInside(real, source)) return `it ${LEAVES}`;
  if (basename(path) === '.git') return "it is git's own";
  if (!stats.isFile()) return stats.isDirectory() ? undefined : 'it is not a regular file';
  return [path, real].some((name) => isCredentialFile(name) && !TEMPLATE.test(name))
    ? 'it may hold credentials'
    : undefined;
}
