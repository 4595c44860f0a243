import { join } from 'pathe';
import { findsUsualTools } from '../../guards/programs/installed';
import type { Layer } from '../../model/configuration';
import { stringInput, type ToolCall } from '../../model/decision';
import { remembered } from '../../model/memo';
import { code, plural } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Hook, Occasion } from '../hooks/hook';
import { matcherAccepts, parseMatcher, whyMatcherIsDead } from '../hooks/matcher';
import { isAnyCall, openOccasions, TOOL_EVENTS } from '../hooks/occasions';
import type { Loader } from '../loader';
import type { Site } from '../site';
import type { HookEntry } from './hook-config';
import { isLegible } from './legibility';
import { PathRules } from './path-rules';
import { withPluginRoot } from './plugin-files';
import { parseRule, type Rule } from './rule';
import { matchesContent, namesTool } from './rules';
import type { Settings } from './settings';
import { namesOfTool, SHELL_TOOLS, TOOLS } from './vocabulary';

const PLAIN_MATCHER = /^[\w|, -]+$/;
/** Alone, or after an interpreter. */
const RELATIVE_SCRIPT = /^(?:(?!cd )[\w./-]+ ){0,3}["']?([\w.][\w./-]*\.(?:sh|bash|py|[cm]?[jt]s))\b/;
const DEFAULT_TIMEOUT_SECONDS = 600;
/** Variables that start the agent without its hooks. */
const BARE_MODES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

/** The hooks that the agent would start, from the settings and from elsewhere. */
export function loadHooks(loader: Loader, settings: Settings, others: readonly HookEntry[]): Hook[] {
  const entries = [...settings.files.flatMap((file) => file.hooks), ...others];
  const { off, spares } = hookSwitch(settings);
  const kept = off ? entries.filter(({ layer }) => spares.includes(layer)) : entries;
  if (off && kept.length < entries.length)
    loader.fault(
      'hook-disabled',
      `${code(off.name)} turns off ${plural(entries.length - kept.length, 'hook')}. Remove it to bring ${entries.length - kept.length === 1 ? 'it' : 'them'} back.`,
      off,
    );
  const path = settings.entries('env').get('PATH');
  if (kept.length > 0 && path?.string && /\$\{?PATH/.test(path.string) && !findsUsualTools(path.string))
    loader.fault(
      'hook-disabled',
      '`env.PATH` is taken as written, with no `$PATH` filled in, so hooks do not find `jq`, `grep` and the like. Remove it, or list every folder.',
      path,
    );
  const copies = new Map<string, Hook[]>();
  return kept
    .filter((entry) => canFire(loader, entry))
    .map((entry) => {
      const hook = hookOf(entry, loader.site);
      warnOfRelativeScript(loader, hook);
      const identity = JSON.stringify([hook.event, hook.argv, hook.env, entry.handler.get('if').string]);
      return amongCopies(
        hook,
        remembered(copies, identity, (): Hook[] => []),
      );
    });
}

/** Of a handler that is written several times, only the last copy that matches runs, and on its own terms. */
function amongCopies(hook: Hook, copies: Hook[]): Hook {
  copies.push(hook);
  const runsAlike = (last: Hook | undefined): boolean =>
    last?.background === hook.background &&
    last.failsClosed === hook.failsClosed &&
    last.timeoutSeconds === hook.timeoutSeconds;
  const firesOn = (occasion: Occasion): boolean =>
    hook.firesOn(occasion) && (copies.length === 1 || runsAlike(copies.findLast((copy) => copy.firesOn(occasion))));
  return { ...hook, firesOn };
}

/** A hook starts in whatever folder the agent's shell has moved to. */
function warnOfRelativeScript({ site, caveats }: Loader, { event, text }: Hook): void {
  const [, script] = (event === 'PreToolUse' && RELATIVE_SCRIPT.exec(text)) || [];
  if (script && site.files.stat(join(site.project, script)))
    caveats.push(
      `The hook ${code(script)} counts only while the agent stays at the top of the project: after a \`cd\` it is not found. Start its path with \`"$CLAUDE_PROJECT_DIR"/\`.`,
    );
}

/** A project can turn hooks off but not on again; a local file can do both; only an administrator silences managed ones. */
function hookSwitch(settings: Settings): { off: ConfigNode | undefined; spares: readonly Layer[] } {
  const last = settings
    .all('disableAllHooks')
    .findLast(({ layer, node }) => node.value === true || layer !== 'project');
  if (last?.node.value === true) return { off: last.node, spares: last.layer === 'managed' ? [] : ['managed'] };
  const bare = BARE_MODES.map((name) => settings.whenSet(name)).find(Boolean);
  const managedOnly = settings.anywhere('allowManagedHooksOnly') ?? bare;
  if (managedOnly) return { off: managedOnly, spares: ['managed'] };
  return { off: settings.leftToPlugins('hooks'), spares: ['managed', 'plugin'] };
}

function canFire(loader: Loader, { event, matcher: written, handler }: HookEntry): boolean {
  const { regexes } = loader.site;
  const text = written.string ?? '';
  const matcher = parseMatcher(text, PLAIN_MATCHER);
  const condition = handler.get('if');
  const deadMatcher = TOOL_EVENTS.has(event)
    ? whyMatcherIsDead(text, matcher, TOOLS, regexes)
    : whyNoMomentMatches(event, (subject) => matcherAccepts(matcher, subject, regexes));
  if (deadMatcher) loader.fault('hook-matcher-dead', `The matcher ${code(text)} never fires: ${deadMatcher}.`, written);
  const deadCondition = condition.string && whyConditionIsDead(condition.string, event);
  if (deadCondition)
    loader.fault(
      'hook-matcher-dead',
      `The condition ${code(condition.string ?? '')} never holds: ${deadCondition}.`,
      condition,
    );
  return !deadMatcher && !deadCondition;
}

/** Only for the events whose every subject we know. */
function whyNoMomentMatches(event: string, accepts: (subject: string) => boolean): string | undefined {
  if (event !== 'SessionStart' && event !== 'PreCompact') return undefined;
  const subjects = openOccasions(event, []).flatMap(({ subject }) => subject ?? []);
  return subjects.some(accepts)
    ? undefined
    : `on ${event} it is held against "${subjects.join('|')}". Write one of those, or leave it out`;
}

function whyConditionIsDead(condition: string, event: string): string | undefined {
  if (!TOOL_EVENTS.has(event)) return '`if` applies only to events about a tool call. Remove it';
  const tool = parseRule(condition)?.tool;
  const isOneRule =
    tool !== undefined &&
    !/\)\s*(\|+|&&|,)\s*\w+\(/.test(condition) &&
    (TOOLS.includes(tool) || /^mcp__[^|]*$/.test(tool));
  return isOneRule
    ? undefined
    : '`if` takes exactly one permission rule, such as `Bash(git push *)`. Write one handler for each';
}

export function hookOf({ event, matcher: written, handler, layer, pluginRoot }: HookEntry, site: Site): Hook {
  const matcher = parseMatcher(written.string, PLAIN_MATCHER);
  const text =
    ['command', 'url', 'prompt', 'tool'].map((key) => handler.get(key).string).find((value) => value !== undefined) ??
    '';
  const args = handler.get('args');
  const placed = (word: string): string =>
    withPluginRoot(word, pluginRoot).replaceAll('${CLAUDE_PROJECT_DIR}', () => site.project);
  const shell = handler.get('shell').value === 'powershell' ? 'pwsh' : 'sh';
  const holds = conditionOf(handler.get('if'), layer, site);
  const timeout = handler.get('timeout').value;
  const accepted = new Map<string, boolean>();
  const accepts = (subject: string): boolean => {
    const answer =
      accepted.get(subject) ?? namesOfTool(subject).some((name) => matcherAccepts(matcher, name, site.regexes));
    accepted.set(subject, answer);
    return answer;
  };
  return {
    event,
    kind: handler.get('type').string as Hook['kind'],
    text: [text, ...args.strings()].join(' '),
    argv: args.exists ? [text, ...args.strings()].map(placed) : [shell, '-c', withPluginRoot(text, pluginRoot)],
    env: pluginRoot ? { CLAUDE_PLUGIN_ROOT: pluginRoot } : undefined,
    background: handler.get('async').value === true || handler.get('asyncRewake').value === true,
    failsClosed: handler.get('onFailure').value === 'block',
    timeoutSeconds: typeof timeout === 'number' ? timeout : DEFAULT_TIMEOUT_SECONDS,
    layer,
    at: handler.get(handler.get('command').exists ? 'command' : 'type'),
    firesOn: ({ subject, call }: Occasion) => (subject === undefined || accepts(subject)) && (!call || holds(call)),
  };
}

/** An `if` matches much like a deny rule, but a path belongs to the very tool it names. */
function conditionOf(node: ConfigNode, layer: Rule['layer'], site: Site): (call: ToolCall) => boolean {
  const syntax = parseRule(node.string ?? '');
  if (!syntax) return () => true;
  const rule: Rule = { ...syntax, text: node.string ?? '', list: 'deny', layer, at: node };
  const paths = new PathRules([rule], site, { anyDepth: false, extraDirectories: [] });
  return (call) => {
    if (!namesTool(rule, call.tool)) return false;
    if (rule.content === undefined || isAnyCall(call) || matchesContent(rule, call, site.home, 'condition'))
      return true;
    const path = stringInput(call, 'file_path');
    if (path !== undefined) return paths.match(path) !== undefined;
    // The agent runs the hook on a line that it cannot read, unless the program's name alone settles it.
    return (
      SHELL_TOOLS.has(call.tool) &&
      !/^[^\s*]+(?:[ :]?\*)?$/.test(rule.content) &&
      !isLegible(stringInput(call, 'command') ?? '')
    );
  };
}
