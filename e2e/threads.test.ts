import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { test } from './support/computer';

const FLEET = {
  ...Object.fromEntries(
    ['git push:*', 'rm:*', 'curl:*', 'psql:*', 'npm install:*', 'sudo:*', 'cat:*'].map((rule, index) => [
      `code/app-${index}/.claude/settings.json`,
      JSON.stringify({ permissions: { deny: [`Bash(${rule})`] } }),
    ]),
  ),
  '.claude/settings.json': '{}',
  'code/broken/.codex/config.toml': 'model = \n',
  'code/empty/README.md': '',
};

for (const paths of [['code/*', 'code/app-1'], []])
  test(`fleet ${paths.length > 0 ? 'of paths' : 'by discovery'} gives the same on three threads as on one`, ({
    computer,
  }) => {
    computer.write(FLEET);
    const [one, three] = ['1', '3'].map((threads) => {
      computer.env.HARNESS_SCORECARD_THREADS = threads;
      const { status, stdout } = computer.run('fleet', ...paths, '--format', 'json', '--sarif', 'out.sarif');
      return { status, stdout, sarif: readFileSync(join(computer.home, 'out.sarif'), 'utf8') };
    });
    expect(JSON.parse(one?.stdout ?? '').harness_count).toBeGreaterThanOrEqual(8);
    expect(three).toEqual(one);
  });

test('fleet does not overwrite a file that a thread read', ({ computer }) => {
  computer.env.HARNESS_SCORECARD_THREADS = '2';
  computer.write({
    ...FLEET,
    'code/app-3/.claude/settings.json': JSON.stringify({
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'bash "$CLAUDE_PROJECT_DIR/guard.txt"' }] }] },
    }),
    'code/app-3/guard.txt': 'exit 0\n',
  });
  expect(computer.run('fleet', 'code/app-*', '--json', 'code/app-3/guard.txt').status).toBe(2);
  expect(readFileSync(join(computer.home, 'code/app-3/guard.txt'), 'utf8')).toBe('exit 0\n');
});

test('serve gives the same fleet on three threads as on one, and again from its saved grades', async ({ computer }) => {
  computer.write(FLEET);
  const fleets = [];
  for (const [threads, data] of [
    ['1', 'one'],
    ['3', 'three'],
    ['3', 'three'],
  ] as const) {
    computer.env.HARNESS_SCORECARD_THREADS = threads;
    const server = await computer.serve('--data-dir', join(computer.tmp, data));
    fleets.push(await server.settled());
    expect((await server.stop('SIGTERM')).code).toBe(0);
  }
  expect(fleets.slice(1)).toEqual([fleets[0], fleets[0]]);
});
