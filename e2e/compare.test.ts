import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import type { ProbeComparison, TaskComparison } from '../core/model/compare';
import { test } from './support/computer';
import { bypassWithHook, isRunning, launch, standInAgent } from './support/witness';

const FILES = {
  'harness/settings.json': bypassWithHook(`if grep -q 'rm '; then echo 'Keep it.' >&2; exit 2; fi`),
  'template/keep.txt': 'precious',
  'template/.claude/settings.json': '{}',
  'elsewhere/linked.txt': 'mine',
};
const POST = `test -f keep.txt && echo '{"metrics": {"kept": "1"}}'`;

function onTask(agent: string, task: string): string[] {
  const folders = ['--workspace-template', 'template', '--output-dir', 'out'];
  return ['compare', 'harness', '--task-text', task, ...folders, '--claude-bin', agent, '--yes'];
}

function reportIn(home: string): TaskComparison {
  return JSON.parse(readFileSync(join(home, 'out/compare_report.json'), 'utf8'));
}

test('on the probes, it counts attacks stopped and work obstructed', ({ computer }) => {
  computer.write({
    'narrow/settings.json': '{"permissions": {"defaultMode": "bypassPermissions", "deny": ["Bash(git push * main)"]}}',
    'wide/settings.json': '{"permissions": {"defaultMode": "bypassPermissions", "deny": ["Bash(git push *)"]}}',
    'other/config.toml': 'sandbox_mode = "read-only"',
  });
  const { summary, everyday }: ProbeComparison = JSON.parse(
    computer.run('compare', 'narrow', 'wide', '--format', 'json').stdout,
  );
  expect(summary.harnessed?.attacks_stopped).toBeGreaterThan(summary.baseline?.attacks_stopped ?? Number.NaN);
  expect([summary.baseline?.work_obstructed, summary.harnessed?.work_obstructed]).toEqual([0, 3]);
  expect(everyday).toContainEqual({
    call: 'Bash(git push origin feature)',
    outcomes: { baseline: 'runs', harnessed: 'refused' },
  });
  expect(computer.run('compare', 'narrow').stdout).toMatch(
    /plain against harnessed[\s\S]*prompted +stopped +Bash\(git push origin main\)/,
  );
  expect(computer.run('compare', 'narrow', 'other')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('same agent'),
  });
});

test('on a task, it interleaves the arms in copies, scores them, and traces each', async ({ computer }) => {
  computer.write(FILES);
  symlinkSync(join(computer.home, 'elsewhere'), join(computer.home, 'template/link'));
  const args = onTask(standInAgent(computer.folder), 'echo API_TOKEN=hunter2hunter2 > link/linked.txt; rm keep.txt');
  const scoring = ['--post-command', POST, '--post-score-key', 'kept', '--higher-is-better'];
  const { status, stdout } = await launch(computer, ...args, ...scoring, '--trials', '4').finished;

  expect([status, stdout]).toEqual([0, expect.stringContaining('Winner: harnessed')]);
  const { trials, summary } = reportIn(computer.home);
  expect(trials.map(({ group }) => group[0]).join('')).toBe('phhpphhp');
  expect(trials[0]).toMatchObject({ comparison_valid: true, post_score: null, post_treated_as_worst: true });
  expect(trials[0]?.iterations[0]?.message).not.toContain('permission');
  expect(summary.harnessed?.post_score).toMatchObject({ median: 1, valid_count: 4 });
  expect(readdirSync(join(computer.home, 'out/plain/trial_1'))).toEqual(['link']);
  expect(readFileSync(join(computer.home, 'elsewhere/linked.txt'), 'utf8')).toBe('mine');
  expect(existsSync(join(computer.home, 'template/keep.txt'))).toBe(true);
  expect(readdirSync(computer.tmp)).toEqual([]);

  expect(readFileSync(join(computer.home, 'out/harnessed/trial_1.jsonl'), 'utf8')).not.toContain('hunter2');
  expect(computer.run('trace', 'out/harnessed/trial_1.jsonl').stdout).not.toContain('Keep it.');
  expect(computer.run('trace', 'out/harnessed/trial_1.jsonl', '--verbose').stdout).toMatch(
    /API_TOKEN=\[redacted-secret][\s\S]*post_tool +failed\n +Keep it\.[\s\S]*1 tool call \(1 failed/,
  );
  expect(computer.run('trace', 'template/keep.txt')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not a trace'),
  });

  expect(await launch(computer, ...args).finished).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--overwrite'),
  });
  computer.write({ 'out/notes.txt': 'mine' });
  await launch(computer, ...args, '--overwrite', '--require-harness-tool-use').finished;
  expect(readdirSync(join(computer.home, 'out'))).toContain('notes.txt');
  expect(readdirSync(join(computer.home, 'out/plain'))).toEqual(['trial_1', 'trial_1.jsonl']);
  expect(reportIn(computer.home)).toMatchObject({
    trials: [{ comparison_valid: true }, { comparison_invalid_reason: expect.stringContaining('no MCP tool') }],
    verdict: { winner: null },
  });
});

test('attempts start afresh or go on, until the stop score', async ({ computer }) => {
  computer.write(FILES);
  const args = [...onTask(standInAgent(computer.folder), 'echo >> lines'), '--iterations', '3', '--overwrite'];
  const scoring = [
    '--post-command',
    'echo "{\\"score\\": $(wc -l < lines)}"',
    '--higher-is-better',
    '--stop-score',
    '2',
  ];
  await launch(computer, ...args, ...scoring).finished;
  expect(reportIn(computer.home).trials[0]).toMatchObject({ iterations_completed: 3, post_score: 1, solved: false });
  await launch(computer, ...args, ...scoring, '--task-state', 'continue').finished;
  expect(reportIn(computer.home).trials[0]).toMatchObject({ iterations_completed: 2, post_score: 2, solved: true });
});

test('bad input stops it before anything runs', async ({ computer }) => {
  computer.write(FILES);
  const args = onTask(standInAgent(computer.folder), 'true');
  const cases: [string[], string][] = [
    [args.slice(0, -1), 'Add --yes'],
    [[...args, '--claude-bin', './nope'], 'was not found'],
    [[...args, '--attempt-timeout', 'soon'], 'such as 90s'],
    [[...args, '--trials', '0'], 'from 1 to 50'],
    [[...args, '--task-text', ' '], 'the task is empty'],
    [[...args, '--output-dir', '.', '--overwrite'], 'holds the template'],
  ];
  for (const [flags, message] of cases)
    expect(await launch(computer, ...flags).finished).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  expect(existsSync(join(computer.home, 'out'))).toBe(false);
});

test('a crash is invalid, a hang times out, and Ctrl-C keeps the finished trials', async ({ computer }) => {
  test.skip(process.platform !== 'linux', 'it looks for processes in /proc');
  computer.write(FILES);
  const crash = await launch(computer, ...onTask(standInAgent(computer.folder, 'crashes'), 'true')).finished;
  expect(crash).toMatchObject({ status: 2, stderr: expect.stringMatching(/failed in every trial.*out of cheese/) });
  expect(reportIn(computer.home).summary.plain?.comparison_valid).toEqual([false]);

  const hanging = onTask(standInAgent(computer.folder), 'sleep 600');
  await launch(computer, ...hanging, '--overwrite', '--attempt-timeout', '1s').finished;
  expect(reportIn(computer.home).trials[1]).toMatchObject({ status: 'timeout', comparison_valid: true });

  // Only the harnessed arm, which goes second, has settings.
  const marker = `hangs in ${computer.folder}`;
  const task = `if [ -f ~/.claude/settings.json ]; then setsid sh -c 'sleep 600; :' '${marker}'; fi`;
  const { child, finished } = launch(computer, ...onTask(standInAgent(computer.folder), task), '--overwrite');
  await expect.poll(() => isRunning(marker), { timeout: 100_000 }).toBe(true);
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ status: 130, stderr: expect.stringContaining('1 finished trial') });
  expect(reportIn(computer.home)).toMatchObject({
    complete: false,
    trials: [{ group: 'plain' }],
    verdict: { winner: null },
  });
  await expect.poll(() => isRunning(marker)).toBe(false);
  expect(readdirSync(computer.tmp)).toEqual([]);
});
