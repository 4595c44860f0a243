import { isJsonArray, isJsonObject } from '../../model/json';
import type { ConfigNode } from '../../syntax/config-node';
import {
  anyList,
  anyTable,
  anything,
  flag,
  keysOf,
  listOfShape,
  oneOf,
  type Shape,
  satisfying,
  tableOf,
  text,
  texts,
} from '../shapes';
import { filledText, openTable, textMatching, url } from './loose-shapes';

// What a plugin and its marketplace say of themselves.

const name = textMatching('a name without spaces', /^\S+$/);
const person = openTable({ name: filledText, ...keysOf('email url', text) }, ['name']);
const path = (form: RegExp, example: string): Shape => textMatching(`a path such as "${example}"`, form);
const anyPath = path(/^\.\//, './folder');
const jsonPath = path(/^\.\/.*\.json$/, './more.json');

function oneOrMore(one: Shape): Shape {
  return (node) => (isJsonArray(node.value) ? node.items().flatMap(one) : one(node));
}

function inPlaceOr(inPlace: Shape, named: Shape): Shape {
  return (node) => (isJsonObject(node.value) ? inPlace : named)(node);
}

function keyed(key: RegExp, expected: string, value: Shape): Shape {
  const fits = (node: ConfigNode): Shape => satisfying(expected, () => key.test(String(node.path.at(-1))));
  return tableOf((node) => [...fits(node)(node), ...value(node)]);
}

const command = satisfying(
  'a table with `source` or `content`',
  (value) => isJsonObject(value) && ('source' in value || 'content' in value),
);
const server: Shape = (node) =>
  (node.get('type').value ?? 'stdio') === 'stdio'
    ? openTable({ command: filledText, args: texts, env: tableOf(text) }, ['command'])(node)
    : anyTable(node);
const languageServer = openTable({ command: text, extensionToLanguage: anyTable }, ['command', 'extensionToLanguage']);
const monitor = openTable(keysOf('name command description', text), ['name', 'command', 'description']);

const OPTION_KEYS = {
  type: oneOf('string', 'number', 'boolean', 'directory', 'file'),
  ...keysOf('title description', text),
  ...keysOf('required sensitive multiple', flag),
  ...keysOf('default min max options', anything),
};
const option: Shape = (node) => [
  ...openTable(OPTION_KEYS, ['type', 'title', 'description'])(node),
  ...node.entries().flatMap(([key, child]) => satisfying('left out', () => Object.hasOwn(OPTION_KEYS, key))(child)),
];

/** A bad value under one of these keys keeps the whole plugin from loading. */
const MANIFEST_KEYS: Readonly<Record<string, Shape>> = {
  name,
  version: text,
  defaultEnabled: flag,
  dependencies: listOfShape(inPlaceOr(openTable({ name: text }, ['name']), text)),
  agents: oneOrMore(path(/^\.\/.*\.md$/, './agents/reviewer.md')),
  skills: oneOrMore(path(/^\.(?:\/|$)/, './skills')),
  commands: inPlaceOr(tableOf(command), oneOrMore(anyPath)),
  hooks: oneOrMore(inPlaceOr(anyTable, jsonPath)),
  mcpServers: oneOrMore(inPlaceOr(tableOf(server), path(/^\.\/.*\.json$|\.(?:mcpb|dxt)$/, './servers.json'))),
  lspServers: oneOrMore(inPlaceOr(tableOf(languageServer), jsonPath)),
  ...keysOf('outputStyles themes workflows', oneOrMore(anyPath)),
  monitors: (node) => (isJsonArray(node.value) ? listOfShape(monitor) : jsonPath)(node),
  channels: listOfShape(openTable({ server: text }, ['server'])),
  userConfig: keyed(/^[A-Za-z_]\w*$/, 'named with letters, digits and `_`', option),
  settings: anyTable,
};

export const MANIFEST_SHAPE: Shape = openTable(MANIFEST_KEYS, ['name']);

/** A marketplace's entry for a plugin. Of one with a bad value, only the name and the source count. */
export const LISTING_SHAPE: Shape = openTable(
  {
    ...MANIFEST_KEYS,
    ...keysOf('$schema description displayName category license repository', text),
    ...keysOf('keywords tags', texts),
    source: inPlaceOr(
      openTable({ source: oneOf('github', 'url', 'git-subdir', 'npm', 'archive', 'command') }, ['source']),
      path(/^\.(?:\/|$)/, './plugins/guard'),
    ),
    author: person,
    homepage: url,
    strict: flag,
  },
  ['name', 'source'],
);

/** A bad value here keeps every plugin of the marketplace from loading. */
export const MARKETPLACE_SHAPE: Shape = openTable(
  {
    name,
    owner: person,
    plugins: anyList,
    ...keysOf('version description', text),
    metadata: openTable(keysOf('version description pluginRoot', text)),
  },
  ['name', 'owner', 'plugins'],
);
