import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'playwright/test';
import { parse } from 'yaml';
import { test } from './support/computer';
import { LOOSE, REPOSITORY, resultsOf, textAt } from './support/outputs';

type Values = Record<string, string>;

interface Action {
  readonly inputs: Record<string, { readonly default?: string }>;
  readonly outputs: Record<string, { readonly value: string }>;
  readonly runs: { readonly steps: { id?: string; if?: string; run?: string; env?: Values; with?: Values }[] };
}

const action: Action = parse(readFileSync(join(REPOSITORY, 'action.yml'), 'utf8'));

interface Job {
  readonly passed: boolean;
  readonly outputs: Values;
  /** The text of the SARIF when the upload step came, if it ran. */
  readonly uploaded: string | undefined;
  readonly log: string;
}

/** Runs the Action's steps as a runner would, with the home folder as the workspace. */
function runAction(computer: { env: NodeJS.ProcessEnv; home: string; tmp: string }, inputs: Values): Job {
  const context: Values = {};
  for (const [name, input] of Object.entries(action.inputs))
    context[`inputs.${name}`] = inputs[name] ?? input.default ?? '';
  const filled = (text: string): string => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name: string) => context[name] ?? '');
  const holds = (term: string): boolean => {
    if (term === 'always()') return true;
    const [, name = '', operator, value] = /^(\S+) (==|!=) '(.*)'$/.exec(term) ?? [];
    expect(operator, term).toBeDefined();
    return ((context[name] ?? '') === value) === (operator === '==');
  };
  const outputFile = join(computer.tmp, 'output');
  let [passed, log] = [true, ''];
  let uploaded: string | undefined;
  for (const step of action.runs.steps) {
    const terms = step.if?.split(' && ') ?? [];
    if (!(passed || terms.includes('always()')) || !terms.every(holds)) continue;
    if (step.run === undefined) {
      uploaded = textAt(computer, filled(step.with?.sarif_file ?? ''));
      continue;
    }
    writeFileSync(outputFile, '');
    const { status, stdout, stderr } = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
      cwd: computer.home,
      encoding: 'utf8',
      env: {
        ...computer.env,
        PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
        GITHUB_ACTION_PATH: REPOSITORY,
        GITHUB_OUTPUT: outputFile,
        GITHUB_STEP_SUMMARY: join(computer.home, 'step summary.md'),
        ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, filled(value)])),
      },
    });
    passed &&= status === 0;
    log += stdout + stderr;
    for (const [, name, value = ''] of readFileSync(outputFile, 'utf8').matchAll(/^(.+?)=(.*)$/gm))
      context[`steps.${step.id}.outputs.${name}`] = value;
  }
  const outputs = Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, filled(value)]));
  return { passed, outputs, uploaded, log };
}

test.beforeEach(({ computer }) => computer.write({ '.git': '', 'app/.claude/settings.json': LOOSE }));

test('a pass uploads the findings, writes the summary and sets the outputs', ({ computer }) => {
  const { passed, outputs, uploaded = '' } = runAction(computer, { path: 'app', 'min-grade': 'F' });
  expect([passed, outputs]).toEqual([
    true,
    { 'sarif-file': 'harness-scorecard.sarif', 'exit-code': '0', 'diff-exit-code': '' },
  ]);
  expect(resultsOf(uploaded).length).toBeGreaterThan(0);
  expect(textAt(computer, 'step summary.md')).toMatch(/^## .*Grade F/);
});

test('a low grade fails the job, but only after the upload', ({ computer }) => {
  expect(runAction(computer, { path: 'app' })).toMatchObject({
    passed: false,
    outputs: { 'exit-code': '1' },
    uploaded: expect.stringContaining('HS-D4-01'),
    log: expect.stringContaining('below min-grade'),
  });
  expect(runAction(computer, { path: 'app', 'upload-sarif': 'false' })).toMatchObject({
    passed: false,
    uploaded: undefined,
  });
});

test('a regression or a bad baseline fails the job, though the grade meets the bar', ({ computer }) => {
  computer.run('scan', 'app', '--json', 'same.json');
  computer.write({ 'better.json': textAt(computer, 'same.json').replace('"grade": "F"', '"grade": "B"') });
  for (const [baseline, code] of Object.entries({ 'same.json': '0', 'better.json': '1', 'gone.json': '2' }))
    expect(runAction(computer, { path: 'app', 'min-grade': 'F', baseline })).toMatchObject({
      passed: code === '0',
      outputs: { 'exit-code': '0', 'diff-exit-code': code },
      uploaded: expect.any(String),
    });
});

test('a bad path fails the job with its cause, and uploads nothing', ({ computer }) => {
  expect(runAction(computer, { path: 'gone' })).toMatchObject({
    passed: false,
    outputs: { 'exit-code': '2' },
    uploaded: undefined,
    log: expect.stringContaining('error: gone does not exist'),
  });
});

test('inputs are never code or flags, and the report is never a workflow command', ({ computer }) => {
  expect(action.runs.steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  const odd = '--help "$(touch ran)"';
  computer.write({ [`${odd}/settings.json`]: '{}' });
  const { passed, log } = runAction(computer, { path: odd, 'sarif-file': `${odd}.sarif`, 'min-grade': 'F' });
  expect([passed, existsSync(join(computer.home, 'ran'))]).toEqual([true, false]);
  expect(log).toMatch(/^::stop-commands::([\w-]{36})\nGRADE: .*\n::\1::\n$/s);
});

test('the example workflow gives only inputs that the Action has', () => {
  const { jobs } = parse(readFileSync(join(REPOSITORY, 'examples/github-workflow.yml'), 'utf8'));
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(Object.keys(jobs.grade.steps.at(-1).with)));
  expect(jobs.grade.permissions['security-events']).toBe('write');
});
