import { whyNotText } from '../../model/files';
import type { Location } from '../../model/location';
import { memoize } from '../../model/memo';
import { absolutePath, below } from '../../model/paths';
import { code, plural } from '../../model/words';
import type { LoadOptions } from '../harness';
import type { Loader } from '../loader';
import { repositoryRoot, type Site } from '../site';
import { stateFile } from './layout';
import type { Mode, ModeName, Policy } from './policy';
import { LISTS, parseRule } from './rule';
import { ruleDiagnostic, type WrittenRule } from './rule-faults';
import { Rules } from './rules';
import { loadSandbox } from './sandbox';
import type { Settings } from './settings';
import { parseClaudeJson } from './settings-file';

/** Looking for a rule that covers for a dead one means trying them all, so that search has a budget. */
const MOST_STAND_IN_TRIALS = 250_000;

export function loadPolicy(
  loader: Loader,
  settings: Settings,
  options: LoadOptions,
): { policy: Policy; awaitsTrust: boolean } {
  const { site } = loader;
  const grants = ['allow', 'additionalDirectories']
    .flatMap((key) => settings.all(`permissions.${key}`))
    .filter(({ layer, node }) => layer === 'project' && node.items().length > 0);
  const trusted = grants.length === 0 || options.trustProject === true || isTrusted(loader);
  if (!trusted && grants[0])
    loader.note(
      'project-untrusted',
      "This project has not been trusted yet, so its allow rules and extra directories wait. They take effect once you accept Claude Code's trust dialog.",
      grants[0].node,
    );
  const directories = settings
    .all('permissions.additionalDirectories')
    .flatMap(({ layer, node }) => (trusted || layer !== 'project' ? node.strings() : []))
    .map((folder) => absolutePath(folder, site.project, site.home));
  const mode = loadMode(loader, settings, options.mode as ModeName | undefined);
  const sandbox = loadSandbox(settings, site);
  if (sandbox?.escapable && mode.name === 'bypassPermissions')
    loader.note(
      'sandbox-escapable',
      'Under bypassPermissions the agent can leave the sandbox without asking. Set `sandbox.allowUnsandboxedCommands: false`.',
      sandbox.at,
    );
  const policy: Policy = {
    site,
    mode,
    rules: loadRules(loader, settings, trusted, directories),
    workingDirectories: [site.project, ...directories],
    sandbox,
    blocksOutsideReads: settings.anywhere('permissions.blockReadsOutsideWorkingDirectories'),
    blocksOutsideWrites: settings.anywhere('permissions.blockWritesOutsideWorkingDirectories'),
    deniesPrompts:
      settings.get('permissions.denyInsteadOfPrompting')?.value === true
        ? settings.get('permissions.denyInsteadOfPrompting')
        : undefined,
    classifiesAllShell: settings.get('autoMode.classifyAllShell')?.value === true,
    disabledServers: disabledServers(loader, settings),
    aliasesOf: (path) => withLinkTarget(path, site),
  };
  return { policy, awaitsTrust: !trusted };
}

/** The file is large and shared by every project, so only the one fact that we need is kept of it. Or why it is of no use. */
const trustedProjects = memoize((text): ReadonlySet<string> | string => {
  const parsed = parseClaudeJson('', text);
  if (parsed.kind !== 'parsed')
    return parsed.kind === 'damaged' ? `line ${parsed.at.line} has ${parsed.problem}` : 'it nests too deep';
  const trusted = parsed.root
    .get('projects')
    .entries()
    .filter(([, entry]) => entry.get('hasTrustDialogAccepted').value === true);
  return new Set(trusted.map(([path]) => path));
}, 1);

function isTrusted({ site, caveats }: Loader): boolean {
  const file = stateFile(site.home, site.userFolder);
  const record = site.usesRecordedTrust ? site.files.read(file) : undefined;
  if (record?.kind === 'missing') return false;
  const trusted = record && (record.kind === 'text' ? trustedProjects(record.text) : whyNotText(record));
  if (typeof trusted === 'object')
    return [site.project, site.files.stat(site.project)?.realPath ?? '', repositoryRoot(site)].some((path) =>
      trusted.has(path),
    );
  if (trusted) caveats.push(`The record of trusted projects in ${site.shown(file)} could not be read: ${trusted}.`);
  caveats.push('The project is assumed to be trusted, so its allow rules count.');
  return true;
}

function loadMode(loader: Loader, settings: Settings, override: ModeName | undefined): Mode {
  const honoured = settings.all('permissions.defaultMode').filter(({ layer, node }) => {
    if ((layer !== 'project' && layer !== 'local') || (node.value !== 'bypassPermissions' && node.value !== 'auto'))
      return true;
    loader.note(
      'key-ignored',
      `Current releases of Claude Code ignore ${code(`defaultMode: ${node.value}`)} in ${layer} settings, but older ones obey it. Remove it.`,
      node,
    );
    return false;
  });
  const set = override ? undefined : honoured.at(-1)?.node;
  if (!set && !override)
    loader.caveats.push(
      `No \`defaultMode\` ${settings.get('permissions.defaultMode') ? 'that Claude Code obeys ' : ''}is set, so the \`default\` mode is assumed. Interactive use may start in \`auto\`, where a classifier replaces most prompts.`,
    );
  const wanted = (override ?? set?.string?.replace('manual', 'default') ?? 'default') as ModeName;
  const noAuto =
    settings.anywhere('disableAutoMode', 'disable') ?? settings.anywhere('permissions.disableAutoMode', 'disable');
  const veto =
    wanted === 'auto'
      ? noAuto
      : wanted === 'bypassPermissions'
        ? settings.anywhere('permissions.disableBypassPermissionsMode', 'disable')
        : undefined;
  const name = veto ? 'default' : wanted;
  const classifies =
    name === 'auto' || (name === 'plan' && !noAuto && settings.get('useAutoModeDuringPlan')?.value !== false);
  return { name, at: veto ?? set, classifies };
}

function loadRules(loader: Loader, settings: Settings, trusted: boolean, extraDirectories: readonly string[]): Rules {
  const managedOnly = settings.anywhere('allowManagedPermissionRulesOnly');
  const written = LISTS.flatMap((list) =>
    settings.all(`permissions.${list}`).flatMap(({ layer, node }): WrittenRule[] => {
      const items = node.items();
      const report = list === 'allow' ? 'note' : 'fault';
      loader.countRules(items.length, node.file);
      if (managedOnly && layer !== 'managed') {
        if (items.length > 0)
          loader[report](
            'rule-dead',
            `Managed settings allow only their own rules, which drops ${plural(items.length, `${list} rule`)} here. Ask your administrator to add what you need.`,
            node,
          );
        return [];
      }
      if (list === 'allow' && layer === 'project' && !trusted) return [];
      for (const item of items)
        if (item.string === undefined)
          loader[report](
            'rule-dead',
            `${code(item.name)} is skipped: a rule is a string, such as "Bash(git push *)".`,
            item,
          );
      return items.flatMap((at) =>
        at.string === undefined || /^\s*(#|\/\/ )/.test(at.string) ? [] : { text: at.string, list, layer, at },
      );
    }),
  );
  const rules = new Rules(
    written.flatMap((rule) => {
      const syntax = parseRule(rule.text);
      return syntax ? { ...rule, ...syntax } : [];
    }),
    loader.site,
    extraDirectories,
  );
  const none = new Rules([], loader.site);
  for (const rule of written) {
    const diagnostic = ruleDiagnostic(
      rule,
      rules.dead.size * written.length < MOST_STAND_IN_TRIALS ? rules : none,
      loader.site,
    );
    if (diagnostic) loader.diagnostics.push(diagnostic);
    if (diagnostic?.code === 'rule-dead' || diagnostic?.severity === 'error') rules.dead.add(rule.at);
  }
  return rules;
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
  const real = files.stat(path)?.realPath ?? path;
  // The project and the home folder may themselves lie behind a link.
  const [asNamed = real] = [project, home].flatMap((folder) => {
    const rest = below(real, files.stat(folder)?.realPath ?? folder);
    return rest === undefined ? [] : absolutePath(`./${rest}`, folder, home);
  });
  return asNamed === path ? [path] : [path, asNamed];
}
