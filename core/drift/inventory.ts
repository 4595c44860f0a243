import type { Harness } from '../harness/harness';
import { nameOf } from '../harness/hooks/consult';
import type { Hook } from '../harness/hooks/hook';
import type { Site } from '../harness/site';
import { serverSettings } from '../mcp/listing';
import { isJsonArray, tryParseJson } from '../model/json';
import { words } from '../model/words';
import { leaningOf } from './directions';
import { secretPlaces } from './exposures';
import type { KeptSetting, Snapshot } from './snapshot';

export type Inventory = Pick<Snapshot, 'settings' | 'awaitsTrust'>;

const COMMON_TOOLS = words(
  'Bash Read Edit Write NotebookEdit Glob Grep WebFetch WebSearch Agent apply_patch mcp__any__tool',
);
const TOOL_EVENT = /ToolUse|^Permission/;
/** Codex lists every trusted project in the user's config, and no project is affected by another's entry. */
const OF_OTHER_PROJECTS = /^projects\./;

/** The settings of a harness in the form in which they are compared. Nothing is redacted yet. */
export function inventoryOf(harness: Harness): KeptSetting[] {
  const { site } = harness;
  const plain = harness
    .configuration()
    .filter(({ key }) => !key.startsWith('hooks.') && !(site.scope === 'project' && OF_OTHER_PROJECTS.test(key)));
  return [
    ...plain.flatMap((setting) => itemsOf(setting, site)),
    ...harness.hooks.all.map(hookSetting),
    ...(site.agent === 'claude-code' ? serverSettings(harness) : []),
    ...secretPlaces(harness),
  ];
}

/** Codex gives a list as one value. Where order means nothing, each item stands alone. */
function itemsOf(setting: KeptSetting, { agent }: Site): KeptSetting[] {
  const leaning = leaningOf(agent, setting.key);
  const isList = agent === 'codex' && (leaning === 'grants' || leaning === 'guards');
  const items = isList && !setting.key.startsWith('rules.') ? tryParseJson(setting.value) : undefined;
  return isJsonArray(items)
    ? items.map((item) => ({ ...setting, value: typeof item === 'string' ? item : JSON.stringify(item) }))
    : [setting];
}

function hookSetting(hook: Hook): KeptSetting {
  const { event, text, layer, at, background } = hook;
  const tools = TOOL_EVENT.test(event)
    ? COMMON_TOOLS.filter((subject) => hook.firesOn({ event, subject, fields: {} }))
    : [];
  const name = nameOf(hook).replace(/^`|`$/g, '');
  return { key: `hooks.${event}`, value: text, layer, file: at.file, line: at.line, hook: { name, tools, background } };
}
