import type { Layer } from '../../model/configuration';
import type { Location } from '../../model/location';
import { absolutePath, isInside } from '../../model/paths';
import { words } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { type Construct, commandLine, type SimpleCommand } from '../shell/command-line';
import { hasOption } from '../shell/operands';
import type { Site } from '../site';
import { approves, bashPattern } from './bash-rules';
import { obstacleToSandbox } from './sandbox-needs';
import { type PathEntry, type PathLists, pathEntry } from './sandbox-paths';
import { SCRUB, type Settings } from './settings';

export interface Domain {
  readonly pattern: string;
  readonly layer: Layer;
  readonly at: Location;
}

export interface Sandbox {
  readonly at: Location;
  /** Why it cannot start on this machine. */
  readonly obstacle: string | undefined;
  readonly autoAllow: Location | undefined;
  /** Whether a call may ask to run outside it. */
  readonly escapable: boolean;
  readonly excludedCommands: readonly string[];
  readonly limitsFiles: boolean;
  /** From its own keys. Permission rules add to the paths and to the domains. */
  readonly paths: PathLists;
  readonly allowedDomains: readonly Domain[];
  readonly deniedDomains: readonly Domain[];
  /** The layers whose allowed domains count. */
  readonly domainLayers: readonly Layer[];
  readonly strictNetwork: Location | undefined;
  /** A proxy of the user's own, which takes the place of the lists of domains. */
  readonly ownProxy: Location | undefined;
}

const HIDDEN_BY_DEFAULT = words(`
  .ssh .aws .azure .okta .gnupg .config/gcloud .vault-token .terraformrc .terraform.d/credentials.tfrc.json
  .claude/.credentials.json`);
const PUBLIC_SSH_FILE = /^(?:known_hosts|allowed_signers|[^/]+\.pub)$/;
const NESTINGS: readonly Construct[] = ['subshell', 'substitution', 'loop-or-branch', 'other'];
/** As in `python3 -c`, `node -e` and `git -C`. */
const INLINE_OR_ELSEWHERE = /^-[ceC]$/;
const MANAGED_ALONE: readonly Layer[] = ['managed'];
const OWN_LAYERS: readonly Layer[] = ['user', 'managed'];
const EVERY_LAYER: readonly Layer[] = [...OWN_LAYERS, 'project', 'local'];

interface Item {
  readonly layer: Layer;
  readonly node: ConfigNode;
}

function itemsOf(settings: Settings, keys: string, layers = EVERY_LAYER): Item[] {
  return words(keys)
    .flatMap((key) => settings.all(`sandbox.${key}`))
    .filter(({ layer }) => layers.includes(layer))
    .flatMap(({ layer, node }) => node.items().map((item) => ({ layer, node: item })));
}

/** An entry is a string, or an object with one or several under this key. */
function namesIn(node: ConfigNode, key: string): string[] {
  const named = node.string === undefined ? node.get(key) : node;
  return named.string === undefined ? named.strings() : [named.string];
}

export function loadSandbox(settings: Settings, site: Site): Sandbox | undefined {
  const managedDomains = settings.whenOn('sandbox.network.allowManagedDomainsOnly');
  const escapes = settings.all('sandbox.allowUnsandboxedCommands');
  const isLocked = managedDomains || escapes.some(({ layer, node }) => layer === 'managed' && node.value === false);
  const mayLoosen = isLocked ? OWN_LAYERS : EVERY_LAYER;
  const enabled = settings
    .all('sandbox.enabled')
    .findLast(({ layer, node }) => node.value === true || mayLoosen.includes(layer))?.node;
  const platforms = settings.get('sandbox.enabledPlatforms')?.strings();
  if (enabled?.value !== true || platforms?.includes(site.isOnMac ? 'macos' : 'linux') === false) return undefined;

  const strict = settings.whenOn('sandbox.network.strictAllowlist');
  const domainLayers = managedDomains ? MANAGED_ALONE : strict ? OWN_LAYERS : mayLoosen;
  const ownChoice = escapes.findLast(({ layer }) => OWN_LAYERS.includes(layer));
  const mayExclude = settings.whenOn('sandbox.allowManagedExcludedCommandsOnly') ? MANAGED_ALONE : mayLoosen;
  const domains = (items: readonly Item[]): Domain[] =>
    items.flatMap(({ layer, node }) => namesIn(node, 'domain').map((pattern) => ({ pattern, layer, at: node })));
  const isWholeDomain = ({ node }: Item): boolean => node.entries().every(([key]) => /^(?:domain|reason)$/.test(key));
  return {
    at: enabled,
    obstacle: obstacleToSandbox(settings, site),
    autoAllow: settings.whenSet(SCRUB) ? undefined : settings.whenOn('sandbox.autoAllowBashIfSandboxed'),
    escapable: [escapes.at(-1), ownChoice].every((choice) => choice?.node.value !== false),
    excludedCommands: itemsOf(settings, 'excludedCommands', mayExclude).flatMap(({ node }) => node.string ?? []),
    limitsFiles: limitsFiles(settings),
    paths: loadPaths(settings, site, mayLoosen, enabled),
    allowedDomains: domains(itemsOf(settings, 'network.allowedDomains network.allow')),
    deniedDomains: domains(itemsOf(settings, 'network.deniedDomains network.deny').filter(isWholeDomain)),
    domainLayers,
    strictNetwork: strict ?? managedDomains,
    ownProxy: settings.all('sandbox.network.httpProxyPort').findLast(({ layer }) => domainLayers.includes(layer))?.node,
  };
}

/** `limits` lifts them only on macOS, and there we would rather be right. */
function limitsFiles(settings: Settings): boolean {
  const isPinned = settings.all('sandbox.filesystem').some(({ layer }) => layer === 'managed');
  const off = settings.all('sandbox.filesystem.disabled').findLast(({ layer }) => !isPinned || layer === 'managed');
  return off?.node.value !== true && settings.get('sandbox.limits')?.value !== 'network';
}

function loadPaths(settings: Settings, site: Site, mayLoosen: readonly Layer[], enabled: Location): PathLists {
  const entriesOf = ({ layer, node }: Item): PathEntry[] =>
    namesIn(node, 'path').map((written) =>
      pathEntry(written.replace(/^\/\//, '/'), layer === 'user' ? site.userFolder : site.project, site.home, node),
    );
  const credentials = itemsOf(settings, 'credentials.files');
  const masks = credentials.filter(
    ({ layer, node }) => node.get('mode').value === 'mask' && OWN_LAYERS.includes(layer),
  );
  // A mask with a pattern leaves the rest of its file to be read, and all of it where nothing matches.
  const hidden = [
    ...credentials.filter(({ node }) => node.get('mode').value === 'deny'),
    ...masks.filter(({ node }) => !node.get('extract').exists && !node.get('decode').exists),
  ];
  const hidesStores = settings.get('sandbox.credentials.preset')?.value !== 'none' && !settings.whenSet(SCRUB);
  const stores = HIDDEN_BY_DEFAULT.map((name) => `${site.home}/${name}`).filter(
    (store) => hidesStores && !masks.flatMap(entriesOf).some(({ root }) => isInside(root, store)),
  );
  const grants = (keys: string): PathEntry[] =>
    itemsOf(settings, keys, mayLoosen).flatMap((item) =>
      entriesOf(item).filter(
        ({ root }) => OWN_LAYERS.includes(item.layer) || !stores.some((store) => isInside(root, store)),
      ),
    );
  // These open even before the project is trusted.
  const directories = settings
    .items('permissions.additionalDirectories')
    .flatMap((at) => (at.string === undefined ? [] : { root: absolutePath(at.string, site.project, site.home), at }));
  const closed = itemsOf(settings, 'filesystem.deny filesystem.ask');
  const closedToReads = closed.filter(({ node }) => !node.get('access').exists).flatMap(entriesOf);
  return {
    allowRead: grants('filesystem.allowRead'),
    denyRead: [
      ...[...itemsOf(settings, 'filesystem.denyRead'), ...hidden].flatMap(entriesOf),
      ...closedToReads.map((entry) => ({ ...entry, isFirm: true })),
      ...stores.map((root) => ({ root, at: enabled, spares: root.endsWith('/.ssh') ? PUBLIC_SSH_FILE : undefined })),
    ],
    allowWrite: [...directories, ...grants('filesystem.allowWrite filesystem.allow')],
    denyWrite: [...itemsOf(settings, 'filesystem.denyWrite'), ...closed].flatMap(entriesOf),
  };
}

/**
 * Whether the command is listed in `excludedCommands`. It is sure to leave the sandbox if every part is, and no part is
 * nested, redirected or given code to run. With some part listed it may, for all we know.
 */
export function isExcluded({ excludedCommands }: Sandbox, command: string, how: 'some' | 'every'): boolean {
  const { commands, constructs } = commandLine(command);
  const isListed = (part: SimpleCommand): boolean =>
    excludedCommands.some((pattern) => approves(bashPattern(pattern), part));
  if (how === 'some') return commands.some(isListed);
  return (
    !NESTINGS.some((construct) => constructs.has(construct)) &&
    commands.every(
      (part) => isListed(part) && part.redirects.length === 0 && !hasOption(part.words, INLINE_OR_ELSEWHERE),
    )
  );
}
