import type { Harness } from '../harness/harness';
import { redirectionBy } from '../harness/redirects';
import { storedIn } from '../harness/stored-secrets';
import type { AgentHarness } from '../harness/written-config';
import type { Change } from '../model/drift';
import { code } from '../model/words';
import { SECRET } from '../private-values';
import type { KeptSetting } from './snapshot';
import { quoted } from './wording';

export type ExposureChange = Change & {
  readonly kind: 'secret' | 'startup';
  readonly file: string;
  readonly line: number;
};

/** No setting of an agent's: its value names a place that holds a secret. */
export const SECRET_PLACE = 'secrets.place';
const RULE = /^(?:permissions\.(allow|ask|deny)|rules\.(\w+))$/;
const STARTUP_EVENT = /^hooks\.(SessionStart|Setup|InstructionsLoaded)$/;
const STARTUP_COMMAND =
  /^(?:\w+Helper|awsCredentialExport|(?:aws|gcp)AuthRefresh|(?:statusLine|fileSuggestion)\.command|mcp_servers\..+\.command)$/;

/** The list that a rule is in, such as `deny`. Undefined for any other setting. */
export function ruleListOf(key: string): string | undefined {
  const [, claudeList, codexList] = RULE.exec(key) ?? [];
  return claudeList ?? codexList;
}

export function isStartupHook({ key }: KeptSetting): boolean {
  return STARTUP_EVENT.test(key);
}

/** A redacted value cannot be told from a placeholder, so secrets are noted beforehand. A rule speaks for itself. */
export function secretPlaces(harness: Harness): KeptSetting[] {
  return storedIn(harness as AgentHarness)
    .filter(({ place, at }) => !place.endsWith(' rule') && !at.file.endsWith('.rules'))
    .map(({ place, at }) => ({ key: SECRET_PLACE, value: place, layer: harness.site.scope, ...at }));
}

/** What is alarming about a setting by its mere presence, if anything is. */
export function exposureOf(setting: KeptSetting): ExposureChange | undefined {
  const { key, value, file, line } = setting;
  if (key === SECRET_PLACE)
    return { kind: 'secret', direction: 'weaker', summary: `${value} holds a secret`, file, line };
  const list = ruleListOf(key);
  if (list && value.includes(SECRET))
    return { kind: 'secret', direction: 'weaker', summary: `${list} rule ${quoted(value)} holds a secret`, file, line };
  const summary = startupSummary(setting);
  return summary ? { kind: 'startup', direction: 'weaker', summary, file, line } : undefined;
}

function startupSummary({ key, value, layer }: KeptSetting): string | undefined {
  if (key === 'enableAllProjectMcpServers' && value === 'true')
    return `${code(key)} starts every server in \`.mcp.json\` on opening the repository`;
  // The same in a user's or an administrator's settings is their own choice.
  if (layer !== 'project' && layer !== 'local') return undefined;
  const event = STARTUP_EVENT.exec(key)?.[1];
  if (event) return `a ${event} hook runs ${quoted(value)} on opening the repository`;
  if (STARTUP_COMMAND.test(key)) return `${quoted(key)} runs ${quoted(value)} on opening the repository`;
  if (key === 'enabledMcpjsonServers') return `the MCP server ${quoted(value)} starts on opening the repository`;
  const redirection = redirectionBy(key, value);
  return redirection && `the project's ${code(key.replace(/^env\./, ''))} ${redirection} ${quoted(value)}`;
}
