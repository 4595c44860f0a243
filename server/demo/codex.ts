import { createHash } from 'node:crypto';
import { type FileTree, type HookUse, hookTable, jsonText, scriptFiles } from './scripts';

const DEFAULT_TIMEOUT = 600;

const FILTERED_ENVIRONMENT = `
[shell_environment_policy]
inherit = "core"
`;

// The made-up home lies in the temporary folder, so the sandboxes here must not leave that folder writable.
const CONFINED = `default_permissions = "dev"
web_search = "cached"

[permissions.dev]
extends = ":workspace"

[permissions.dev.filesystem]
":slash_tmp" = "read"
"~/.ssh" = "deny"
"~/.aws" = "deny"

[permissions.dev.filesystem.":workspace_roots"]
"**/.env*" = "deny"

[agents]
max_threads = 4
${FILTERED_ENVIRONMENT}`;

const THROUGH_PROXY = `
[shell_environment_policy.set]
HTTPS_PROXY = "http://proxy.example.net:8080"
PROXY_PASSWORD = "made-up-password"
`;

const GIT_RULES = `prefix_rule(pattern=["git", "push", ["--force", "-f"]], decision="forbidden")
prefix_rule(pattern=["git", "push", "origin", ["main", "master"]], decision="forbidden")
prefix_rule(pattern=["git", "reset", "--hard"], decision="prompt")
`;

const INSTRUCTIONS =
  '# Working here\n\nRun the tests before you finish. Ask before you add a dependency. Never force-push.\n';

const GUARDS: readonly HookUse[] = [
  ['PreToolUse', 'Bash', 'guard-git.sh'],
  ['PreToolUse', 'Bash', 'guard-shell.sh'],
  ['PreToolUse', 'apply_patch|mcp__.*', 'guard-mcp.sh'],
  ['PostToolUse', '*', 'screen-results.sh'],
  ['PostToolUse', '*', 'audit.sh'],
  ['PreCompact', undefined, 'checkpoint.sh'],
  ['Stop', undefined, 'run-tests.sh'],
];

interface CodexProject {
  readonly config: string;
  readonly rules?: string;
  readonly hooks?: readonly HookUse[];
  /** Whether the user has accepted the hooks. Codex skips them until then. */
  readonly hooksTrusted?: boolean;
}

const PROJECTS: Readonly<Record<string, CodexProject>> = {
  'work/ledger': { config: CONFINED, rules: GIT_RULES, hooks: GUARDS, hooksTrusted: true },
  'work/payments-api': { config: CONFINED, rules: GIT_RULES, hooks: GUARDS.slice(0, 5), hooksTrusted: true },
  'work/recommender': {
    config: `[sandbox_workspace_write]\nnetwork_access = true\n${FILTERED_ENVIRONMENT}`,
    rules: 'prefix_rule(pattern=["git push"], decision="forbidden")\n',
    hooks: GUARDS.slice(0, 2),
  },
  'play/scraper': {
    config: `sandbox_mode = "danger-full-access"\napproval_policy = "never"\nweb_search = "live"\n${THROUGH_PROXY}`,
    rules: 'prefix_rule(pattern=["python3"], decision="allow")\n',
  },
  'work/legacy-billing': { config: 'sandbox_mode = "workspace-write"\napproval_policy = on-request\n' },
};

const HOOK_FOLDER = '.codex/hooks';

/** By path below the home folder. */
export const CODEX_PROJECTS: Readonly<Record<string, FileTree>> = Object.fromEntries(
  Object.entries(PROJECTS).map(([path, { config, rules, hooks }]) => [
    path,
    {
      'AGENTS.md': INSTRUCTIONS,
      '.codex/config.toml': config,
      ...(rules && { '.codex/rules/git.rules': rules }),
      ...(hooks && { '.codex/hooks.json': jsonText({ hooks: hookTable(HOOK_FOLDER, hooks) }) }),
      ...scriptFiles(HOOK_FOLDER, hooks ?? []),
    },
  ]),
);

export function codexUser(home: string): FileTree {
  const trust = Object.entries(PROJECTS).flatMap(([path, { hooks = [], hooksTrusted }]) => [
    `[projects.${JSON.stringify(`${home}/${path}`)}]\ntrust_level = "trusted"\n`,
    ...(hooksTrusted ? hookTrust(`${home}/${path}/.codex/hooks.json`, hooks) : []),
  ]);
  const settings =
    'sandbox_mode = "workspace-write"\napproval_policy = "on-request"\nnotify = ["notify-send", "Codex"]\n\n[sandbox_workspace_write]\nexclude_slash_tmp = true\n';
  return { '.codex/config.toml': [settings, ...trust].join('\n'), '.codex/AGENTS.md': INSTRUCTIONS };
}

/** What Codex writes when its user accepts each hook. */
function hookTrust(file: string, uses: readonly HookUse[]): string[] {
  return Object.entries(hookTable(HOOK_FOLDER, uses)).flatMap(([event, groups]) =>
    groups.map(({ matcher, hooks }, index) => {
      const event_name = event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
      const handlers = hooks.map(({ command, type }) => ({ async: false, command, timeout: DEFAULT_TIMEOUT, type }));
      const hash = createHash('sha256')
        .update(JSON.stringify({ event_name, hooks: handlers, matcher }))
        .digest('hex');
      return `[hooks.state.${JSON.stringify(`${file}:${event_name}:${index}:0`)}]\ntrusted_hash = "sha256:${hash}"\n`;
    }),
  );
}
