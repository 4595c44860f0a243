import type { ClaudeHarness } from '../../harness/claude/load';
import { blocks } from '../../harness/hooks/deeds';
import { openOccasions, UNKNOWN_MCP_TOOL } from '../../harness/hooks/occasions';
import { code } from '../../model/words';
import { supportIf } from '../findings';
import type { Inspection, Support } from '../inspection';

export const MCP = [UNKNOWN_MCP_TOOL];
export const FILE_TOOLS = ['Read', 'Write', 'Edit'];

/** A deny or ask rule that can match, or a live hook that can block, on any of the tools. */
export function guardOn(inspection: Inspection<ClaudeHarness>, tools: readonly string[]): Support {
  const { rules } = inspection.harness.policy;
  const candidates =
    tools === MCP
      ? rules.all.filter(({ tool, list }) => list !== 'allow' && /^(mcp__|\*$)/.test(tool))
      : tools.flatMap((tool) => [...rules.naming('deny', tool), ...rules.naming('ask', tool)]);
  const rule = candidates.find((candidate) => !candidate.content?.startsWith('!') && !rules.dead.has(candidate.at));
  return rule
    ? supportIf(true, rule.at, code(rule.text))
    : inspection.hookThat(openOccasions('PreToolUse', tools), blocks);
}
