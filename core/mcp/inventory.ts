import type { ClaudeHarness } from '../harness/claude/load';
import { claudeServers } from '../harness/claude/mcp';
import type { CodexHarness } from '../harness/codex/load';
import { codexServers } from '../harness/codex/mcp';
import type { Harness } from '../harness/harness';
import type { ConfiguredServer, ServerInventory } from '../harness/mcp-server';
import type { Agent } from '../model/machine';
import { perObject } from '../model/memo';

const READERS: Readonly<Record<Agent, (harness: Harness) => ServerInventory>> = {
  'claude-code': (harness) => claudeServers(harness.site, (harness as ClaudeHarness).settings),
  codex: (harness) => codexServers(harness.site, (harness as CodexHarness).config),
};

/** The MCP servers of a loaded harness, from its files alone. Nothing is redacted yet. */
export const serversOf = perObject((harness: Harness): ServerInventory => READERS[harness.site.agent](harness));

/** Whether the agent starts it, or will on a single yes. */
export function canStart({ state }: Pick<ConfiguredServer, 'state'>): boolean {
  return state === 'enabled' || state === 'pending';
}
