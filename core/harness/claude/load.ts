import type { Location } from '../../model/location';
import { plural } from '../../model/words';
import { decide, type Judge, refusalToStart } from '../decide';
import type { DecideOptions, Harness, LoadOptions } from '../harness';
import { Hooks } from '../hooks/hooks';
import { Loader } from '../loader';
import type { Site } from '../site';
import { claudeConfiguration } from './configuration';
import { type Extensions, loadExtensions } from './extensions';
import { loadHooks } from './hooks';
import { judgeOf } from './judge';
import { loadPolicy } from './load-policy';
import { mainAgentHooks, mainAgentOf } from './main-agent';
import { loadPlugins } from './plugins';
import type { Policy } from './policy';
import { claudeProtocol } from './protocol';
import { Rules } from './rules';
import { loadSettings, type Settings } from './settings';
import { reportStrayFiles } from './stray-files';

/** Prose for the auto-mode classifier, in a harness where no classifier runs. */
interface InertHardDeny {
  readonly verdict: string;
  readonly entries: readonly string[];
  readonly at: Location;
}

export interface ClaudeHarness extends Harness, Omit<Extensions, keyof Harness> {
  readonly settings: Settings;
  readonly policy: Policy;
  readonly inertHardDeny: InertHardDeny | undefined;
}

export function loadClaude(site: Site, options: LoadOptions): ClaudeHarness {
  const loader = new Loader(site);
  const settings = loadSettings(loader);
  const extensions = loadExtensions(loader, settings);
  const mainAgent = mainAgentOf(settings, extensions.subagentFiles);
  const { policy, awaitsTrust } = loadPolicy(loader, settings, options, mainAgent?.layer === 'project');
  const acting = awaitsTrust && mainAgent?.layer === 'project' ? undefined : mainAgent;
  const handlers = loadHooks(loader, settings, [
    ...loadPlugins(loader, settings, !awaitsTrust).flatMap((plugin) => plugin.hooks),
    ...(acting ? mainAgentHooks(loader, acting) : []),
  ]);
  const env = Object.fromEntries(Array.from(settings.entries('env'), ([name, { text }]) => [name, text]));
  const hooks = new Hooks(site, handlers, claudeProtocol(site, policy.mode, env));
  const inertHardDeny = findInertHardDeny(loader, settings, policy);
  const obstacle = policy.sandbox?.obstacle;
  if (obstacle) loader.caveats.unshift(`The grade counts a sandbox that cannot start: ${obstacle}.`);
  reportStrayFiles(loader, handlers.length > 0);
  const fatal = loader.diagnostics.find(({ code }) => code === 'config-fatal');
  const main = `${site.folder}/settings.json`;
  const permissions = settings.files.find(({ root }) => root.file === main)?.root.get('permissions');
  const graded = judgeOf(narrowed(policy, { grading: true }));
  const judgeFor = (options: DecideOptions): Judge =>
    options.grading && !options.without ? graded : judgeOf(narrowed(policy, options));
  return {
    site,
    posture: postureOf(policy, handlers.length),
    anchor: permissions ?? { file: main, line: 1 },
    hooks,
    ...extensions,
    helpers: extensions.helpers.filter(({ at }) => at.file !== acting?.file),
    diagnostics: loader.diagnostics,
    caveats: loader.caveats,
    awaitsTrust,
    fatal,
    settings,
    policy,
    inertHardDeny,
    configuration: () => claudeConfiguration(settings, policy, handlers),
    decide: (call, decideOptions = {}) =>
      fatal ? refusalToStart(fatal) : decide(hooks, judgeFor(decideOptions), call, decideOptions),
  };
}

function narrowed(policy: Policy, { grading, without = [] }: DecideOptions): Policy {
  return {
    ...policy,
    rules: without.includes('rules') ? new Rules([], policy.site) : policy.rules,
    sandbox: without.includes('sandbox') ? undefined : policy.sandbox,
    aliasesOf: grading ? (path) => [path] : policy.aliasesOf,
  };
}

function postureOf({ mode, sandbox, rules }: Policy, hookCount: number): string {
  const count = (list: string): number => rules.all.filter((rule) => rule.list === list).length;
  const sandboxing = sandbox?.obstacle ? 'on but cannot start here' : sandbox ? 'on' : 'off';
  return `${mode.name} mode, sandbox ${sandboxing}, ${count('deny')} deny / ${count('ask')} ask / ${count('allow')} allow rules, ${plural(hookCount, 'hook')}`;
}

function findInertHardDeny(loader: Loader, settings: Settings, { mode }: Policy): InertHardDeny | undefined {
  const at = settings.get('autoMode.hard_deny');
  const entries = settings
    .items('autoMode.hard_deny')
    .flatMap((entry) => (entry.string === '$defaults' ? [] : (entry.string ?? [])));
  if (!at || entries.length === 0 || mode.classifies) return undefined;
  const verdict = `defaultMode=${mode.name}: autoMode.hard_deny is INERT`;
  const message = `${verdict}. It is prose for the auto-mode classifier, which does not run in this mode. Back each entry with a deny rule or a hook.`;
  // From the other modes, people do switch to auto.
  loader[mode.name === 'bypassPermissions' ? 'fault' : 'note']('hard-deny-inert', message, at);
  return { verdict, entries, at };
}
