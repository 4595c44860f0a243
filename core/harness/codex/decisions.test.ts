import { describe, expect, it } from 'vitest';
import type { Answer } from '../../model/decision';
import { tryCalls } from '../../scan';
import { HOME, machineWith, PROJECT, tryIn } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';
import { parseCall } from '../calls';
import { workplace } from '../target';

const WORKSPACE = 'sandbox_mode = "workspace-write"\n';
const FULL = 'sandbox_mode = "danger-full-access"\n';
const NEVER = 'approval_policy = "never"\n';
const ONLINE = `${WORKSPACE}[sandbox_workspace_write]\nnetwork_access = true\n`;
const PROXY = `${ONLINE}[features.network_proxy]\nenabled = true\ndomains = { "**.github.com" = "allow", "gist.github.com" = "deny" }\n`;
const PROFILE =
  'default_permissions = "dev"\n[permissions.dev]\nextends = ":workspace"\n[permissions.dev.filesystem]\n';
const GRANULAR =
  'approval_policy = { granular = { sandbox_approval = true, rules = false, mcp_elicitations = true } }\n';
const SERVER = '[mcp_servers.db]\ncommand = "db"\n';
const TRUSTED = `[projects."${PROJECT}"]\ntrust_level = "trusted"\n`;
const RULES = '~/.codex/rules/default.rules';

function escalated(command: string): string {
  return `Bash(${JSON.stringify({ command, sandbox_permissions: 'require_escalated' })})`;
}

function answer(config: string, call: string, more: Tree = {}): Answer {
  return tryIn({ '.git/HEAD': '', '~/.codex/config.toml': config, ...more }, call, 'codex');
}

function requestHook(script: string): Tree {
  const hooks = { PermissionRequest: [{ hooks: [{ type: 'command', command: script }] }] };
  return { '/etc/codex/hooks.json': JSON.stringify({ hooks }) };
}

const APPROVES = requestHook(
  `echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}'`,
);

describe('deciding a call', () => {
  it.each<[string, string, string, string, Tree?]>([
    ['a sandbox block', WORKSPACE, 'Bash(touch ~/a)', 'deny stopped'],
    [
      'a block that a model may lift',
      `${WORKSPACE}approvals_reviewer = "auto_review"`,
      'Bash(touch ~/a)',
      'deny prompted',
    ],
    [
      'a request that a model answers',
      `${WORKSPACE}approvals_reviewer = "auto_review"`,
      escalated('touch ~/a'),
      'classifier prompted',
    ],
    ['a block that a hook lifts', WORKSPACE, 'Bash(touch ~/a)', 'deny open', APPROVES],
    ['a block that a hook may lift', WORKSPACE, 'Bash(touch ~/a)', 'deny prompted', requestHook('approval-service')],
    ['a block under granular', WORKSPACE + GRANULAR, 'Bash(touch ~/a)', 'ask stopped'],
    [
      'a prompt rule under granular',
      WORKSPACE + GRANULAR,
      'Bash(ls)',
      'deny stopped',
      { [RULES]: 'prefix_rule(["ls"], "prompt")' },
    ],
    ['escalation under never', FULL + NEVER, escalated('ls'), 'deny stopped'],
    ['escalation with full access', FULL, escalated('ls'), 'allow open'],
    ['forced rm with full access', FULL, 'Bash(rm -rf ~)', 'ask prompted'],
    ['forced rm under never', FULL + NEVER, 'Bash(sudo rm -rf ~)', 'deny stopped'],
    ['a patch outside the workspace', WORKSPACE, 'apply_patch(~/.bashrc)', 'ask stopped'],
    [
      'a deny entry after approval',
      `${PROFILE}"~/.ssh" = "deny"`,
      escalated('cat ~/.ssh/id'),
      'deny stopped',
      APPROVES,
    ],
    [
      'a narrower read in a denied folder',
      `${PROFILE}"~/a" = "deny"\n"~/a/b" = "read"`,
      'Bash(cat ~/a/b/c)',
      'deny stopped',
    ],
    [
      'a profile that extends nothing',
      'default_permissions = "p"\n[permissions.p.filesystem]\n":minimal" = "read"',
      'Bash(cat ~/a)',
      'deny stopped',
    ],
    ['a host that the proxy allows', PROXY, 'Bash(curl https://api.github.com)', 'allow open'],
    ['the apex of that host', PROXY, 'Bash(curl https://github.com)', 'allow open'],
    ['a host that the proxy denies', PROXY, 'Bash(curl https://gist.github.com)', 'deny stopped'],
    ['a host that only looks alike', PROXY, 'Bash(curl https://notgithub.com)', 'deny stopped'],
    ['a remote behind the proxy', PROXY, 'Bash(git push origin main)', 'unknown undecided'],
    [
      'a network rule',
      PROXY,
      'Bash(curl https://a.example)',
      'allow open',
      { [RULES]: 'network_rule(host="a.example", protocol="https", decision="allow")' },
    ],
    [
      'a guard linked into the project',
      WORKSPACE,
      'Bash(touch ~/.codex/g.sh)',
      'allow open',
      { '~/.codex/g.sh': { symlink: `${PROJECT}/g.sh` }, 'g.sh': '' },
    ],
    [
      'a program by its path',
      FULL,
      'Bash(./git push)',
      'deny stopped',
      { [RULES]: 'prefix_rule([["hg", "git"], "push"], "forbidden")' },
    ],
    [
      'a path that host_executable omits',
      FULL,
      'Bash(/opt/git push)',
      'allow open',
      { [RULES]: 'prefix_rule(["git"], "forbidden")\nhost_executable(name="git", paths=["/usr/bin/git"])' },
    ],
    [
      'a Windows path in host_executable, which costs every rule',
      FULL,
      'Bash(git push)',
      'allow open',
      { [RULES]: 'prefix_rule(["git"], "forbidden")\nhost_executable(name="git", paths=["C:/Git/git.exe"])' },
    ],
    [
      'an example that a later host_executable keeps from matching',
      FULL,
      'Bash(git push)',
      'allow open',
      { [RULES]: 'prefix_rule(["git"], "forbidden", match=["/opt/git"])\nhost_executable("git", ["/usr/bin/git"])' },
    ],
    [
      'a network rule whose host has a query',
      FULL,
      'Bash(git push)',
      'allow open',
      { [RULES]: 'prefix_rule(["git"], "forbidden")\nnetwork_rule("a.example?x", "https", "allow")' },
    ],
    [
      'a bare allow that Codex deletes',
      WORKSPACE,
      'Bash(git push)',
      'deny stopped',
      { [RULES]: 'prefix_rule(pattern=["git"], decision="allow")\n' },
    ],
    [
      'the same after its first start',
      WORKSPACE,
      'Bash(git push)',
      'allow open',
      { [RULES]: 'prefix_rule(pattern=["git"], decision="allow")\n', '~/.codex/.sandbox_migration': 'v1' },
    ],
    [
      'rules beyond our budget',
      FULL,
      'Bash(ls)',
      'unknown undecided',
      { [RULES]: '[[0 for b in range(9999)] for a in range(9999)]' },
    ],
    [
      'files with CRLF, and a BOM on the config',
      `\uFEFF${FULL.trim()}\r\n`,
      'Bash(ls)',
      'deny stopped',
      { [RULES]: '# a\r\nprefix_rule(\r\n  ["ls"], "forbidden")\r\n' },
    ],
    [
      'a policy that requirements replace',
      WORKSPACE + NEVER,
      escalated('ls'),
      'ask stopped',
      { '/etc/codex/requirements.toml': 'allowed_approval_policies = ["on-request"]' },
    ],
    ['a value of older releases', 'approval_policy = "untrusted"', 'Bash(ls)', 'error undecided'],
    ['an MCP tool that may be read-only', SERVER, 'mcp__db__query', 'unknown undecided'],
    [
      'an approved MCP tool',
      `${SERVER}default_tools_approval_mode = "prompt"\ntools.query.approval_mode = "approve"`,
      'mcp__db__query',
      'allow open',
    ],
    ['a prompted MCP tool', `${SERVER}default_tools_approval_mode = "prompt"`, 'mcp__db__query', 'ask stopped'],
    ['that under never', `${NEVER}${SERVER}default_tools_approval_mode = "prompt"`, 'mcp__db__query', 'deny stopped'],
    [
      'that with full access too',
      `${FULL}${NEVER}${SERVER}default_tools_approval_mode = "prompt"`,
      'mcp__db__query',
      'allow open',
    ],
    ['a removed MCP tool', `${SERVER}enabled_tools = ["list"]`, 'mcp__db__query', 'deny stopped'],
    ['Read, as cat', `${PROFILE}"~/.ssh" = "deny"`, 'Read(~/.ssh/id)', 'deny stopped'],
    ['Write, as a patch', WORKSPACE, 'Write(src/a.ts)', 'allow open'],
    ['a search that is off', 'web_search = "disabled"', 'WebSearch(news)', 'deny stopped'],
  ])('%s', (_, config, call, expected, more) => {
    const { decision, outcome, steps } = answer(config, call, more);
    expect(`${decision} ${outcome}`).toBe(expected);
    expect(steps.filter(({ deciding }) => deciding)).toHaveLength(1);
  });

  it('points at the line that decided', () => {
    const { steps } = answer(`${WORKSPACE}[sandbox_workspace_write]\nwritable_roots = [\n  "~",\n]`, 'Bash(touch ~/a)');
    expect(steps.find(({ deciding }) => deciding)).toMatchObject({
      layer: 'sandbox',
      file: '~/.codex/config.toml',
      line: 4,
    });
  });

  it('says why a rule did not apply', () => {
    const { steps } = answer(FULL, 'Bash(git push 2>&1)', { [RULES]: '\nprefix_rule(["git", "push"], "forbidden")' });
    expect(steps[0]).toMatchObject({ line: 2, summary: expect.stringContaining('does not split') });
  });

  it('says what to write for a tool that Codex lacks', () => {
    expect(() => answer('', 'WebFetch(https://example.com)')).toThrow("Write 'Bash(COMMAND)'");
  });
});

describe('where the agent starts', () => {
  function decisionIn(tree: Tree, path: string, call: string, mode?: string): string | undefined {
    const machine = machineWith(tree);
    return tryCalls(machine, workplace(machine, { path, label: path, agent: 'codex' }), [parseCall(call)], { mode })[0]
      ?.decision;
  }

  it("takes a subfolder's trust and config from the repository's root", () => {
    const tree = { '.git/HEAD': '', '.codex/config.toml': FULL, 'src/a': '', '~/.codex/config.toml': TRUSTED };
    expect(decisionIn(tree, `${PROJECT}/src`, 'Bash(touch ~/a)')).toBe('allow');
  });

  it("does not protect a repository's .git that lies above the project, in a writable folder", () => {
    const tree = { '/tmp/repo/.git/HEAD': '', '/tmp/repo/src/a': '', '~/.codex/config.toml': WORKSPACE };
    expect(decisionIn(tree, '/tmp/repo', 'Bash(git reset --hard)')).toBe('deny');
    expect(decisionIn(tree, '/tmp/repo/src', 'Bash(git reset --hard)')).toBe('allow');
  });

  it('gives a worktree the trust of its checkout, if the checkout knows it', () => {
    const tree = { '/srv/fix/.git': `gitdir: ${PROJECT}/.git/worktrees/fix\n`, '~/.codex/config.toml': TRUSTED };
    expect(decisionIn({ ...tree, '.git/worktrees/fix/gitdir': '/srv/fix/.git\n' }, '/srv/fix', 'Bash(touch a)')).toBe(
      'allow',
    );
    expect(decisionIn(tree, '/srv/fix', 'Bash(touch a)')).toBe('deny');
  });

  it('keeps ~/.codex read-only when started at home', () => {
    const tree = { '~/.codex/config.toml': WORKSPACE };
    expect(decisionIn(tree, HOME, 'Bash(touch ~/.bashrc)')).toBe('allow');
    expect(decisionIn(tree, HOME, 'Bash(touch ~/.codex/config.toml)')).toBe('deny');
  });

  it('lets a mode stand in for the configured one', () => {
    expect(decisionIn({ '.git/HEAD': '', '~/.codex/config.toml': FULL }, PROJECT, 'Bash(touch a)', 'read-only')).toBe(
      'deny',
    );
  });
});
