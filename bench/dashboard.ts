/** The dashboard on a large machine. Needs Linux, for /proc. CHROMIUM names the browser. */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { CLAUDE_PROJECTS, CLAUDE_USER } from '../server/demo/claude';
import { writeTree } from '../server/demo/demo';
import { type FileTree, jsonText } from '../server/demo/scripts';
import { type Scratch, save, scratchMachine, trust } from './support/scratch';
import { Server, withBrowser } from './support/server';
import { spread, THIS_MACHINE, until } from './support/timing';

const HARNESSES = 1000;
const FILES = 200_000;
const FILES_PER_FOLDER = 12;
const SAVES = 20;
const IDLE_SECONDS = 10;
const IDLE_STRETCHES = 3;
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

function makeHome(scratch: Scratch): void {
  const { home } = scratch;
  const indexes = Array.from({ length: HARNESSES - 1 }, (_, index) => index);
  for (const index of indexes) writeTree(`${home}/${projectPath(index)}`, projectTree(index));
  const recorded = indexes.filter((index) => index % 5 === 0).map((index) => `${home}/${projectPath(index)}`);
  writeTree(home, CLAUDE_USER);
  trust(scratch, recorded);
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

async function timeAnswers(server: Server, ids: readonly string[]): Promise<Map<string, number[]>> {
  const times = new Map<string, number[]>();
  for (let round = 0; !server.isSettled; round++) {
    const harness = `/api/harnesses/${ids[(round * 37) % ids.length]}`;
    const requests: [name: string, path: string, body?: object][] = [
      ['fleet', '/api/fleet'],
      ['report', harness],
      ['configuration', `${harness}/configuration`],
      ['try', `${harness}/try`, { call: 'Bash(git push origin main)' }],
    ];
    for (const [name, path, body] of requests) {
      const start = performance.now();
      await (await server.ask(path, body)).arrayBuffer();
      times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
      await sleep(100);
    }
  }
  return times;
}

function show(name: string, value: string, target = ''): void {
  console.log(`${name.padEnd(44)}${value.padEnd(56)}${target && `target ${target}`}`.trimEnd());
}

function secondsSince(start: number): string {
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

async function measureEdits(server: Server, home: string, page: Page): Promise<void> {
  await page.goto(`${server.address}&q=${EDITED}`);
  await page.getByRole('link', { name: EDITED, exact: true }).first().waitFor();
  const project = `${home}/${projectPath(Number(EDITED.slice(-4)))}`;
  show('From a save to the screen', spread(await timeSaves(page, project)), '300 ms');

  const ids = (await server.fleet()).harnesses.map(({ id }) => id);
  const start = performance.now();
  editUserHarness(home, 'Bash(shutdown:*)');
  await until(() => (server.status?.pending ?? 0) > 1);
  const [saves, answers] = await Promise.all([timeSaves(page, project), timeAnswers(server, ids)]);
  await until(() => server.isSettled);
  show('Regrading the whole fleet', secondsSince(start));
  show('  From a save to the screen meanwhile', spread(saves));
  for (const [name, times] of answers) show(`  API answer meanwhile: ${name}`, spread(times), '100 ms');
}

async function measureRest(server: Server, home: string): Promise<void> {
  const { changes } = server;
  const state = JSON.parse(readFileSync(`${home}/.claude.json`, 'utf8'));
  // V8 tidies its heaps a few times after work ends, so one stretch could mislead either way.
  const stretches: number[] = [];
  for (let stretch = 0; stretch < IDLE_STRETCHES; stretch++) {
    const before = server.cpuMilliseconds;
    await sleep(IDLE_SECONDS * 1000);
    stretches.push(server.cpuMilliseconds - before);
  }
  const afterIdle = server.cpuMilliseconds;
  show(`CPU when idle, in ms for each ${IDLE_SECONDS} s`, stretches.join(' '), 'none');
  for (let numStartups = 2; numStartups < 12; numStartups++) {
    save(`${home}/.claude.json`, jsonText({ ...state, numStartups }));
    await sleep(500);
  }
  show(
    'A rewrite of ~/.claude.json',
    `${(server.cpuMilliseconds - afterIdle) / 10} ms of CPU, ${server.changes - changes} regrades`,
  );
}

const scratch = scratchMachine();
makeHome(scratch);
console.log(`${HARNESSES} harnesses among ${FILES} files; ${THIS_MACHINE}`);
const start = performance.now();
const server = (await Server.start(scratch)).follow();
await until(async () => (await server.fleet()).harness_count > 0);
show('First rows', secondsSince(start), '2 s');
await until(() => server.status?.discovering === false);
show('All harnesses found', secondsSince(start));
await until(() => server.isSettled);
show(`All ${(await server.fleet()).harness_count} rows`, secondsSince(start));
await withBrowser(async (browser) => measureEdits(server, scratch.home, await browser.newPage()));
await measureRest(server, scratch.home);
show('Peak memory', `${server.megabytes('VmHWM')} MB`, '300 MB');
await server.stop();
