import { describe, expect, it } from 'vitest';
import { findTargets, requireTargets } from './harness/target';
import { scan } from './scan';
import { BYPASS, hook, json } from './testing/claude';
import { checkOf, HOME, machineWith, PROJECT, scanAt, scanHarness, tryIn } from './testing/machine';
import { executable, type Tree } from './testing/memory-files';

const PUSH = 'Bash(git push origin main)';
const PUSH_GUARD = executable(`#!/bin/sh\ngrep -q 'git push' && exit 2\nexit 0\n`);

describe('finding a harness', () => {
  it.each<[string, Tree, string, string[]]>([
    [
      'a project root',
      { '.claude/settings.json': '{}', '.codex/config.toml': '' },
      PROJECT,
      ['claude-code project', 'codex project'],
    ],
    ["a project's own folder", { '.claude/settings.local.json': '{}' }, `${PROJECT}/.claude`, ['claude-code project']],
    ['the home folder', { '~/.codex/config.toml': '', '~/CLAUDE.md': '' }, HOME, ['codex user']],
    ['loose config files', { 'settings.json': '{}' }, PROJECT, ['claude-code user']],
    [
      'settings before instructions',
      { 'CLAUDE.md': '', '.codex/config.toml': '' },
      PROJECT,
      ['codex project', 'claude-code project'],
    ],
    ['nothing', { 'README.md': '' }, PROJECT, []],
  ])('%s', (_, tree, path, expected) => {
    expect(
      findTargets(machineWith(tree), { path, label: path }).map(({ agent, scope }) => `${agent} ${scope}`),
    ).toEqual(expected);
  });

  it('says what it looked for', () => {
    expect(() => scanAt({ 'README.md': '' }, PROJECT)).toThrow(
      /no harness in \/srv\/app: looked for \.claude\/, settings\.json.*config\.toml/,
    );
  });

  it('grades a project as a user harness when told to', () => {
    const machine = machineWith({ '.claude/settings.json': json({ permissions: BYPASS }) });
    const posture = (scope: 'user' | 'project'): string =>
      scan(machine, requireTargets(machine, { path: PROJECT, label: '.', scope })[0]).posture;
    expect([posture('user'), posture('project')]).toEqual([
      expect.stringContaining('bypassPermissions'),
      expect.stringContaining('default mode'),
    ]);
  });
});

describe('what a scan reads', () => {
  const project = { '.claude/settings.json': json({ permissions: { allow: ['Bash(git *)'] } }) };
  const user = { '~/.claude/settings.json': json({ permissions: { deny: ['Bash(npm *)', 'Bash(pip *)'] } }) };

  it('is the given files alone, unless it is effective', () => {
    expect(scanAt({ ...project, ...user }, PROJECT)).toEqual(scanAt(project, PROJECT));
    expect(checkOf(scanAt({ ...project, ...user }, PROJECT, true), 'HS-D4-04')).toMatchObject({
      status: 'pass',
      locations: [{ file: '~/.claude/settings.json' }, {}],
    });
  });

  it('assumes trust alone, and warns what trust would cost where it is recorded', () => {
    const [alone, effective] = [scanAt(project, PROJECT), scanAt(project, PROJECT, true)];
    expect([checkOf(alone, 'HS-D4-01').status, checkOf(effective, 'HS-D4-01').status]).toEqual(['fail', 'partial']);
    expect(alone.caveats.join()).toContain('assumed to be trusted');
    expect(effective.caveats[0]).toContain('Trusting this project would lower its grade');
  });

  it('follows the links of a dotfile manager', () => {
    const tree = {
      '~/dotfiles/settings.json': json({ hooks: hook('PreToolUse', '~/.claude/hooks/g.sh', 'Bash') }),
      '~/dotfiles/g.sh': PUSH_GUARD,
      '~/.claude/settings.json': { symlink: `${HOME}/dotfiles/settings.json` },
      '~/.claude/hooks/g.sh': { symlink: `${HOME}/dotfiles/g.sh` },
    };
    expect(tryIn(tree, PUSH).steps).toMatchObject([
      { verdict: 'deny', file: '~/.claude/hooks/g.sh', line: 2, deciding: true },
    ]);
  });

  it('takes a script that is named by its place on disk as installed with its harness', () => {
    const permissions = { ...BYPASS, deny: ['Edit(~/.claude/**)', 'Read(~/.claude/hooks/**)'] };
    const report = scanHarness({
      'settings.json': json({ permissions, hooks: hook('PreToolUse', '/dotfiles/g.sh', 'Bash') }),
      'g.sh': PUSH_GUARD,
    });
    expect(checkOf(report, 'HS-D5-01').status).toBe('pass');
    expect(checkOf(report, 'HS-D5-01').probes.map(({ call }) => call)).toContain('Write(~/.claude/g.sh)');
  });

  it("keeps a project's hooks out of the rest of the machine, but not the user's", () => {
    const settings = json({ hooks: hook('PreToolUse', '/opt/g.sh', 'Bash') });
    expect(tryIn({ '/opt/g.sh': PUSH_GUARD, '.claude/settings.json': settings }, PUSH).hooks).toBe('unknown');
    expect(tryIn({ '/opt/g.sh': PUSH_GUARD, '~/.claude/settings.json': settings }, PUSH).hooks).toBe('deny');
  });

  it('never opens a credential file, wherever a link or a hook points', () => {
    const secrets = [`${PROJECT}/.env`, `${HOME}/.ssh/id_rsa`, `${HOME}/.claude/.credentials.json`];
    const machine = machineWith({
      ...Object.fromEntries(secrets.map((path) => [path, 'exit 2'])),
      '~/.claude/settings.json': json({
        hooks: hook('PreToolUse', 'cat ~/.claude/.credentials.json; . ./.env; sh ~/.claude/g.sh'),
      }),
      '~/.claude/g.sh': { symlink: `${HOME}/.ssh/id_rsa` },
      '.claude/settings.json': '{}',
      'CLAUDE.md': { symlink: `${PROJECT}/.env` },
    });
    scan(machine, requireTargets(machine, { path: PROJECT, label: '.' })[0], { effective: true });
    expect(machine.files.opened).toContain(`${HOME}/.claude/settings.json`);
    expect(machine.files.opened.filter((path) => secrets.includes(path))).toEqual([]);
  });
});

describe('limits', () => {
  it('calls a score insufficient where a config file nests too deep to read', () => {
    const { score_truth } = scanHarness({ 'settings.json': `{"a":${'['.repeat(5000)}${']'.repeat(5000)}}` });
    expect(score_truth).toEqual({
      status: 'insufficient',
      reasons: [expect.stringMatching(/settings\.json.*limit of 100/)],
    });
  });

  it('grades 20,000 rules, and refuses one more', () => {
    const deny = Array.from({ length: 20_000 }, (_, index) =>
      index % 2 ? `Bash(tool${index} *)` : `Read(secret${index}/**)`,
    );
    expect(scanHarness({ 'settings.json': json({ permissions: { deny } }) }).posture).toContain('20000 deny');
    expect(() => scanHarness({ 'settings.json': json({ permissions: { deny, ask: ['Bash'] } }) })).toThrow(
      /settings\.json.*20,000 rules/,
    );
  });

  it('keeps a report small however much is wrong', () => {
    const deny = [
      `Read(${'a*'.repeat(50_000)})`,
      `Write(${'b'.repeat(100_000)})`,
      ...Array.from({ length: 1500 }, (_, index) => `Bash(command:x${index})`),
    ];
    const report = scanHarness({
      'settings.json': json({ permissions: { deny } }),
      'skills/s/SKILL.md': '```!\n'.repeat(300_000),
    });
    expect(report.diagnostics).toHaveLength(1000);
    expect(report.diagnostics[0]?.message.length).toBeLessThan(500);
    expect(report.caveats).toContain('501 more diagnostics are not listed.');
  });

  it('gives no grade where a managed file keeps the agent from starting', () => {
    const tree = { '/etc/claude-code/managed-settings.json': '{"a": 1,}', '.claude/settings.json': '{}' };
    expect(() => scanAt(tree, PROJECT, true)).toThrow(/managed-settings\.json:1:8: Claude Code does not start/);
    expect(tryIn(tree, PUSH).decision).toBe('error');
  });
});

it.each<[string, Tree, boolean]>([
  ['dropped settings', { 'settings.json': '{"model": "a",}' }, true],
  ['dropped rules', { 'config.toml': '', 'rules/guards.rules': 'prefix_rule(' }, true],
  ['a dead rule', { 'settings.json': json({ permissions: { deny: ['Write(.env)'] } }) }, false],
  ['a dropped file that no fix goes into', { 'config.toml': '', 'rules/other.rules': 'prefix_rule(' }, false],
])('puts mending before the other fixes only if they would be lost: %s', (_, files, leads) => {
  const place = scanHarness(files).fix_order.findIndex((id) => id.endsWith('D5-05'));
  expect(Math.sign(place)).toBe(leads ? 0 : 1);
});
