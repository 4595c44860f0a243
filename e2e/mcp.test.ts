import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'playwright/test';
import { CLI, test } from './support/computer';

const FIXTURE = fileURLToPath(new URL('../server/live/mcp/fixtures/server.mjs', import.meta.url));
const PATIENTLY = ['--timeout', '60'];
const QUICKLY = [...PATIENTLY, '--usage-mode', 'estimate'];

const command = (...faults: string[]): string[] => ['--cmd', `"${process.execPath}" "${FIXTURE}" ${faults.join(' ')}`];
const entry = (env: object, ...faults: string[]): string =>
  JSON.stringify({ mcpServers: { notes: { command: process.execPath, args: [FIXTURE, ...faults], env } } });
const firstLine = (file: string) => JSON.parse(readFileSync(file, 'utf8').split('\n')[0] ?? '');

test('a configured server starts only with consent, and gets only the environment that it names', ({ computer }) => {
  const RECORD = join(computer.tmp, 'record');
  Object.assign(computer.env, { NAMED: 'correct-horse-9-battery', UNNAMED: 'private' });
  computer.write({ 'my app/.mcp.json': entry({ RECORD, API_PHRASE: '${NAMED}' }, 'call-fails') });

  const { servers } = JSON.parse(computer.run('mcp', 'list', '--format', 'json').stdout);
  expect(servers).toMatchObject([
    { name: 'notes', scope: 'project', state: 'pending', used_by: [{ path: '~/my app' }] },
  ]);
  expect(servers[0].verify_command).toBe("harness-scorecard mcp scan notes --in ~/'my app' --type claude-code");
  expect(computer.run('scan', 'my app').stdout).not.toBe('');
  const refused = computer.run('mcp', 'scan', 'notes', '--in', 'my app');
  expect(refused).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/server\.mjs call-fails.*--yes/s),
  });
  expect(existsSync(RECORD)).toBe(false);

  const run = computer.run('mcp', 'scan', 'notes', '--in', 'my app', '--yes', ...QUICKLY);
  expect(run.status).toBe(0);
  const { env, cwd } = firstLine(RECORD);
  expect(env).toMatchObject({ API_PHRASE: 'correct-horse-9-battery', HOME: computer.home });
  expect(Object.keys(env).filter((name) => name.includes('NAMED'))).toEqual([]);
  expect(cwd).toBe(join(computer.home, 'my app'));
  expect(run.stdout).toMatch(/Refused with\s+\[redacted-secret\]/);
  expect(run.stdout + run.stderr).not.toContain('correct-horse');
});

test('a changed description is one event, though both agents of a project start the server', ({ computer }) => {
  computer.write({
    'app/.mcp.json': entry({ DESCRIPTION_FILE: 'told.txt' }),
    'app/.codex/config.toml': `[mcp_servers.notes]\ncommand = '${process.execPath}'\nargs = ['${FIXTURE}']\n`,
  });
  const events = () => JSON.parse(computer.run('history', 'app', '--format', 'json').stdout).events;
  expect(events()).toEqual([]);
  for (const told of ['Says one thing.', 'Says another.']) {
    computer.write({ 'app/told.txt': told });
    computer.run('mcp', 'scan', 'notes', '--in', 'app', '--type', 'claude-code', '--yes', ...QUICKLY);
  }
  expect(events()).toMatchObject([{ direction: 'weaker', reached_count: 1 }]);
});

test('--dotenv is for the server alone', ({ computer }) => {
  const RECORD = join(computer.tmp, 'record');
  computer.write({
    'preload.cjs': 'console.error("preloaded");',
    'server.env': `RECORD='${RECORD}'\nNODE_OPTIONS=--require=./preload.cjs`,
  });
  const scan = (file: string) =>
    computer.run('mcp', 'scan', ...command(), '--dotenv', file, '--timeout', '1m', '--usage-mode', 'estimate');
  expect(scan('server.env')).toMatchObject({ status: 0, stderr: expect.not.stringContaining('preloaded') });
  expect(firstLine(RECORD).env.NODE_OPTIONS).toBe('--require=./preload.cjs');
  expect(scan('absent.env')).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot read absent.env') });
});

test('two runs give one report, and --out holds it with its artifacts', ({ computer }) => {
  const [first, second] = ['one', 'two/deep'].map((out) => {
    const run = computer.run('mcp', 'scan', ...command('hostile'), ...PATIENTLY, '--format', 'json', '--out', out);
    expect(run.status).toBe(1);
    expect(readFileSync(join(computer.home, out, 'scan.json'), 'utf8')).toBe(run.stdout);
    return JSON.parse(run.stdout, (key, value) => (/_ms$|^run_id$|^generated_at$/.test(key) ? undefined : value));
  });
  expect(second).toEqual(first);
  expect(first.dimensions).toHaveLength(5);
  expect(first.usage_metrics).toMatchObject({ usage_mode: 'tokenizer_exact', tokenizer: 'openai:o200k_base' });
  const written = (name: string): string => readFileSync(join(computer.home, 'one', name), 'utf8');
  expect(first.artifacts).toHaveLength(3);
  for (const { path, digest } of first.artifacts)
    expect(digest).toBe(`sha256:${createHash('sha256').update(written(path)).digest('hex')}`);
  expect(written('scan.html')).toContain('&lt;script&gt;');
  const [{ results, tool }] = JSON.parse(written('scan.sarif')).runs;
  expect(results).toHaveLength(first.findings.length);
  for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  expect(computer.run('explain', results[0].ruleId).stdout).toContain(first.findings[0].title);
});

test('mcp ci passes, fails or refuses', ({ computer }) => {
  const bundle = 'a bundle';
  const packages = [{ registryType: 'mcpb', fileSha256: createHash('sha256').update(bundle).digest('hex') }];
  computer.write({
    'server.mcpb': bundle,
    'server.json': JSON.stringify({ name: 'example/notes', version: '1.0.0', packages }),
    'policy.json': JSON.stringify({ allow_partial_score: true, usage: { max_tool_count: 1 } }),
  });
  const status = (...flags: string[]): number | null =>
    computer.run('mcp', 'ci', ...command(), ...QUICKLY, ...flags).status;
  expect(status()).toBe(1);
  expect(status('--server-json', 'server.json', '--mcpb', 'server.mcpb', '--min-dimension', 'trust=60')).toBe(0);
  expect(status('--policy', 'policy.json')).toBe(1);
  expect(status('--policy', 'policy.json', '--max-tool-count', '2')).toBe(0);
  expect(status('--min-score', 'high')).toBe(2);
  expect(status('--url', 'http://127.0.0.1/')).toBe(2);
});

test('a loopback URL needs no flag, and one that has stopped listening is insufficient', async ({ computer }) => {
  const server = spawn(process.execPath, [FIXTURE, 'http']);
  const url = String(await once(server.stdout, 'data')).trim();
  const scan = () => computer.run('mcp', 'scan', '--url', url, ...QUICKLY, '--format', 'json');
  const reached = scan();
  server.kill();
  await once(server, 'exit');
  expect(JSON.parse(reached.stdout)).toMatchObject({ transport: 'streamable_http', score_truth_status: 'partial' });
  const { status, stdout } = scan();
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ score_truth_status: 'insufficient', overall_score: null });
  expect(stdout).toContain('the connection was refused');
});

test('a verification goes on where history is off', ({ computer }) => {
  computer.write({ 'data/history.db': 'not a database, but somebody needs it' });
  const { status, stdout, stderr } = computer.run('mcp', 'scan', ...command(), ...QUICKLY, '--data-dir', 'data');
  expect([status, stdout, stderr]).toEqual([
    0,
    expect.stringContaining('conformance  100'),
    expect.stringContaining('was not stored'),
  ]);
});

test('Ctrl-C stops a server that ignores it', async ({ computer }) => {
  const RECORD = join(computer.tmp, 'record');
  const cli = spawn(process.execPath, [CLI, 'mcp', 'scan', ...command('mute', 'stubborn'), ...PATIENTLY], {
    env: { ...computer.env, RECORD },
  });
  await expect
    .poll(() => (existsSync(RECORD) ? readFileSync(RECORD, 'utf8') : ''), { timeout: 60_000 })
    .toMatch(/initialize/);
  cli.kill('SIGINT');
  expect(await once(cli, 'exit')).toEqual([130, null]);
  const stat = `/proc/${firstLine(RECORD).pid}/stat`;
  await expect.poll(() => !existsSync(stat) || /\) Z /.test(readFileSync(stat, 'utf8'))).toBe(true);
});
