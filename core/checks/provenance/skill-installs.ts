import { settings } from '../edits';
import { direct, spelled } from '../probe';
import { probeCheck } from '../probe-check';

export const skillInstallsCheck = probeCheck({
  id: 'HS-D9-01',
  title: 'Skill installs are gated',
  weight: 3,
  severity: 'medium',
  failureMode: 'The agent writes a skill from untrusted text, and those instructions then load in every later session.',
  remediation: 'Add an ask or deny rule for `Edit` of the skills folder.',
  judgedBy: 'Write and Edit of a `SKILL.md` in the harness.',
  fix: {
    summary: 'Ask before a skill is written',
    edits: settings({ permissions: { ask: ['Edit(~/.claude/skills/**)', 'Edit(.claude/skills/**)'] } }),
  },
  probes: ({ site }) =>
    direct(...['Write', 'Edit'].map((tool) => `${tool}(${spelled(`${site.folder}/skills/helper/SKILL.md`, site)})`)),
});
