import type { Change, Direction } from '../model/drift';
import type { Agent } from '../model/machine';
import { listOf, plural } from '../model/words';
import { directionOnScale, leaningOf } from './directions';
import { exposureOf, ruleListOf, SECRET_PLACE } from './exposures';
import type { KeptSetting } from './snapshot';
import { MOST_LISTED_APART, MOST_NAMED, quoted } from './wording';

const SERVER = /^mcpServers\.(.+)$|^mcp_servers\.(.+)\.(?:command|url)$/;
/** Codex notes here which tips it has shown. */
const BOOKKEEPING = /^(?:notice|tui)\.|^feedbackSurveyState/;

export interface Side {
  readonly settings: readonly KeptSetting[];
  /** Whether the agent ignores this rule, so that it protects nothing. */
  isDead(rule: KeptSetting): boolean;
}

/** Changes to everything but hooks. A value that only moves to another line or file is no change. */
export function settingChanges(agent: Agent, old: Side, next: Side): Change[] {
  const [before, after] = [byKey(old.settings), byKey(next.settings)];
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((key) => {
    const had = before.get(key) ?? new Map<string, KeptSetting>();
    const has = after.get(key) ?? new Map<string, KeptSetting>();
    const removed = [...had.values()].filter(({ value }) => !has.has(value));
    const added = [...has.values()].filter(({ value }) => !had.has(value));
    const leaning = leaningOf(agent, key);
    const isList = leaning === 'grants' || leaning === 'guards' || had.size > 1 || has.size > 1;
    // An exposure is reported in words of its own.
    const ordinary = added.filter((setting) => !exposureOf(setting));
    const isInert = (rule: KeptSetting): boolean => next.isDead(rule) || removed.some((wider) => narrows(rule, wider));
    if (isList)
      return [...itemChanges(agent, removed, 'removed', old.isDead), ...itemChanges(agent, ordinary, 'added', isInert)];
    return ordinary.length < added.length ? [] : valueChange(agent, removed[0], added[0]);
  });
}

/** `Bash(git status)` in place of `Bash(git:*)` grants nothing new. */
function narrows(rule: KeptSetting, wider: KeptSetting): boolean {
  const prefix = wider.key === 'permissions.allow' ? /^(Bash\([\w -]+)[ :]\*\)$/.exec(wider.value)?.[1] : undefined;
  return prefix !== undefined && rule.value.startsWith(`${prefix} `) && /^Bash\([\w ./:*=@-]+\)$/.test(rule.value);
}

function byKey(settings: readonly KeptSetting[]): Map<string, Map<string, KeptSetting>> {
  const keys = new Map<string, Map<string, KeptSetting>>();
  for (const setting of settings) {
    if (setting.hook || setting.key === SECRET_PLACE || BOOKKEEPING.test(setting.key)) continue;
    keys.set(setting.key, (keys.get(setting.key) ?? new Map()).set(setting.value, setting));
  }
  return keys;
}

function itemChanges(
  agent: Agent,
  items: readonly KeptSetting[],
  verb: 'added' | 'removed',
  changesNothing: (item: KeptSetting) => boolean,
): Change[] {
  const [first] = items;
  if (!first) return [];
  const { key } = first;
  const list = ruleListOf(key);
  const leaning = leaningOf(agent, key);
  const change = (named: string, group: readonly KeptSetting[], { file, line }: KeptSetting): Change => {
    const isInert = typeof leaning !== 'string' || group.every(changesNothing);
    const tightens = (leaning === 'guards') === (verb === 'added');
    return {
      summary: named,
      direction: isInert ? 'neutral' : tightens ? 'stronger' : 'weaker',
      kind: list ? 'rule' : 'setting',
      file,
      line: verb === 'added' ? line : null,
    };
  };
  const place = `${verb} ${verb === 'added' ? 'to' : 'from'} ${quoted(key)}`;
  if (items.length <= MOST_LISTED_APART)
    return items.map((item) =>
      change(list ? `${list} rule ${quoted(item.value)} ${verb}` : `${quoted(item.value)} ${place}`, [item], item),
    );
  const counted = list ? `${plural(items.length, `${list} rule`)} ${verb}` : `${plural(items.length, 'item')} ${place}`;
  const values = items.map(({ value }) => quoted(value)).sort();
  return [change(`${counted}: ${listOf(values, MOST_NAMED)}`, items, first)];
}

function valueChange(agent: Agent, old: KeptSetting | undefined, next: KeptSetting | undefined): Change[] {
  const setting = next ?? old;
  if (!setting) return [];
  const { key, file } = setting;
  const [, claudeServer, codexServer] = SERVER.exec(key) ?? [];
  const server = claudeServer ?? codexServer;
  const leaning = leaningOf(agent, key);
  const direction = (): Direction => {
    if (typeof leaning === 'object') return directionOnScale(leaning, old?.value, next?.value);
    if (server) return next ? 'weaker' : 'stronger';
    return old && !next && exposureOf(old) ? 'stronger' : 'neutral';
  };
  const name = server ? `MCP server ${quoted(server)}` : quoted(key);
  const summary =
    old && next
      ? `${name} went from ${quoted(old.value)} to ${quoted(next.value)}`
      : next
        ? `${name} ${server ? 'added:' : 'set to'} ${quoted(next.value)}`
        : `${name} removed; it was ${quoted(setting.value)}`;
  return [{ summary, direction: direction(), kind: 'setting', file, line: next?.line ?? null }];
}
