import { basename, dirname } from 'pathe';
import { readDefinition } from '../../core/harness/definitions';
import { SKILL_FILE, type Skill, skillOf } from '../../core/harness/skills';
import { InputError } from '../../core/model/errors';
import type { SkillListing } from '../../core/model/extensions';
import { toJson } from '../../core/report/json';
import { consoleExport, consoleListing, consoleValidation } from '../../core/report/skills';
import { findSkills, listingOf, summariseSkill } from '../../core/skills/listing';
import { exportSkills } from '../files/skill-export';
import { EXIT_BELOW_BAR } from './options';
import { paint, print } from './output';
import type { ExportFlags, SkillsFlags } from './skills';
import { type WorkingFolder, workingFolder } from './working-folder';

export function validate(paths: readonly string[], { format }: SkillsFlags): void {
  const here = workingFolder();
  const skills = (paths.length > 0 ? paths : ['.']).flatMap((typed) => {
    const folder = folderAt(here, typed);
    const found = findSkills(here.files, folder);
    return found.length > 0 ? found : absentSkill(here, folder);
  });
  const listing = here.published(listed(here, skills));
  if (!listing.valid) process.exitCode = EXIT_BELOW_BAR;
  print(format === 'json' ? toJson(listing) : consoleValidation(listing, paint));
}

export function list(root: string, { format }: SkillsFlags): void {
  const here = workingFolder();
  const listing = here.published(listed(here, findSkills(here.files, folderAt(here, root))));
  print(format === 'json' ? toJson(listing) : consoleListing(listing, paint));
}

export function exportTo(out: string, { from, force, format }: ExportFlags): void {
  const here = workingFolder();
  if (out === '') throw new InputError('the name of the folder to export to is empty');
  const { skills } = listed(here, findSkills(here.files, folderAt(here, from)));
  if (skills.length === 0) throw new InputError(`found no ${SKILL_FILE} in ${from}; name the folder with --from`);
  const folder = here.pathOf(out);
  const result = here.published({ folder: here.shown(folder), skills: exportSkills(skills, folder, force === true) });
  if (result.skills.some(({ status }) => status === 'skipped')) process.exitCode = EXIT_BELOW_BAR;
  print(format === 'json' ? toJson(result) : consoleExport(result.skills, result.folder, paint));
}

function folderAt({ files, pathOf }: WorkingFolder, typed: string): string {
  const path = pathOf(typed);
  const kind = files.stat(path)?.kind;
  if (kind === 'directory') return path;
  if (kind && basename(path).toLowerCase() === SKILL_FILE.toLowerCase()) return dirname(path);
  throw new InputError(`${typed} ${kind ? `is neither a folder nor a ${SKILL_FILE}` : 'does not exist'}`);
}

/** A folder that was given as a skill and lacks the file is an invalid skill. */
function absentSkill({ files }: WorkingFolder, folder: string): Skill {
  const definition = readDefinition(files, `${folder}/${SKILL_FILE}`);
  const reason = `there is no \`${SKILL_FILE}\` in this folder or below it.`;
  return skillOf({ ...definition, unusable: { reason, at: definition.header } });
}

function listed({ files }: WorkingFolder, skills: readonly Skill[]): SkillListing {
  return listingOf(skills.map((skill) => summariseSkill(files, skill)));
}
