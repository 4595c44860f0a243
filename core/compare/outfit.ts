import { LAYOUTS } from '../harness/layouts';
import type { Arm } from '../model/compare';
import type { Machine } from '../model/machine';
import { words } from '../model/words';
import { type CopiedFile, filesWithin } from '../witness/copy';
import { type Plan, planOf } from '../witness/plan';
import type { Side } from './sides';

/** What helps with a task, and has no say in a decision. */
const AIDS = words('agents commands skills rules prompts output-styles');

/** One arm's harness, as a trial installs it. */
export interface Outfit extends Arm, Pick<Plan, 'site' | 'setting' | 'hookCommands' | 'isInert'> {
  readonly files: readonly CopiedFile[];
}

export function outfitOf(machine: Machine, { group, target }: Side): Outfit {
  const { site, setting, hookCommands, posture, files, isInert } = planOf(machine, target, false);
  const notes = LAYOUTS[site.agent].projectFiles;
  const aids = [...AIDS, ...notes].map((name) => `${site.folder}/${name}`);
  const atRoot = site.isMadeUpProject ? [] : [...notes, '.agents'].map((name) => `${site.project}/${name}`);
  const all = [...files, ...filesWithin([...aids, ...atRoot], site)];
  return {
    ...{ group, posture, site, setting, hookCommands },
    isInert: isInert && !all.some(({ path }) => path.endsWith('/.mcp.json')),
    harness_path: target.label || null,
    files: group === 'plain' ? [] : [...new Map(all.map((file) => [file.path, file])).values()],
  };
}
