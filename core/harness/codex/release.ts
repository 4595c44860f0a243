import { wordSet, words } from '../../model/words';

/** The release whose behaviour the tables of this folder describe. */
export const RELEASE = 'Codex 0.177.3';

/** Keys that a project's config cannot set. */
export const USER_ONLY_KEYS = wordSet(
  'notify otel profile profiles projects model_provider model_providers openai_base_url chatgpt_base_url',
);

export const HOOK_EVENTS = words(`PreToolUse PermissionRequest PostToolUse UserPromptSubmit Stop SessionStart SessionEnd
  PreCompact PostCompact PreModelRequest PostModelRequest SubagentStart SubagentStop Interrupt`);

export const MATCHERLESS_EVENTS = wordSet('Stop UserPromptSubmit Interrupt PreModelRequest PostModelRequest');
/** Hooks on these events get a second by default, and three at most. */
export const BRIEF_EVENTS = wordSet('SessionEnd Interrupt');
/** Only hooks on these events can add context, so only they keep an `additionalContextLimit`. */
export const CONTEXT_EVENTS = wordSet('PreToolUse PostToolUse SessionStart SubagentStart UserPromptSubmit');
/** A hook on one of these is dropped if it has `onFailure = "block"`. */
export const UNBLOCKABLE_EVENTS = wordSet('SessionEnd PreModelRequest PostModelRequest');

/** The built-in tools that hooks see, each with the other names that a matcher may give it. */
export const TOOL_ALIASES: ReadonlyMap<string, readonly string[]> = new Map([
  ['Bash', []],
  ['apply_patch', ['Edit', 'Write']],
  ['view_image', []],
  ['update_plan', []],
  ['spawn_agent', ['Agent']],
]);

/** Folders that stay read-only directly inside a writable root. */
export const PROTECTED_FOLDERS = words('.git .codex .agents .aws');

/** Programs whose bare "always allow" line is deleted from `default.rules` when this release first starts. */
export const MIGRATED_PROGRAMS = words('git rm sudo bash node python3');

export const DEFAULT_HOOK_TIMEOUT_SECONDS = 600;
export const DEFAULT_SUBAGENT_LIMIT = 3;
export const DEFAULT_INSTRUCTION_BYTES = 32_768;
