import { dirname, resolve } from 'pathe';
import { cutDescription } from '../harness/definitions';
import { nearest } from '../harness/shapes';
import { type Skill, skillIn, skillsIn } from '../harness/skills';
import { type Fault, type SkillListing, type SkillSummary, warningAt } from '../model/extensions';
import type { Files } from '../model/files';
import { code, words } from '../model/words';
import {
  ADDED_KEYS,
  descriptionOf,
  extensionErrors,
  extensionsOf,
  LONGEST_LISTED,
  listedText,
  listingTokens,
} from './claude-code';
import { riskyCommands } from './commands';
import { shellGrants } from './grants';
import { SPECIFIED_KEYS, specificationErrors } from './specification';

const USUAL_PLACES = words('.claude/skills .agents/skills .codex/skills skills');
const SEARCH_DEPTH = 4;
const ADVISED_LINES = 500;

/** The skill at a path; or those directly below it and where agents keep them; or, failing that, any further down. */
export function findSkills(files: Files, root: string): Skill[] {
  const own = skillIn(files, root);
  if (own) return [own];
  const near = [root, ...USUAL_PLACES.map((place) => `${root}/${place}`)].flatMap((folder) => skillsIn(files, folder));
  // One skill is often linked into the folders of several agents.
  const seen = new Set<string>();
  return (near.length > 0 ? near : skillsBelow(files, root, SEARCH_DEPTH)).filter(({ file }) => {
    const real = files.stat(dirname(file))?.realPath ?? file;
    return !seen.has(real) && seen.add(real);
  });
}

function skillsBelow(files: Files, folder: string, depth: number): Skill[] {
  return files.list(folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    if (name.startsWith('.') || name === 'node_modules') return [];
    return skillIn(files, path) ?? (depth > 0 ? skillsBelow(files, path, depth - 1) : []);
  });
}

export function listingOf(skills: readonly SkillSummary[]): SkillListing {
  const invalid = skills.filter(({ valid }) => !valid).length;
  const tokens = skills.reduce((sum, skill) => sum + skill.listing_tokens, 0);
  return { valid: invalid === 0, count: skills.length, invalid, listing_tokens: tokens, skills };
}

export function summariseSkill(files: Files, skill: Skill): SkillSummary {
  const [errors, extension_errors] = [specificationErrors(skill), extensionErrors(skill)];
  const advice =
    skill.isCommand || skill.unusable ? [] : [unknownKeys(skill), excesses(skill), deadLinks(files, skill)];
  return {
    name: skill.name,
    description: descriptionOf(skill),
    file: skill.file,
    line: 1,
    kind: skill.isCommand ? 'command' : 'skill',
    valid: errors.length + extension_errors.length === 0,
    errors,
    extensions: extensionsOf(skill),
    extension_errors,
    warnings: [shellGrants(skill), riskyCommands(skill), cutDescription(skill), ...advice]
      .flat()
      .sort((one, other) => one.line - other.line),
    allowed_tools: skill.allowedTools,
    listing_tokens: listingTokens(skill),
  };
}

function unknownKeys({ header }: Skill): Fault[] {
  const known = [...SPECIFIED_KEYS, ...Object.keys(ADDED_KEYS)];
  return header.entries().flatMap(([key, node]) => {
    if (known.includes(key)) return [];
    const meant = key === 'tools' ? 'allowed-tools' : nearest(key, known);
    const advice = meant ? `Did you mean ${code(meant)}?` : 'Move it under `metadata`.';
    return warningAt(
      node,
      'unknown-key',
      `${code(key)} is no key of a skill, and strict validators refuse it. ${advice}`,
    );
  });
}

function excesses(skill: Skill): Fault[] {
  const { file, text, header } = skill;
  const lines = text.trimEnd().split('\n').length;
  const listed = listedText(skill).length;
  const long = `It has ${lines} lines, all read at each use; the specification advises under ${ADVISED_LINES}. Move detail to \`references/\`.`;
  const cut = `With the description it has ${listed} characters, and Claude Code lists the first ${LONGEST_LISTED}.`;
  const when = header.get('when_to_use');
  return [
    ...(lines > ADVISED_LINES ? [warningAt({ file, line: ADVISED_LINES + 1 }, 'long-body', long)] : []),
    ...(when.exists && listed > LONGEST_LISTED ? [warningAt(when, 'listing-cut', cut)] : []),
  ];
}

const BUNDLED_LINK = /\]\(((?:\.\/)?(?:scripts|references|assets)\/[\w./-]+)(?:#[\w-]*)?\)/g;

/** Links to files that the skill should ship and does not. One in a code block is an example. */
function deadLinks(files: Files, { file, body, bodyLine }: Skill): Fault[] {
  if (body.search(BUNDLED_LINK) < 0) return [];
  let fence = '';
  return body.split('\n').flatMap((line, index) => {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark?.startsWith(fence)) fence = fence ? '' : mark;
    return Array.from(fence ? [] : line.replace(/`[^`]*`/g, '').matchAll(BUNDLED_LINK), ([, path = '']) => path)
      .filter((path) => !files.stat(resolve(dirname(file), path)))
      .map((path) =>
        warningAt({ file, line: bodyLine + index }, 'dead-link', `It links to ${code(path)}, which it does not ship.`),
      );
  });
}
