import { basename } from 'pathe';
import { markdownBelow, type Subagent, subagentOf } from '../harness/claude/subagents';
import { describeFlaw, readDefinition } from '../harness/definitions';
import { InputError } from '../model/errors';
import type { Point } from '../model/extensions';
import type { Files } from '../model/files';
import type { Location } from '../model/location';
import { code, listOf, plural } from '../model/words';
import { ConfigNode } from '../syntax/config-node';
import { Source } from '../syntax/source';
import { DEFAULTS, type EvalConfig } from './config';
import { point } from './point';
import { covers, grantedTools, isKnownTool, noSuchTools } from './tools';

// The static and schema suites of agent-eval-harness: one team's conventions for writing subagents.

const TRIGGER =
  /\b(?:used?|invoked?)\s+(?:(?:this|it|the|agent|subagent|proactively|always|only|never|right|immediately)\s+){0,4}(?:when|whenever|before|after|during|on|for|if)\b|\buse\s+(?:proactively\b|this\s+(?:sub)?agent\s+to\b)/i;
const SCOPE_SECTION = /##[ \t]+(?:Scope|Hard rules|When to refuse)/i;
/** A call, not a word that a remark in brackets happens to follow. */
const SPAWNS = [/subagent_type|\b(?:Task|Agent)\s*\(\s*(?:["'{]|\w+\s*=)/i, /\b(?:Task|Agent)\((?!s\))/];
const CONTRACT_HEADING = /##[ \t]+Return contract/i;
const CONTRACT = /response must be (?:a |the )?JSON|return JSON only|your final response must be|strict output mode/i;
const JSON_FENCE = /```json/i;
const SHAPE = /`\{[^`]*\}`|##[ \t]+Schema fields|Schema fields:/i;

/** The files directly in a folder. One whose header is invalid counts as empty. */
export function conventionalAgents(files: Files, folder: string): Subagent[] {
  if (files.stat(folder)?.kind !== 'directory') throw new InputError(`there is no folder of subagents at ${folder}`);
  return markdownBelow(files, folder, 0).map((file) => {
    const definition = readDefinition(files, file);
    const repeated = definition.flaws.find(({ kind }) => kind === 'repeated');
    const unusable = repeated
      ? { reason: describeFlaw(repeated), at: { file, line: repeated.line } }
      : definition.unusable;
    const header = new ConfigNode({ name: basename(file, '.md') }, { file, lineOf: () => 1 });
    return subagentOf(unusable ? { ...definition, unusable, header, body: '' } : definition);
  });
}

/** Nine points for each agent. */
export function staticSuite(agents: readonly Subagent[], config: Partial<EvalConfig> = {}): Point[] {
  const { minDescriptionChars, maxTools, validTools, triggerPattern, scopeSectionPattern } = { ...DEFAULTS, ...config };
  const trigger = new RegExp(triggerPattern ?? TRIGGER, 'i');
  const scope = new RegExp(scopeSectionPattern ?? SCOPE_SECTION, 'i');
  return agents.flatMap((agent) => {
    const { header, description, body, unusable } = agent;
    const check = (id: string, at: Location, problem?: string | false): Point =>
      point('static', id, agent.name, at, problem);
    const [name, described, tools] = [header.get('name'), header.get('description'), header.get('tools')];
    const stem = basename(agent.file, '.md');
    const spawn = SPAWNS.map((pattern) => pattern.exec(body)).find((match) => match !== null);
    return [
      check('valid-frontmatter', unusable?.at ?? agent.at, unusable && `It cannot be read: ${unusable.reason}`),
      check('has-name', name, !name.string?.trim() && 'It has no `name`.'),
      check(
        'has-description',
        described,
        description.length < minDescriptionChars &&
          `Its description has ${plural(description.length, 'character')}, and needs ${minDescriptionChars}.`,
      ),
      check(`tools<=${maxTools}`, tools, countProblem(agent, maxTools)),
      check('tools-valid', tools, nameProblem(agent, validTools)),
      check(
        'filename-matches-name',
        name,
        name.string?.trim() !== stem && `Its name is not its file's, ${code(stem)}.`,
      ),
      check(
        'description-uses-when',
        described,
        !trigger.test(description) &&
          (triggerPattern ? 'Its description misses `triggerPattern`.' : 'Its description has no "Use when …".'),
      ),
      check(
        'has-scope-discipline',
        inBody(agent, 0),
        !scope.test(body) &&
          (scopeSectionPattern
            ? 'Its body misses `scopeSectionPattern`.'
            : 'It has no `## Scope`, `## Hard rules` or `## When to refuse`.'),
      ),
      check(
        'no-recursion',
        inBody(agent, spawn?.index ?? 0),
        spawn && `It starts another subagent: ${code(spawn[0])}.`,
      ),
    ];
  });
}

function countProblem(agent: Subagent, most: number): string | undefined {
  const count = grantedTools(agent)?.length;
  const but = agent.disallowedTools.length > 0 ? ` but ${listOf(agent.disallowedTools.map(code))}` : '';
  if (count === undefined) return `It lists no \`tools\`, so it inherits every tool${but}.`;
  return count === 0 || count > most ? `It has ${plural(count, 'tool')}, and may have 1 to ${most}.` : undefined;
}

function nameProblem(agent: Subagent, valid: readonly string[] | undefined): string {
  const granted = grantedTools(agent) ?? [];
  const unknown = [...(valid ? [] : granted), ...agent.disallowedTools].filter(
    (entry) => !isKnownTool(entry) && !valid?.includes(entry),
  );
  const unlisted = granted.filter((entry) => valid && !valid.some((tool) => covers(tool, entry)));
  return [
    ...(unknown.length > 0 ? [noSuchTools(unknown)] : []),
    ...unlisted.map((entry) => `${code(entry)} is not among \`validTools\`.`),
  ].join(' ');
}

/** One point for each agent: it promises JSON, and shows its shape. */
export function schemaSuite(agents: readonly Subagent[]): Point[] {
  return agents.map((agent) => {
    const { name, body } = agent;
    const contract = CONTRACT_HEADING.exec(body) ?? CONTRACT.exec(body);
    if (!contract) return point('schema', 'return-contract', name, agent.at, 'It has no `## Return contract`.');
    const hasShape = JSON_FENCE.test(body) || SHAPE.test(body);
    const problem = !hasShape && 'Its contract shows no JSON. Add an example such as `{"status":"ok"}`.';
    return point('schema', 'json-shape', name, inBody(agent, contract.index), problem);
  });
}

/** A failed point for each agent whose contract has a JSON code fence. */
export function fenceAudit(agents: readonly Subagent[]): Point[] {
  return agents.flatMap((agent) => {
    const start = agent.body.search(CONTRACT_HEADING);
    const fence = start < 0 ? -1 : agent.body.slice(start).search(JSON_FENCE);
    const problem =
      'Its contract has a JSON code fence, which models copy into their replies. Write the example inline.';
    return fence < 0 ? [] : point('schema', 'fence', agent.name, inBody(agent, start + fence), problem);
  });
}

function inBody({ file, body, bodyLine }: Subagent, offset: number): Location {
  return { file, line: bodyLine + (offset && new Source(file, body).locate(offset).line - 1) };
}
