import { describeFlaw } from '../harness/definitions';
import type { Skill } from '../harness/skills';
import { errorAt, type Fault } from '../model/extensions';
import { isJsonArray, isJsonObject } from '../model/json';
import { code, words } from '../model/words';
import type { ConfigNode } from '../syntax/config-node';

// The rules of agentskills.io.

export const SPECIFIED_KEYS = words('name description license compatibility metadata allowed-tools');

const LONGEST = { name: 64, description: 1024, compatibility: 500 } as const;

/** Every way in which a skill departs from the specification. */
export function specificationErrors(skill: Skill): Fault[] {
  const { header, unusable, flaws, file, isCommand } = skill;
  if (isCommand) return [];
  const unread = unusable ? [errorAt(unusable.at, 'unreadable', `It cannot be read: ${unusable.reason}`)] : [];
  const brokenKey = flaws.find(({ kind }) => kind === 'broken')?.key;
  if (unusable && brokenKey === undefined) return unread;
  const mended = unusable ? [] : flaws;
  const ofKeys: Record<string, Fault[]> = {
    name: nameErrors(skill),
    description: textErrors(header.get('description'), LONGEST.description, 'Say what it does and when to use it.'),
    compatibility: ifWritten(header.get('compatibility'), (node) =>
      textErrors(node, LONGEST.compatibility, 'Say what it needs to run, or remove the key.'),
    ),
    license: ifWritten(header.get('license'), (node) => (node.string === undefined ? [notText(node)] : [])),
    metadata: ifWritten(header.get('metadata'), metadataErrors),
    'allowed-tools': ifWritten(header.get('allowed-tools'), (node) =>
      node.string === undefined && node.value !== null && !isJsonArray(node.value) ? [notText(node)] : [],
    ),
  };
  return [
    ...unread,
    ...mended.map((flaw) =>
      errorAt({ file, line: flaw.line }, 'invalid-yaml', `A strict reader skips it: ${describeFlaw(flaw)}`),
    ),
    // Past a broken header, only a key of one line can be trusted.
    ...Object.entries(ofKeys).flatMap(([key, errors]) => (unusable && header.get(key).value === '' ? [] : errors)),
  ].sort((one, other) => one.line - other.line);
}

function ifWritten(node: ConfigNode, errorsOf: (node: ConfigNode) => Fault[]): Fault[] {
  return node.exists ? errorsOf(node) : [];
}

function notText(node: ConfigNode): Fault {
  return errorAt(node, `${node.path[0]}-type`, `${code(node.name)} must be text. Put it in quotes.`);
}

function textErrors(node: ConfigNode, longest: number, advice: string): Fault[] {
  const key = node.name;
  const text = node.value === undefined || node.value === null ? '' : node.string?.trim();
  if (text === undefined) return [notText(node)];
  if (text === '') return [errorAt(node, `${key}-missing`, `It has no ${code(key)}. ${advice}`)];
  const length = text.length > longest ? [...text].length : 0;
  if (length <= longest) return [];
  return [errorAt(node, `${key}-too-long`, `${code(key)} has ${length} characters, and may have ${longest}.`)];
}

/** What keeps text from being a skill's name, but for its length. */
function misspellingsOf(name: string): string[] {
  return [
    (!/^[\p{L}\p{M}\p{N}-]+$/u.test(name) || name !== name.toLowerCase()) &&
      'may hold only lowercase letters, digits and hyphens',
    /^-|-$/.test(name) && 'may not start or end with a hyphen',
    name.includes('--') && 'may not have two hyphens in a row',
  ].filter((problem) => problem !== false);
}

export function isValidName(name: string): boolean {
  return [...name].length <= LONGEST.name && misspellingsOf(name).length === 0;
}

function nameErrors({ header, name: folder }: Skill): Fault[] {
  const node = header.get('name');
  const errors = textErrors(node, LONGEST.name, `Write ${code(`name: ${folder}`)}; only Claude Code does without.`);
  const name = node.string?.trim();
  if (!name) return errors;
  const mismatch = `\`name\` is ${code(name)}, but its folder is ${code(folder)}. Make them the same.`;
  return [
    ...errors,
    ...misspellingsOf(name).map((problem) => errorAt(node, 'name-format', `\`name\` ${problem}.`)),
    // macOS keeps an accent apart from its letter in the name of a folder.
    ...(name.normalize() === folder.normalize() ? [] : [errorAt(node, 'name-mismatch', mismatch)]),
  ];
}

function metadataErrors(node: ConfigNode): Fault[] {
  if (!isJsonObject(node.value))
    return [errorAt(node, 'metadata-type', '`metadata` must be keys with text values, indented below it.')];
  return node.entries().flatMap(([, value]) => (value.string === undefined ? notText(value) : []));
}
