import { createServer, type Server } from 'node:net';
import type { FastifyInstance, InjectOptions, LightMyRequestResponse } from 'fastify';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Report } from '../../core/model/report';
import type { FileTree } from '../demo/scripts';
import { eventually, type TestDashboard, testDashboard } from '../testing/dashboard';
import { type TestHome, testHome } from '../testing/home';
import { createApp, LOOPBACK, listen } from './app';

const TOKEN = 'the-token';
const HOST = '127.0.0.1:7345';
const SECRET = `ghp_${'a1B2'.repeat(9)}`;
const HARNESS: FileTree = {
  '.claude.json': JSON.stringify({ oauthAccount: { emailAddress: 'dev@example.com' } }),
  '.claude/.credentials.json': '{}',
  '.claude/settings.json': JSON.stringify(
    { env: { GITHUB_TOKEN: SECRET }, permissions: { deny: ['Bash(git push:*)'] } },
    null,
    2,
  ),
  'notes.txt': 'private',
  '../page/index.html': '<title>The page</title>',
  '../page/assets/page.js': 'export {};',
};

interface Served extends TestDashboard {
  readonly home: TestHome;
  readonly app: FastifyInstance;
  /** The address of the user harness in the API. */
  readonly user: string;
  ask(url: string, options?: InjectOptions): Promise<LightMyRequestResponse>;
}

async function served(home = testHome(HARNESS)): Promise<Served> {
  const live = await testDashboard(home);
  const app = createApp({ dashboard: live.dashboard, token: TOKEN, pageFolder: home.at('../page') });
  onTestFinished(() => app.close());
  const ask = (url: string, options: InjectOptions = {}): Promise<LightMyRequestResponse> =>
    app.inject({ url, ...options, headers: { host: HOST, authorization: `Bearer ${TOKEN}`, ...options.headers } });
  return { ...live, home, app, ask, user: `/api/harnesses/${live.fleet().harnesses[0]?.id}` };
}

describe('access', () => {
  it('needs the token everywhere', async () => {
    const { ask, user } = await served();
    for (const url of ['/', '/assets/page.js', '/api/fleet', '/api/events', user, '/?token=wrong'])
      for (const authorization of ['', 'Bearer wrong', `Bearer ${TOKEN}x`, TOKEN]) {
        const response = await ask(url, { headers: { authorization } });
        expect([url, response.statusCode, response.headers['set-cookie']]).toEqual([url, 401, undefined]);
      }
  });

  it('moves the token from the address to a cookie that scripts and other sites cannot use', async () => {
    const { ask } = await served();
    const entry = await ask(`/threats?sort=grade&token=${TOKEN}`, { headers: { authorization: '' } });
    expect([entry.statusCode, entry.headers.location]).toEqual([302, '/threats?sort=grade']);
    expect(entry.cookies).toMatchObject([{ value: TOKEN, httpOnly: true, sameSite: 'Strict', path: '/' }]);
    const cookie = `other=1; ${entry.cookies[0]?.name}=${TOKEN}`;
    expect((await ask('/api/fleet', { headers: { authorization: '', cookie } })).statusCode).toBe(200);
  });

  it('never redirects to another host', async () => {
    const { ask } = await served();
    expect((await ask(`http://${HOST}//example.com/?token=${TOKEN}`)).headers.location).toBe('/example.com/');
  });

  it.each([
    [{ host: 'example.com:7345' }, 403],
    [{ host: '127.0.0.1.example.com' }, 403],
    [{ origin: 'https://example.com' }, 403],
    [{ origin: 'http://127.0.0.1:8080' }, 403],
    [{ origin: 'null' }, 403],
    [{ origin: `http://${HOST}` }, 200],
    [{ host: 'localhost:7345' }, 200],
  ])('answers %o with %i', async (headers, status) => {
    expect((await (await served()).ask('/api/fleet', { headers })).statusCode).toBe(status);
  });

  it('sends a strict content policy with pages, data and errors', async () => {
    const { ask } = await served();
    for (const url of ['/', '/explain', '/api/fleet', '/api/nothing', '/api/harnesses/%zz']) {
      const policy = (await ask(url)).headers['content-security-policy'];
      expect(policy).toContain("default-src 'none'");
      expect(policy).not.toMatch(/unsafe|\*|https?:/);
    }
  });
});

describe('routes', () => {
  it("serves the page at each of its addresses, and not for the API's", async () => {
    const { ask } = await served();
    for (const url of ['/', '/harness/abc', '/explain/HS-D1-01?agent=codex'])
      expect((await ask(url)).body).toContain('The page');
    for (const url of ['/api/nothing', '/api/harnesses/nobody', '/assets/gone.js']) {
      const response = await ask(url);
      expect([response.statusCode, response.json()]).toEqual([404, { error: expect.any(String) }]);
    }
  });

  it('gives the fleet, the report, the configuration and the rubric, without secrets or the home path', async () => {
    const { ask, user, home } = await served();
    const answers = await Promise.all(
      ['/api/fleet', user, `${user}/configuration`, '/api/rubric'].map((url) => ask(url)),
    );
    const [fleet, report, configuration, rubric] = answers.map((answer) => answer.json());
    expect(fleet).toMatchObject({
      harness_count: 1,
      roots: ['~'],
      status: { found: 1, pending: 0, watching: 'events' },
    });
    expect(report).toMatchObject({ harness_path: '~/.claude', effective: true, grade: fleet.harnesses[0].grade });
    expect(configuration.settings).toContainEqual(expect.objectContaining({ key: 'permissions.deny', layer: 'user' }));
    expect(rubric.checks.codex).toContainEqual(expect.objectContaining({ id: 'CDX-D1-01' }));
    for (const { body } of answers)
      for (const hidden of [SECRET, home.machine.home]) expect(body).not.toContain(hidden);
  });

  it('decides a call, and explains a bad one', async () => {
    const { ask, user } = await served();
    const attempt = (payload: object): Promise<LightMyRequestResponse> =>
      ask(`${user}/try`, { method: 'POST', payload });
    expect((await attempt({ call: 'Bash(git push origin main)' })).json()).toMatchObject({ decision: 'deny' });
    expect((await attempt({ call: 'Bash(make)', mode: 'bypassPermissions' })).json()).toMatchObject({
      decision: 'allow',
    });
    for (const payload of [{}, { call: 7 }, { call: 'git push' }, { call: 'Bash(ls)', mode: 'reckless' }]) {
      const response = await attempt(payload);
      expect([response.statusCode, response.json()]).toEqual([400, { error: expect.any(String) }]);
    }
  });

  it('shows the redacted source of a deciding line', async () => {
    const { ask, user } = await served();
    const report = (await ask(user)).json<Report>();
    const step = report.threats.find((threat) => threat.id === 'push-main')?.probes[0]?.deciding_step;
    const { text } = (await ask(`${user}/source`, { query: { file: step?.file ?? '' } })).json();
    expect(text.split('\n')[(step?.line ?? 0) - 1]).toContain('git push');
    expect(text).not.toContain(SECRET);
  });

  it("shows no file that the scan did not read, nor the agent's state under any name", async () => {
    const home = testHome(HARNESS);
    home.link('.claude/CLAUDE.md', '.claude.json');
    const { ask, user } = await served(home);
    const names = ['~/notes.txt', '~/.claude/../notes.txt', home.at('notes.txt'), '~/.claude/.credentials.json'];
    for (const file of [...names, '~/.claude.json', '~/.claude/CLAUDE.md', '~/.claude', 'a\0b'])
      expect([file, (await ask(`${user}/source`, { query: { file } })).statusCode]).toEqual([file, 404]);
  });

  it('keeps an added folder and a hidden harness for the next start', async () => {
    const home = testHome({ ...HARNESS, '../srv/app/.codex/config.toml': '' });
    const first = await served(home);
    const { id } = first.row('~/.claude');
    await first.ask('/api/folders', { method: 'POST', payload: { path: '~/../srv/' } });
    await first.ask(`/api/hidden/${id}`, { method: 'PUT' });
    await eventually(() => first.row(home.at('../srv/app')));

    const { ask, fleet } = await served(home);
    expect(fleet()).toMatchObject({
      harnesses: [{ path: home.at('../srv/app') }],
      folders: [home.at('../srv')],
      hidden: [{ id, path: '~/.claude', harness_type: 'claude-code' }],
    });
    await ask('/api/folders', { method: 'DELETE', payload: { path: home.at('../srv') } });
    await ask(`/api/hidden/${id}`, { method: 'DELETE' });
    expect(fleet()).toMatchObject({ harnesses: [{ id }], folders: [], hidden: [] });
  });

  it.each([
    ['code', 'full path'],
    ['~/gone', '~/gone does not exist'],
    ['~/notes.txt', 'not a folder'],
  ])('refuses to add %s', async (path, reason) => {
    const response = await (await served()).ask('/api/folders', { method: 'POST', payload: { path } });
    expect([response.statusCode, response.json().error]).toEqual([400, expect.stringContaining(reason)]);
  });

  it('streams an event for a changed harness', async () => {
    const { ask, home, row } = await served();
    const response = await ask('/api/events', { payloadAsStream: true });
    let text = '';
    response.stream().on('data', (chunk) => {
      text += chunk;
    });
    home.write({ 'app/.claude/settings.json': '{}' });
    expect(response.headers['content-type']).toBe('text/event-stream');
    await eventually(() => expect(text).toMatch(new RegExp(`^data: .*"${row('~/app').id}".*\n\n`, 'm')));
  });
});

describe('listening', () => {
  async function busyPort(): Promise<number> {
    const server = await new Promise<Server>((resolve) => {
      const started: Server = createServer().listen(0, LOOPBACK, () => resolve(started));
    });
    onTestFinished(() => void server.close());
    return (server.address() as { port: number }).port;
  }

  it('moves on from a busy default port, on loopback alone', async () => {
    const [{ app }, busy] = [await served(), await busyPort()];
    expect(await listen(app, undefined, busy)).toBeGreaterThan(busy);
    expect(app.addresses()).toMatchObject([{ address: LOOPBACK }]);
  });

  it('refuses a busy port that was asked for', async () => {
    const [{ app }, busy] = [await served(), await busyPort()];
    await expect(listen(app, busy)).rejects.toThrow(`port ${busy} is in use`);
  });
});
