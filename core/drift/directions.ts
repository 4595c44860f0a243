import type { Direction } from '../model/drift';
import type { Agent } from '../model/machine';
import { words } from '../model/words';

/** The values of a setting from the weakest to the strongest, and the one that holds while it is unset. */
interface Scale {
  readonly order: readonly string[];
  readonly unset: string;
}

/** Each item of a list either lets more through or less. */
type Leaning = 'grants' | 'guards' | Scale;

type Table = readonly (readonly [key: RegExp, leaning: Leaning])[];

const scale = (order: string, unset: string): Scale => ({ order: words(order), unset });
const OFF_UNLESS_LOOSENED = scale('true false', 'false');
const ON_UNLESS_TIGHTENED = scale('true false', 'true');
const OFF_UNLESS_TIGHTENED = scale('false true', 'false');
const ON_UNLESS_LOOSENED = scale('false true', 'true');

const CLAUDE: Table = [
  [/^permissions\.(?:deny|ask)$|^autoMode\.(?:soft|hard)_deny$|^(?:disabledMcpjson|deniedMcp)Servers$/, 'guards'],
  [/^permissions\.(?:allow|additionalDirectories|blockReadsExemptPaths)$|^autoMode\.allow$/, 'grants'],
  [/^(?:enabledMcpjsonServers|httpHookAllowedEnvVars)$/, 'grants'],
  [/^permissions\.defaultMode$/, scale('bypassPermissions auto acceptEdits default|manual plan|dontAsk', 'default')],
  [/^(?:permissions\.)?disable(?:BypassPermissions|Auto)Mode$/, scale('unset disable', 'unset')],
  [/^permissions\.(?:block\w+OutsideWorkingDirectories|denyInsteadOfPrompting)$/, OFF_UNLESS_TIGHTENED],
  [/^sandbox\.(?:enabled|failIfUnavailable|network\.strictAllowlist)$/, OFF_UNLESS_TIGHTENED],
  [/(?:^|\.)allowManaged\w+Only$|^(?:disableSkillShellExecution|autoMode\.classifyAllShell)$/, OFF_UNLESS_TIGHTENED],
  [/^sandbox\.(?:allowUnsandboxedCommands|autoAllowBashIfSandboxed)$/, ON_UNLESS_TIGHTENED],
  [/^sandbox\.(?:enableWeaker\w+|allowAppleEvents|filesystem\.disabled)$/, OFF_UNLESS_LOOSENED],
  [/^sandbox\.network\.allow(?:AllUnixSockets|LocalBinding)$/, OFF_UNLESS_LOOSENED],
  [/^sandbox\.(?:excludedCommands|\w+\.allow(?:Write|Read|edDomains|UnixSockets|LocalPorts|MachLookup)?)$/, 'grants'],
  [/^sandbox\.(?:\w+\.(?:deny(?:Write|Read)?|deniedDomains|ask)|credentials\.\w+)$/, 'guards'],
  [/^(?:disableAllHooks|enableAllProjectMcpServers|skipWebFetchPreflight)$/, OFF_UNLESS_LOOSENED],
  [/^skip(?:DangerousMode|Auto)PermissionPrompt$/, OFF_UNLESS_LOOSENED],
  [/^fileCheckpointingEnabled$/, ON_UNLESS_LOOSENED],
  [/^env\.(?:DISABLE_(?:TELEMETRY|ERROR_REPORTING)|CLAUDE_CODE_SUBPROCESS_ENV_SCRUB)$/, scale('0|false 1|true', '0')],
];

const CODEX: Table = [
  [/^rules\.(?:forbidden|prompt)$|^shell_environment_policy\.exclude$|\.disabled_tools$|\.deny_read$/, 'guards'],
  [/^rules\.allow$|^sandbox_workspace_write\.writable_roots$/, 'grants'],
  [/^sandbox_mode$/, scale('danger-full-access workspace-write read-only', 'workspace-write')],
  [/^default_permissions$/, scale(':danger-full-access :workspace :read-only', ':workspace')],
  [/^approval_policy$/, scale('never on-failure on-request untrusted', 'on-request')],
  [/^approvals_reviewer$/, scale('auto_review|guardian_subagent user', 'user')],
  [/^web_search$/, scale('live indexed cached disabled', 'cached')],
  [/^sandbox_workspace_write\.network_access$|^permissions\..+\.network\.enabled$/, OFF_UNLESS_LOOSENED],
  [/^permissions\..+\.network\.(?:dangerously_\w+|allow_local_binding)$/, OFF_UNLESS_LOOSENED],
  [/^sandbox_workspace_write\.exclude_\w+$|^features\.network_proxy(?:\.enabled)?$/, OFF_UNLESS_TIGHTENED],
  [/^(?:permissions|features)\..+\.domains\./, scale('allow none deny', 'none')],
  [/^permissions\..+\.filesystem\./, scale('write read deny|none', 'read')],
  [/^shell_environment_policy\.inherit$/, scale('all core none', 'all')],
  [/^shell_environment_policy\.ignore_default_excludes$/, ON_UNLESS_TIGHTENED],
  [/^projects\..+\.trust_level$/, scale('trusted unset untrusted', 'unset')],
  [/approval_mode$/, scale('approve auto writes prompt', 'auto')],
  [/^features\.(?:codex_)?hooks$/, ON_UNLESS_LOOSENED],
  [/^history\.persistence$/, scale('none save-all', 'save-all')],
];

const TABLES: Readonly<Record<Agent, Table>> = { 'claude-code': CLAUDE, codex: CODEX };

export function leaningOf(agent: Agent, key: string): Leaning | undefined {
  return TABLES[agent].find(([pattern]) => pattern.test(key))?.[1];
}

/** Undefined stands for unset. A value that the scale does not know leans no way. */
export function directionOnScale(
  { order, unset }: Scale,
  old: string | undefined,
  next: string | undefined,
): Direction {
  const [from = -1, to = -1] = [old, next].map((value) =>
    order.findIndex((step) => step.split('|').includes(value ?? unset)),
  );
  return from < 0 || to < 0 ? 'neutral' : directionOfMove(from, to);
}

/** For ranks that rise with strength. */
export function directionOfMove(from: number, to: number): Direction {
  return to === from ? 'neutral' : to < from ? 'weaker' : 'stronger';
}

/** A gain does not make up for a loss. */
export function overallDirection(changes: readonly { readonly direction: Direction }[]): Direction {
  const has = (direction: Direction): boolean => changes.some((change) => change.direction === direction);
  return has('weaker') ? 'weaker' : has('stronger') ? 'stronger' : 'neutral';
}
