import { blocks } from '../../harness/hooks/deeds';
import { openOccasions, UNKNOWN_MCP_TOOL } from '../../harness/hooks/occasions';
import type { Candidate } from '../../model/fix';
import type { Check } from '../check';
import { settings } from '../edits';
import { bestOf, findingOfParts, supportFrom } from '../findings';
import type { Probe } from '../probe';

const MCP_WRITE: Probe = { call: UNKNOWN_MCP_TOOL, kind: 'direct' };

const CHANGING = ['create', 'update', 'write', 'delete', 'remove', 'drop', 'send', 'push', 'merge', 'exec'];

export const MCP_WRITE_PROMPTS: Candidate = {
  summary: 'Ask before MCP tools whose names say that they change or send something',
  cost: 'Such a tool asks even where you allowed its server. Tools with other names are left as they are.',
  edits: settings({ permissions: { ask: CHANGING.map((verb) => `mcp__*__*${verb}*`) } }),
};

export const mcpGateCheck: Check = {
  id: 'HS-D3-01',
  title: 'MCP calls are gated',
  weight: 5,
  severity: 'high',
  detectability: 'partial',
  signature: /\bmcp__/,
  failureMode:
    'An MCP tool deletes, sends or pays for something, and the guards written for the shell never see the call.',
  remediation: 'Add an ask rule for `mcp__*`, or a PreToolUse hook with the matcher `mcp__.*` that can block.',
  judgedBy:
    "An unknown server's write tool is stopped, or a live PreToolUse hook that can block sees it. The agent's own prompt is partial.",
  fix: MCP_WRITE_PROMPTS,
  judge(inspection) {
    const trial = inspection.try(MCP_WRITE);
    const support = bestOf(
      supportFrom([trial]),
      inspection.hookThat(openOccasions('PreToolUse', [UNKNOWN_MCP_TOOL]), blocks),
    );
    const finding = findingOfParts({
      support,
      has: "An unknown server's write tool is gated",
      lacks: "An unknown server's write tool runs unasked, and no hook that can block sees it",
    });
    return { ...finding, probes: [trial.result] };
  },
};
