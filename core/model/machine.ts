import type { Files } from './files';

export const AGENTS = ['claude-code', 'codex'] as const;
export type Agent = (typeof AGENTS)[number];

export const AGENT_NAMES: Readonly<Record<Agent, string>> = { 'claude-code': 'Claude Code', codex: 'Codex' };

export const SCOPES = ['user', 'project'] as const;
export type Scope = (typeof SCOPES)[number];

/** Runs `work`, stopping it after `milliseconds`. Returns whether it finished. */
export type Deadline = (work: () => void, milliseconds: number) => boolean;

/** All that `core` is told about the computer whose harnesses it grades. */
export interface Machine {
  readonly files: Files;
  readonly home: string;
  /** Where each agent keeps the user's harness. */
  readonly userFolders: Readonly<Record<Agent, string>>;
  /** The agents whose folder a variable names. They behave differently then, even if it names the usual one. */
  readonly relocated?: readonly Agent[];
  /** Where each agent looks for an administrator's settings. */
  readonly managedFolders: Readonly<Record<Agent, string>>;
  readonly isMac?: boolean;
  readonly isWindows?: boolean;
  /** Where programs are installed. Without it, any is taken to be. */
  readonly programFolders?: readonly string[];
  readonly deadline: Deadline;
  /** The date in UTC, as `2027-01-31`. Only the expiry of waivers depends on it. */
  readonly today: () => string;
}

/** What `try` may put in place of the configured permission mode (Claude Code) or sandbox mode (Codex). */
export const MODES = {
  'claude-code': ['default', 'acceptEdits', 'plan', 'dontAsk', 'auto', 'bypassPermissions'],
  codex: ['read-only', 'workspace-write', 'danger-full-access'],
} as const satisfies Record<Agent, readonly string[]>;
