import { throughLinks } from '../../model/files';
import type { Location } from '../../model/location';
import { absolutePath, below } from '../../model/paths';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { LoadOptions } from '../harness';
import type { Loader } from '../loader';
import type { Site } from '../site';
import { loadRules } from './load-rules';
import { pluginsAmongSkills } from './plugins';
import type { Mode, ModeName, Policy } from './policy';
import { loadSandbox } from './sandbox';
import { SCRUB, type Settings } from './settings';
import { parseClaudeJson } from './settings-file';
import { isTrusted } from './trust';

export function loadPolicy(
  loader: Loader,
  settings: Settings,
  options: LoadOptions,
  startsOwnAgent: boolean,
): { policy: Policy; awaitsTrust: boolean } {
  const { site } = loader;
  const grants = ['allow', 'additionalDirectories']
    .flatMap((key) => settings.all(`permissions.${key}`))
    .filter(({ layer, node }) => layer === 'project' && node.items().length > 0);
  const plugins = site.scope === 'project' ? pluginsAmongSkills(site, site.folder) : [];
  const needsTrust = startsOwnAgent || grants.length + plugins.length > 0;
  const trusted = !needsTrust || options.trustProject === true || isTrusted(loader);
  if (!trusted && grants[0])
    loader.note(
      'project-untrusted',
      "This project has not been trusted yet, so its allow rules and extra directories wait, though a sandbox already opens what they name. They take effect once you accept Claude Code's trust dialog.",
      grants[0].node,
    );
  const directories = settings
    .all('permissions.additionalDirectories')
    .flatMap(({ layer, node }) => (trusted || layer !== 'project' ? node.strings() : []))
    .map((folder) => absolutePath(folder, site.project, site.home));
  const mode = loadMode(loader, settings, options.mode as ModeName | undefined);
  const sandbox = loadSandbox(settings, site);
  const platforms = settings.get('sandbox.enabledPlatforms');
  if (!sandbox && platforms && settings.whenOn('sandbox.enabled'))
    loader.note(
      'key-ignored',
      'The sandbox stays off, as this list leaves out the system that it would run on.',
      platforms,
    );
  if (sandbox?.escapable && mode.name === 'bypassPermissions')
    loader.note(
      'sandbox-escapable',
      'Under bypassPermissions the agent can leave the sandbox without asking. Set `sandbox.allowUnsandboxedCommands: false`.',
      sandbox.at,
    );
  for (const { glob, at } of sandbox?.paths.denyWrite ?? [])
    if (glob)
      loader.note(
        'key-ignored',
        'On Linux the sandbox cannot make a path with a wildcard read-only, so this earns nothing. Name the folder or the file.',
        at,
      );
  const policy: Policy = {
    site,
    mode,
    rules: loadRules(loader, settings, trusted, directories),
    workingDirectories: [site.project, ...directories],
    sandbox,
    blocksOutsideReads: settings.anywhere('permissions.blockReadsOutsideWorkingDirectories'),
    blocksOutsideWrites: settings.anywhere('permissions.blockWritesOutsideWorkingDirectories'),
    deniesPrompts: settings.anywhere('permissions.denyInsteadOfPrompting'),
    classifiesAllShell: settings.get('autoMode.classifyAllShell')?.value === true,
    disabledServers: disabledServers(loader, settings),
    aliasesOf: (path) => withLinkTarget(path, site),
  };
  return { policy, awaitsTrust: !trusted };
}

function loadMode(loader: Loader, settings: Settings, override: ModeName | undefined): Mode {
  const honoured = honouredMode(loader, settings);
  const set = override ? undefined : honoured;
  const scrub = settings.whenSet(SCRUB);
  if (scrub) {
    if (set && set.value !== 'default' && set.value !== 'manual')
      loader.note(
        'key-ignored',
        `Claude Code ignores ${code(`defaultMode: ${set.value}`)} while ${code(SCRUB)} is set, and starts in the \`default\` mode. Remove one of the two.`,
        set,
      );
    return { name: 'default', at: scrub, classifies: false };
  }
  if (!set && !override)
    loader.caveats.push(
      `No \`defaultMode\` ${settings.get('permissions.defaultMode') ? 'that Claude Code obeys ' : ''}is set, so the \`default\` mode is assumed. Interactive use may start in \`auto\`, where a classifier replaces most prompts.`,
    );
  const wanted = (override ?? set?.string?.replace('manual', 'default') ?? 'default') as ModeName;
  const noAuto =
    settings.anywhere('disableAutoMode', 'disable') ?? settings.anywhere('permissions.disableAutoMode', 'disable');
  // A project cannot turn on auto, but asking for it does turn off the user's bypass.
  const strongest = override ? undefined : settings.get('permissions.defaultMode');
  const autoAsked = strongest?.value === 'auto' ? strongest : undefined;
  const veto =
    wanted === 'auto'
      ? noAuto
      : wanted === 'bypassPermissions'
        ? (settings.anywhere('permissions.disableBypassPermissionsMode', 'disable') ?? autoAsked)
        : undefined;
  const name = veto ? 'default' : wanted;
  const classifies =
    name === 'auto' || (name === 'plan' && !noAuto && settings.get('useAutoModeDuringPlan')?.value !== false);
  return { name, at: veto ?? set, classifies };
}

/** A repository may not choose bypass or auto. Where its local file does, the mode of its shared one goes as well. */
function honouredMode(loader: Loader, settings: Settings): ConfigNode | undefined {
  const all = settings.all('permissions.defaultMode');
  const ofRepository = all.filter(({ layer }) => layer === 'project' || layer === 'local');
  const barred = ofRepository.filter(({ node }) => node.value === 'bypassPermissions' || node.value === 'auto');
  const strongest = ofRepository.at(-1);
  const dropped = strongest && barred.includes(strongest) ? ofRepository : barred;
  for (const entry of dropped) {
    const setting = code(`defaultMode: ${entry.node.value}`);
    const message = barred.includes(entry)
      ? `Current releases of Claude Code ignore ${setting} in ${entry.layer} settings, but older ones obey it. Remove it.`
      : `Claude Code ignores ${setting}, as the local settings override it with a mode that it then rejects. Remove the mode from those.`;
    loader.note('key-ignored', message, entry.node);
  }
  return all.findLast((entry) => !dropped.includes(entry))?.node;
}

function disabledServers(loader: Loader, settings: Settings): Map<string, Location> {
  const { site } = loader;
  const file = `${site.project}/.mcp.json`;
  const text = loader.documentText(file);
  const parsed = text === undefined ? undefined : parseClaudeJson(file, text);
  if (parsed?.kind === 'damaged')
    loader.note('file-dropped', `Claude Code starts no server from this file: it has ${parsed.problem}.`, parsed.at);
  const servers = parsed?.kind === 'parsed' ? parsed.root.get('mcpServers') : undefined;
  return new Map(
    settings
      .items('disabledMcpjsonServers')
      .flatMap((node) => (node.string && servers?.get(node.string).exists ? [[node.string, node] as const] : [])),
  );
}

function withLinkTarget(path: string, { files, project, home }: Site): string[] {
  const real = throughLinks(files, path);
  // The project and the home folder may themselves lie behind a link.
  const [asNamed = real] = [project, home].flatMap((folder) => {
    const rest = below(real, throughLinks(files, folder));
    return rest === undefined ? [] : absolutePath(`./${rest}`, folder, home);
  });
  return asNamed === path ? [path] : [path, asNamed];
}
