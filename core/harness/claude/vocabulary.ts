import { wordSet, words } from '../../model/words';

/** The tables in this folder hold for this release of Claude Code. */
export const RELEASE = '2.1.358';

/** Tools that run without a rule, unless a classifier is there to judge them. */
export const UNASKED_TOOLS = wordSet(`
  Agent AskUserQuestion CronCreate CronDelete CronList EndConversation EnterPlanMode EnterWorktree ExitWorktree ListAgents
  ListMcpResourcesTool LSP PushNotification ReadMcpResourceTool ReportFindings ScheduleWakeup SendMessage Skill TaskCreate
  TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers`);

/** They hand a prompt to another agent or a later turn, which a classifier, where there is one, wants to see. */
export const DELEGATING_TOOLS = wordSet('Agent CronCreate SendMessage');

export const SHELL_TOOLS = wordSet('Bash Monitor');
export const READ_TOOLS = wordSet('Read Grep Glob');
export const EDIT_TOOLS = wordSet('Edit Write NotebookEdit');

export const TOOLS: readonly string[] = [
  ...SHELL_TOOLS,
  ...READ_TOOLS,
  ...EDIT_TOOLS,
  ...UNASKED_TOOLS,
  ...words(
    'Artifact ExitPlanMode PowerShell RemoteTrigger SendUserFile ShareOnboardingGuide Task WebFetch WebSearch Workflow',
  ),
];

export const RETIRED_TOOLS = wordSet('BashOutput KillBash KillShell LS MultiEdit NotebookRead SlashCommand TodoRead');

const ALIASES: Readonly<Record<string, string>> = { Agent: 'Task', Monitor: 'Bash' };

/** The names under which rules and matchers catch a tool. */
export function namesOfTool(tool: string): string[] {
  const alias = Object.hasOwn(ALIASES, tool) ? ALIASES[tool] : undefined;
  return alias ? [tool, alias] : [tool];
}

export const EVENTS: readonly string[] = words(`
  PreToolUse PostToolUse PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied Notification UserPromptSubmit
  UserPromptExpansion SessionStart SessionEnd Setup Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact
  PostCompact PreModelSwitch PostModelSwitch TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange
  WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged FileChanged DirectoryAdded MessageDisplay PreSkillShellCommand`);

export const PERMISSION_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest'];

/** Events on which exit 2 stops or redirects the agent. */
export const BLOCKING_EVENTS = wordSet(`
  PreToolUse PostToolUse PostToolUseFailure PostToolBatch UserPromptSubmit UserPromptExpansion Stop SubagentStop PreCompact
  TeammateIdle TaskCreated TaskCompleted ConfigChange PreModelSwitch PreSkillShellCommand`);

const PROTECTED_FOLDERS = wordSet('.git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn');
const PROTECTED_FILES = wordSet(`
  .mcp.json .claude.json .gitconfig .gitmodules .envrc .npmrc .yarnrc .yarnrc.yml .ripgreprc .bashrc .bash_profile
  .bash_login .bash_aliases .profile .zshrc .zprofile .zshenv .zlogin .zlogout .bash_logout .pre-commit-config.yaml
  lefthook.yml bunfig.toml .bazelrc .pnpmfile.cjs .devcontainer.json pyrightconfig.json gradle-wrapper.properties`);

/** Paths whose editing no allow rule approves. */
export function isProtectedPath(path: string): boolean {
  const names = path.toLowerCase().replaceAll('/.claude/worktrees/', '/').split('/');
  return names.some((name) => PROTECTED_FOLDERS.has(name)) || PROTECTED_FILES.has(names.at(-1) ?? '');
}

/** Documentation sites that are fetched without asking. The agent's own list is longer. */
export const PREAPPROVED_HOSTS = wordSet(`
  code.claude.com platform.claude.com modelcontextprotocol.io docs.python.org developer.mozilla.org nodejs.org react.dev
  www.typescriptlang.org go.dev pkg.go.dev doc.rust-lang.org kubernetes.io`);

/** How the agent reads a variable that is a switch. */
export function isSwitchedOn(value: string): boolean {
  return /^(?:1|true|yes|on)$/i.test(value);
}
