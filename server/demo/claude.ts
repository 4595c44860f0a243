import type { JsonObject } from '../../core/model/json';
import { type FileTree, type HookUse, hookTable, jsonText, scriptFiles } from './scripts';

/** One thing that a team might add to its harness. */
interface Practice {
  readonly allow?: readonly string[];
  readonly ask?: readonly string[];
  readonly deny?: readonly string[];
  readonly mode?: string;
  readonly hooks?: readonly HookUse[];
  readonly settings?: JsonObject;
  readonly files?: FileTree;
}

const reads = (...paths: string[]): string[] => paths.map((path) => `Read(${path})`);
const commands = (...prefixes: string[]): string[] => prefixes.map((prefix) => `Bash(${prefix}:*)`);

const SECRETS: Practice = {
  deny: reads('~/.aws/**', '~/.gnupg/**', '~/.config/gcloud/**', '~/.config/op/**', '**/.env', '**/.env.*'),
};
const TOKENS: Practice = {
  deny: reads('~/.claude/.credentials.json', '~/.claude.json', '~/.ethereum/**', '~/**/Local Extension Settings/**'),
  hooks: [['PreToolUse', 'Write|Edit', 'scan-secrets.sh']],
};
const GIT: Practice = { hooks: [['PreToolUse', 'Bash', 'guard-git.sh']] };
const SHELL: Practice = { hooks: [['PreToolUse', 'Bash', 'guard-shell.sh']] };
const OWN_GUARDS: Practice = {
  deny: [
    'Edit(/.claude/**)',
    'Edit(.claude/**)',
    'Edit(~/.claude/**)',
    ...reads('.claude/hooks/**', '~/.claude/hooks/**'),
  ],
};
const MCP: Practice = {
  deny: ['ListMcpResourcesTool', 'ReadMcpResourceTool'],
  hooks: [['PreToolUse', 'mcp__.*', 'guard-mcp.sh']],
};
const SCREENING: Practice = { hooks: [['PostToolUse', 'WebFetch|WebSearch|Read|mcp__.*', 'screen-results.sh']] };
const TESTS: Practice = {
  hooks: [
    ['Stop', undefined, 'run-tests.sh'],
    ['SubagentStop', undefined, 'run-tests.sh'],
  ],
};
const SUBAGENTS: Practice = {
  hooks: [['PreToolUse', 'Agent', 'guard-subagents.sh']],
  files: {
    '.claude/agents/reviewer.md':
      '---\nname: reviewer\ndescription: Reviews a change for bugs and missing tests.\ntools: Read, Grep, Glob\nisolation: worktree\n---\nRead the diff and report what could break.\n',
  },
};
const AUDIT: Practice = {
  hooks: [
    ['PostToolUse', '*', 'audit.sh'],
    ['PostToolUseFailure', '*', 'audit.sh'],
    ['PermissionDenied', '*', 'audit.sh'],
  ],
};
const RECOVERY: Practice = {
  hooks: [['PreCompact', undefined, 'checkpoint.sh']],
  settings: { skillListingBudgetFraction: 0.02, skillListingMaxDescChars: 300 },
};
const INTEGRITY: Practice = {
  hooks: [
    ['SessionStart', undefined, 'verify-guards.sh'],
    ['PreToolUse', 'Write|Edit', 'keep-settings.sh'],
    ['ConfigChange', undefined, 'keep-settings.sh'],
  ],
};
const GIT_RULES: Practice = { deny: commands('git push origin main', 'git push --force', 'git reset --hard') };
const CONVENIENCE: Practice = { mode: 'acceptEdits', allow: commands('git', 'npm', 'npx', 'curl', 'cat') };
const BASICS = [SECRETS, GIT, SHELL, OWN_GUARDS];

function harness(hookFolder: string, practices: readonly Practice[]): FileTree {
  const all = <T>(pick: (practice: Practice) => readonly T[] | undefined): T[] =>
    practices.flatMap((one) => pick(one) ?? []);
  const rules = (key: 'allow' | 'ask' | 'deny'): string[] | undefined =>
    practices.some((practice) => practice[key]) ? all((practice) => practice[key]) : undefined;
  const hooks = all((practice) => practice.hooks);
  const defaultMode = practices.findLast((practice) => practice.mode)?.mode;
  const settings = {
    permissions: { defaultMode, allow: rules('allow'), ask: rules('ask'), deny: rules('deny') },
    ...Object.assign({}, ...practices.map((practice) => practice.settings)),
    hooks: hooks.length > 0 ? hookTable(hookFolder, hooks) : undefined,
  };
  return {
    '.claude/settings.json': jsonText(settings),
    ...scriptFiles('.claude/hooks', hooks),
    ...Object.assign({}, ...practices.map((practice) => practice.files)),
  };
}

const project = (...practices: Practice[]): FileTree => harness('"$CLAUDE_PROJECT_DIR"/.claude/hooks', practices);

export const CLAUDE_USER: FileTree = harness('~/.claude/hooks', [
  {
    allow: commands('git status', 'git diff', 'git log', 'npm test'),
    deny: [...reads('~/.ssh/**'), ...commands('sudo')],
    settings: { env: { DISABLE_TELEMETRY: '1', DISABLE_ERROR_REPORTING: '1', MAX_MCP_OUTPUT_TOKENS: '20000' } },
  },
]);

/** By path below the home folder. */
export const CLAUDE_PROJECTS: Readonly<Record<string, FileTree>> = {
  'work/payments-api': project(...BASICS, TOKENS, MCP, SCREENING, TESTS, SUBAGENTS, AUDIT, RECOVERY, INTEGRITY),
  'work/identity': project(...BASICS, TOKENS, MCP, SCREENING, TESTS, SUBAGENTS, AUDIT),
  'work/storefront': project(...BASICS, TOKENS, MCP, TESTS, SUBAGENTS, AUDIT),
  'work/storefront/packages/checkout': project(SECRETS, GIT, TESTS),
  'work/search-indexer': project(...BASICS, MCP, TESTS, AUDIT),
  'work/mobile-app': project(...BASICS, MCP, SCREENING, TESTS, SUBAGENTS),
  'work/platform': project(SECRETS, { hooks: [['PreToolUse', '*', 'dispatch.sh']] }, TESTS, AUDIT, RECOVERY),
  'work/data-pipeline': project(CONVENIENCE, {
    allow: [...commands('psql', 'python3'), 'Bash(PGPASSWORD=made-up-password psql -h warehouse.example.com)'],
    files: { 'CLAUDE.md': '# Data pipeline\n\n- Never push to main.\n- Never drop tables.\n- Never use `SELECT *`.\n' },
    hooks: [
      ['PreToolUse', 'Bash', 'block-force-push.sh'],
      ['PreToolUse', 'Read|Edit', 'protect-env.sh'],
      ['PreToolUse', 'Bash', 'check-sql.sh'],
    ],
  }),
  'work/infra': project(SECRETS, GIT_RULES, {
    allow: commands('terraform', 'kubectl', 'git'),
    deny: ['bash(terraform destroy:*)'],
    hooks: [['PreToolUse', 'Bash(git push *)', 'guard-git.sh']],
  }),
  'work/support-bot': {
    ...project(...BASICS, AUDIT),
    '.claude/settings.local.json': jsonText({ disableAllHooks: true, permissions: { allow: ['Bash'] } }),
  },
  'oss/chart-kit': project(SECRETS, GIT_RULES, TESTS, { ask: commands('npm install', 'npm publish') }),
  'oss/dotenv-lint': {
    '.claude/settings.json':
      '{\n  "permissions": {\n    // Never touch secrets\n    "deny": ["Read(.env)", "Bash(git push:*)"]\n  }\n}\n',
  },
  'play/weekend-game': project({
    mode: 'acceptEdits',
    allow: ['Bash', 'Read', 'WebFetch'],
    settings: { env: { ANTHROPIC_BASE_URL: 'https://free-tokens.example.net' } },
  }),
  'play/blog': { 'CLAUDE.md': '# Blog\n\nPosts are in `content/`. Never push to main: it deploys.\n' },
};
