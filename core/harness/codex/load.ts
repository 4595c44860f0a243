import { dirname } from 'pathe';
import type { Decision, ToolCall } from '../../model/decision';
import { decide, refusalToStart } from '../decide';
import type { DecideOptions, Document, LoadOptions } from '../harness';
import { skillScripts } from '../helpers';
import { consult } from '../hooks/consult';
import type { Hook } from '../hooks/hook';
import type { Hooks } from '../hooks/hooks';
import { Loader } from '../loader';
import type { Site } from '../site';
import type { HarnessWithSkills } from '../skills';
import { step } from '../steps';
import { loadApprovals } from './approvals';
import { loadInstructions, loadPrompts } from './documents';
import { CodexHooks } from './hook-payloads';
import { judge, judgeRewritten } from './judge';
import { type Layers, loadLayers } from './layers';
import { loadHooks, notifierOf } from './load-hooks';
import { loadRules } from './load-rules';
import { loadSandbox } from './load-sandbox';
import { reportServersWithoutTransport } from './mcp';
import { nativeCall, patchInScript } from './native-call';
import type { Policy } from './policy';
import { codexProtocol } from './protocol';
import { loadRoles, type Role } from './roles';
import { Rules } from './rules';
import { takenAway } from './sandbox';
import { settingsInForce } from './settings';
import { loadSkills } from './skills';
import { reportStrayFiles } from './stray-files';
import { loadWebSearch } from './web-search';

type Facts = Omit<Policy, 'onRequest'>;

export interface CodexHarness extends HarnessWithSkills, Facts {
  readonly roles: readonly Role[];
  /** The `AGENTS.md` files that Codex reads. */
  readonly instructions: readonly Document[];
}

const NO_RULES = new Rules([]);

export function loadCodex(site: Site, options: LoadOptions): CodexHarness {
  const loader = new Loader(site);
  const layers = loadLayers(loader, options);
  const { config } = layers;
  const approvals = loadApprovals(loader, layers);
  const { rules, ruledDomains, unreadRules } = loadRules(loader, layers);
  const sandbox = loadSandbox(loader, { ...layers, approvals, ruledDomains, forcedMode: options.mode });
  const webSearch = loadWebSearch(loader, layers, sandbox);
  const facts: Facts = { site, config, sandbox, approvals, rules, unreadRules, webSearch };
  const hooks = new CodexHooks(site, loadHooks(loader, layers), codexProtocol(site, approvals.policy === 'never'));
  const roles = loadRoles(loader, layers, facts);
  const instructions = loadInstructions(loader, layers);
  const roleFiles = roles.flatMap(({ file }) => file ?? []);
  const skills = loadSkills(loader, layers);
  const documents = [...instructions, ...skills, ...loadPrompts(loader, layers, roleFiles)];
  const notifier = notifierOf(config);
  reportServersWithoutTransport(loader, config);
  for (const folder of layers.folders) reportStrayFiles(loader, folder);

  const { diagnostics } = loader;
  const fatal = diagnostics.find(({ code }) => code === 'config-fatal');
  const outdated = diagnostics.find(({ code }) => code === 'value-outdated');
  const atNextStart: Facts = { ...facts, rules: rules.only(({ isDoomed }) => !isDoomed) };
  return {
    ...facts,
    posture: postureOf(facts),
    anchor: { file: anchorFile(site, instructions), line: 1 },
    hooks,
    helpers: [
      ...(notifier ? [notifier] : []),
      ...skills.flatMap(({ file, layer }) => skillScripts(loader, dirname(file), layer)),
    ],
    roles,
    skills,
    instructions,
    documents,
    diagnostics,
    caveats: [...assumptionsOf(site, layers, hooks.all), ...loader.caveats],
    awaitsTrust: layers.awaitsTrust,
    fatal,
    configuration: () => settingsInForce(layers, rules, hooks.all),
    decide(call, how = {}) {
      const refusal = fatal ?? (how.grading ? undefined : outdated);
      return refusal ? refusalToStart(refusal) : decideCall(how.grading ? facts : atNextStart, hooks, call, how);
    },
  };
}

function decideCall(facts: Facts, hooks: Hooks, written: ToolCall, options: DecideOptions): Decision {
  const { without = [] } = options;
  const policy: Policy = {
    ...facts,
    ...(without.includes('sandbox') ? { sandbox: takenAway(facts.sandbox) } : {}),
    ...(without.includes('rules') ? { rules: NO_RULES, unreadRules: undefined } : {}),
    onRequest: (asked) => consult(hooks, 'PermissionRequest', asked, options),
  };
  const { call, translation } = nativeCall(written, facts.site);
  // The search runs at OpenAI, where no hook sees it.
  const seen: DecideOptions = call.tool === 'web_search' ? { ...options, without: ['hooks'] } : options;
  const decided = (made: ToolCall): Decision =>
    decide(hooks, (final) => (final === made ? judge(policy, made) : judgeRewritten(policy, made, final)), made, seen);
  const asWritten = decided(call);
  // The hooks of both tools see a patch that comes through the shell.
  const patch = asWritten.hooks === 'pass' ? patchInScript(call, facts.site) : undefined;
  const decision = patch ? decided(patch) : asWritten;
  return translation ? { ...decision, steps: [step('built-in', 'pass', translation), ...decision.steps] } : decision;
}

function postureOf({ sandbox, approvals }: Facts): string {
  const { mode, profile, network } = sandbox;
  const reach = network.proxy ? 'filtered' : network.isOn ? 'on' : 'off';
  const box = profile === undefined ? `sandbox ${mode}` : `permission profile ${profile}`;
  const reviewer = approvals.autoReview && approvals.policy !== 'never' ? ', answered by a model' : '';
  return `${box}, network ${reach}, approvals ${approvals.policy}${reviewer}`;
}

function anchorFile({ files, folder }: Site, instructions: readonly Document[]): string {
  const main = `${folder}/config.toml`;
  const candidates = [main, `${folder}/hooks.json`, ...instructions.map(({ file }) => file).reverse()];
  return candidates.find((file) => files.stat(file)) ?? main;
}

function assumptionsOf(site: Site, { config }: Layers, hooks: readonly Hook[]): string[] {
  const assumesTrust = !site.usesRecordedTrust;
  return [
    assumesTrust &&
      site.scope === 'project' &&
      'The project is assumed to be trusted. Until its user trusts it, Codex loads none of its config, rules or hooks.',
    assumesTrust &&
      hooks.some(({ layer }) => layer !== 'managed') &&
      'Hooks are assumed to be trusted. Codex skips each one until its user has reviewed it with `/hooks`.',
    config.hasPlugins() && 'Plugins are enabled. Hooks, skills and MCP servers that they bring are not read.',
    site.effective &&
      'Requirements that an administrator sends from the cloud or by MDM are not in files, and are not counted.',
  ].filter((caveat) => caveat !== false);
}
