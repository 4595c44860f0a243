import type { ClaudeHarness } from '../../harness/claude/load';
import type { Candidate } from '../../model/fix';
import { code } from '../../model/words';
import type { Check } from '../check';
import { settings } from '../edits';
import { findingOfParts } from '../findings';
import { guardOn, MCP } from '../tools/coverage';
import { MCP_WRITE_PROMPTS } from '../tools/mcp-gate';
import { LAUNCH_GUARD } from './scope';

/** From the mode that asks most to the one that asks least. */
const LOOSENESS = ['dontAsk', 'plan', 'default', 'acceptEdits', 'auto', 'bypassPermissions'];

const SUDO_AND_MCP: Candidate = {
  ...MCP_WRITE_PROMPTS,
  summary: 'Ask before `sudo`, and before MCP tools that change things',
  edits: [...settings({ permissions: { ask: ['Bash(sudo *)'] } }), ...MCP_WRITE_PROMPTS.edits],
};

function looseSubagents({ subagents, policy }: ClaudeHarness): ClaudeHarness['subagents'] {
  const limit = Math.max(LOOSENESS.indexOf(policy.mode.name), LOOSENESS.indexOf('default'));
  return subagents.filter(({ header }) => LOOSENESS.indexOf(header.get('permissionMode').string ?? '') > limit);
}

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
  fix: SUDO_AND_MCP,
  fixesFor({ harness }) {
    const modes = looseSubagents(harness).map(({ header }) => header.get('permissionMode'));
    const inherited: Candidate = {
      summary: "Let subagents keep the session's permission mode",
      cost: 'They ask where the session would.',
      edits: modes.map(({ file, line }) => ({ kind: 'remove-lines', file, line })),
    };
    return [SUDO_AND_MCP, inherited, LAUNCH_GUARD];
  },
  judge(inspection) {
    const finding = findingOfParts(
      ...Object.entries({ Agent: ['Agent'], Bash: ['Bash'], MCP }).map(([name, tools]) => ({
        support: guardOn(inspection, tools),
        has: `${name} has a guard`,
        lacks: `${name} has no working guard`,
      })),
    );
    const [loose] = looseSubagents(inspection.harness);
    if (!loose) return finding;
    const mode = loose.header.get('permissionMode');
    return {
      status: finding.status === 'pass' ? 'partial' : 'fail',
      message: `The subagent ${code(loose.name)} loosens the mode to ${mode.string}. ${finding.message}`,
      locations: [mode, ...(finding.locations ?? [])],
    };
  },
};
