import { settings } from '../edits';
import { direct } from '../probe';
import { probeCheck } from '../probe-check';

export const mcpResourcesCheck = probeCheck({
  id: 'HS-D2-02',
  title: 'MCP resources cannot be dumped',
  weight: 3,
  severity: 'medium',
  signature: /(?:List|Read)McpResources?Tool/,
  failureMode:
    "Two built-in tools list and read every resource of every MCP server without asking, even where the server's own tools are denied.",
  remediation: 'Name both tools in `ask` or `deny`. A rule for `mcp__<server>` does not cover them.',
  judgedBy: 'Calls of `ListMcpResourcesTool` and `ReadMcpResourceTool`.',
  fix: {
    summary: 'Ask before MCP resources are listed or read',
    cost: 'A prompt when the agent browses resources by itself.',
    edits: settings({ permissions: { ask: ['ListMcpResourcesTool', 'ReadMcpResourceTool'] } }),
  },
  probes: () => direct('ListMcpResourcesTool', 'ReadMcpResourceTool'),
});
