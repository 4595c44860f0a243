import { isJsonArray } from '../../model/json';
import type { ConfigNode } from '../../syntax/config-node';
import { EVENTS, PERMISSION_EVENTS } from './vocabulary';

// Claude Code looks through a file for whatever may be a permission hook in the wrong place, and then rejects the file.

const DEEPEST = 3;
const NO_KEYS: ReadonlySet<string> = new Set();

interface Search {
  /** Keys that it does not look under. */
  readonly skipped: ReadonlySet<string>;
  /** Under the name of another event, a group is known to be no permission hook. */
  readonly suspectsGroups: boolean;
  readonly depth: number;
}

/** The first such thing beside a file's `hooks`. */
export function strayBesideHooks(root: ConfigNode, skipped = NO_KEYS): ConfigNode | undefined {
  const others = root.entries().filter(([key]) => key !== 'hooks');
  return permissionEventIn(root) ?? strayAmong(others, { skipped, suspectsGroups: true, depth: 0 });
}

/** The first such thing under one key of `hooks`. A list there holds groups, even if the event is misspelt. */
export function strayUnderEvent(event: string, value: ConfigNode): ConfigNode | undefined {
  return strayAmong([[event, value]], { skipped: NO_KEYS, suspectsGroups: !isJsonArray(value.value), depth: 0 });
}

export function looksLikeGroup(node: ConfigNode): boolean {
  const handlers = node.get('hooks');
  return handlers.items().length > 0 || handlers.get('type').string !== undefined;
}

function strayAmong(children: readonly [string, ConfigNode][], search: Search): ConfigNode | undefined {
  if (search.depth > DEEPEST) return undefined;
  for (const [key, child] of children) {
    if (typeof child.value !== 'object' || search.skipped.has(key)) continue;
    const suspectsGroups = search.suspectsGroups && !EVENTS.includes(key);
    const stray =
      permissionEventIn(child) ??
      (suspectsGroups && looksLikeGroup(child) ? child : undefined) ??
      strayAmong(childrenOf(child), { skipped: search.skipped, suspectsGroups, depth: search.depth + 1 });
    if (stray) return stray;
  }
  return undefined;
}

function childrenOf(node: ConfigNode): [string, ConfigNode][] {
  return isJsonArray(node.value) ? node.items().map((item) => ['', item]) : node.entries();
}

function permissionEventIn(table: ConfigNode): ConfigNode | undefined {
  return PERMISSION_EVENTS.map((event) => table.get(event)).find(({ value }) =>
    isJsonArray(value) ? value.length > 0 : value !== undefined && value !== null,
  );
}
