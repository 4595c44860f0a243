import { basename } from 'pathe';
import { code, words } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { type HookEntry, readHookTable } from './hook-config';
import { type BadValue, badValues } from './loose-shapes';
import { LISTING_SHAPE, MANIFEST_SHAPE } from './manifest-schema';
import { declaredBy, jsonAt } from './plugin-files';
import { pluginHooks } from './plugin-hooks';

/** A plugin that is enabled, and the folder from which it would load. */
export interface Candidate {
  /** `name@marketplace`. */
  readonly id: string;
  readonly root: string;
  readonly manifest: ConfigNode | undefined;
  /** Its entry in its marketplace. */
  readonly listing?: ConfigNode;
  /** The line that enables it. */
  readonly at: ConfigNode;
}

/** One whose files Claude Code accepts. Where it has no manifest, its entry in the marketplace stands in. */
export interface Plugin extends Candidate {
  readonly hooks: readonly HookEntry[];
}

const PARTS = words('commands agents skills hooks outputStyles themes experimental.themes');

export function openPlugin(loader: Loader, candidate: Candidate): Plugin | undefined {
  const { root, manifest } = candidate;
  const refuse = ({ problem, node }: BadValue, cure = ''): undefined => {
    const message = `This plugin and its hooks are not loaded: ${problem}. ${cure}`;
    loader.fault('plugin-not-loaded', message.trim(), node);
  };
  const [flaw] = manifest ? badValues(MANIFEST_SHAPE(manifest)) : [];
  if (flaw) return refuse(flaw);
  const listing = candidate.listing && ifSound(loader, candidate.listing);
  const rival = manifest && listing && rivalPart(listing);
  if (rival) {
    const problem = `with \`"strict": false\`, ${code(rival.name)} conflicts with the plugin's own manifest`;
    return refuse({ problem, node: rival }, 'Remove `strict`.');
  }
  const found = pluginHooks(loader, root, manifest, listing);
  if ('ruin' in found) return refuse(found.ruin, found.ruin.cure);
  return { ...candidate, listing, manifest: manifest ?? listing, hooks: found.hooks };
}

function ifSound(loader: Loader, listing: ConfigNode): ConfigNode | undefined {
  const hooks = listing.get('hooks');
  const isTable = hooks.entries().length > 0;
  const [flaw] = [...badValues(LISTING_SHAPE(listing)), ...(isTable ? readHookTable(hooks, 'plugin').malformed : [])];
  if (flaw && isTable)
    loader.fault('hook-dropped', `The hooks of this entry are not loaded: ${flaw.problem}.`, flaw.node);
  return flaw ? undefined : listing;
}

/** An entry that is not strict claims to be the plugin's whole definition. */
function rivalPart(listing: ConfigNode): ConfigNode | undefined {
  if (listing.get('strict').value !== false) return undefined;
  return PARTS.map((key) => listing.get(...key.split('.'))).find(({ exists }) => exists);
}

/** The tables of MCP servers that a plugin brings: in its `.mcp.json`, in its manifest, and in files that the manifest names. */
export function pluginServers(loader: Loader, { root, manifest }: Plugin): { name: string; tables: ConfigNode[] } {
  const { paths, tables } = declaredBy(root, manifest, 'mcpServers');
  const files = paths.flatMap((file) => jsonAt(loader, file) ?? []);
  return {
    name: manifest?.get('name').string ?? basename(root),
    tables: [...tables, ...files.map((file) => (file.get('mcpServers').exists ? file.get('mcpServers') : file))],
  };
}
