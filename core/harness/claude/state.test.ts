import { describe, expect, it } from 'vitest';
import type { Machine } from '../../model/machine';
import { examine, tryCalls } from '../../scan';
import { BYPASS, hook, json } from '../../testing/claude';
import { hardenAt } from '../../testing/hardened';
import { checkOf, HOME, machineWith, PROJECT, scanAt, scanHarness } from '../../testing/machine';
import { planOf } from '../../witness/plan';
import { callOf } from '../calls';
import { requireTargets } from '../target';
import { CLAUDE_LAYOUT } from './layout';

const USER_FOLDER = `${HOME}/.claude`;
const GUARDED = json({ permissions: BYPASS, hooks: hook('PreToolUse', 'grep -q push && exit 2; exit 0', 'Bash') });

describe.each(['~/.claude.json', '~/.claude/.config.json'])('the state in %s', (file) => {
  const withState = (state: object) => ({ '~/.claude/settings.json': GUARDED, [file]: json(state) });

  it('is named where its `env` turns the hooks off', () => {
    const tree = withState({ numStartups: 3, env: { CLAUDE_CODE_SIMPLE: '1' } });
    expect(scanAt(tree, USER_FOLDER).diagnostics).toMatchObject([{ code: 'hook-disabled', file, line: 4 }]);
  });

  it('is named where it cannot be read', () => {
    const { caveats } = scanAt({ ...withState({}), [file]: '{"env": {},}' }, USER_FOLDER);
    expect(caveats).toContainEqual(expect.stringContaining(`${file} could not be read: line 1 has a trailing comma`));
  });

  it('has no say in a project that is graded alone', () => {
    const tree = { ...withState({ env: { CLAUDE_CODE_SIMPLE: '1' } }), '.claude/settings.json': GUARDED };
    expect(scanAt(tree, PROJECT).posture).toContain('1 hook');
    expect(scanAt(tree, PROJECT, true).posture).toContain('0 hooks');
  });

  it('holds MCP servers', () => {
    const tree = withState({ mcpServers: { memory: { command: 'npx', args: ['memory'] } } });
    expect(checkOf(scanAt(tree, USER_FOLDER), 'HS-D3-04')).toMatchObject({ status: 'fail', locations: [{ file }] });
  });

  it('is the one whose protection is probed', () => {
    const { probes } = checkOf(scanAt(withState({}), USER_FOLDER), 'HS-D1-04');
    expect(probes.map(({ call }) => call)).toContain(`Read(${file})`);
  });

  it('is never patched', () => {
    const tree = withState({ env: { CLAUDE_CODE_SUBAGENT_MODEL: 'haiku' } });
    const { plan, changes } = hardenAt(tree, USER_FOLDER, { only: ['HS-D7-02'] });
    expect(changes.size).toBe(0);
    expect(JSON.stringify(plan)).toContain(`${file}: it is the agent's own state`);
  });

  it('gives a replay its variables, and nothing else', () => {
    const machine = machineWith(withState({ oauthAccount: 'signed-in', env: { STRICT: '0' } }));
    const [target] = requireTargets(machine, { path: USER_FOLDER, label: USER_FOLDER });
    const { files, setting } = planOf(machine, target, false);
    expect(files.map(({ path }) => path)).toEqual([`${USER_FOLDER}/settings.json`]);
    expect(setting.stateVariables).toEqual({ STRICT: '0' });
  });

  it('stays out of the configuration, which history stores', () => {
    const machine = machineWith(withState({ env: { GREETING: 'only-in-the-state' } }));
    const [target] = requireTargets(machine, { path: USER_FOLDER, label: USER_FOLDER });
    const configuration = examine(machine, target, { effective: true }, (load) => load({}).configuration());
    expect(configuration.map(({ key }) => key)).toEqual(['permissions.defaultMode', 'hooks.PreToolUse']);
  });
});

it('lies inside a folder that a variable names, even the usual one', () => {
  const machine = machineWith({
    '.claude/settings.json': json({ permissions: { allow: ['Bash(make *)'] } }),
    '~/.claude.json': '{}',
    '~/.claude/.claude.json': json({ projects: { [PROJECT]: { hasTrustDialogAccepted: true } } }),
  });
  const relocated: Machine = { ...machine, relocated: ['claude-code'] };
  const [target] = requireTargets(machine, { path: PROJECT, label: PROJECT });
  const decisionOn = (on: Machine): unknown => tryCalls(on, target, [callOf('Bash(make all)')])[0]?.decision;
  expect([machine, relocated].map(decisionOn)).toEqual(['ask', 'allow']);
  expect([machine, relocated].map(CLAUDE_LAYOUT.recordedProjects)).toEqual([[], [PROJECT]]);
});

it('names the line that puts another file in the place of the settings', () => {
  const settings = json({ env: { CLAUDE_CODE_USE_COWORK_PLUGINS: '1' }, permissions: { deny: ['Bash(git push *)'] } });
  expect(scanHarness({ 'settings.json': settings }).diagnostics).toMatchObject([
    { code: 'file-dropped', line: 3, message: expect.stringContaining('drop this file for `cowork_settings.json`') },
  ]);
});
