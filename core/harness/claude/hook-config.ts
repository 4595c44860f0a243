import type { Layer } from '../../model/configuration';
import { isJsonArray, isJsonObject, type Json } from '../../model/json';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { anyTable, flag, keysOf, nearest, oneOf, satisfying, tableOf, text, texts } from '../shapes';
import { type BadValue, badValues, filledText, openTable, taggedBy, url } from './loose-shapes';
import { looksLikeGroup, strayUnderEvent } from './stray-guards';
import { EVENTS, PERMISSION_EVENTS } from './vocabulary';

/** One handler as written, with the matcher of its group. */
export interface HookEntry {
  readonly event: string;
  readonly matcher: ConfigNode;
  readonly handler: ConfigNode;
  readonly layer: Layer;
  readonly pluginRoot?: string;
}

export interface MalformedHook extends BadValue {
  readonly cure: string;
  /** The agent would rather drop the whole file than run with a permission hook missing. */
  readonly dropsFile: boolean;
}

interface HookConfig {
  readonly entries: readonly HookEntry[];
  readonly malformed: readonly MalformedHook[];
}

const SHARED_KEYS = {
  ...keysOf('if statusMessage', text),
  timeout: satisfying(
    'a positive number of seconds, without quotes',
    (value) => typeof value === 'number' && value > 0,
  ),
  once: flag,
};
const onFailure = oneOf('continue', 'block');

const HANDLER = taggedBy('type', {
  command: openTable(
    {
      ...SHARED_KEYS,
      command: text,
      args: texts,
      shell: oneOf('bash', 'powershell'),
      onFailure,
      ...keysOf('async asyncRewake holdsTools', flag),
      ...keysOf('rewakeMessage rewakeSummary', filledText),
    },
    ['command'],
  ),
  prompt: openTable({ ...SHARED_KEYS, ...keysOf('prompt model', text), continueOnBlock: flag }, ['prompt']),
  agent: openTable({ ...SHARED_KEYS, ...keysOf('prompt model', text) }, ['prompt']),
  http: openTable({ ...SHARED_KEYS, url, headers: tableOf(text), allowedEnvVars: texts, onFailure }, ['url']),
  mcp_tool: openTable({ ...SHARED_KEYS, ...keysOf('server tool', text), input: anyTable }, ['server', 'tool']),
});

/** Sorts a table of events into the handlers that load and the entries that do not. */
export function readHookTable(hooks: ConfigNode, layer: Layer, pluginRoot?: string): HookConfig {
  const entries: HookEntry[] = [];
  const malformed: MalformedHook[] = [];
  const reject = (event: string, node: ConfigNode, problem: string, group: ConfigNode): void => {
    malformed.push({
      node,
      problem,
      cure: `Write ${code(correctedBlock(event, group))}.`,
      dropsFile: PERMISSION_EVENTS.includes(event),
    });
  };
  const eventless =
    hooks.items().find(({ value }) => isJsonObject(value) || isJsonArray(value)) ?? (looksLikeGroup(hooks) && hooks);
  if (eventless || (hooks.exists && !isJsonObject(hooks.value) && JSON.stringify(hooks.value) !== '[]')) {
    const event = EVENTS.find((name) => JSON.stringify(hooks.value).includes(`"${name}"`)) ?? 'PreToolUse';
    const cure = `Write ${code(correctedBlock(event, eventless || hooks))}.`;
    const problem = '`hooks` must be an object keyed by event';
    return { entries, malformed: [{ node: hooks, problem, cure, dropsFile: Boolean(eventless) }] };
  }
  for (const [event, groups] of hooks.entries()) {
    const stray = strayUnderEvent(event, groups);
    if (stray) malformed.push(misplaced(stray));
    if (groups.value === null) continue;
    if (!EVENTS.includes(event)) {
      const meant = nearest(event, EVENTS);
      const cure = meant ? `Write ${code(meant)}.` : 'Use an event such as `PreToolUse`, `PostToolUse` or `Stop`.';
      if (typeof groups.value === 'object' && !/^[_$/]/.test(event))
        malformed.push({ node: groups, problem: `${code(event)} is not a hook event`, cure, dropsFile: false });
      continue;
    }
    if (!isJsonArray(groups.value)) reject(event, groups, `${code(groups.name)} must be a list`, groups);
    for (const group of groups.items()) {
      const [matcher, handlers] = [group.get('matcher'), group.get('hooks')];
      if (matcher.exists && matcher.string === undefined)
        reject(event, matcher, `${code(matcher.name)} must be a string`, group);
      else if (!isJsonArray(handlers.value))
        reject(event, group, `${code(group.name)} has no inner \`hooks\` list`, group);
      else
        for (const handler of handlers.items()) {
          const [flaw] = badValues(HANDLER(handler));
          if (flaw)
            reject(
              event,
              flaw.node,
              flaw.problem,
              group.withValue({ matcher: matcher.value ?? '', hooks: [handler.value ?? null] }),
            );
          else entries.push({ event, matcher, handler, layer, pluginRoot });
        }
    }
  }
  return { entries, malformed };
}

/** Moving one that was parked under some other key would switch it on, which its owner may not want. */
export function misplaced(node: ConfigNode): MalformedHook {
  const [parent = 'hooks', key] = [node.path.at(-2), String(node.path.at(-1))];
  const isMeantToRun = PERMISSION_EVENTS.includes(key) && /^hooks?$/i.test(String(parent));
  return {
    node,
    problem: `${code(node.name)} looks like a hook, but stands where none is read`,
    cure: isMeantToRun ? `Write it as ${code(`hooks.${key}`)}.` : 'Put it under its event in `hooks`, or remove it.',
    dropsFile: true,
  };
}

function correctedBlock(event: string, group: ConfigNode): string {
  const handler = group.get('hooks').items()[0] ?? group;
  const command = handler.get('command').string ?? handler.string ?? 'your command';
  const matcher =
    group.get('matcher').string ??
    stringsIn(group.get('matcher').value)
      .filter((name) => /^[A-Z]\w+$/.test(name))
      .join('|');
  return `"hooks": ${JSON.stringify({ [event]: [{ ...(matcher ? { matcher } : {}), hooks: [{ type: 'command', command }] }] })}`;
}

function stringsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
