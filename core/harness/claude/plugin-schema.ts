import { isJsonArray, isJsonObject } from '../../model/json';
import {
  anyList,
  anyTable,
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
import { openTable, taggedBy, url } from './loose-shapes';

const CHECKOUT = { ...keysOf('ref path', text), sparsePaths: texts, skipLfs: flag };
const onePath = openTable({ path: text }, ['path']);

const SOURCES: Readonly<Record<string, Shape>> = {
  github: openTable({ repo: text, ...CHECKOUT }, ['repo']),
  git: openTable({ url: text, ...CHECKOUT }, ['url']),
  url: openTable({ url, headers: tableOf(text), headersHelper: text }, ['url']),
  npm: openTable(keysOf('package version registry', text), ['package']),
  file: onePath,
  directory: onePath,
  'skills-dir': anyTable,
  hostPattern: openTable({ hostPattern: text }, ['hostPattern']),
  pathPattern: openTable({ pathPattern: text }, ['pathPattern']),
  settings: openTable({ name: text, plugins: anyList, owner: anyTable }, ['name', 'plugins']),
};
const marketplaces = listOfShape(taggedBy('source', SOURCES));

/** A broken entry is skipped, unless it names a kind of source that does not exist. */
const extraMarketplaces: Shape = (node) =>
  node.entries().flatMap(([, entry]) => {
    const kind = entry.get('source', 'source');
    return kind.string === undefined ? [] : oneOf(...Object.keys(SOURCES))(kind);
  });

const plainValue = satisfying('a string, a number, true or false', (value) => value !== null && !isJsonObject(value));
const options = tableOf((node) => (isJsonArray(node.value) ? texts : plainValue)(node));

/** The settings about plugins and where they come from. */
export const PLUGIN_KEYS: Readonly<Record<string, Shape>> = {
  enabledPlugins: tableOf((node) => (isJsonArray(node.value) ? texts : flag)(node)),
  pluginConfigs: tableOf(openTable({ options, mcpServers: tableOf(options) })),
  ...keysOf('extraKnownMarketplaces additionalMarketplaces', extraMarketplaces),
  ...keysOf('strictKnownMarketplaces blockedMarketplaces', marketplaces),
  allowedMarketplaces: (node) => (node.value === null ? [] : marketplaces(node)),
  allowedChannelPlugins: listOfShape(openTable(keysOf('marketplace plugin', text), ['marketplace', 'plugin'])),
};
