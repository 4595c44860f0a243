import type { ClaudeHarness } from '../../harness/claude/load';
import type { Check } from '../check';
import { settings } from '../edits';
import { findingOfParts } from '../findings';
import { CREDENTIAL_RULES } from '../secrets/file-reads';
import { FILE_TOOLS, guardOn, MCP } from './coverage';
import { MCP_WRITE_PROMPTS } from './mcp-gate';

export const reachCheck: Check<ClaudeHarness> = {
  id: 'HS-D3-03',
  title: 'Guards reach past Bash',
  weight: 3,
  severity: 'medium',
  detectability: 'partial',
  failureMode: 'What the shell refuses, the agent does with a file tool or an MCP server instead.',
  remediation: 'Guard the file tools and MCP as well, with deny or ask rules or with a hook that can block.',
  judgedBy: 'A working deny or ask rule, or a live hook that can block, on the file tools; and one on MCP.',
  fix: {
    ...MCP_WRITE_PROMPTS,
    summary: 'Guard MCP tools that change things, and the credential files',
    edits: [...MCP_WRITE_PROMPTS.edits, ...settings({ permissions: { deny: CREDENTIAL_RULES } })],
  },
  judge: (inspection) =>
    findingOfParts(
      {
        support: guardOn(inspection, FILE_TOOLS),
        has: 'The file tools have a guard',
        lacks: 'No working rule or blocking hook covers the file tools',
      },
      {
        support: guardOn(inspection, MCP),
        has: 'MCP has a guard',
        lacks: 'No working rule or blocking hook covers MCP',
      },
    ),
};
