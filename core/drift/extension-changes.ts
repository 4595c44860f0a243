import { type Subagent, subagentOf } from '../harness/claude/subagents';
import { definitionOf } from '../harness/definitions';
import { escapesOfRule } from '../harness/grants/escapes';
import { SKILL_FILE, skillOf } from '../harness/skills';
import type { Change } from '../model/drift';
import type { Agent } from '../model/machine';
import { listOf } from '../model/words';
import { covers, grantedTools, isKnownTool } from '../subagents/tools';
import type { FilePair } from './snapshot';
import { MOST_LISTED_APART, MOST_NAMED, quoted } from './wording';

type Told = Pick<Change, 'summary' | 'direction'> & { readonly line?: number };

/**
 * Skills and subagents that came, went, or may do more or less than before. They are read from the kept files, so
 * any stored snapshot can be compared.
 */
export function extensionChanges(agent: Agent, pairs: readonly FilePair[]): Change[] {
  const changes = pairs.flatMap((pair) =>
    changesIn(agent, pair).map(
      ({ line = null, ...told }): Change => ({ ...told, kind: 'file', file: pair.file, line }),
    ),
  );
  // A whole collection that is installed at once is counted with the other files, but for what it approves.
  const telling = changes.filter(({ direction }) => direction !== 'neutral');
  return changes.length - telling.length > MOST_LISTED_APART ? telling : changes;
}

function changesIn(agent: Agent, pair: FilePair): Told[] {
  if (pair.file.endsWith(`/${SKILL_FILE}`)) return skillChanges(pair, false);
  // A project may itself be named `agents`.
  if (agent !== 'claude-code' || /\/CLAUDE(?:\.local)?\.md$/.test(pair.file)) return [];
  const folder = pair.file.match(/(?<=^|\/)(?:agents|commands|rules)(?=\/.*\.md$)/g)?.at(-1);
  return folder === 'commands' ? skillChanges(pair, true) : folder === 'agents' ? subagentChanges(pair) : [];
}

function named(tools: readonly string[]): string {
  return listOf(tools.map(quoted), MOST_NAMED);
}

function beyond(tools: readonly string[], others: readonly string[]): string[] {
  return tools.filter((tool) => !others.some((other) => covers(other, tool)));
}

function skillChanges({ old, next }: FilePair, isCommand: boolean): Told[] {
  const [before, after] = [old, next].map((kept) => kept && skillOf(definitionOf(kept), isCommand));
  const skill = `${isCommand ? 'command' : 'skill'} ${quoted((after ?? before)?.name ?? '')}`;
  const [was, is] = [before?.allowedTools ?? [], after?.allowedTools ?? []];
  const [gained, lost] = [beyond(is, was), beyond(was, is)];
  if (!after) return [{ summary: `${skill} removed`, direction: was.length > 0 ? 'stronger' : 'neutral' }];
  const { line } = after.header.get('allowed-tools');
  const shell = gained.some((rule) => escapesOfRule(rule).length > 0) ? ', and so any command' : '';
  const approves = `pre-approves ${named(gained)}${shell}`;
  if (!before)
    return gained.length > 0
      ? [{ summary: `new ${skill}, which ${approves}`, direction: 'weaker', line }]
      : [{ summary: `new ${skill}`, direction: 'neutral' }];
  const told: Told[] = [];
  if (gained.length > 0) told.push({ summary: `${skill} now ${approves}`, direction: 'weaker', line });
  if (lost.length > 0)
    told.push({ summary: `${skill} no longer pre-approves ${named(lost)}`, direction: 'stronger', line });
  return told;
}

function subagentChanges({ old, next }: FilePair): Told[] {
  const [before, after] = [old, next].map((kept) => kept && subagentOf(definitionOf(kept)));
  const [was, is] = [before, after].map((subagent) => (subagent?.notLoaded ? undefined : subagent));
  const subagent = `subagent ${quoted((is ?? was)?.name ?? '')}`;
  if (was && is) {
    const { line } = is.header.get(is.tools ? 'tools' : 'disallowedTools');
    const [gained, lost] = [toolsBeyond(is, was), toolsBeyond(was, is)];
    const told: Told[] = [];
    if (gained) told.push({ summary: `${subagent} gains ${gained}`, direction: 'weaker', line });
    if (lost) told.push({ summary: `${subagent} loses ${lost}`, direction: 'stronger', line });
    return told;
  }
  if (is) {
    const tools = is.tools ? named(usableTools(is)) || 'no tool' : 'every tool';
    return [
      { summary: `${before ? `${subagent} now loads` : `new ${subagent}`}, with ${tools}`, direction: 'neutral' },
    ];
  }
  if (!was) return [];
  return after?.notLoaded
    ? [{ summary: `${subagent} is no longer loaded`, direction: 'weaker', line: after.notLoaded.at.line }]
    : [{ summary: `${subagent} removed`, direction: 'neutral' }];
}

function usableTools(subagent: Subagent): string[] {
  return grantedTools(subagent)?.filter(isKnownTool) ?? [];
}

/** In words, what `one` may use and `other` may not. Empty where there is nothing. */
function toolsBeyond(one: Subagent, other: Subagent): string {
  const [denied, othersDenied] = [one.disallowedTools.filter(isKnownTool), other.disallowedTools.filter(isKnownTool)];
  if (one.tools && other.tools) return named(beyond(usableTools(one), usableTools(other)));
  if (one.tools) return named(usableTools(one).filter((tool) => beyond([tool], othersDenied).length === 0));
  if (!other.tools) return named(beyond(othersDenied, denied));
  return `every other tool${denied.length > 0 ? ` but ${named(denied)}` : ''}`;
}
