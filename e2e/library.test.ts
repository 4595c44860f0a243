import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'playwright/test';
import { test } from './support/computer';
import { bypass, POLICY, waiver } from './support/policy-homes';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const CONSUMER = `
import { compare, decide, type Grade, InputError, parseReport, render, scan } from 'harness-scorecard';
import { loadAgents, route } from 'harness-scorecard/agents';

const report = scan('old');
const grade: Grade = report.grade;
const refusal = (work: () => unknown): unknown => {
  try {
    return work();
  } catch (error) {
    return error instanceof InputError && error.message;
  }
};
const answers = {
  grade,
  json: render(report, 'json'),
  starts: (['console', 'html', 'sarif', 'badge', 'summary'] as const).map((format) => render(report, format).slice(0, 3)),
  changes: compare(parseReport(render(report, 'json')), scan('new', { policy: false })).changes.map((one) => one.summary),
  decisions: [decide('Bash(make)', { in: 'old' }), decide({ tool: 'Bash', input: { command: 'make' } }, { in: 'new' })].map(
    (answer) => answer.decision,
  ),
  agents: [loadAgents('old/agents').map((agent) => agent.name), typeof route],
  // @ts-expect-error: the declarations must not decay to any.
  refusals: [refusal(() => scan('none')), refusal(() => render(report, 'pdf'))],
};
console.log(JSON.stringify(answers));
`;

test('a project that has only the package type-checks against it, and gets what the CLI gives', ({ computer }) => {
  for (const part of ['package.json', 'dist/library'])
    cpSync(join(ROOT, part), join(computer.home, 'node_modules/harness-scorecard', part), { recursive: true });
  computer.write({
    'package.json': '{ "type": "module" }',
    'use.ts': CONSUMER,
    'old/settings.json': bypass(['Bash(make)']),
    'old/agents/reviewer.md': '---\nname: reviewer\ndescription: Reviews code.\n---\nReview it.\n',
    'new/settings.json': bypass(),
    [`new/${POLICY}`]: waiver('HS-D1-01'),
  });
  const node = (...args: string[]): string => {
    const { stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: computer.home,
      env: computer.env,
      encoding: 'utf8',
    });
    return stdout + stderr;
  };
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), 'use.ts', '--strict', '--target', 'es2022'];
  expect(node(...tsc, '--module', 'esnext', '--moduleResolution', 'bundler', '--noEmit')).toBe('');
  expect(node(...tsc, '--module', 'nodenext', '--moduleResolution', 'nodenext')).toBe('');
  expect(JSON.parse(node('use.js'))).toEqual({
    grade: 'F',
    json: computer.run('scan', 'old', '--format', 'json').stdout.trimEnd(),
    starts: ['GRA', '<!d', '{\n ', '<sv', '## '],
    changes: ['deny rule `Bash(make)` removed'],
    decisions: ['deny', 'allow'],
    agents: [['reviewer'], 'function'],
    refusals: [expect.stringContaining('none does not exist'), expect.stringContaining('"pdf" is not among')],
  });
});
