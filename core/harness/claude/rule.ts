import type { Layer } from '../../model/configuration';
import type { Location } from '../../model/location';

export const LISTS = ['deny', 'ask', 'allow'] as const;
export type RuleList = (typeof LISTS)[number];

interface RuleSyntax {
  readonly tool: string;
  /** What stands in the parentheses. Undefined for the bare tool, which `Tool(*)` also means. */
  readonly content: string | undefined;
}

export interface Rule extends RuleSyntax {
  readonly text: string;
  readonly list: RuleList;
  readonly layer: Layer;
  readonly at: Location;
}

/** Undefined for text that the agent cannot read as a rule. */
export function parseRule(text: string): RuleSyntax | undefined {
  const [, tool, content] = /^([^\s()]+)(?:\(([\s\S]+)\))?$/.exec(text) ?? [];
  if (tool === undefined || (tool.startsWith('mcp__') && content !== undefined)) return undefined;
  return { tool, content: content === '*' ? undefined : content?.replace(/\\([()])/g, '$1') };
}
