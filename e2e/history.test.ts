import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inflateRawSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect } from 'playwright/test';
import { CLI, test } from './support/computer';

const SETTINGS = 'app/.claude/settings.json';
const DATA = '.local/share/harness-scorecard';
const KILLS = 50;

interface DriftEvent {
  readonly id: number;
  readonly count: number;
  readonly changes: { summary: string; direction: string }[];
}

interface Server {
  ask(path: string, init?: RequestInit): Promise<Response>;
}

const denying = (...deny: string[]): string => JSON.stringify({ permissions: { deny } }, null, 2);

async function eventsOf(server: Server): Promise<DriftEvent[]> {
  return (await (await server.ask('/api/drift?limit=500')).json()).events;
}

async function summariesOf(server: Server): Promise<string[]> {
  return (await eventsOf(server)).flatMap(({ changes }) => changes.map(({ summary }) => summary));
}

function commitAll(folder: string, subject: string): void {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_AUTHOR_DATE: '2024-03-01T12:00:00Z' };
  const author = ['-c', 'user.name=Test Author', '-c', 'user.email=author@example.com'];
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', subject]])
    execFileSync('git', [...author, ...args], { cwd: folder, env, stdio: 'pipe' });
}

/** The same numbers from 0 to 1 in every run. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

test('catches edits and deletions made while it was off, and keeps a review', async ({ computer }) => {
  computer.write({ [SETTINGS]: denying('Read(.env)'), 'other/.claude/settings.json': '{}' });
  const first = await computer.serve();
  await first.settled();
  await first.stop('SIGTERM');
  computer.write({ [SETTINGS]: denying() });
  rmSync(join(computer.home, 'other/.claude'), { recursive: true });

  const second = await computer.serve();
  await expect
    .poll(() => summariesOf(second))
    .toEqual(['no grade: this harness has been removed or moved', 'deny rule `Read(.env)` removed']);
  const review = (id: number, note: unknown): Promise<Response> =>
    second.ask(`/api/drift/events/${id}/review`, {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ note }),
    });
  const answers = [
    await review(1, 'On purpose'),
    await review(1, 7),
    await review(99, ''),
    await second.ask('/api/drift?since=x'),
  ];
  expect(answers.map(({ status }) => status)).toEqual([200, 400, 404, 400]);
  await second.stop('SIGKILL');
  expect(computer.run('history', 'app').stdout).toMatch(
    /weaker +deny rule `Read\(\.env\)` removed\n +reviewed .*: On purpose/,
  );
});

test('two servers on one folder record each edit once', async ({ computer }) => {
  computer.write({ [SETTINGS]: denying() });
  const servers = await Promise.all([computer.serve(), computer.serve()]);
  await Promise.all(servers.map((server) => server.settled().then(() => eventsOf(server))));
  const rules = ['Edit', 'Write', 'WebFetch', 'WebSearch'];
  for (const count of [1, 2, 3, 4]) {
    writeFileSync(join(computer.tmp, 'next'), denying(...rules.slice(0, count)));
    renameSync(join(computer.tmp, 'next'), join(computer.home, SETTINGS));
    for (const server of servers)
      await expect
        .poll(async () => JSON.stringify(await server.settled()), { intervals: [50] })
        .toContain(`${count} deny`);
  }
  for (const server of servers) await eventsOf(server);
  for (const server of servers) expect((await eventsOf(server)).map(({ count }) => count)).toEqual([1, 1, 1, 1]);
});

test('serves live grades beside a corrupt database, and leaves it alone', async ({ computer }) => {
  const junk = 'not a database '.repeat(500);
  computer.write({ [SETTINGS]: denying(), [`${DATA}/history.db`]: junk });
  const server = await computer.serve();
  expect((await server.settled()).harnesses).toHaveLength(1);
  expect(await (await server.ask('/api/drift')).json()).toMatchObject({ events: [], history: { state: 'off' } });
  expect((await server.ask('/api/drift/compare?from=1&to=2')).status).toBe(503);
  expect((await server.stop('SIGTERM')).stderr).toContain(`~/${DATA}/history.db is damaged`);
  expect(computer.run('history')).toMatchObject({ status: 2, stderr: expect.stringContaining('Move it away') });
  expect(readFileSync(join(computer.home, DATA, 'history.db'), 'utf8')).toBe(junk);
});

test('scans without the native module, and gives the remedy where history needs it', ({ computer }) => {
  computer.write({ [SETTINGS]: denying() });
  // Away from node_modules, the bundle finds no native module.
  cpSync(dirname(CLI), join(computer.tmp, 'cli'), { recursive: true });
  writeFileSync(join(computer.tmp, 'package.json'), '{"type":"module"}');
  const run = (...args: string[]): string =>
    execFileSync(process.execPath, [join(computer.tmp, 'cli/main.js'), ...args], {
      env: computer.env,
      cwd: computer.home,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  expect(JSON.parse(run('scan', 'app', '--format', 'json', '--min-grade', 'F')).grade).toBe('F');
  expect(() => run('history')).toThrow('npm rebuild better-sqlite3');
});

test('history shows commits on its first run, as inert text', ({ computer }) => {
  for (const rules of [['Bash(\x1b[2Jclear)'], []]) {
    computer.write({ [SETTINGS]: denying(...rules) });
    commitAll(join(computer.home, 'app'), 'Drop \x1b]0;a rule\x07');
  }
  const { stdout, status } = computer.run('history', 'app/.claude');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^2024-03-01 \d\d:\d\d +~\/app +Claude Code +F .*\n +weaker +deny rule .* removed\n.*by Test Author/,
  );
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  expect(JSON.parse(computer.run('history', '--format', 'json').stdout).events).toHaveLength(1);
  expect(computer.run('history', '--since', '7d').stdout).toContain('No changes are recorded in the last 7d');
  for (const args of [['--since', 'soon'], ['nowhere'], ['--limit', '0']])
    expect(computer.run('history', ...args).status).toBe(2);
});

test('history and mcp list say when the added folders could not be loaded', ({ computer }) => {
  computer.write({ [`${DATA}/preferences.json`]: '{"format": 1, "fol' });
  for (const command of [['history'], ['mcp', 'list']])
    expect(computer.run(...command).stderr).toContain('were not loaded from ~/.local');
});

test('keeps no planted secret in its data folder', async ({ computer }) => {
  const plant = (round: string): Record<string, string> => ({
    [SETTINGS]: JSON.stringify({
      env: { DEPLOY_TOKEN: `planted-env-${round}`, DB: `postgres://me:planted-url-${round}@db.example.com/x` },
      permissions: { allow: [`Bash(PGPASSWORD=planted-rule-${round} psql -d ${round})`] },
      hooks: {
        PreToolUse: [{ hooks: [{ type: 'command', command: `bash .claude/guard.sh --token planted-flag-${round}` }] }],
      },
    }),
    'app/.claude/guard.sh': `API_KEY="planted-script-${round}"\nsource .env\ncurl -H "Authorization: Bearer planted-header-${round}" https://example.com/${round}\n`,
    'app/.env': `PLAIN=planted-dotenv-${round}\n`,
    'app/.mcp.json': JSON.stringify({
      mcpServers: {
        db: {
          command: 'db',
          args: ['--api-key', `planted-argument-${round}`],
          env: { PLAIN: `planted-server-${round}` },
        },
      },
    }),
    '.codex/config.toml': `[mcp_servers.db]\ncommand = "db"\nargs = ["--token", "planted-codex-${round}"]\n[mcp_servers.db.env]\nPLAIN = "planted-table-${round}"\n`,
    '.claude.json': JSON.stringify({ oauthAccount: `planted-state-${round}` }),
  });
  for (const round of ['first', 'second']) {
    computer.write(plant(round));
    commitAll(join(computer.home, 'app'), `Use password=planted-subject-${round}`);
  }
  const server = await computer.serve();
  await expect.poll(() => summariesOf(server)).toContainEqual(expect.stringContaining('psql -d first'));
  computer.write(plant('third'));
  await expect.poll(() => summariesOf(server)).toContainEqual(expect.stringContaining('psql -d third'));
  await server.stop('SIGKILL');

  const folder = join(computer.home, DATA);
  const raw = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  const database = new Database(join(folder, 'history.db'));
  const blobs = database.prepare<[], Buffer>('SELECT data FROM blobs').pluck().all();
  database.close();
  const everything = [...raw, ...blobs.map((data) => inflateRawSync(data).toString())].join('\n');
  expect(everything).toContain('API_KEY="[redacted-secret]"');
  expect(new Set(everything.match(/planted-\w+/g))).toEqual(new Set());
});

test(`${KILLS} kills during writes lose no event that was shown`, async ({ computer }) => {
  test.slow();
  const random = seeded(1);
  const lanes = [0, 1].map(async (lane) => {
    const data = join(computer.tmp, `data-${lane}`);
    const project = join(computer.tmp, `app-${lane}`);
    mkdirSync(join(project, '.claude'), { recursive: true });
    let edits = 0;
    const edit = (): void => {
      writeFileSync(join(project, 'next'), denying(`Bash(tool${edits++})`));
      renameSync(join(project, 'next'), join(project, '.claude/settings.json'));
    };
    const shown = new Map<number, string>();
    for (let kill = 0; kill < KILLS / 2; kill++) {
      edit();
      const server = await computer.serve(project, '--data-dir', data);
      const before = shown.size;
      // Asking for the feed stores the scans that have ended, and a review is a write of its own.
      const busy = (async (): Promise<void> => {
        for (;;) {
          const events = await eventsOf(server);
          for (const { id, changes } of events) shown.set(id, JSON.stringify(changes));
          if (events[0]) await server.ask(`/api/drift/events/${events[0].id}/review`, { method: 'PUT' });
          if (shown.size > before || before === 0) edit();
          await sleep(2);
        }
      })().catch(() => {});
      await expect.poll(() => shown.size, { intervals: [10] }).toBeGreaterThan(before);
      await sleep(random() * 150);
      await server.stop('SIGKILL');
      await busy;

      // A copy is checked, so that the next server meets the files as the kill left them.
      cpSync(data, `${data}-copy`, { recursive: true });
      const database = new Database(`${data}-copy/history.db`);
      expect(database.pragma('integrity_check', { simple: true })).toBe('ok');
      const stored = database.prepare<[], [number, string]>('SELECT id, changes_json FROM events').raw().all();
      database.close();
      rmSync(`${data}-copy`, { recursive: true });
      expect(stored).toEqual(expect.arrayContaining([...shown]));
    }
  });
  await Promise.all(lanes);
});
