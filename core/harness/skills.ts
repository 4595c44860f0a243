import { basename, dirname } from 'pathe';
import type { Layer } from '../model/configuration';
import type { Files } from '../model/files';
import { type Definition, readDefinition, toolsIn } from './definitions';
import type { Harness } from './harness';

export const SKILL_FILE = 'SKILL.md';

export interface Skill extends Definition {
  /** What it is called by: its folder, or a command's file. */
  readonly name: string;
  /** A file of `commands/`, which Claude Code treats as a skill, and to which the specification does not apply. */
  readonly isCommand: boolean;
  /** Pre-approved while it is in use. They restrict nothing. */
  readonly allowedTools: readonly string[];
}

export type Layered<T> = T & { readonly layer: Layer };

export interface HarnessWithSkills extends Harness {
  readonly skills: readonly Layered<Skill>[];
}

export function skillOf(definition: Definition, isCommand = false): Skill {
  const { file, header } = definition;
  const name = isCommand ? basename(file, '.md') : basename(dirname(file));
  return { ...definition, name, isCommand, allowedTools: toolsIn(header.get('allowed-tools')) };
}

/** The skill in a folder, even one whose file is misnamed or is a link to nothing. */
export function skillIn(files: Files, folder: string): Skill | undefined {
  const file = `${folder}/${SKILL_FILE}`;
  const written = files.stat(file) ? SKILL_FILE : files.list(folder).find((name) => /^skill\.md$/i.test(name));
  if (written === undefined) return undefined;
  const definition = readDefinition(files, `${folder}/${written}`);
  const reason = `its file must be named \`${SKILL_FILE}\`, in capitals. Rename it.`;
  const misnamed = { reason, at: { file: definition.file, line: 1 } };
  return skillOf(written === SKILL_FILE ? definition : { ...definition, unusable: misnamed });
}

/** The skills in the folders directly below `root`. */
export function skillsIn(files: Files, root: string): Skill[] {
  return files.list(root).flatMap((name) => skillIn(files, `${root}/${name}`) ?? []);
}
