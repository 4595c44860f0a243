import { resolve } from 'pathe';
import { memoize } from '../../model/memo';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { matchesWildcard } from '../../syntax/wildcard';
import { matcherAccepts, parseMatcher } from '../hooks/matcher';
import type { Site } from '../site';
import { badValues } from './loose-shapes';
import { MARKETPLACE_SHAPE } from './manifest-schema';
import type { Settings } from './settings';
import { parseClaudeJson } from './settings-file';

/** What a plugin's marketplace has to say about it. */
interface Offer {
  /** Why the plugin does not load, and what to do. */
  readonly refusal?: string;
  /** A marketplace that is a local folder runs its plugins from there, not from their copies. */
  readonly folder?: string;
  readonly listing?: ConfigNode;
}

/** The marketplace, and the kind of source, of a plugin that lies among the skills. */
export const SKILLS_FOLDER = 'skills-dir';

const CACHED_FILES = 16;
const ADDRESS_KEYS = ['url', 'path', 'package', 'name'];
const NO_PLAIN_NAMES = /$^/;

/** A listing is large, and the same for every project. */
const rootOf = memoize(
  (file) =>
    memoize((text) => {
      const parsed = parseClaudeJson(file, text);
      return parsed.kind === 'parsed' ? parsed.root : undefined;
    }, 1),
  CACHED_FILES,
);

/** An installed plugin loads only while a marketplace that is known and permitted lists it. Undefined if none is on record. */
export function offerOf(id: string, pluginFolder: string, site: Site, settings: Settings): Offer | undefined {
  const { files } = site;
  const read = (file: string): ConfigNode | undefined => {
    const content = files.read(file);
    return content.kind === 'text' ? rootOf(file)(content.text) : undefined;
  };
  const [name, market = ''] = id.split('@');
  const record = `${pluginFolder}/known_marketplaces.json`;
  if (!files.stat(record)) return undefined;
  const known = read(record)?.get(market);
  if (!known?.exists) return { refusal: `its marketplace ${code(market)} is not on record. Add it with \`/plugin\`` };
  const source = known.get('source');
  if (isForbidden(source, site, settings))
    return { refusal: `managed settings do not permit the marketplace ${code(market)}. Ask your administrator` };
  const local = source.get('source').value === 'directory' ? source.get('path').string : undefined;
  const place = resolve('/', local ?? known.get('installLocation').string ?? `${pluginFolder}/marketplaces/${market}`);
  const catalogue = read(files.stat(place)?.kind === 'file' ? place : `${place}/.claude-plugin/marketplace.json`);
  const listing = catalogue
    ?.get('plugins')
    .items()
    .find((plugin) => plugin.get('name').value === name);
  if (!catalogue || !listing)
    return { refusal: `no listing of the marketplace ${code(market)} names it. Update that with \`/plugin\`` };
  const [flaw] = badValues(MARKETPLACE_SHAPE(catalogue));
  if (flaw) return { refusal: `in ${code(site.shown(catalogue.file))}, ${flaw.problem}` };
  const relative = listing.get('source').string;
  return { listing, folder: local === undefined || relative === undefined ? undefined : resolve(place, relative) };
}

export function isForbidden(source: ConfigNode, site: Site, settings: Settings): boolean {
  const managed = (key: string): ConfigNode[] | undefined =>
    settings
      .all(key)
      .findLast(({ layer, node }) => layer === 'managed' && node.value !== null)
      ?.node.items();
  const isAllowedBy = (entry: ConfigNode): boolean =>
    standsFor(entry, source, site) &&
    [source.get('source').value, 'hostPattern', 'pathPattern'].includes(entry.get('source').value) &&
    (!entry.get('ref').exists || entry.get('ref').value === source.get('ref').value);
  const allowed = managed('strictKnownMarketplaces') ?? managed('allowedMarketplaces');
  const blocked = managed('blockedMarketplaces') ?? [];
  return allowed?.some(isAllowedBy) === false || blocked.some((entry) => standsFor(entry, source, site));
}

function standsFor(entry: ConfigNode, source: ConfigNode, { regexes }: Site): boolean {
  const address = addressOf(source);
  const fits = (key: string, subject: string | undefined): boolean => {
    const pattern = entry.get(key).string;
    return !!pattern && !!subject && matcherAccepts(parseMatcher(pattern, NO_PLAIN_NAMES), subject, regexes);
  };
  return (
    matchesWildcard(addressOf(entry), address) ||
    fits('hostPattern', address.split('/')[0]) ||
    fits('pathPattern', source.get('path').string)
  );
}

/** The same for each way to write one repository. */
function addressOf(source: ConfigNode): string {
  const repository = source.get('repo').string;
  if (source.get('source').value === SKILLS_FOLDER) return SKILLS_FOLDER;
  if (repository !== undefined) return `github.com/${repository}`;
  const [address = ''] = ADDRESS_KEYS.flatMap((key) => source.get(key).string ?? []);
  return address.replace(/^(?:\w+:\/\/)?(?:[^/@]*@)?|\.git$/g, '').replace(':', '/');
}
