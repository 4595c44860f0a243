import type { Command } from 'commander';
import { type Format, formatOption } from './options';

export interface SkillsFlags {
  readonly format: Format;
}

export interface ExportFlags extends SkillsFlags {
  readonly from: string;
  readonly force?: true;
}

const PLACE = 'a skill, a folder of skills, or a project';
const actions = (): Promise<typeof import('./skills-action')> => import('./skills-action');

export function addSkills(program: Command): void {
  const skills = program.command('skills').description('validate, list and export skills');
  skills
    .command('validate')
    .summary('check skills against the agentskills.io specification')
    .description('Report every error of each skill, with its line. Exits 0 if all are valid, 1 if not.')
    .argument('[paths...]', `${PLACE} (default: here)`)
    .addOption(formatOption())
    .action(async (paths: string[], flags: SkillsFlags) => (await actions()).validate(paths, flags));
  skills
    .command('list')
    .summary('list skills, and the tokens that they cost')
    .description('List skills with the tokens that each costs in every conversation. An invalid one is marked.')
    .argument('[root]', PLACE, '.')
    .addOption(formatOption())
    .action(async (root: string, flags: SkillsFlags) => (await actions()).list(root, flags));
  skills
    .command('export')
    .summary('copy whole skills to a folder')
    .description('Copy each valid skill with its scripts and references. Exits 1 if one is skipped.')
    .argument('<out>', 'the folder to copy them into')
    .option('--from <root>', PLACE, '.')
    .option('--force', 'replace a skill that is already there')
    .addOption(formatOption())
    .action(async (out: string, flags: ExportFlags) => (await actions()).exportTo(out, flags));
}
