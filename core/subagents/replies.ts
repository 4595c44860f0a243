import { isJsonArray, isJsonObject, type Json, tryParseJson } from '../model/json';
import { code, listOf, words } from '../model/words';
import type { ConfigNode } from '../syntax/config-node';

const TYPES = words('string number boolean object array null');

/** What a subagent's reply must look like. */
export interface ReplySchema {
  readonly required?: readonly string[];
  readonly types?: Readonly<Record<string, string>>;
  readonly enums?: Readonly<Record<string, readonly Json[]>>;
  readonly nested?: Readonly<Record<string, ReplySchema>>;
}

/** The JSON in a reply: all of it, or its first code fence, or its first pair of braces. */
export function extractJson(reply: string): Json | undefined {
  const candidates = [reply, /```(?:json)?([\s\S]*?)```/i.exec(reply)?.[1], firstBraces(reply)];
  return candidates.map((text) => tryParseJson(text?.trim() ?? '')).find((value) => value !== undefined);
}

function firstBraces(text: string): string | undefined {
  const start = text.indexOf('{');
  let [depth, isInString] = [0, false];
  for (let index = start; start >= 0 && index < text.length; index += 1) {
    const character = text[index];
    if (character === '"') isInString = !isInString;
    else if (isInString) index += character === '\\' ? 1 : 0;
    else if (character === '{') depth += 1;
    else if (character === '}' && --depth === 0) return text.slice(start, index + 1);
  }
  return undefined;
}

function typeOf(value: Json | undefined): string {
  return value === null ? 'null' : isJsonArray(value) ? 'array' : typeof value;
}

/** Every way in which a value departs from a schema. Extra keys are fine. */
export function validateAgainst(value: Json | undefined, schema: ReplySchema, path = ''): string[] {
  if (!isJsonObject(value)) return [`${path ? code(path) : 'The reply'} is of type ${typeOf(value)}, not object.`];
  const pathTo = (key: string): string => (path ? `${path}.${key}` : key);
  const present = <T>(rules: Readonly<Record<string, T>> = {}): [string, T][] =>
    Object.entries(rules).filter(([key]) => Object.hasOwn(value, key));
  const shown = (item: Json | undefined): string =>
    code(typeof item === 'object' ? typeOf(item) : JSON.stringify(item));
  return [
    ...(schema.required ?? [])
      .filter((key) => !Object.hasOwn(value, key))
      .map((key) => `${code(pathTo(key))} is missing.`),
    ...present(schema.types)
      .filter(([key, type]) => typeOf(value[key]) !== type)
      .map(([key, type]) => `${code(pathTo(key))} is of type ${typeOf(value[key])}, not ${type}.`),
    ...present(schema.enums)
      .filter(([key, choices]) => !choices.includes(value[key] ?? null))
      .map(
        ([key, choices]) => `${code(pathTo(key))} is ${shown(value[key])}, not one of ${listOf(choices.map(shown))}.`,
      ),
    ...present(schema.nested).flatMap(([key, inner]) => validateAgainst(value[key], inner, pathTo(key))),
  ];
}

export function constrainedKeys({ required = [], types = {}, enums = {}, nested = {} }: ReplySchema): string[] {
  return [...required, ...[types, enums, nested].flatMap(Object.keys)];
}

/** The first reason why a schema cannot be used, or could never fail. */
export function flawInSchema(schema: ConfigNode): { readonly at: ConfigNode; readonly problem: string } | undefined {
  const flaw = (at: ConfigNode, problem: string) => ({ at, problem: `${code(at.name)} ${problem}.` });
  if (!isJsonObject(schema.value)) return flaw(schema, 'must be an object');
  for (const [key, node] of schema.entries()) {
    if (key === 'required') {
      if (!isJsonArray(node.value) || node.strings().length < node.value.length) return flaw(node, 'must list names');
      continue;
    }
    if (!['types', 'enums', 'nested'].includes(key))
      return flaw(node, 'is not one of `required`, `types`, `enums` and `nested`');
    if (!isJsonObject(node.value)) return flaw(node, 'must be an object');
    for (const [, rule] of node.entries()) {
      if (key === 'types' && !TYPES.includes(rule.string ?? '')) return flaw(rule, `must be one of ${listOf(TYPES)}`);
      if (key === 'enums' && rule.items().length === 0) return flaw(rule, 'must list the values allowed');
      const inner = key === 'nested' && flawInSchema(rule);
      if (inner) return inner;
    }
  }
  if (constrainedKeys(schema.value as ReplySchema).length === 0) return flaw(schema, 'constrains nothing');
  const isUntyped = (name: string): boolean => !schema.get('types', name).exists && !schema.get('nested', name).exists;
  const untyped = schema.get('required').strings().find(isUntyped);
  if (untyped === undefined) return undefined;
  return flaw(schema.get('required'), `names ${code(untyped)}, which needs an entry in \`types\` or \`nested\``);
}
