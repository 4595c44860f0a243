import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { type Fleet, test } from './support/computer';

const NO_PUSH = JSON.stringify({ permissions: { deny: ['Bash(git push:*)'] } });

const pathsOf = ({ harnesses }: Fleet): string[] => harnesses.map(({ path }) => path);

test.describe('serve', () => {
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    test(`prints its address alone, and stops on ${signal} with a page connected`, async ({ computer }) => {
      computer.write({ '.claude/settings.json': '{}' });
      const server = await computer.serve();
      expect((await server.ask('/api/events')).headers.get('content-type')).toBe('text/event-stream');
      expect(await server.stop(signal)).toMatchObject({
        code: 0,
        stdout: [expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{32,}$/)],
      });
    });

  test('grades what it finds and what it is given, and follows an edit', async ({ computer }) => {
    computer.write({
      'app/.claude/settings.json': '{}',
      '../srv/api/.codex/config.toml': '',
      '../loose/settings.json': '{}',
    });
    const server = await computer.serve('../loose', '--root', '../srv');
    const fleet = await server.settled();
    expect(pathsOf(fleet)).toEqual([`${computer.folder}/loose`, '~/app', `${computer.folder}/srv/api`]);
    expect(await (await server.ask(`/api/harnesses/${fleet.harnesses[1]?.id}`)).json()).toMatchObject({
      effective: true,
    });
    computer.write({ 'app/.claude/settings.local.json': NO_PUSH });
    await expect.poll(async () => (await server.fleet()).harnesses[1]?.threats['push-main']?.outcome).toBe('stopped');
  });

  test('goes on without a browser', async ({ computer }) => {
    Object.assign(computer.env, { PATH: computer.tmp, BROWSER: join(computer.tmp, 'no-browser') });
    const server = await computer.start('serve', '--port', '0');
    await expect.poll(server.notices).toContain('No browser could be opened');
    expect((await server.settled()).harnesses).toEqual([]);
  });

  test('polls when asked to', async ({ computer }) => {
    computer.write({ '.claude/settings.json': '{}' });
    computer.env.CHOKIDAR_USEPOLLING = '1';
    const server = await computer.serve();
    expect((await server.settled()).status.watching).toBe('polling');
    computer.write({ '.claude/settings.json': NO_PUSH });
    await expect.poll(async () => (await server.fleet()).harnesses[0]?.threats['push-main']?.outcome).toBe('stopped');
    expect(await server.stop('SIGTERM')).toMatchObject({ code: 0, stderr: expect.stringContaining('polled') });
  });

  test('keeps a hidden harness hidden after a restart, and from fleet', async ({ computer }) => {
    computer.write({ 'app/.claude/settings.json': '{}', 'lib/.claude/settings.json': '{}' });
    computer.env.XDG_DATA_HOME = join(computer.folder, 'data');
    const first = await computer.serve();
    await first.ask(`/api/hidden/${(await first.settled()).harnesses[0]?.id}`, { method: 'PUT' });
    await first.stop('SIGTERM');
    expect(existsSync(join(computer.folder, 'data/harness-scorecard/preferences.json'))).toBe(true);
    expect(pathsOf(await (await computer.serve()).settled())).toEqual(['~/lib']);
    expect(pathsOf(JSON.parse(computer.run('fleet', '--format', 'json').stdout))).toEqual(['~/lib']);
  });

  test('explains what it cannot start with', async ({ computer }) => {
    const { port } = (await computer.serve()).address;
    for (const [args, reason] of [
      [['--port', port], `port ${port} is in use`],
      [['--port', '70000'], 'from 0 to 65535'],
      [['--root', 'gone'], '--root gone is not a folder'],
      [['--demo', 'app'], 'takes no paths'],
    ] as const)
      expect(computer.run('serve', '--no-open', ...args)).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(reason),
      });
  });

  test('--demo shows a varied fleet of its own, and leaves nothing behind', async ({ computer }) => {
    computer.write({ 'mine/.claude/settings.json': '{}' });
    const server = await computer.serve('--demo');
    const fleet = await server.settled();
    const { harnesses } = fleet;
    expect(fleet).toMatchObject({ status: { demo: true }, errors: [{ path: '~/work/legacy-billing' }] });
    expect(pathsOf(fleet)).not.toContain('~/mine');
    expect([...new Set(harnesses.map(({ grade }) => grade))].sort()).toEqual(['A', 'B', 'C', 'D', 'F']);
    expect(new Set(harnesses.map((harness) => harness.harness_type)).size).toBe(2);
    expect(harnesses.some((harness) => harness.dead_guards > 0)).toBe(true);
    expect(harnesses.some((harness) => harness.score_truth.status === 'partial')).toBe(true);
    await server.stop('SIGINT');
    expect([readdirSync(computer.tmp), readdirSync(computer.home)]).toEqual([[], ['mine']]);
  });
});

test.describe('fleet', () => {
  test.beforeEach(({ computer }) => {
    computer.write({
      '.claude/settings.json': NO_PUSH,
      'app/.claude/settings.json': '{}',
      'lib/.codex/config.toml': '',
      '.codex/config.toml': `[projects."${computer.home}/broken"]\ntrust_level = "trusted"\n`,
      'broken/.codex/config.toml': 'model = \n',
    });
  });

  test('scans each path alone, in the order and number given', ({ computer }) => {
    const { status, stdout } = computer.run(
      'fleet',
      'lib',
      'gone',
      'app',
      'broken',
      'lib',
      '--format',
      'json',
      '--min-grade',
      'F',
    );
    const fleet: Fleet = JSON.parse(stdout);
    expect([status, pathsOf(fleet), fleet.errors.map(({ path }) => path)]).toEqual([
      0,
      ['lib', 'app', 'lib'],
      ['gone', 'broken'],
    ]);
    expect(fleet.harnesses[1]?.threats['push-main']?.outcome).toBe('prompted');
  });

  test('with no path, gives the effective grades of what it finds', ({ computer }) => {
    const fleet: Fleet = JSON.parse(computer.run('fleet', '--format', 'json').stdout);
    expect([pathsOf(fleet), fleet.errors.map(({ path }) => path)]).toEqual([
      ['~/.claude', '~/.codex', '~/app', '~/lib'],
      ['~/broken'],
    ]);
    expect(fleet.harnesses[2]?.threats['push-main']?.outcome).toBe('stopped');
    expect(pathsOf(JSON.parse(computer.run('fleet', '--format', 'json', '--type', 'codex').stdout))).toEqual([
      '~/.codex',
      '~/lib',
    ]);
  });

  test('exits with 1 below the bar, and prints no control characters into a pipe', ({ computer }) => {
    computer.write({ 'odd\x1b[31m/.claude/settings.json': '{}' });
    const { status, stdout } = computer.run('fleet');
    expect(status).toBe(1);
    expect(stdout).toMatch(/Fleet of 5 harnesses[\s\S]*Worst offender[\s\S]*Not graded\n {2}~\/broken/);
    expect(stdout).not.toContain('\x1b');
  });

  test('exits with 2 when nothing could be graded', ({ computer }) => {
    expect(computer.run('fleet', 'gone', 'broken')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^error: [\s\S]*gone does not exist[\s\S]*config\.toml:1/),
    });
  });
});
