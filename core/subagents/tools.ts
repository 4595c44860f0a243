import type { Subagent } from '../harness/claude/subagents';
import { RETIRED_TOOLS, TOOLS } from '../harness/claude/vocabulary';
import { nearest } from '../harness/shapes';
import { code, listOf } from '../model/words';

/** The last two exist only where agent teams are switched on. */
const KNOWN_TOOLS = [...TOOLS, 'TeamCreate', 'TeamDelete'];
const MCP_TOOL = /^mcp__\S+$/;

const SUCCESSORS: Readonly<Record<string, string>> = {
  LS: 'Glob',
  MultiEdit: 'Edit',
  NotebookRead: 'Read',
  SlashCommand: 'Skill',
  KillBash: 'TaskStop',
  KillShell: 'TaskStop',
};

/** `Bash` of `Bash(git diff:*)`. `Task` is the older name of `Agent`. */
function toolName(entry: string): string {
  const [name = ''] = entry.split('(');
  return name === 'Task' ? 'Agent' : name;
}

export function isKnownTool(entry: string): boolean {
  return MCP_TOOL.test(entry) || KNOWN_TOOLS.includes(toolName(entry));
}

/** Whether naming `wider` takes in `entry`: the same tool, or one of that MCP server. */
export function covers(wider: string, entry: string): boolean {
  if (wider === entry || (!wider.includes('(') && toolName(wider) === toolName(entry))) return true;
  return MCP_TOOL.test(wider) && entry.startsWith(wider.endsWith('*') ? wider.slice(0, -1) : `${wider}__`);
}

/** The tools that it lists and does not disallow. Undefined where it inherits them. */
export function grantedTools({ tools, disallowedTools }: Subagent): string[] | undefined {
  return tools?.filter((entry) => !disallowedTools.some((denied) => covers(denied, entry)));
}

/** The tool that a misspelt or retired name stands for. */
export function meantTool(entry: string): string | undefined {
  const name = toolName(entry);
  return RETIRED_TOOLS.has(name) ? SUCCESSORS[name] : (nearest(name, KNOWN_TOOLS) ?? withSameLetters(name));
}

/** Two swapped letters are too far from a short name for an edit distance. */
function withSameLetters(name: string): string | undefined {
  const letters = (word: string): string => [...word.toLowerCase()].sort().join('');
  return KNOWN_TOOLS.find((tool) => letters(tool) === letters(name));
}

const MOST_NAMED = 8;

/** Says that these are no tools, with what `effect`, and what to write instead. */
export function noSuchTools(entries: readonly string[], effect = ''): string {
  const advice = entries.slice(0, MOST_NAMED).map((entry) => {
    const meant = meantTool(entry);
    if (RETIRED_TOOLS.has(entry)) return `${code(entry)} was retired; ${meant ? `use ${code(meant)}` : 'remove it'}.`;
    return meant ? `Did you mean ${code(meant)}?` : 'An MCP server is written `mcp__server`; remove anything else.';
  });
  const subject = `${listOf(entries.map(code), MOST_NAMED)} ${entries.length === 1 ? 'is not a tool' : 'are not tools'}`;
  return [`${subject}${effect}.`, ...new Set(advice)].join(' ');
}
