import type { Change, Direction } from '../model/drift';
import { code, listOf, plural } from '../model/words';
import { exposureOf, isStartupHook } from './exposures';
import type { KeptSetting } from './snapshot';
import { hookName, MOST_NAMED, quoted } from './wording';

type HookSetting = KeptSetting & Required<Pick<KeptSetting, 'hook'>>;

/** Events whose hooks can refuse something. */
const GUARDING = /^hooks\.(?:PreToolUse|UserPromptSubmit|ConfigChange|(?:Subagent)?Stop)$/;

export function hookChanges(old: readonly KeptSetting[], next: readonly KeptSetting[]): Change[] {
  const [before, after] = [hooksIn(old), hooksIn(next)];
  const removed = new Set([...before].flatMap(([id, hook]) => (after.has(id) ? [] : hook)));
  const added: HookSetting[] = [];
  const altered: Change[] = [];
  for (const [id, hook] of after) {
    const earlier =
      before.get(id) ?? [...removed].find((one) => one.key === hook.key && one.hook.name === hook.hook.name);
    if (earlier) {
      removed.delete(earlier);
      altered.push(...alterations(earlier, hook));
    } else if (!exposureOf(hook)) added.push(hook);
  }
  const wasUseful = (hook: HookSetting): boolean => hook.key !== 'hooks.Notification' && !isStartupHook(hook);
  return [
    ...counted([...removed], 'removed', (hooks) => (hooks.some(wasUseful) ? 'weaker' : 'neutral')),
    ...counted(added, 'added', (hooks) => (hooks.some(({ key }) => GUARDING.test(key)) ? 'stronger' : 'neutral')),
    ...altered,
  ];
}

/** One command on one event is one hook, however its matchers are grouped. */
function hooksIn(settings: readonly KeptSetting[]): Map<string, HookSetting> {
  const hooks = new Map<string, HookSetting>();
  for (const { hook, ...setting } of settings) {
    if (!hook) continue;
    const id = `${setting.key} ${setting.value}`;
    const twin = hooks.get(id)?.hook;
    const tools = [...new Set([...(twin?.tools ?? []), ...hook.tools])];
    hooks.set(id, { ...setting, hook: { ...hook, tools, background: hook.background && (twin?.background ?? true) } });
  }
  return hooks;
}

function eventOf({ key }: HookSetting): string {
  return key.replace('hooks.', '');
}

function counted(
  hooks: readonly HookSetting[],
  verb: 'added' | 'removed',
  directionOf: (hooks: readonly HookSetting[]) => Direction,
): Change[] {
  return [...new Set(hooks.map(({ file }) => file))].map((file) => {
    const inFile = hooks.filter((hook) => hook.file === file);
    const names = inFile.map((one) => `${hookName(one.hook.name)} (${eventOf(one)})`).sort();
    return {
      summary: `${plural(inFile.length, 'hook')} ${verb}: ${listOf(names, MOST_NAMED)}`,
      direction: directionOf(inFile),
      kind: 'hook',
      file,
      line: verb === 'added' ? (inFile[0]?.line ?? null) : null,
    };
  });
}

function alterations(old: HookSetting, next: HookSetting): Change[] {
  const changes: Change[] = [];
  const tell = (what: string, direction: Direction): void => {
    const summary = `the ${eventOf(next)} hook ${hookName(next.hook.name)} ${what}`;
    changes.push({ summary, direction, kind: 'hook', file: next.file, line: next.line });
  };
  const only = (one: HookSetting, other: HookSetting): string =>
    listOf(
      one.hook.tools
        .filter((tool) => !other.hook.tools.includes(tool))
        .map((tool) => (tool.startsWith('mcp__') ? 'MCP tools' : code(tool))),
    );
  if (old.value !== next.value && !exposureOf(next)) tell(`now runs ${quoted(next.value)}`, 'neutral');
  if (only(old, next)) tell(`no longer sees ${only(old, next)}`, 'weaker');
  if (only(next, old)) tell(`now sees ${only(next, old)}`, 'stronger');
  const guards = GUARDING.test(next.key);
  if (next.hook.background && !old.hook.background) tell('now runs in the background', guards ? 'weaker' : 'neutral');
  if (old.hook.background && !next.hook.background) tell('is now waited for', guards ? 'stronger' : 'neutral');
  return changes;
}
