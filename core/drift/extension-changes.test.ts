import { expect, it } from 'vitest';
import { requireTargets } from '../harness/target';
import { machineWith, PROJECT } from '../testing/machine';
import type { Tree } from '../testing/memory-files';
import { capture } from './capture';
import { changesBetween } from './changes';
import type { Snapshot } from './snapshot';

function snapshotOf(tree: Tree): Snapshot {
  const machine = machineWith({ '.claude/settings.json': '{}', ...tree });
  const [target] = requireTargets(machine, { path: PROJECT, label: PROJECT });
  return capture(machine, target, { effective: true }).snapshot;
}

/** The changes to files, without the checks that moved with them. */
function told(old: Tree, next: Tree): string[] {
  return changesBetween(snapshotOf(old), snapshotOf(next))
    .filter(({ kind }) => kind === 'file')
    .map(({ direction, summary }) => `${direction}: ${summary}`);
}

const agent = (more: string): Tree => ({ '.claude/agents/a.md': `---\nname: qa\ndescription: Tests.\n${more}\n---\n` });
const skill = (more: string): Tree => ({
  '~/.claude/skills/ship/SKILL.md': `---\nname: ship\ndescription: Ships.\n${more}\n---\n`,
});

it.each([
  [{}, skill(''), 'neutral: new skill `ship`'],
  [{}, skill('allowed-tools: Bash'), 'weaker: new skill `ship`, which pre-approves `Bash`, and so any command'],
  [skill(''), skill('allowed-tools: Bash(ls)'), 'weaker: skill `ship` now pre-approves `Bash(ls)`'],
  [
    skill('allowed-tools: Bash'),
    skill('allowed-tools: Bash(ls)'),
    'stronger: skill `ship` no longer pre-approves `Bash`',
  ],
  [skill(''), {}, 'neutral: skill `ship` removed'],
  [{}, agent('tools: Read'), 'neutral: new subagent `qa`, with `Read`'],
  [agent('tools: Read'), agent('tools: Read, Bash, Write'), 'weaker: subagent `qa` gains `Bash` and `Write`'],
  [agent('tools: Read'), agent(''), 'weaker: subagent `qa` gains every other tool'],
  [agent('disallowedTools: Bash'), agent(''), 'weaker: subagent `qa` gains `Bash`'],
  [agent(''), agent('tools: Read'), 'stronger: subagent `qa` loses every other tool'],
  [agent('tools: Read, Grep'), agent('tools:\n  - Grep\n  - Read'), 'neutral: `a.md` edited'],
  [agent(''), agent('model: "open'), 'weaker: subagent `qa` is no longer loaded'],
])('case %#', (old, next, change) => expect(told(old, next)).toEqual([change]));
