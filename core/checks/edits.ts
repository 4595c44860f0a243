import { stringify } from 'smol-toml';
import type { Candidate, FileEdit, KeyPath } from '../model/fix';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json';
import type { Snippet } from '../model/report';

/** A value of a config file, as the loaded harness holds it. */
interface Written {
  readonly file: string;
  readonly path: KeyPath;
  readonly value: Json | undefined;
}

/** The edits that merge these values into a file: tables key by key, and lists item by item. */
export function merging(file: string, values: JsonObject, under: KeyPath = []): FileEdit[] {
  return Object.entries(values).flatMap(([key, value]): FileEdit[] => {
    const path = [...under, key];
    if (isJsonObject(value)) return merging(file, value, path);
    return [isJsonArray(value) ? { kind: 'add', file, path, values: value } : { kind: 'set', file, path, value }];
  });
}

export function settings(values: JsonObject): FileEdit[] {
  return merging('settings.json', values);
}

export function codexConfig(values: JsonObject): FileEdit[] {
  return merging('config.toml', values);
}

export function codexRules(...rules: readonly string[]): FileEdit[] {
  return rules.map((rule) => ({ kind: 'append', file: 'rules/guards.rules', text: `${rule}\n` }));
}

export function setting({ file, path }: Written, value: Json): FileEdit {
  return { kind: 'set', file, path, value };
}

/** An item of a list is removed by its value, so that several removals do not shift each other. */
export function removing({ file, path, value }: Written): FileEdit {
  return typeof path.at(-1) === 'number'
    ? { kind: 'remove', file, path: path.slice(0, -1), item: value }
    : { kind: 'remove', file, path };
}

/** What a fix adds to the first file that it touches, as text to merge by hand. */
export function snippetOf({ edits }: Candidate): Snippet | undefined {
  const written = edits.filter((edit) => edit.kind !== 'guard');
  const file = written[0]?.file;
  if (file === undefined || written.length < edits.length) return undefined;
  const own = written.filter((edit) => edit.file === file);
  if (!/\.(?:json|toml)$/.test(file) || own[0]?.kind === 'create')
    return { file, text: own.map((edit) => ('text' in edit ? edit.text : '')).join('') };
  const values = own.reduce<JsonObject>((sofar, edit) => {
    if (edit.kind === 'set') return withValue(sofar, edit.path, edit.value);
    return edit.kind === 'add' ? withValue(sofar, edit.path, edit.values) : sofar;
  }, {});
  let text: string | undefined;
  return {
    file,
    // Checks are made at every start, and the TOML library should load only for Codex.
    get text() {
      text ??= file.endsWith('.json') ? JSON.stringify(values, null, 2) : stringify(values);
      return text;
    },
  };
}

function withValue(table: Json | undefined, [key = '', ...rest]: KeyPath, value: Json): JsonObject {
  const old = isJsonObject(table) ? table : {};
  return { ...old, [key]: rest.length > 0 ? withValue(old[key], rest, value) : value };
}
