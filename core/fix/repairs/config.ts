import { removing, setting } from '../../checks/edits';
import { nearest } from '../../harness/shapes';
import type { Candidate, FileEdit, KeyPath } from '../../model/fix';
import { isJsonArray, isJsonObject, type Json, type JsonObject, tryParseJson } from '../../model/json';
import { code, listOf } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { BYTE_ORDER_MARK } from '../../syntax/source';
import { nodesOf, nodesOnLine, quotedIn, type Repair, replacing, rewriting, type Trouble } from './repair';
import { mendedJson } from './syntax';

/** Values that other tools, or older advice, use for one of the agent's own. */
const SYNONYMS: Readonly<Record<string, string>> = {
  off: 'disabled',
  false: 'disabled',
  save: 'save-all',
  true: 'disable',
};

const LOOSENING = /^network_access=true$|=(?:danger-full-access|never|bypassPermissions)$/;

/** The value that the message names first. */
function subjectOf(trouble: Trouble): ConfigNode | undefined {
  const [name] = quotedIn(trouble.message);
  return nodesOnLine(trouble).find((node) => node.name === name || node.path.at(-1) === name);
}

const syntax: Repair = (trouble) => {
  const { file, text, message } = trouble;
  if (message.includes('byte order mark'))
    return replacing({ ...trouble, line: 1 }, BYTE_ORDER_MARK, '', 'Remove the byte order mark');
  const mended = file.endsWith('.json') ? mendedJson(text) : undefined;
  return mended ? rewriting(trouble, mended, 'Mend the commas and remove any comments, so that it is JSON') : undefined;
};

const badValue: Repair = (trouble) => {
  const expected = /must be (.*?)\.(?: |$)/.exec(trouble.message)?.[1];
  const node = subjectOf(trouble);
  if (!node || !expected) return undefined;
  if (node.value === null) return { summary: `Remove the empty ${code(node.name)}`, edits: [removing(node)] };
  const value = valueMeant(node, expected);
  if (value === undefined) return undefined;
  return { summary: `Write ${code(node.name)} as ${code(JSON.stringify(value))}`, edits: [setting(node, value)] };
};

function valueMeant({ value, name, string, text }: ConfigNode, expected: string): Json | undefined {
  const choices = Array.from(expected.matchAll(/"([^"]+)"/g), ([, choice = '']) => choice);
  const unquoted = tryParseJson(string ?? '');
  if (choices.length > 0) return choices.find((choice) => choice === SYNONYMS[text]) ?? nearest(text, choices);
  if (/number|true or false/.test(expected)) return typeof unquoted === 'object' ? undefined : unquoted;
  if (expected === 'a list') return value === undefined || typeof value === 'boolean' ? undefined : [value];
  if (name === 'sandbox' && typeof value === 'boolean') return { enabled: value };
  const tools = name.endsWith('.matcher') ? JSON.stringify(value).match(/(?<=")[A-Z]\w+(?="[,\]}])/g) : null;
  return tools?.join('|');
}

const hookShape: Repair = (trouble) => {
  const nodes = nodesOnLine(trouble).filter(({ path, value }) => path[0] === 'hooks' && isJsonObject(value));
  const isCommand = (node: ConfigNode): boolean => node.get('command').string !== undefined;
  const group = nodes.find((node) => node.path.length === 3 && isCommand(node) && !node.get('hooks').exists);
  if (group && trouble.file.endsWith('.json')) {
    const { matcher, ...handler } = group.value as JsonObject;
    const value = { ...(matcher !== undefined && { matcher }), hooks: [{ type: 'command', ...handler }] };
    return { summary: `Give ${code(group.name)} its inner \`hooks\` list`, edits: [setting(group, value)] };
  }
  const untyped = nodes.find((node) => node.path.length === 5 && isCommand(node) && !node.get('type').exists);
  return (
    untyped && { summary: `Give ${code(untyped.name)} its type`, edits: [setting(untyped.get('type'), 'command')] }
  );
};

/** All the events of a misplaced `hooks` table move together, so that no shell of it is left to report. */
const wrappedEvents: Repair = (trouble) => {
  const inner = /looks like a hook.*Write it as/.test(trouble.message) ? subjectOf(trouble)?.path : undefined;
  if (!inner || inner.length === 1) return undefined;
  const wrapper = nodesOf(trouble).find(({ path }) => path.join() === inner.slice(0, -1).join());
  if (!wrapper) return undefined;
  const edits: FileEdit[] = [];
  for (const [event, { value }] of wrapper.entries()) {
    if (!isJsonArray(value)) return undefined;
    edits.push({ kind: 'add', file: trouble.file, path: ['hooks', event], values: value });
  }
  return { summary: `Move the events of ${code(wrapper.name)} to \`hooks\``, edits: [...edits, removing(wrapper)] };
};

/** Where each kind of message says that a key belongs. */
function placeMeant({ message }: Trouble, { path }: ConfigNode): KeyPath | undefined {
  if (message.includes('Put the events inside')) return ['hooks', ...path];
  const [, as, key, table, atTop] =
    /Write (it as )?`([\w.]+)`(?: under `\[([\w.]+)\]`|( at the top).*)?\.(?:$| Lost | Nothing )/.exec(message) ?? [];
  if (key === undefined) return undefined;
  return as || atTop ? key.split('.') : [...(table?.split('.') ?? path.slice(0, -1)), key];
}

const misplacedKey: Repair = (trouble) => {
  const { file, message } = trouble;
  const events = message.includes('Put the events inside')
    ? nodesOnLine(trouble).find(({ path }) => path.length === 1)
    : undefined;
  const node = events ?? subjectOf(trouble);
  const path = node && placeMeant(trouble, node);
  if (!node || !path || node.value === undefined) return undefined;
  if (LOOSENING.test(`${path.at(-1)}=${node.value}`))
    return {
      summary: `Remove ${code(node.name)}, which is ignored and would weaken the harness if it worked`,
      cost: 'Nothing changes.',
      edits: [removing(node)],
    };
  const summary = `Write ${code(node.name)} as ${code(path.join('.'))}`;
  const taken = nodesOf(trouble).some((other) => other.path.join() === path.join());
  if (isJsonArray(node.value) && (taken || path.length !== node.path.length))
    return { summary, edits: [{ kind: 'add', file, path, values: node.value }, removing(node)] };
  if (taken) return undefined;
  if (path.slice(0, -1).join() !== node.path.slice(0, -1).join())
    return { summary, edits: [{ kind: 'set', file, path, value: node.value }, removing(node)] };
  const quoted = (keys: KeyPath): string => (file.endsWith('.json') ? `"${keys.at(-1)}"` : `${keys.at(-1)}`);
  return replacing(trouble, quoted(node.path), quoted(path), summary);
};

const rulesUnderUnknownKey: Repair = (trouble): Candidate | undefined => {
  const rules = quotedIn(/Add (.*) to `permissions.deny`/.exec(trouble.message)?.[1] ?? '');
  const node = subjectOf(trouble);
  const patterns = node?.get('deny').exists ? node.get('deny') : node;
  if (!node || !patterns || rules.length === 0 || rules.length < patterns.items().length) return undefined;
  const adding: FileEdit = { kind: 'add', file: node.file, path: ['permissions', 'deny'], values: rules };
  return {
    summary: `Write ${code(node.name)} as the deny rules ${listOf(rules.map(code))}`,
    edits: [adding, removing(node.entries().length > 1 ? patterns : node)],
  };
};

const schemaKey: Repair = (trouble) => {
  const node =
    trouble.message.includes('Remove `$schema`') && nodesOnLine(trouble).find(({ name }) => name === '$schema');
  return node ? { summary: 'Remove `$schema`, for which Codex drops the file', edits: [removing(node)] } : undefined;
};

export const CONFIG_REPAIRS: readonly Repair[] = [
  syntax,
  hookShape,
  badValue,
  schemaKey,
  rulesUnderUnknownKey,
  wrappedEvents,
  misplacedKey,
];
