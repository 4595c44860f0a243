import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { test } from './support/computer';

interface Vector {
  readonly id: string;
  readonly files: Record<string, string>;
  readonly args: string[];
  readonly exit: number;
  readonly reference_bug?: true;
}

const VECTORS = readFileSync(new URL('../core/testing/vectors/subagents.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Vector);

for (const { id, files, args, exit, reference_bug } of VECTORS)
  test(`agents exits as agent-eval-harness should: ${id}`, ({ computer }) => {
    computer.write(files);
    const { status, stderr } = computer.run('agents', ...args);
    expect(status, stderr).toBe(reference_bug ? 0 : exit);
    expect(stderr).toMatch(exit === 1 ? /^error: (?!.*a bug in)/ : /^$/);
  });

test('--init writes a sample that passes, and overwrites nothing', ({ computer }) => {
  expect(computer.run('agents', '--init').status).toBe(0);
  expect(computer.run('agents', '--threshold=1.0')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('13/13'),
  });

  computer.write({ 'agent-eval.config.json': '{"maxTools": 1}', 'other.json': '{}' });
  expect(computer.run('agents', '--init').stdout).not.toContain('created');
  expect(readFileSync(join(computer.home, 'agent-eval.config.json'), 'utf8')).toBe('{"maxTools": 1}');
  const { status, stdout } = computer.run('agents', '--threshold', '1', '--json');
  expect(status).toBe(2);
  expect(JSON.parse(stdout.slice(stdout.indexOf('\n{')))).toMatchObject({ totalPass: 12, totalChecks: 13 });

  computer.env.AGENT_EVAL_CONFIG = 'other.json';
  expect(computer.run('agents', '--threshold=1').status).toBe(0);
  expect(computer.run('agents', '--threshold=1', '--config', 'agent-eval.config.json').status).toBe(2);
  for (const flags of [['--nonsense'], ['--init', '--strict']]) expect(computer.run('agents', ...flags).status).toBe(1);
});

test('an ordinary folder is checked for faults, not for house style', ({ computer }) => {
  computer.write({
    'app/.claude/agents/README.md': '# Ours',
    'app/.claude/agents/db/x.md': '---\nname: tuner\ndescription: Tunes slow queries, for dev@example.com.\n---\n',
    'app/.claude/agents/writer.md': '---\nname: writer\ndescription: Drafts release notes.\ntools: [Read]\n---\n',
  });
  for (const path of ['app', 'app/.claude', 'app/.claude/agents'])
    expect(computer.run('agents', path, '--threshold=1').status).toBe(0);

  const routing = computer.run('agents', 'route', 'this query is slow', 'app', '--format', 'json');
  expect(JSON.parse(routing.stdout)).toMatchObject({ winner: 'tuner', margin: 1, deciding_words: ['query', 'slow'] });
  expect(computer.run('agents', 'route', 'notes', 'app').stdout).toContain('word-match proxy');

  computer.write({ 'app/.claude/agents/broken.md': 'no header' });
  const { status, stdout } = computer.run('agents', 'app', '--format', 'json');
  expect(status).toBe(2);
  expect(JSON.parse(stdout).failures).toMatchObject([{ check: 'not-loaded', file: 'app/.claude/agents/broken.md' }]);
  expect(stdout).not.toContain('dev@example.com');
});
