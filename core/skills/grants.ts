import { locateIn } from '../harness/definitions';
import { escapesOfRule } from '../harness/grants/escapes';
import type { Skill } from '../harness/skills';
import { type Fault, warningAt } from '../model/extensions';
import { code } from '../model/words';

/** The entries of `allowed-tools` that approve any command at all. */
export function shellGrants(skill: Skill): Fault[] {
  return skill.allowedTools.flatMap((rule) => {
    const [way] = escapesOfRule(rule);
    if (!way) return [];
    const message = `${code(rule)} in \`allowed-tools\` hands out a shell: ${way.why}. Name the commands that it needs.`;
    return warningAt(locateIn(skill, skill.header.get('allowed-tools'), rule), 'shell-grant', message);
  });
}
