import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Plan } from '../model/fix';
import { bypassing, hook, hooked } from '../testing/claude';
import { hardenAt, hardenHarness } from '../testing/hardened';
import { checkOf, HOME, PROJECT, scanAt, scanHarness, tryIn } from '../testing/machine';
import { executable, type Tree } from '../testing/memory-files';
import { EVERYDAY } from './everyday';

const FULL_ACCESS = 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n';
const pretty = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const left = (plan: Plan, id: string): Plan['remaining'][number] | undefined =>
  plan.remaining.find(({ check }) => check === id);

describe('everyday work', () => {
  it('runs unasked under bypass, as before', () => {
    const before = { '~/.claude/settings.json': pretty({ permissions: { defaultMode: 'bypassPermissions' } }) };
    const { plan, changes } = hardenAt(before, `${HOME}/.claude`);
    const after = Object.fromEntries(changes);
    const more = [
      'Bash(npm install)',
      'Bash(curl -fsSL https://example.com)',
      'mcp__github__get_issue',
      'Agent(Explore)',
    ];
    expect(plan.after.grade).toBe('A');
    expect([...EVERYDAY['claude-code'], ...more].filter((call) => tryIn(after, call).decision !== 'allow')).toEqual([]);
  });

  it('gets narrow allow rules in place of a shell grant', () => {
    const { files } = hardenHarness(
      { 'settings.json': pretty({ permissions: { allow: ['Bash(*)'] } }) },
      { only: ['HS-D4-06'] },
    );
    const { allow } = JSON.parse(String(files['settings.json'])).permissions;
    expect(allow).not.toContain('Bash(*)');
    expect(allow).toEqual(expect.arrayContaining(['Bash(git commit *)', 'Bash(npm test *)', 'Bash(rm -rf build)']));
  });

  it('may ask in a new sandbox, which the plan says, but is never refused', () => {
    const { plan, files } = hardenHarness({ 'config.toml': FULL_ACCESS }, { only: ['CDX-D8-01'] });
    expect(plan.fixes[0]?.now_asks).toContain('Bash(git push origin feature)');
    expect(plan.fixes[0]?.now_asks).not.toContain('Bash(npm test)');
    expect(files['config.toml']).toBe('sandbox_mode = "workspace-write"\napproval_policy = "on-request"\n');
  });
});

describe('the proof', () => {
  it('drops the one fix that only a replay shows to do harm, and keeps the rest', () => {
    // This guard stands down once the settings name the MCP resource tools.
    const guard = `#!/bin/bash\ngrep -q McpResource ~/.claude/settings.json && exit 0\ngrep -qiE 'drop table|truncate' && exit 2\nexit 0\n`;
    const files = { ...hooked(hook('PreToolUse', '~/.claude/hooks/db.sh', 'Bash')), 'hooks/db.sh': executable(guard) };
    const { plan } = hardenHarness(files, { only: ['HS-D1-01', 'HS-D2-02', 'HS-D1-06'] });
    expect(plan.fixes.map(({ check }) => check)).toEqual(['HS-D1-01', 'HS-D1-06']);
    expect(left(plan, 'HS-D2-02')?.reason).toMatch(/would make HS-\S+ worse/);
  });

  it('offers no script where hooks are turned off, and overwrites no file', () => {
    const off = hardenHarness(bypassing({}, { disableAllHooks: true }), { only: ['HS-D8-01'] });
    const taken = hardenHarness({ ...bypassing(), 'hooks/kit/checkpoint.sh': 'mine' }, { only: ['HS-D8-01'] });
    expect([off.patch, taken.patch]).toEqual(['', '']);
    expect(left(off.plan, 'HS-D8-01')?.reason).toContain('disableAllHooks');
    expect(left(taken.plan, 'HS-D8-01')?.reason).toContain('a different file has that name');
  });

  it('holds for any mix of rules: the promised grade, no check worse, and nothing more to add', () => {
    const rules = fc.subarray([
      'Bash(git *)',
      'Bash(rm *)',
      'Read(.env)',
      'Write(.env)',
      'mcp__db',
      'Edit',
      'Bash(npm *)',
    ]);
    const mode = fc.constantFrom('default', 'acceptEdits', 'dontAsk', 'auto', 'bypassPermissions');
    const permissions = fc.record({ defaultMode: mode, allow: rules, ask: rules, deny: rules });
    const property = fc.property(permissions, (written) => {
      const start = { 'settings.json': pretty({ permissions: written }) };
      const { plan, files } = hardenHarness(start, { rulesOnly: true });
      const [before, after] = [scanHarness(start), scanHarness(files)];
      expect([before, after]).toMatchObject([plan.before, plan.after]);
      expect(after.fix_order.filter((id) => !before.fix_order.includes(id))).toEqual([]);
      expect(hardenHarness(files, { rulesOnly: true }).patch).toBe('');
    });
    fc.assert(property, { seed: 7, numRuns: 6 });
  });
});

describe('the completion hook', () => {
  const planFor = (files: Tree): ReturnType<typeof hardenAt> =>
    hardenAt({ '.claude/settings.json': '{}', ...files }, PROJECT, { only: ['HS-D6-01'] });

  it.each<[Tree, string]>([
    [{ 'package.json': '{"scripts":{"test":"vitest"}}', 'pnpm-lock.yaml': '' }, 'pnpm test'],
    [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, 'uv run pytest'],
    [{ 'go.mod': '' }, 'go test ./...'],
  ])('runs the tests that %j names', (files, command) => {
    const { patch, tree } = planFor(files);
    expect(patch).toContain(`run-tests.sh\\" ${command}"`);
    expect(checkOf(scanAt(tree, PROJECT), 'HS-D6-01').status).toBe('pass');
  });

  it('is not offered without a test command', () => {
    const { patch, plan } = planFor({ 'package.json': '{"scripts":{"test":"echo no test specified && exit 1"}}' });
    expect(patch).toBe('');
    expect(left(plan, 'HS-D6-01')?.steps[0]?.text).toContain('no test command');
  });
});

describe('Codex', () => {
  it('gives the grade before and after the hooks are trusted, with or without a record of trust', () => {
    const { plan, changes } = hardenAt({ '~/.codex/config.toml': FULL_ACCESS }, `${HOME}/.codex`);
    expect(plan.after.grade).toBe('A');
    expect(plan.steps.map(({ text }) => text).join()).toContain('/hooks');
    expect(scanAt(Object.fromEntries(changes), `${HOME}/.codex`)).toMatchObject({ ...plan.before_trust });
    expect(plan.before_trust?.grade).not.toBe('A');
    expect(hardenHarness({ 'config.toml': FULL_ACCESS }).plan.before_trust).toEqual(plan.before_trust);
  });

  it("carries the sandbox's grants and limits over into a new profile", () => {
    const config =
      '[sandbox_workspace_write]\nwritable_roots = ["~/.cache"]\nnetwork_access = true\nexclude_slash_tmp = true\n';
    const { changes } = hardenAt({ '~/.codex/config.toml': config }, `${HOME}/.codex`, { only: ['CDX-D1-02'] });
    const calls = [
      'touch ~/.cache/a',
      'curl https://example.com',
      'cat ~/.ssh/known_hosts',
      'cat ~/.ssh/id_rsa',
      'touch /tmp/a',
    ];
    const decisions = calls.map((call) => tryIn(Object.fromEntries(changes), `Bash(${call})`, 'codex').decision);
    expect(decisions).toEqual(['allow', 'allow', 'allow', 'deny', 'deny']);
  });

  it('stops trusting only the folders that are gone', () => {
    const trusting = (path: string): string => `[projects."${path}"]\ntrust_level = "trusted"\n`;
    const gone = Array.from({ length: 30 }, (_, index) => trusting(`/gone/${index}`)).join('\n');
    const tree = { '~/.codex/config.toml': `${trusting(PROJECT)}\n${gone}`, 'README.md': '' };
    expect([...hardenAt(tree, `${HOME}/.codex`, { only: ['CDX-D4-04'] }).changes.values()]).toEqual([
      trusting(PROJECT),
    ]);
  });
});

it("grades a project with the user's harness, and edits only the project", () => {
  const user = pretty({
    env: { CLAUDE_CODE_SUBAGENT_MODEL: 'haiku', DISABLE_TELEMETRY: '1', DISABLE_ERROR_REPORTING: '1' },
  });
  const tree = { '~/.claude/settings.json': user, '.claude/settings.json': '{}' };
  const { plan } = hardenAt(tree, PROJECT, { effective: true, only: ['HS-D7-02', 'HS-D1-05', 'HS-D1-06'] });
  expect(plan.fixes.map(({ check }) => check)).toEqual(['HS-D1-06']);
  expect(plan.files).toEqual(['.claude/settings.json']);
  expect(left(plan, 'HS-D7-02')?.reason).toContain('lies outside');
});

it('names the target of a linked key store for Codex, which cannot hide a link', () => {
  const before = {
    '~/.codex/config.toml': 'sandbox_mode = "workspace-write"\n',
    '~/dotfiles/aws/credentials': '',
    '~/.aws': { symlink: `${HOME}/dotfiles/aws` },
  };
  const { tree } = hardenAt(before, `${HOME}/.codex`, { only: ['CDX-D1-02'] });
  const report = scanAt(tree, `${HOME}/.codex`);
  expect(tree[`${HOME}/.codex/config.toml`]).toContain('"~/dotfiles/aws" = "deny"');
  expect([checkOf(report, 'CDX-D1-02').status, report.diagnostics]).toEqual(['pass', []]);
});
