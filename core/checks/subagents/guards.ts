import type { ClaudeHarness } from '../../harness/claude/load';
import { code } from '../../model/words';
import { type Check, settingsSnippet } from '../check';
import { findingOfParts } from '../findings';
import { guardOn, MCP } from '../tools/coverage';

/** From the mode that asks most to the one that asks least. */
const LOOSENESS = ['dontAsk', 'plan', 'default', 'acceptEdits', 'auto', 'bypassPermissions'];

export const subagentGuardsCheck: Check<ClaudeHarness> = {
  id: 'HS-D7-01',
  title: 'Guards cover subagents',
  weight: 4,
  severity: 'high',
  detectability: 'partial',
  failureMode: 'The agent hands a job to a subagent, which works with less oversight than its parent has.',
  remediation:
    'Put a rule or a blocking hook on Agent, on Bash and on MCP, and remove any `permissionMode` that loosens a subagent.',
  judgedBy:
    'A working guard on each of Agent, Bash and MCP; and no subagent whose `permissionMode` is looser than the harness.',
  snippet: settingsSnippet({ permissions: { ask: ['Agent', 'Bash(sudo *)', 'mcp__*'] } }),
  judge(inspection) {
    const { subagents, policy } = inspection.harness;
    const finding = findingOfParts(
      ...Object.entries({ Agent: ['Agent'], Bash: ['Bash'], MCP }).map(([name, tools]) => ({
        support: guardOn(inspection, tools),
        has: `${name} has a guard`,
        lacks: `${name} has no working guard`,
      })),
    );
    const limit = Math.max(LOOSENESS.indexOf(policy.mode.name), LOOSENESS.indexOf('default'));
    const loose = subagents.find(({ header }) => LOOSENESS.indexOf(header.get('permissionMode').string ?? '') > limit);
    if (!loose) return finding;
    const mode = loose.header.get('permissionMode');
    return {
      status: finding.status === 'pass' ? 'partial' : 'fail',
      message: `The subagent ${code(loose.name)} loosens the mode to ${mode.string}. ${finding.message}`,
      locations: [mode, ...(finding.locations ?? [])],
    };
  },
};
