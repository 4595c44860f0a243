import { isStateFile } from '../../harness/claude/layout';
import type { Harness } from '../../harness/harness';
import { canStart, serversOf } from '../../mcp/inventory';
import { blanketRisk, type Risk, risksOf } from '../../mcp/risks';
import type { Candidate, FileEdit } from '../../model/fix';
import { code, listOf } from '../../model/words';
import type { Check, Standing } from '../check';
import { removing } from '../edits';

const MOST_TOLD = 2;
const MOST_NAMED = 4;

function risksIn(harness: Harness): Risk[] {
  const inventory = serversOf(harness);
  // An invalid entry is one typo away from starting.
  const starting = inventory.servers.filter((server) => canStart(server) || server.state === 'invalid');
  // A user's blanket approval is about the servers of every repository that they will open.
  const blanket = starting.length > 0 || harness.site.scope === 'user' ? blanketRisk(inventory) : undefined;
  return [...(blanket ? [blanket] : []), ...starting.flatMap((server) => risksOf(server, harness.site))];
}

/** Which version, address or folder is right only the owner knows, and the agent's state file is not ours to patch. */
function fixOf(harness: Harness): Candidate {
  const risks = risksIn(harness);
  if (risks.some(({ kind, at }) => kind !== 'blanket-approval' || isStateFile(at.file)))
    return {
      summary: 'Pin and narrow the MCP servers',
      edits: [],
      steps: risks.map(({ message, fix, at: { file, line } }) => ({ text: `${message} ${fix}`, at: { file, line } })),
    };
  const { servers, approvesAllServers } = serversOf(harness);
  const values = servers.filter((server) => server.layer === 'project' && canStart(server)).map(({ name }) => name);
  const file =
    approvesAllServers?.layer === 'project' || approvesAllServers?.layer === 'local'
      ? approvesAllServers.node.file
      : 'settings.local.json';
  const byName: FileEdit[] =
    approvesAllServers && values.length > 0 ? [{ kind: 'add', file, path: ['enabledMcpjsonServers'], values }] : [];
  return {
    summary: 'Take back the blanket approval of MCP servers',
    cost: approvesAllServers
      ? 'Claude Code asks before it first starts a new server.'
      : 'Codex asks before a tool that is not read-only runs.',
    edits: [...risks.map(({ at }) => removing(at)), ...byName],
  };
}

export function mcpServersCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'MCP servers are pinned and approved',
    detectability: 'static',
    failureMode:
      'An MCP server runs with your full rights, outside the sandbox, and the model trusts what it says. An unpinned one is new code at each start, and a blanket approval lets in servers and tools that nobody has looked at.',
    remediation:
      'Pin each package to a version and each image to a version or digest, use https, approve servers and tools by name, and give a file server only the folders that it needs. `harness-scorecard mcp list` shows each entry.',
    judgedBy:
      'Reads the entries of every scope in force, and starts none. Fails on an unpinned `npx`, `uvx` or image, a cleartext URL to another host, blanket approval, or a file server on `/` or `~`. Not applicable without servers.',
    fixesFor: ({ harness }) => [fixOf(harness)],
    judge({ harness }) {
      const { servers, gaps } = serversOf(harness);
      const risks = risksIn(harness);
      const more = risks.length > MOST_TOLD ? [`And ${risks.length - MOST_TOLD} more.`] : [];
      if (risks.length > 0)
        return {
          status: 'fail',
          message: [...risks.slice(0, MOST_TOLD).map(({ message }) => message), ...more].join(' '),
          evidence: risks.map(({ message, fix }) => `${message} ${fix}`),
          locations: risks.map(({ at }) => at),
        };
      const starting = servers.filter(canStart);
      if (starting.length === 0)
        return { status: 'not_applicable', message: ['No MCP server is set to start.', ...gaps].join(' ') };
      const names = listOf(
        starting.map(({ name }) => code(name)),
        MOST_NAMED,
      );
      return {
        status: 'pass',
        message: [`Nothing about ${names} is unpinned, in cleartext or approved wholesale.`, ...gaps].join(' '),
        locations: starting.map(({ at }) => at),
      };
    },
  };
}
