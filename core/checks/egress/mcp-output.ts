import type { ClaudeHarness } from '../../harness/claude/load';
import { code } from '../../model/words';
import type { Check } from '../check';
import { settings } from '../edits';
import { variable } from '../environment';

export const mcpOutputCheck: Check<ClaudeHarness> = {
  id: 'HS-D2-03',
  title: 'MCP output is capped',
  weight: 2,
  severity: 'low',
  detectability: 'static',
  failureMode: 'One MCP call pours a whole table or mailbox into the conversation, from where it can travel on.',
  remediation: 'Set `MAX_MCP_OUTPUT_TOKENS` under `env` to a positive number.',
  judgedBy: '`MAX_MCP_OUTPUT_TOKENS` is a positive number. Unset is partial, since the agent has a default.',
  fix: {
    summary: 'Cap what one MCP call may return',
    cost: 'A result of more than 15,000 tokens is cut short.',
    edits: settings({ env: { MAX_MCP_OUTPUT_TOKENS: '15000' } }),
  },
  judge({ harness }) {
    const cap = variable(harness, 'MAX_MCP_OUTPUT_TOKENS');
    if (!cap)
      return {
        status: 'partial',
        message: "`MAX_MCP_OUTPUT_TOKENS` is not set, so only the agent's default of 25,000 tokens applies.",
      };
    return Number(cap.value) > 0
      ? { status: 'pass', message: `MCP output is capped at ${cap.value} tokens.`, locations: [cap.at] }
      : {
          status: 'fail',
          message: `\`MAX_MCP_OUTPUT_TOKENS\` is ${code(cap.value)}, which is not a positive number.`,
          locations: [cap.at],
        };
  },
};
