/**
 * What users wait for, as multiples of a bare `node -e 0` in the same run, and beside AgentShield on the same harnesses.
 * An argument gives a smaller fleet than 1,000, for a quick look.
 */
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { CLAUDE_USER } from '../server/demo/claude';
import { writeTree } from '../server/demo/demo';
import { writeProjects } from './support/projects';
import { CLI, scratchMachine, trust } from './support/scratch';
import { Server, withBrowser } from './support/server';
import { median, printTable, THIS_MACHINE, until } from './support/timing';

const FULL_FLEET = 1000;
const FLEET = Number(process.argv[2] ?? FULL_FLEET);
const LARGE_FLEET = 10 * FLEET;
const SCANS = 20;
const RESTARTS = 5;
const RIVAL_SECONDS = 60;

const scratch = scratchMachine();
const { folder, home, env } = scratch;
const bareStarts: number[] = [];

interface Run {
  readonly milliseconds: number;
  /** Undefined if it ran out of time. */
  readonly stdout: string | undefined;
}

/** Output goes to a file, since a program that exits early cuts a pipe short. */
function node(args: readonly string[], timeout?: number): Run {
  const output = openSync(`${folder}/output`, 'w');
  const start = performance.now();
  const { error } = spawnSync(process.execPath, args, {
    env,
    cwd: home,
    timeout,
    stdio: ['ignore', output, 'inherit'],
  });
  const milliseconds = performance.now() - start;
  closeSync(output);
  return { milliseconds, stdout: error ? undefined : readFileSync(`${folder}/output`, 'utf8') };
}

/** A host's speed drifts, so the yardstick is taken all through the run. */
function timeBareStarts(count: number): void {
  for (let round = 0; round < count; round++) bareStarts.push(node(['-e', '0']).milliseconds);
}

function timeScan(path: string): number {
  const { milliseconds, stdout = '' } = node([CLI, 'scan', path, '--format', 'json']);
  if (!JSON.parse(stdout).grade) throw new Error(`${path} got no grade`);
  return milliseconds;
}

function timeFleet(parent: string, count: number): { readonly milliseconds: number; readonly megabytes: number } {
  const [meter, peak] = [`${folder}/meter.cjs`, `${folder}/peak`];
  const report = `require('node:fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(meter, `process.on('exit', () => ${report});`);
  const { milliseconds, stdout = '' } = node(['-r', meter, CLI, 'fleet', `${parent}/*`, '--format', 'json']);
  if (JSON.parse(stdout).harness_count !== count) throw new Error(`fleet did not grade all ${count}`);
  timeBareStarts(5);
  return { milliseconds, megabytes: Math.round(Number(readFileSync(peak, 'utf8')) / 1024) };
}

/** Its plain scan, which uses no network. Undefined where it is not installed. */
function timeRival(path: string, harnesses: number): number | undefined {
  const { AGENTSHIELD } = process.env;
  if (!AGENTSHIELD) return undefined;
  const { milliseconds, stdout } = node(
    [AGENTSHIELD, 'scan', '--path', path, '--format', 'json'],
    RIVAL_SECONDS * 1000,
  );
  if (stdout === undefined) return Number.POSITIVE_INFINITY;
  if (!(JSON.parse(stdout).summary.filesScanned >= harnesses)) throw new Error(`AgentShield skipped some of ${path}`);
  return milliseconds;
}

/** From the start of the process until a browser that is already open has drawn the rows of the whole fleet. */
async function timeRestarts(count: number): Promise<{ readonly first: number; readonly restart: number }> {
  const firstStart = performance.now();
  const first = (await Server.start(scratch)).follow();
  await until(() => first.isSettled);
  const firstMilliseconds = performance.now() - firstStart;
  await first.stop();
  const times: number[] = [];
  await withBrowser(async (browser) => {
    const page = await browser.newPage();
    for (let round = 0; round < RESTARTS; round++) {
      await page.goto('about:blank');
      const start = Date.now();
      const server = await Server.start(scratch);
      await page.goto(server.address.href, { waitUntil: 'commit' });
      const shown = await page.waitForFunction(
        (total) =>
          document.querySelector('tbody tr') &&
          document.querySelector('h1')?.textContent?.includes(total) &&
          Date.now(),
        `of ${count.toLocaleString('en')} harnesses`,
        { timeout: 0 },
      );
      times.push(Number(await shown.jsonValue()) - start);
      await server.stop();
    }
  });
  return { first: firstMilliseconds, restart: median(times) };
}

const projects = writeProjects(`${home}/code`, FLEET);
const scans = projects.slice(0, SCANS).map((path) => {
  timeBareStarts(1);
  return { ours: timeScan(path), rival: timeRival(path, 1) };
});
const fleet = timeFleet(`${home}/code`, FLEET);
const rivalFleet = timeRival(`${home}/code`, FLEET);
writeProjects(`${folder}/large`, LARGE_FLEET);
const large = timeFleet(`${folder}/large`, LARGE_FLEET);
writeTree(home, CLAUDE_USER);
trust(scratch, projects);
const serve = await timeRestarts(FLEET + 1);

const bare = median(bareStarts);
const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(2)} s`;
const starts = (milliseconds: number): string =>
  `${(milliseconds / bare).toFixed(1)} starts (${seconds(milliseconds)})`;
const ofRival = (milliseconds: number | undefined): string =>
  milliseconds === undefined
    ? 'not installed'
    : Number.isFinite(milliseconds)
      ? starts(milliseconds)
      : `over ${RIVAL_SECONDS} s`;
const must = (bound: string, holds: boolean): string =>
  FLEET === FULL_FLEET ? `${bound}: ${holds ? 'holds' : 'MISSED'}` : bound;
const scan = median(scans.map(({ ours }) => ours));
const rivalScans = scans.flatMap(({ rival }) => rival ?? []);
const growth = large.milliseconds / fleet.milliseconds;

console.log(`${THIS_MACHINE}. A bare start takes ${bare.toFixed(1)} ms (median of ${bareStarts.length}).\n`);
printTable([
  ['Work', 'Measured', 'Must', 'Aim', 'AgentShield'],
  [
    'scan of one',
    starts(scan),
    must('4 starts', scan <= 4 * bare),
    '2.5',
    ofRival(rivalScans.length > 0 ? median(rivalScans) : undefined),
  ],
  [
    `fleet of ${FLEET}`,
    `${starts(fleet.milliseconds)}, ${fleet.megabytes} MB`,
    must('100 starts', fleet.milliseconds <= 100 * bare),
    '24',
    ofRival(rivalFleet),
  ],
  [
    `fleet of ${LARGE_FLEET}`,
    `${growth.toFixed(1)} times that, ${large.megabytes} MB`,
    must('11 times, 500 MB', growth <= 11 && large.megabytes < 500),
  ],
  [`serve restarted on ${FLEET}`, starts(serve.restart), must('1 s', serve.restart <= 1000)],
  ['  its first start, to the last row', starts(serve.first)],
]);
