import type { Location } from '../../model/location';
import { absolutePath } from '../../model/paths';
import { words } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { commandLine } from '../shell/command-line';
import type { Site } from '../site';
import { approves, bashPattern } from './bash-rules';
import type { Settings } from './settings';

export interface PathEntry {
  readonly path: string;
  readonly at: Location;
}

export interface Sandbox {
  readonly at: Location;
  readonly autoAllow: Location | undefined;
  /** Whether a call may ask to run outside it. */
  readonly escapable: boolean;
  readonly excludedCommands: readonly string[];
  readonly limitsFiles: boolean;
  readonly paths: Readonly<Record<'allowRead' | 'denyRead' | 'allowWrite' | 'denyWrite', readonly PathEntry[]>>;
  readonly allowedDomains: readonly string[];
  readonly deniedDomains: readonly ConfigNode[];
  readonly strictNetwork: Location | undefined;
}

const HIDDEN_BY_DEFAULT = words('.ssh .aws .gnupg .config/gcloud .claude/.credentials.json');

export function loadSandbox(settings: Settings, site: Site): Sandbox | undefined {
  const enabled = settings.get('sandbox.enabled');
  if (enabled?.value !== true) return undefined;
  const strings = (key: string): string[] => settings.items(key).flatMap((item) => item.string ?? []);
  const paths = (key: string): PathEntry[] =>
    settings.all(`sandbox.${key}`).flatMap(({ layer, node }) =>
      node.items().flatMap((at) => {
        const written = at.string ?? at.get('path').string;
        const base = layer === 'user' ? site.userFolder : site.project;
        return written === undefined
          ? []
          : { at, path: absolutePath(written.replace(/^\/\//, '/').replace(/\/\*\*$/, ''), base, site.home) };
      }),
    );
  const preset = settings.get('sandbox.credentials.preset')?.value === 'none' ? [] : HIDDEN_BY_DEFAULT;
  return {
    at: enabled,
    autoAllow: settings.whenOn('sandbox.autoAllowBashIfSandboxed'),
    escapable: settings.get('sandbox.allowUnsandboxedCommands')?.value !== false,
    excludedCommands: strings('sandbox.excludedCommands'),
    limitsFiles: !settings.whenOn('sandbox.filesystem.disabled') && settings.get('sandbox.limits')?.value !== 'network',
    paths: {
      allowRead: paths('filesystem.allowRead'),
      denyRead: [
        ...paths('filesystem.denyRead'),
        ...paths('credentials.files'),
        ...preset.map((name) => ({ path: `${site.home}/${name}`, at: enabled })),
      ],
      allowWrite: paths('filesystem.allowWrite'),
      denyWrite: paths('filesystem.denyWrite'),
    },
    allowedDomains: [...strings('sandbox.network.allowedDomains'), ...strings('sandbox.network.allow')],
    deniedDomains: settings.items('sandbox.network.deniedDomains'),
    strictNetwork:
      settings.whenOn('sandbox.network.strictAllowlist') ?? settings.whenOn('sandbox.network.allowManagedDomainsOnly'),
  };
}

/** Whether the command is listed in `excludedCommands`. A chain leaves the sandbox with any such part, for all we know. */
export function isExcluded({ excludedCommands }: Sandbox, command: string, how: 'some' | 'every'): boolean {
  return commandLine(command).commands[how]((part) =>
    excludedCommands.some((pattern) => approves(bashPattern(pattern), part)),
  );
}
