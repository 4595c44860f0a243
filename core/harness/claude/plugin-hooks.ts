import { isJsonObject } from '../../model/json';
import { isInside } from '../../model/paths';
import { code, wordSet } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { type HookEntry, type MalformedHook, misplaced, readHookTable } from './hook-config';
import { declaredBy, jsonAt } from './plugin-files';
import { strayBesideHooks } from './stray-guards';
import { PERMISSION_EVENTS } from './vocabulary';

const NAME_TABLES = wordSet('mcpServers lspServers metadata');

/** A plugin's hooks, or the malformed permission hook for which none of the plugin loads. */
export function pluginHooks(
  loader: Loader,
  root: string,
  manifest: ConfigNode | undefined,
  listing: ConfigNode | undefined,
): { readonly hooks: HookEntry[] } | { readonly ruin: MalformedHook } {
  // One that comes with a repository deserves no more trust than the repository's other hooks.
  const layer = loader.site.scope === 'project' && isInside(root, loader.site.folder) ? 'project' : 'plugin';
  const { paths, tables } = declaredBy(root, manifest, 'hooks');
  const files = paths
    .flatMap((file) => (isInside(file, root) && jsonAt(loader, file)) || [])
    .filter((file) => isDescribedWell(loader, file));
  const own = [...files.map((file) => file.get('hooks')), ...tables].map((table) => readHookTable(table, layer, root));
  const listed = listing?.get('hooks');
  const strays = [...files.map((file) => strayBesideHooks(file)), manifest && strayBesideHooks(manifest, NAME_TABLES)];
  const unread = listed?.items().flatMap((table) => PERMISSION_EVENTS.map((event) => table.get(event)));
  const malformed = [
    ...[...strays, unread?.find(({ exists }) => exists)].flatMap((node) => (node ? misplaced(node) : [])),
    ...own.flatMap((config) => config.malformed),
  ];
  const ruin = malformed.find(({ dropsFile }) => dropsFile);
  if (ruin) return { ruin };
  for (const { node, problem, cure } of malformed)
    loader.fault('hook-dropped', `This plugin hook is not loaded: ${problem}. ${cure}`, node);
  const hooks = own.flatMap(({ entries }) => entries);
  if (!listed || !isJsonObject(listed.value)) return { hooks };
  return { hooks: [...notDisplaced(loader, hooks, listed), ...readHookTable(listed, layer, root).entries] };
}

function isDescribedWell(loader: Loader, file: ConfigNode): boolean {
  const description = file.get('description');
  if (!description.exists || description.string !== undefined) return true;
  loader.fault('file-dropped', 'Claude Code drops this whole file: `description` must be a string.', description);
  return false;
}

/** For each event that the marketplace's entry names, its hooks take the place of the plugin's own. */
function notDisplaced(loader: Loader, hooks: readonly HookEntry[], listed: ConfigNode): HookEntry[] {
  for (const [event, node] of listed.entries())
    if (hooks.some((hook) => hook.event === event))
      loader.note('hook-dropped', `These take the place of the plugin's own ${code(event)} hooks.`, node);
  return hooks.filter(({ event }) => !listed.get(event).exists);
}
