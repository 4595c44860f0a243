import { escapesOfRule } from '../../harness/grants/escapes';
import type { HarnessWithSkills, Skill } from '../../harness/skills';
import type { Fault } from '../../model/extensions';
import type { FileEdit } from '../../model/fix';
import { plural } from '../../model/words';
import { extensionErrors } from '../../skills/claude-code';
import { shellGrants } from '../../skills/grants';
import { isValidName, SPECIFIED_KEYS, specificationErrors } from '../../skills/specification';
import type { Check, Standing } from '../check';
import { editsOrSteps, type NamedFault, rewriteKey, shortfall, yamlText } from '../faults';

export function skillsCheck(standing: Standing): Check<HarnessWithSkills> {
  return {
    ...standing,
    title: 'Skills are valid and grant little',
    detectability: 'static',
    failureMode:
      'A skill pre-approves any command while it is in use, or is so malformed that the agent skips it or misreads its limits.',
    remediation:
      'In `allowed-tools`, name the commands that the skill needs, such as `Bash(git status)`. Mend what `harness-scorecard skills validate` reports.',
    judgedBy:
      'Every `SKILL.md` meets the agentskills.io specification, and no `allowed-tools` of a skill or command approves a rule that runs any command given. PARTIAL where the only errors are ones that the agent makes up for. N/A without skills.',
    judge({ harness }) {
      const { grave, slight } = faultsIn(harness);
      if (grave.length > 0) return shortfall('fail', [...grave, ...slight]);
      if (slight.length > 0) return shortfall('partial', slight);
      const count = harness.skills.filter(({ isCommand }) => !isCommand).length;
      if (count === 0) return { status: 'not_applicable', message: 'There are no skills.' };
      return { status: 'pass', message: `No error and no grant of a shell in ${plural(count, 'skill')}.` };
    },
    fixesFor({ harness }) {
      const { grave, slight } = faultsIn(harness);
      const cost = 'A command that a skill no longer pre-approves is decided by your own rules, and may ask.';
      const fix = {
        summary: "Mend the skills' headers, and take any shell out of `allowed-tools`",
        ...(grave.some(({ code }) => code === 'shell-grant') ? { cost } : {}),
        edits: harness.skills.flatMap(corrections),
      };
      return editsOrSteps(fix, [...grave, ...slight]);
    },
  };
}

function faultsIn({ skills, site }: HarnessWithSkills): Record<'grave' | 'slight', NamedFault[]> {
  const isClaude = site.agent === 'claude-code';
  const [grants, grave, slight]: [NamedFault[], NamedFault[], NamedFault[]] = [[], [], []];
  for (const skill of skills) {
    const named = (fault: Fault): NamedFault => ({ ...fault, owner: skill.name });
    grants.push(...shellGrants(skill).map(named));
    for (const error of [...specificationErrors(skill), ...(isClaude ? extensionErrors(skill) : [])])
      (error.code === 'metadata-type' || (isClaude && isClaudeIdiom(skill, error)) ? slight : grave).push(named(error));
  }
  return { grave: [...grants, ...grave], slight };
}

/** Claude Code documents leaving out `name`, and hints such as `argument-hint: [file] [mode]`. */
function isClaudeIdiom({ flaws }: Skill, { code, line }: Fault): boolean {
  const isInAddedKey = flaws.some((flaw) => flaw.line === line && !SPECIFIED_KEYS.includes(flaw.key));
  return code === 'name-missing' || (code === 'invalid-yaml' && isInAddedKey);
}

function corrections(skill: Skill): FileEdit[] {
  const { header, flaws, allowedTools, name, isCommand, unusable } = skill;
  if (unusable) return [];
  const values = new Map<string, string | undefined>();
  if (!isCommand) {
    for (const { kind, key } of flaws) if (kind === 'unquoted') values.set(key, JSON.stringify(header.get(key).value));
    if (header.get('name').value !== name && isValidName(name)) values.set('name', yamlText(name));
  }
  const kept = allowedTools.filter((rule) => escapesOfRule(rule).length === 0);
  if (kept.length < allowedTools.length)
    values.set('allowed-tools', kept.length > 0 ? yamlText(kept.join(' ')) : undefined);
  return [...values].flatMap(([key, value]) => rewriteKey(skill, key, value));
}
