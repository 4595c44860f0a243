/**
 * The dashboard on a large machine. Needs Linux (for /proc) and a build:
 *
 *   npm run build && npm run measure dashboard
 *
 * An argument names another build of the CLI. CHROMIUM names the browser.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright';
import type { FleetEvent, LiveFleet, ServerStatus } from '../core/model/api';
import { CLAUDE_PROJECTS, CLAUDE_USER } from '../server/demo/claude';
import { writeTree } from '../server/demo/demo';
import { type FileTree, jsonText } from '../server/demo/scripts';

const HARNESSES = 1000;
const FILES = 200_000;
const FILES_PER_FOLDER = 12;
const SAVES = 20;
const IDLE_SECONDS = 10;
const IDLE_STRETCHES = 9;
const MILLISECONDS_PER_TICK = 10;
const EDITED = 'service-0500';

/** From 2 to 12 guard scripts each. */
const MODELS = Object.values(CLAUDE_PROJECTS).filter((tree) => Object.keys(tree).some((path) => path.endsWith('.sh')));

function projectPath(index: number): string {
  return `code/team-${Math.floor(index / 40)}/service-${String(index).padStart(4, '0')}`;
}

/** No two harnesses share a script's text, so no cache of parsed scripts flatters the result. */
function projectTree(index: number): FileTree {
  const harness = Object.entries(MODELS[index % MODELS.length] ?? {}).map(([path, text]) => [
    path,
    path.endsWith('.sh') ? text.replace('\n', `\nservice=${index}\n`) : text,
  ]);
  const sources = Array.from({ length: FILES / HARNESSES - harness.length - 1 }, (_, file) => {
    const folder = Math.floor(file / FILES_PER_FOLDER);
    return [`${folder % 4 === 0 ? 'node_modules' : 'src'}/part-${folder}/file-${file}.ts`, ''];
  });
  return Object.fromEntries([...harness, ['.git/HEAD', ''], ...sources]);
}

function makeHome(home: string): void {
  const indexes = Array.from({ length: HARNESSES - 1 }, (_, index) => index);
  for (const index of indexes) writeTree(`${home}/${projectPath(index)}`, projectTree(index));
  const recorded = indexes.filter((index) => index % 5 === 0).map((index) => `${home}/${projectPath(index)}`);
  const projects = Object.fromEntries(recorded.map((path) => [path, { hasTrustDialogAccepted: true, lastCost: 1 }]));
  writeTree(home, { ...CLAUDE_USER, '.claude.json': jsonText({ numStartups: 1, projects }) });
}

class Client {
  status: ServerStatus | undefined;
  changes = 0;

  constructor(readonly address: URL) {}

  async ask(path: string, body?: object): Promise<Response> {
    const authorization = `Bearer ${this.address.searchParams.get('token')}`;
    const response = await fetch(new URL(path, this.address), {
      headers: { authorization, ...(body && { 'content-type': 'application/json' }) },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }

  async fleet(): Promise<LiveFleet> {
    return (await this.ask('/api/fleet')).json();
  }

  async follow(): Promise<void> {
    const reader = (await this.ask('/api/events')).body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = '';
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const messages = (unread + chunk.value).split('\n\n');
      unread = messages.pop() ?? '';
      for (const message of messages.filter((text) => text.startsWith('data: '))) {
        const event: FleetEvent = JSON.parse(message.slice('data: '.length));
        this.status = event.status;
        this.changes += event.changed.length;
      }
    }
  }

  get isSettled(): boolean {
    return this.status?.pending === 0 && !this.status.discovering;
  }
}

async function until(condition: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await condition())) await sleep(20);
}

function save(file: string, text: string): void {
  writeFileSync(`${file}.draft`, text);
  renameSync(`${file}.draft`, file);
}

let deadGuards = 10;

/** Each save leaves a number of dead guards that no earlier one did, and that number is waited for in the row. */
async function timeSaves(page: Page, project: string): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < SAVES; round++) {
    const deny = Array.from({ length: ++deadGuards }, (_, rule) => `bash(tool-${rule}:*)`);
    const start = Date.now();
    save(`${project}/.claude/settings.json`, jsonText({ ...JSON.parse(readSettings(project)), permissions: { deny } }));
    const shown = await page.waitForFunction(
      (count) => document.querySelector(`tbody [aria-label="${count} dead guards"]`) && Date.now(),
      deadGuards,
    );
    times.push(Number(await shown.jsonValue()) - start);
    await sleep(400);
  }
  return times;
}

function readSettings(folder: string): string {
  return readFileSync(`${folder}/.claude/settings.json`, 'utf8');
}

function editUserHarness(home: string, rule: string): void {
  const settings = JSON.parse(readSettings(home));
  settings.permissions.deny.push(rule);
  save(`${home}/.claude/settings.json`, jsonText(settings));
}

async function timeAnswers(client: Client, ids: readonly string[]): Promise<Map<string, number[]>> {
  const times = new Map<string, number[]>();
  for (let round = 0; !client.isSettled; round++) {
    const harness = `/api/harnesses/${ids[(round * 37) % ids.length]}`;
    const requests: [name: string, path: string, body?: object][] = [
      ['fleet', '/api/fleet'],
      ['report', harness],
      ['configuration', `${harness}/configuration`],
      ['try', `${harness}/try`, { call: 'Bash(git push origin main)' }],
    ];
    for (const [name, path, body] of requests) {
      const start = performance.now();
      await (await client.ask(path, body)).arrayBuffer();
      times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
      await sleep(100);
    }
  }
  return times;
}

function cpuMilliseconds(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ')
    .slice(11);
  return (Number(user) + Number(system)) * MILLISECONDS_PER_TICK;
}

function peakMegabytes(pid: number | undefined): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

function show(name: string, value: string, target = ''): void {
  console.log(`${name.padEnd(44)}${value.padEnd(56)}${target && `target ${target}`}`.trimEnd());
}

function spread(times: readonly number[]): string {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN);
  return `median ${at(0.5)} ms, 90% ${at(0.9)} ms, worst ${at(1)} ms (of ${times.length})`;
}

function secondsSince(start: number): string {
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

async function measureRegrade(client: Client, home: string): Promise<void> {
  const ids = (await client.fleet()).harnesses.map(({ id }) => id);
  const start = performance.now();
  editUserHarness(home, 'Bash(shutdown:*)');
  await until(() => !client.isSettled);
  const answers = await timeAnswers(client, ids);
  show('Regrading the whole fleet', secondsSince(start));
  for (const [name, times] of answers) show(`  API answer meanwhile: ${name}`, spread(times), '100 ms');
}

async function measureSaves(client: Client, home: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  try {
    const page = await browser.newPage();
    await page.goto(`${client.address}&q=${EDITED}`);
    await page.getByRole('link', { name: EDITED, exact: true }).first().waitFor();
    const project = `${home}/${projectPath(Number(EDITED.slice(-4)))}`;
    show('From a save to the screen', spread(await timeSaves(page, project)), '300 ms');
    editUserHarness(home, 'Bash(reboot:*)');
    await until(() => !client.isSettled);
    show('  while the whole fleet is being regraded', spread(await timeSaves(page, project)));
    await until(() => client.isSettled);
  } finally {
    await browser.close();
  }
}

async function measureRest(client: Client, home: string, pid: number | undefined): Promise<void> {
  const { changes } = client;
  const state = JSON.parse(readFileSync(`${home}/.claude.json`, 'utf8'));
  // V8 tidies its heaps a few times after work ends, so one stretch could mislead either way.
  const stretches: number[] = [];
  for (let stretch = 0; stretch < IDLE_STRETCHES; stretch++) {
    const before = cpuMilliseconds(pid);
    await sleep(IDLE_SECONDS * 1000);
    stretches.push(cpuMilliseconds(pid) - before);
  }
  const afterIdle = cpuMilliseconds(pid);
  show(`CPU when idle, in ms for each ${IDLE_SECONDS} s`, stretches.join(' '), 'none');
  for (let numStartups = 2; numStartups < 12; numStartups++) {
    save(`${home}/.claude.json`, jsonText({ ...state, numStartups }));
    await sleep(500);
  }
  show(
    'A rewrite of ~/.claude.json',
    `${(cpuMilliseconds(pid) - afterIdle) / 10} ms of CPU, ${client.changes - changes} regrades`,
  );
}

async function measure(folder: string, cli: string): Promise<void> {
  const home = `${folder}/home`;
  makeHome(home);
  console.log(
    `${HARNESSES} harnesses among ${FILES} files; Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}`,
  );
  const start = performance.now();
  const server = spawn(process.execPath, [cli, 'serve', '--port', '0', '--no-open'], {
    env: { HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: `${folder}/system` },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.once('exit', () => server.kill());
  try {
    const [address] = await once(createInterface(server.stdout), 'line');
    const client = new Client(new URL(address));
    client.follow().catch(() => {});
    await until(async () => (await client.fleet()).harness_count > 0);
    show('First rows', secondsSince(start), '2 s');
    await until(() => client.status?.discovering === false);
    show('All harnesses found', secondsSince(start));
    await until(() => client.isSettled);
    show(`All ${(await client.fleet()).harness_count} rows`, secondsSince(start));
    await measureRegrade(client, home);
    await measureSaves(client, home);
    await measureRest(client, home, server.pid);
    show('Peak memory', `${Math.round(peakMegabytes(server.pid))} MB`, '300 MB');
  } finally {
    if (server.kill()) await once(server, 'exit');
  }
}

const folder = mkdtempSync(`${tmpdir()}/harness-scorecard-bench-`);
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
await measure(folder, process.argv[2] ?? 'dist/cli/main.js');
