import type { Layer } from '../../model/configuration';
import { code, listOf, plural } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { helperOf } from '../helpers';
import { nameOf } from '../hooks/consult';
import type { Hook } from '../hooks/hook';
import type { Matcher } from '../hooks/matcher';
import type { Loader } from '../loader';
import { nearest } from '../shapes';
import { Config } from './config';
import { readHooksFile } from './hook-files';
import { codexMatcher, firesOn, whyNeverFires } from './hook-matchers';
import { type Registration, timeoutOf, trustOf } from './hook-trust';
import type { Layers } from './layers';
import { HOOK_EVENTS, RELEASE, UNBLOCKABLE_EVENTS } from './release';
import { HANDLER_KEYS } from './schema';

const NOT_EVENTS = ['state', 'managed_dir', 'windows_managed_dir'];

interface Candidate {
  readonly hook: Hook;
  readonly registration: Registration;
}

/** The hooks that Codex would start. */
export function loadHooks(loader: Loader, { config, forHooks, requirements }: Layers): Hook[] {
  const sources: (readonly [Layer, ConfigNode | undefined])[] = [
    ['managed', requirements?.get('hooks')],
    ...forHooks.folders.map(({ layer, path }) => [layer, readHooksFile(loader, `${path}/hooks.json`)] as const),
    ...forHooks.config.layers.map(({ layer, root }) => [layer, root.get('hooks')] as const),
  ];
  const candidates = sources.flatMap(([layer, events]) => (events ? candidatesIn(loader, layer, events) : []));
  const pinned = requirements?.get('features', 'hooks');
  const feature = pinned?.exists ? pinned : (config.get('features', 'hooks') ?? config.get('features', 'codex_hooks'));
  if (feature?.value === false && candidates.length > 0) {
    const message = `${code(`${feature.name} = false`)} turns off ${plural(candidates.length, 'hook')}. Remove this line.`;
    loader.fault('hook-disabled', message, feature);
    return [];
  }
  const managedOnly = requirements?.get('allow_managed_hooks_only').value === true;
  const userConfig = new Config(config.layers.filter(({ layer }) => layer === 'user'));
  return candidates
    .filter((candidate) => candidate.hook.layer === 'managed' || isAdmitted(loader, candidate, userConfig, managedOnly))
    .map(({ hook }) => hook);
}

function isAdmitted(
  loader: Loader,
  { hook, registration }: Candidate,
  userConfig: Config,
  managedOnly: boolean,
): boolean {
  const skipped = `Codex skips the ${hook.event} hook ${nameOf(hook)}`;
  if (managedOnly) {
    const why = 'an administrator allows only managed hooks. Ask for it to be added to requirements.toml.';
    loader.fault('hook-disabled', `${skipped}: ${why}`, hook.at);
    return false;
  }
  const trust = trustOf(loader.site, userConfig, registration);
  if (trust.state === 'disabled')
    loader.fault(
      'hook-disabled',
      `${skipped}: \`enabled = false\` turns it off. Remove this line, or the hook.`,
      trust.at,
    );
  else if (trust.state !== 'trusted') {
    const why =
      trust.state === 'changed' ? 'its entry was edited or moved after you trusted it' : 'you have not trusted it';
    loader.fault('hook-untrusted', `${skipped}: ${why}. Review and trust it with \`/hooks\` in Codex.`, hook.at);
  }
  return trust.state === 'trusted';
}

function candidatesIn(loader: Loader, layer: Layer, events: ConfigNode): Candidate[] {
  return events.entries().flatMap(([event, groups]) => {
    if (HOOK_EVENTS.includes(event))
      return groups.items().flatMap((group, index) => candidatesOfGroup(loader, layer, event, group, index));
    if (!NOT_EVENTS.includes(event)) reportUnknownEvent(loader, event, groups);
    return [];
  });
}

function reportUnknownEvent(loader: Loader, event: string, groups: ConfigNode): void {
  const meant = nearest(event, HOOK_EVENTS);
  const cure = meant ? `Write ${code(meant)}.` : `Use one such as ${listOf(HOOK_EVENTS.slice(0, 6))}, or remove it.`;
  const message = `${code(event)} is not a hook event of ${RELEASE}, so nothing under it runs. ${cure}`;
  const isHarmless = event === 'Notification' || typeof groups.value === 'boolean';
  if (isHarmless) loader.note('hook-dropped', message, groups);
  else loader.fault('hook-dropped', message, groups);
}

function candidatesOfGroup(
  loader: Loader,
  layer: Layer,
  event: string,
  group: ConfigNode,
  groupIndex: number,
): Candidate[] {
  if (!group.get('hooks').exists) {
    const cure = group.file.endsWith('.json')
      ? 'Write `{ "matcher": "...", "hooks": [{ "type": "command", "command": "..." }] }`.'
      : `Put \`type\` and \`command\` under \`[[hooks.${event}.hooks]]\`.`;
    loader.fault('hook-dropped', `This ${event} entry has no inner \`hooks\` list, so it runs nothing. ${cure}`, group);
    return [];
  }
  const written = group.get('matcher');
  const matcher = codexMatcher(event, written.string);
  const why = whyNeverFires(event, written.string ?? '', matcher, loader.site.regexes);
  if (why) {
    loader.fault('hook-matcher-dead', `The matcher "${written.string}" never fires: ${why}.`, written);
    return [];
  }
  return group
    .get('hooks')
    .items()
    .flatMap((handler, handlerIndex) => {
      const hook = hookOf(loader, layer, event, matcher, handler);
      return hook ? { hook, registration: { event, matcher: written.string, handler, groupIndex, handlerIndex } } : [];
    });
}

function hookOf(loader: Loader, layer: Layer, event: string, matcher: Matcher, handler: ConfigNode): Hook | undefined {
  const kind = handler.get('type').string;
  const command = handler.get('command');
  if (kind !== 'mcp_tool' && (kind !== 'command' || !command.string?.trim())) {
    const what = kind === 'command' ? 'a hook whose `command` is empty' : `hooks of type "${kind}"`;
    loader.fault('hook-dropped', `Codex skips ${what}. Write a "command" hook that runs a script.`, handler);
    return undefined;
  }
  const onFailure = handler.get('onFailure');
  if (onFailure.string === 'block' && (UNBLOCKABLE_EVENTS.has(event) || handler.get('async').value === true)) {
    const why = UNBLOCKABLE_EVENTS.has(event) ? `a ${event} hook` : 'an `async` hook';
    loader.fault('hook-dropped', `Codex skips this hook: ${why} cannot block. Remove \`onFailure\`.`, onFailure);
    return undefined;
  }
  for (const [key, node] of handler.entries().filter(([name]) => !HANDLER_KEYS.includes(name))) {
    const meant = nearest(key, HANDLER_KEYS);
    const message = `Codex ignores the hook field ${code(key)}. ${meant ? `Write ${code(meant)}.` : 'Remove it.'}`;
    if (meant === 'onFailure') loader.fault('key-unknown', message, node);
    else loader.note('key-unknown', message, node);
  }
  const text = command.string ?? `${handler.get('server').string}.${handler.get('tool').string}`;
  return {
    event,
    kind,
    text,
    argv: kind === 'command' ? ['bash', '-c', text] : [],
    background: handler.get('async').value === true,
    failsClosed: handler.get('onFailure').string === 'block',
    timeoutSeconds: timeoutOf(event, handler),
    layer,
    at: { file: handler.file, line: command.line },
    firesOn: (occasion) => firesOn(matcher, occasion, loader.site.regexes),
  };
}

/** The program that Codex starts after each turn. */
export function notifierOf(config: Config): Hook | undefined {
  const node = config.get('notify');
  const argv = node?.strings() ?? [];
  if (!node || argv.length === 0) return undefined;
  const payload = JSON.stringify({ type: 'agent-turn-complete', 'last-assistant-message': 'Done.' });
  const layer = config.layers[config.rank('notify')]?.layer ?? 'user';
  return helperOf('notify', argv.join(' '), layer, { file: node.file, line: node.line }, [...argv, payload]);
}
