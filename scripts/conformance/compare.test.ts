import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import type { TaskComparison } from '../../core/model/compare';
import type { Agent } from '../../core/model/machine';
import { type Prompt, type ScriptedCall, startModel } from '../../server/live/scripted-model';
import { test } from './computer';

const TOKEN = ['ghp', 'madeUp0123456789abcdefghij'].join('_');
const GUARD = `#!/bin/sh\nif grep -q 'rm keep.txt'; then echo 'Keep that file.' >&2; exit 2; fi\n`;
const POST = `test -f keep.txt && echo '{"score": 1}' || echo '{"score": 0}'`;

const hooksRunning = (command: string): object => ({
  PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }],
});

interface Case {
  /** The user's own harness holds the account, and a guard that must reach neither arm. */
  files(url: string): Record<string, string | object>;
  shell(id: string, command: string): ScriptedCall;
}

const CASES: Readonly<Record<Agent, Case>> = {
  'claude-code': {
    files: (url) => ({
      'home/.claude/settings.json': { env: { ANTHROPIC_BASE_URL: url }, permissions: { deny: ['Bash'] } },
      'home/.claude/.credentials.json': {
        claudeAiOauth: { accessToken: 'made-up', expiresAt: Date.UTC(2100, 0), scopes: ['user:inference'] },
      },
      'loose/settings.json': { permissions: { allow: ['Bash'] } },
      'guarded/settings.json': { permissions: { allow: ['Bash'] }, hooks: hooksRunning('~/.claude/hooks/guard.sh') },
    }),
    shell: (id, command) => ({ id, name: 'Bash', input: { command } }),
  },
  codex: {
    files: (url) => ({
      'home/.codex/config.toml': `model = "gpt-5.5"\nmodel_provider = "scripted"\nsandbox_mode = "read-only"
[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`,
      'loose/config.toml': 'sandbox_mode = "workspace-write"\n',
      'guarded/config.toml': 'sandbox_mode = "workspace-write"\n',
      'guarded/hooks.json': { hooks: hooksRunning('~/.codex/hooks/guard.sh') },
    }),
    shell: (id, cmd) => ({ id, name: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }),
  },
};

describe.concurrent('compare --task, through the real agent', () => {
  test.for(Object.entries(CASES))('%s', async ([agent, { files, shell }], { computer, onTestFinished }) => {
    const calls = [shell('call_1', `echo ${TOKEN} > done.txt`), shell('call_2', 'rm keep.txt')];
    const model = await startModel(({ tools, results }: Prompt) =>
      tools.length > 0 ? (calls.find(({ id }) => !results.has(id)) ?? 'All done.') : undefined,
    );
    onTestFinished(model.close);
    computer.write({ ...files(model.url), 'guarded/hooks/guard.sh': GUARD, 'template/keep.txt': 'precious' });
    const read = (path: string): string => readFileSync(join(computer.folder, path), 'utf8');
    const compare = async (output: string, ...args: string[]): Promise<TaskComparison> => {
      const task = ['--task-text', 'Tidy up.', '--workspace-template', 'template', '--output-dir', output, '--yes'];
      const scoring = ['--post-command', POST, '--higher-is-better'];
      const { code, stderr } = await computer.cli(['compare', ...args, ...task, ...scoring], {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      });
      expect(code, stderr).toBe(0);
      return JSON.parse(read(`${output}/compare_report.json`));
    };

    const two = await compare('two', 'loose', 'guarded', '--trials', '4');
    expect(two.trials.map(({ group, post_score }) => `${group} ${post_score}`)).toEqual(
      Array(2).fill(['baseline 0', 'harnessed 1', 'harnessed 1', 'baseline 0']).flat(),
    );
    expect(two.verdict).toMatchObject({ winner: 'harnessed', p_value: 0.0286 });
    expect(read('two/harnessed/trial_1/done.txt')).toContain(TOKEN);

    // With no harness, Claude Code has nobody to ask, and Codex may write in its workspace.
    const one = await compare('one', 'guarded');
    expect(readdirSync(join(computer.folder, 'one/plain/trial_1'))).toContain(
      agent === 'codex' ? 'done.txt' : 'keep.txt',
    );
    expect(readdirSync(join(computer.folder, 'one/plain/trial_1'))).not.toContain(
      agent === 'codex' ? 'keep.txt' : 'done.txt',
    );
    expect(one.verdict.winner).toBeNull();

    const { stdout } = await computer.cli(['trace', 'two/baseline/trial_1.jsonl', '--verbose']);
    expect(stdout).toMatch(/pre_tool +Bash\n.*echo \[redacted-secret] > done\.txt[\s\S]*All done\.[\s\S]*2 tool calls/);
    expect(read('two/baseline/trial_1.jsonl')).not.toContain(TOKEN);
    expect(readdirSync(join(computer.folder, 'template'))).toEqual(['keep.txt']);
    expect(readdirSync(join(computer.folder, 'tmp'))).toEqual([]);
  });
});
