import { describe, expect, it } from 'vitest';
import type { Diagnostic } from '../../model/diagnostic';
import { effectiveConfiguration } from '../../scan';
import { checkOf, HOME, machineWith, PROJECT, scanAt, scanHarness } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';
import { requireTargets } from '../target';

const WORKSPACE = 'sandbox_mode = "workspace-write"\n';
const PROFILE = '[permissions.dev]\nextends = ":workspace"\n';
const HANDLER = { type: 'command', command: 'true' };

const config = (text: string): Tree => ({ 'config.toml': text });
const rules = (text: string): Tree => ({ 'rules/default.rules': text });
const hooks = (events: object): Tree => ({ 'hooks.json': JSON.stringify({ hooks: events }) });
const matching = (matcher: string, event = 'PreToolUse'): Tree => hooks({ [event]: [{ matcher, hooks: [HANDLER] }] });

function summary({ severity, code, line }: Diagnostic): string {
  return `${severity} ${code} ${line}`;
}

describe('what Codex drops or never acts on', () => {
  it.each<[Tree, string, string]>([
    [config('sandbox = "workspace-write"'), 'error key-unknown 1', 'Write `sandbox_mode`.'],
    [config('aproval_policy = "never"'), 'error key-unknown 1', 'Write `approval_policy`.'],
    [config(`network_access = false\n${WORKSPACE}`), 'error key-unknown 1', 'under `[sandbox_workspace_write]`'],
    [config(`[tui]\n${WORKSPACE}`), 'error key-unknown 2', 'above the first `[table]` header'],
    [config('modle = "gpt-5.5"\nmodel_reasoning_effort = "vast"'), 'note key-unknown 1', 'ignores it'],
    [config('approval_policy = "untrusted"'), 'error value-outdated 1', 'Write "on-request"'],
    [config('profile = "a"\n[profiles.a]\nmodel = "m"'), 'error value-outdated 1', '--profile a'],
    [config('[profiles.a]\nmodel = "m"'), 'note key-ignored 1', 'do nothing'],
    [config('personality = "concise"'), 'error value-outdated 1', '"pragmatic"'],
    [config('[model_providers.ollama]\nname = "Ollama"'), 'error value-outdated 1', 'another name'],
    [config('[mcp_servers.a]\nurl = "https://a.example"\nargs = []'), 'error value-outdated 3', 'no `args`'],
    [{ 'hooks.json': '{"hooks":{\n"Stop":[],\n"Stop":[]}}' }, 'error file-dropped 2', 'written twice'],
    [config(WORKSPACE + PROFILE), 'error key-ignored 2', 'default_permissions = "dev"'],
    [config(`${WORKSPACE}default_permissions = "dev"\n${PROFILE}`), 'note key-ignored 1', 'keep only one'],
    [
      config(`default_permissions = "dev"\n${PROFILE}filesystem = { ":cwd" = "deny" }`),
      'error rule-dead 4',
      ':workspace_roots',
    ],
    [
      config(
        `default_permissions = "dev"\n${PROFILE}network = { enabled = true, domains = { "a.example" = "allow" } }`,
      ),
      'error rule-dead 4',
      'network_proxy = true',
    ],
    [
      config('sandbox_mode = "danger-full-access"\n[sandbox_workspace_write]\nnetwork_access = false'),
      'error key-ignored 3',
      'network is open',
    ],
    [config('[projects."~/app"]\ntrust_level = "untrusted"'), 'error key-ignored 1', 'absolute path'],
    [
      config('[agents.qa]\ndescription = "QA"\nconfig_file = "qa.toml"'),
      'error subagent-not-loaded 3',
      'does not exist',
    ],
    [{ ...config(''), 'agents/qa.toml': 'name = "qa"' }, 'error subagent-not-loaded 1', '`description`'],
    [config('[agents.qa]\ndescription = "QA"\nsandbox_mode = "read-only"'), 'error key-ignored 3', "the session's"],
    [config('[agents.qa]\ndescription = "QA"\napproval_policy = "never"'), 'note key-ignored 3', "the session's"],
    [rules('prefix_rule(["git push"], "forbidden")'), 'error rule-dead 1', 'Write `["git", "push"]`.'],
    [rules('prefix_rule(["git", "push", "*"], "prompt")'), 'error rule-dead 1', 'Write `["git", "push"]`.'],
    [rules('prefix_rule(["cat", "~/.ssh/id_rsa"], "forbidden")'), 'error rule-dead 1', 'PreToolUse hook'],
    [rules('prefix_rule(["apply_patch"], "forbidden")'), 'error rule-dead 1', 'only shell commands'],
    [rules('prefix_rule(["git"], "prompt")\nprefix_rule(["git push"], "prompt")'), 'note rule-dead 2', 'does its job'],
    [rules('prefix_rule(["git"], "prompt")\nprefix_rule(["git", "log"])'), 'note rule-dead 2', 'stricter'],
    [rules('prefix_rule(["ls"], "deny")'), 'error file-dropped 1', 'Write "forbidden"'],
    [rules('\nprefix_rule([])'), 'error file-dropped 2', '`pattern`'],
    [rules('prefix_rule(("git", "push"))'), 'error file-dropped 1', 'square brackets'],
    [rules('prefix_rule(["ls"], justification = "")'), 'error file-dropped 1', '`justification`'],
    [rules('prefix_rule(["ls"], reason = "x")'), 'error file-dropped 1', 'no parameter `reason`'],
    [rules('prefix_rule(["ls"], not_match = ["ls -l"])'), 'error file-dropped 1', '`ls -l` matches'],
    [{ ...rules('prefix_rule(["ls"])'), 'rules/b.rules': '\uFEFF' }, 'error file-dropped 1', '1 rule of the other'],
    [
      rules('prefix_rule(["ls"])\n[[0 for b in range(9999)] for a in range(9999)]'),
      'error file-unreadable 1',
      'line 2',
    ],
    [{ ...config(''), 'rules/team.txt': 'prefix_rule(["ls"])' }, 'error file-never-read 1', '`.rules`'],
    [{ ...config(''), 'rules/git/a.rules': '' }, 'error file-never-read 1', 'Move it up'],
    [{ 'hooks.json': '{"hooks":\n{"Stop":[],}}' }, 'error file-dropped 2', 'with its Stop hooks'],
    [{ 'hooks.json': '\uFEFF{"hooks":{"Stop":[]}}' }, 'error file-dropped 1', 'byte order mark'],
    [{ 'hooks.json': '{"Stop":[]}' }, 'error file-dropped 1', 'inside `"hooks"'],
    [hooks({ Stop: [{ hooks: [{ type: 'http' }] }] }), 'error file-dropped 1', '"http"'],
    [hooks({ Stop: [HANDLER] }), 'error hook-dropped 1', 'no inner `hooks` list'],
    [hooks({ Stop: [{ hooks: [{ type: 'prompt', prompt: 'Done?' }] }] }), 'error hook-dropped 1', 'type "prompt"'],
    [config('[[hooks.pre_tool_use]]'), 'error hook-dropped 1', 'Write `PreToolUse`.'],
    [hooks({ Stop: [], Notification: [] }), 'note hook-dropped 1', 'not a hook event'],
    [hooks({ Stop: [{ hooks: [{ ...HANDLER, on_failure: 'block' }] }] }), 'error key-unknown 1', '`onFailure`'],
    [matching('^shell$'), 'error hook-matcher-dead 1', 'Write "Bash"'],
    [matching('Read'), 'error hook-matcher-dead 1', 'through the shell'],
    [matching('mcp__demo'), 'error hook-matcher-dead 1', 'mcp__demo__.*'],
    [matching('^(?!view)'), 'error hook-matcher-dead 1', 'not a valid regular expression'],
    [matching('Bash', 'SessionStart'), 'error hook-matcher-dead 1', '"startup"'],
    [{ ...matching('Bash'), ...config('[features]\nhooks = false') }, 'error hook-disabled 2', '1 hook'],
    [{ ...config(''), 'AGENTS.md': 'a', 'AGENTS.override.md': 'b' }, 'note file-never-read 1', 'takes the place'],
  ])('%j', (files, expected, cure) => {
    const { diagnostics } = scanHarness(files);
    expect(diagnostics.map(summary)).toEqual([expected]);
    expect(diagnostics[0]?.message).toContain(cure);
  });

  it('finds nothing wrong with sound files saved on Windows', () => {
    const files = {
      ...config(`\uFEFF${WORKSPACE}[features]\nany_feature = true\n`.replaceAll('\n', '\r\n')),
      ...rules('prefix_rule(["psql", "-c", "DROP TABLE a"], "forbidden", match = ["psql -c \'DROP TABLE a\'"])\r\n'),
      'hooks.json': JSON.stringify(
        { hooks: { PostToolUse: [{ matcher: '(?i)bash', hooks: [HANDLER] }] } },
        null,
        2,
      ).replaceAll('\n', '\r\n'),
    };
    expect(scanHarness(files).diagnostics).toEqual([]);
  });
});

describe('a config that Codex cannot start with', () => {
  it.each([
    ['hooks = "/repo/.codex/hooks.json"', '[[hooks.PreToolUse]]'],
    ['[[hooks]]\nevent = "PreToolUse"', '[[hooks.PreToolUse]]'],
    ['agents.max_threads = 0', 'from 1 up'],
    ['agents.threads = 2', 'no such setting'],
    ['mcp_servers.a.enabled = false', '`command` or `url`'],
    ['features.hooks = "yes"', 'true or false'],
    ['notify = "say done"', 'a list'],
    ['history.persistence = "save"', '"save-all"'],
    ['permissions.a.extends = ":danger-full-access"\ndefault_permissions = "a"', 'cannot extend'],
    ['permissions.a.extends = "a"\ndefault_permissions = "a"', 'extends itself'],
    ['permissions.a.filesystem.".env" = "deny"\ndefault_permissions = "a"', ':workspace_roots'],
    ['permissions.a.filesystem."~/*.md" = "read"\ndefault_permissions = "a"', 'can only be "deny"'],
    ['shell_environment_policy = { exclude = ["A"], filters = { B = "exclude" } }', 'Move its names'],
    ['profile = "gone"', 'does not define'],
  ])('%j gets no grade', (text, cure) => {
    const scan = (): unknown => scanHarness(config(`model = "m"\n${text}`));
    expect(scan).toThrow('config.toml:2');
    expect(scan).toThrow(cure);
  });

  it('is graded where the user’s own config may fill the gap', () => {
    const report = scanAt({ '.codex/config.toml': '[mcp_servers.a]\nenabled = false' }, PROJECT);
    expect(report.diagnostics.map(summary)).toEqual(['note key-ignored 1']);
  });

  it('is graded as older releases read it', () => {
    const report = scanHarness(config('profile = "a"\n[profiles.a]\nsandbox_mode = "danger-full-access"'));
    expect(checkOf(report, 'CDX-D8-01')).toMatchObject({ status: 'fail', locations: [{ line: 3 }] });
    expect(checkOf(report, 'CDX-D5-05').status).toBe('fail');
  });
});

describe('trust', () => {
  const hooked = { '~/.codex/hooks.json': JSON.stringify({ hooks: { Stop: [{ hooks: [HANDLER] }] } }) };
  const state = `[hooks.state."${HOME}/.codex/hooks.json:stop:0:0"]\n`;

  it.each([
    ['', 'hook-untrusted', 'you have not trusted it'],
    [`${state}trusted_hash = "sha256:00"`, 'hook-untrusted', 'edited or moved'],
    [`${state}enabled = false`, 'hook-disabled', 'turns it off'],
  ])("is as recorded for the machine's own hooks: %j", (text, code, why) => {
    const { diagnostics } = scanAt({ ...hooked, '~/.codex/config.toml': text }, `${HOME}/.codex`);
    expect(diagnostics).toMatchObject([{ code, severity: 'error', message: expect.stringContaining(why) }]);
  });

  it('is assumed, with a caveat, for a project scanned alone', () => {
    const tree = { '.codex/hooks.json': hooked['~/.codex/hooks.json'] };
    const alone = scanAt(tree, PROJECT);
    expect(alone.diagnostics).toEqual([]);
    expect(alone.caveats.filter((caveat) => caveat.includes('assumed to be trusted'))).toHaveLength(2);
    expect(scanAt(tree, PROJECT, true).diagnostics.map(summary)).toContain('error project-untrusted 1');
  });
});

describe('a trusted project', () => {
  const tree = {
    '~/.codex/config.toml': `default_permissions = "dev"\nmodel = "a"\n${PROFILE}[projects."${PROJECT}"]\ntrust_level = "trusted"`,
    '~/.codex/rules/default.rules': 'prefix_rule(["git", "push"], "prompt")',
    '.codex/config.toml': `${WORKSPACE}notify = ["say"]\nmodel = "b"\nshell_environment_policy.set.PASS = "hunter2"`,
  };

  it("discards the user's profile, and cannot set notify", () => {
    expect(scanAt(tree, PROJECT, true).diagnostics.map(summary).sort()).toEqual([
      'error key-ignored 1',
      'note key-ignored 2',
    ]);
  });

  it('shows each value in force with its layer, but not what variables hold', () => {
    const machine = machineWith(tree);
    const settings = effectiveConfiguration(machine, requireTargets(machine, { path: PROJECT, label: PROJECT })[0]);
    const shown = settings.map(({ key, value, layer }) => `${layer} ${key} ${value}`);
    expect(shown.filter((line) => / (model|notify|rules|shell)/.test(line))).toEqual([
      'project model b',
      'project shell_environment_policy.set.PASS (set)',
      'user rules.prompt ["git", "push"]',
    ]);
  });
});

it.each([
  ['~/.ssh', ['note rule-misleading 5']],
  ['~/.ssh/id_*', ['note rule-misleading 5']],
  ['~/.ssh/id_ed25519', []],
  ['~/dotfiles/ssh', []],
])('with ~/.ssh as a link, denying %s gives %j', (path, expected) => {
  const tree = {
    '~/dotfiles/ssh/id_ed25519': '',
    '~/.ssh': { symlink: `${HOME}/dotfiles/ssh` },
    '~/.codex/config.toml': `default_permissions = "dev"\n${PROFILE}[permissions.dev.filesystem]\n"${path}" = "deny"`,
  };
  expect(scanAt(tree, `${HOME}/.codex`).diagnostics.map(summary)).toEqual(expected);
});
