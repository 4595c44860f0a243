import { anyTable, oneOf, type Shape, satisfying, text } from '../harness/shapes';
import type { Skill } from '../harness/skills';
import { errorAt, type Fault, type SkillSummary } from '../model/extensions';
import { isJsonArray, isJsonObject } from '../model/json';
import { code } from '../model/words';

// What Claude Code adds to the specification.

const YES = /^(?:true|yes|on|1)$/i;
const NO = /^(?:false|no|off|0)$/i;
const toggle = satisfying('true or false', (value) => YES.test(String(value)) || NO.test(String(value)));
const textOrList = satisfying('text or a list', (value) => !isJsonObject(value));

export const ADDED_KEYS: Readonly<Record<string, Shape>> = {
  when_to_use: text,
  'argument-hint': textOrList,
  arguments: textOrList,
  'disable-model-invocation': toggle,
  'user-invocable': toggle,
  'disallowed-tools': textOrList,
  model: text,
  effort: oneOf('low', 'medium', 'high', 'xhigh', 'max'),
  context: oneOf('fork'),
  agent: text,
  background: toggle,
  hooks: anyTable,
  paths: textOrList,
  shell: oneOf('bash', 'powershell'),
};

/** The added keys that a skill has, and `allowed-tools` where it is written as a list or with commas. */
export function extensionsOf({ header }: Skill): SkillSummary['extensions'] {
  return header.entries().flatMap(([key, node]) => {
    const isLoose =
      key === 'allowed-tools' && (isJsonArray(node.value) || node.string?.replace(/\([^()]*\)/g, '').includes(','));
    return isLoose || Object.hasOwn(ADDED_KEYS, key) ? { key, line: node.line } : [];
  });
}

export function extensionErrors({ header, unusable, isCommand }: Skill): Fault[] {
  if (unusable || isCommand) return [];
  return header
    .entries()
    .flatMap(([key, node]) =>
      Object.hasOwn(ADDED_KEYS, key) && node.value !== null ? (ADDED_KEYS[key]?.(node) ?? []) : [],
    )
    .flatMap((misfit) =>
      misfit.kind === 'bad-value'
        ? errorAt(misfit.node, 'bad-value', `${code(misfit.node.name)} must be ${misfit.expected}.`)
        : [],
    );
}

export const LONGEST_LISTED = 1536;
/** About one token each: a word, three digits, six letters of a small alphabet such as Cyrillic, or any other sign. */
const TOKEN = /[a-z]{1,12}|\d{1,3}|[\u0080-\u07ff]{1,6}|\S/giu;

/** Without a description, Claude Code shows the first line of the body. */
export function descriptionOf({ header, body }: Skill): string {
  const opening = /[^#\s].*/.exec(body)?.[0];
  return header.get('description').string?.trim() || (opening ?? '').trim();
}

/** What the model is told of a skill in every conversation, before any cut. */
export function listedText(skill: Skill): string {
  return [descriptionOf(skill), skill.header.get('when_to_use').string?.trim()].filter(Boolean).join(' - ');
}

/** An estimate: the agents' tokenizers differ, and Claude's is not public. */
export function listingTokens(skill: Skill): number {
  if (YES.test(String(skill.header.get('disable-model-invocation').value))) return 0;
  const line = `- ${skill.name}: ${listedText(skill).slice(0, LONGEST_LISTED)}\n`;
  return line.match(TOKEN)?.length ?? 0;
}
