import { basename, dirname } from 'pathe';
import { offered, type Subagent } from '../harness/claude/subagents';
import { RETIRED_TOOLS } from '../harness/claude/vocabulary';
import { cutDescription, locateIn } from '../harness/definitions';
import { nearest } from '../harness/shapes';
import type { Layered } from '../harness/skills';
import { errorAt, type Fault, percent, type SubagentSummary, warningAt } from '../model/extensions';
import { MODES } from '../model/machine';
import { code, listOf, words } from '../model/words';
import { COLLIDING, collides, similarPairs } from './overlap';
import { grantedTools, isKnownTool, noSuchTools } from './tools';

const KEYS = words(`
  name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background effort
  isolation color initialPrompt`);

/** What is wrong with each of the subagents that are offered together. House style is no fault. */
export function faultsAmong<T extends Subagent>(subagents: readonly T[]): Map<T, Fault[]> {
  const faults = new Map(subagents.map((subagent) => [subagent, faultsOf(subagent)]));
  const rivals = offered(subagents);
  const byName = new Map(rivals.map((subagent) => [subagent.name, subagent]));
  for (const subagent of subagents) {
    const winner = byName.get(subagent.name);
    if (!subagent.notLoaded && winner && winner !== subagent) faults.get(subagent)?.push(namesake(subagent, winner));
  }
  // A group of n alike has n² pairs, and n - 1 of them say it all.
  const told = new Set<T>();
  for (const pair of similarPairs(rivals, COLLIDING)) {
    const { one, other, jaccard } = pair;
    if (told.has(other) || !collides(pair)) continue;
    told.add(other);
    const message = `Its description shares ${percent(jaccard)} of its words with that of ${code(one.name)}, so the model has little to choose by. Say in each when to use it and not the other, or merge them.`;
    faults.get(other)?.push(errorAt(other.header.get('description'), 'description-collides', message));
  }
  return faults;
}

function namesake(subagent: Subagent, { file }: Subagent): Fault {
  const rival = code(`${basename(dirname(file))}/${basename(file)}`);
  const message = `${rival} has the same name, and only one of the two is loaded. Rename or remove one.`;
  return errorAt(subagent.header.get('name'), 'duplicate-name', message);
}

function faultsOf(subagent: Subagent): Fault[] {
  const { notLoaded, flaws, file } = subagent;
  if (notLoaded) return [errorAt(notLoaded.at, 'not-loaded', `Claude Code does not load it: ${notLoaded.reason}`)];
  const repeats = flaws
    .filter(({ kind }) => kind === 'repeated')
    .map(({ line, key }) =>
      warningAt({ file, line }, 'repeated-key', `${code(key)} is written twice, and only this one counts. Remove one.`),
    );
  return [...toolFaults(subagent), ...keyFaults(subagent), ...repeats, ...cutDescription(subagent)];
}

function toolFaults(subagent: Subagent): Fault[] {
  const { header, tools = [], disallowedTools } = subagent;
  const listed = header.get('tools');
  const unknownIn = (key: string, entries: readonly string[], effect: string): Fault[] => {
    const unknown = entries.filter((entry) => !isKnownTool(entry));
    if (unknown[0] === undefined) return [];
    return [errorAt(locateIn(subagent, header.get(key), unknown[0]), 'unknown-tool', noSuchTools(unknown, effect))];
  };
  const bans = disallowedTools.filter((entry) => !RETIRED_TOOLS.has(entry));
  const isLeftWithNone = tools.length > 0 && !grantedTools(subagent)?.some(isKnownTool);
  const isEmpty = listed.exists && tools.length === 0 && !String(listed.value).includes('*');
  return [
    ...unknownIn('tools', tools, ', so the subagent goes without'),
    ...unknownIn('disallowedTools', bans, ', so the ban takes nothing away'),
    ...(isLeftWithNone ? [errorAt(listed, 'no-tools', 'No tool is left to it, so it fails to launch.')] : []),
    ...(isEmpty ? [warningAt(listed, 'empty-tools', EMPTY_TOOLS)] : []),
  ];
}

const EMPTY_TOOLS =
  'With an empty `tools`, Claude Code tells the model that this subagent has all tools. List those that it needs.';

/** Only keys that were meant to do something. One that is plainly its author's own is ignored without harm. */
function keyFaults({ header }: Subagent): Fault[] {
  return header.entries().flatMap(([key, node]) => {
    const modes: readonly string[] = MODES['claude-code'];
    if (key === 'permissionMode' && !modes.includes(node.string ?? ''))
      return warningAt(node, 'bad-value', `This is no permission mode. The modes are ${listOf(modes.map(code))}.`);
    const meant = /^allowed[-_]?tools$/i.test(key) ? 'tools' : KEYS.includes(key) ? undefined : nearest(key, KEYS);
    if (meant === undefined || header.get(meant).exists) return [];
    const effect = meant === 'tools' ? 'this one inherits every tool' : 'it is ignored';
    return warningAt(node, 'key-ignored', `A subagent has no ${code(key)}, so ${effect}. Write ${code(meant)}.`);
  });
}

/** A project's subagent takes the place of the user's of the same name. The project's come last. */
export function inForce(subagents: readonly Layered<Subagent>[]): Layered<Subagent>[] {
  const own = subagents.filter(({ layer }) => layer === 'project');
  const taken = new Set(offered(own).map(({ name }) => name));
  return [...subagents.filter(({ layer, name }) => layer !== 'project' && !taken.has(name)), ...own];
}

export function summaryOf(subagent: Subagent, faults: readonly Fault[]): SubagentSummary {
  const { name, description, file, header, tools, disallowedTools, notLoaded } = subagent;
  return {
    name,
    description,
    file,
    line: 1,
    loaded: !notLoaded && !faults.some(({ code }) => code === 'duplicate-name'),
    tools: tools ?? null,
    disallowed_tools: disallowedTools,
    model: header.get('model').string ?? null,
    permission_mode: header.get('permissionMode').string ?? null,
    faults,
  };
}
