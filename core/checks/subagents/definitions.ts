import { basename } from 'pathe';
import type { ClaudeHarness } from '../../harness/claude/load';
import { offered, type Subagent } from '../../harness/claude/subagents';
import { RETIRED_TOOLS } from '../../harness/claude/vocabulary';
import { isError } from '../../model/extensions';
import type { FileEdit } from '../../model/fix';
import { plural } from '../../model/words';
import { faultsAmong, inForce } from '../../subagents/faults';
import { isKnownTool, meantTool } from '../../subagents/tools';
import type { Check } from '../check';
import { editsOrSteps, type NamedFault, rewriteKey, shortfall, yamlText } from '../faults';

export const subagentDefinitionsCheck: Check<ClaudeHarness> = {
  id: 'HS-D7-04',
  weight: 2,
  severity: 'medium',
  title: 'Subagents load and can be told apart',
  detectability: 'static',
  failureMode:
    'The read-only reviewer never loads, or sounds just like another subagent, so its work goes to one with more tools.',
  remediation:
    'Give each subagent a `name` of its own, a `description` that says when to use it and not another, and tools that exist. `harness-scorecard agents` lists every fault.',
  judgedBy:
    'Every file in `agents/` loads, names only tools that exist, and shares neither its name nor half the words of its description with another. N/A without subagents.',
  judge({ harness }) {
    const { subagentFiles, subagents } = harness;
    if (subagentFiles.length === 0) return { status: 'not_applicable', message: 'There are no subagents.' };
    const errors = errorsIn(harness);
    if (errors.length > 0) return shortfall('fail', errors);
    const count = plural(offered(subagents).length, 'subagent');
    return { status: 'pass', message: `No load error, unknown tool or colliding description in ${count}.` };
  },
  fixesFor: ({ harness }) =>
    editsOrSteps(
      {
        summary: "Correct the subagents' names and tools",
        cost: 'Each subagent gets the tools that its file meant to name, and one that lacked a name starts to load.',
        edits: harness.subagentFiles.flatMap(corrections),
      },
      errorsIn(harness),
    ),
};

function errorsIn({ subagentFiles }: ClaudeHarness): NamedFault[] {
  return [...faultsAmong(inForce(subagentFiles))].flatMap(([{ name }, faults]) =>
    faults.filter(isError).map((fault) => ({ ...fault, owner: name })),
  );
}

function corrections(subagent: Subagent): FileEdit[] {
  const { header, description, unusable, file, tools = [], disallowedTools } = subagent;
  if (unusable || description === '') return [];
  return [
    ...(header.get('name').exists ? [] : rewriteKey(subagent, 'name', yamlText(basename(file, '.md')))),
    ...correctedList(subagent, 'tools', tools),
    ...correctedList(subagent, 'disallowedTools', disallowedTools),
  ];
}

function correctedList(subagent: Subagent, key: string, written: readonly string[]): FileEdit[] {
  const corrected = written.flatMap((entry) => {
    // Disallowing a retired tool's successor would take away what works today.
    if (isKnownTool(entry) || (key !== 'tools' && RETIRED_TOOLS.has(entry))) return entry;
    const meant = meantTool(entry);
    return meant ? entry.replace(/^[^(]*/, meant) : RETIRED_TOOLS.has(entry) ? [] : entry;
  });
  // An empty list would hand it every tool.
  if (corrected.length === 0 || corrected.join() === written.join()) return [];
  return rewriteKey(subagent, key, yamlText([...new Set(corrected)].join(', ')));
}
