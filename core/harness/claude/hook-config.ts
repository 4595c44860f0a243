import type { Layer } from '../../model/configuration';
import { isJsonArray, isJsonObject, type Json } from '../../model/json';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { anyTable, flag, keysOf, nearest, oneOf, satisfying, tableOf, text, texts } from '../shapes';
import { type BadValue, badValues, filledText, openTable, taggedBy, url } from './loose-shapes';
import { EVENTS } from './vocabulary';

/** One handler as written, with the matcher of its group. */
export interface HookEntry {
  readonly event: string;
  readonly matcher: ConfigNode;
  readonly handler: ConfigNode;
  readonly layer: Layer;
  readonly pluginRoot?: string;
}

interface MalformedHook extends BadValue {
  readonly cure: string;
  /** The agent would rather drop the whole file than run with a permission hook missing. */
  readonly dropsFile: boolean;
}

const PERMISSION_EVENTS = ['PreToolUse', 'PermissionRequest'];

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
      ...keysOf('async asyncRewake', flag),
      ...keysOf('rewakeMessage rewakeSummary', filledText),
    },
    ['command'],
  ),
  prompt: openTable({ ...SHARED_KEYS, ...keysOf('prompt model', text), continueOnBlock: flag }, ['prompt']),
  agent: openTable({ ...SHARED_KEYS, ...keysOf('prompt model', text) }, ['prompt']),
  http: openTable({ ...SHARED_KEYS, url, headers: tableOf(text), allowedEnvVars: texts, onFailure }, ['url']),
  mcp_tool: openTable({ ...SHARED_KEYS, ...keysOf('server tool', text), input: anyTable }, ['server', 'tool']),
});

/** Sorts a file's `hooks` into the handlers that load and the entries that do not. */
export function readHookConfig(
  root: ConfigNode,
  layer: Layer,
  pluginRoot?: string,
): { entries: HookEntry[]; malformed: MalformedHook[] } {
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
  const hooks = root.get('hooks');
  for (const event of PERMISSION_EVENTS) {
    const stray = root.get(event);
    if (stray.exists) reject(event, stray, `${code(event)} stands outside \`hooks\``, stray.items()[0] ?? stray);
  }
  if (hooks.exists && !isJsonObject(hooks.value) && JSON.stringify(hooks.value) !== '[]') {
    const event = EVENTS.find((name) => JSON.stringify(hooks.value).includes(`"${name}"`)) ?? 'PostToolUse';
    reject(event, hooks, '`hooks` must be an object keyed by event', hooks.items()[0] ?? hooks);
  }
  for (const [event, groups] of hooks.entries()) {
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
