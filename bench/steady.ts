/**
 * What `serve` holds after each tenth of 10,000 edits, or of the number given. Every edit is graded and recorded, and
 * writes text that the server has never seen. Needs Linux, for /proc.
 */
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeTree } from '../server/demo/demo';
import { jsonText } from '../server/demo/scripts';
import { guardedProject, writeProjects } from './support/projects';
import { save, scratchMachine, trust } from './support/scratch';
import { Server } from './support/server';
import { THIS_MACHINE, until } from './support/timing';

const EDITS = Number(process.argv[2] ?? 10_000);
const HARNESSES = 50;
const ROUNDS = Math.ceil(EDITS / HARNESSES);
const SAMPLES = 10;

const scratch = scratchMachine();
const projects = writeProjects(`${scratch.home}/code`, HARNESSES);
trust(scratch, projects);

/** On a signal, the server collects its garbage and says how much is left on the heap of its first thread. */
const [meter, reading] = [`${scratch.folder}/meter.cjs`, `${scratch.folder}/heap`];
writeFileSync(
  meter,
  `process.on('SIGUSR2', () => { gc(); require('node:fs').writeFileSync(${JSON.stringify(reading)}, String(process.memoryUsage().heapUsed)); });`,
);

/** Each leaves a number of dead guards that differs from the last, by which its grading is known. */
function edit(project: string, index: number, round: number): void {
  const tree = guardedProject(index + (round + 1) * HARNESSES);
  const settings = JSON.parse(tree['.claude/settings.json'] ?? '');
  settings.permissions.deny.push(
    ...Array.from({ length: deadGuardsIn(round) }, (_, rule) => `bash(t${round}-${rule}:*)`),
  );
  const { '.claude/settings.json': _, ...rest } = tree;
  // A switch of branches may replace a whole folder, and its watch with it.
  if ((index + round) % 25 === 0) rmSync(`${project}/.claude/hooks`, { recursive: true });
  if ((index + round) % 5 === 0) writeTree(project, rest);
  save(`${project}/.claude/settings.json`, jsonText(settings));
}

function deadGuardsIn(round: number): number {
  return 1 + (round % 3);
}

async function sample(server: Server, edits: number): Promise<string[]> {
  writeFileSync(reading, '');
  process.kill(server.child.pid as number, 'SIGUSR2');
  await until(() => statSync(reading).size > 0);
  const descriptors = readdirSync(`/proc/${server.child.pid}/fd`);
  const watches = descriptors.flatMap((descriptor) => watchesOf(server, descriptor));
  const data = `${scratch.home}/.local/share/harness-scorecard`;
  const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);
  const sizeOf = (name: string): string => megabytes(statSync(`${data}/${name}`).size);
  return [
    ...[edits, server.megabytes('VmRSS'), megabytes(Number(readFileSync(reading, 'utf8')))],
    ...[descriptors.length, watches.length, readdirSync(`/proc/${server.child.pid}/task`).length],
    ...['history.db', 'history.db-wal', 'grades.cache'].map(sizeOf),
    (server.cpuMilliseconds / 1000).toFixed(0),
  ].map(String);
}

function print(cells: readonly string[]): void {
  console.log(cells.map((cell) => cell.padStart(12)).join(''));
}

function watchesOf(server: Server, descriptor: string): string[] {
  try {
    return server.proc(`fdinfo/${descriptor}`).match(/^inotify wd:/gm) ?? [];
  } catch {
    // It was closed after the listing.
    return [];
  }
}

const server = (await Server.start(scratch, ['--expose-gc', '-r', meter])).follow();
await until(() => server.isSettled);
console.log(`${HARNESSES} harnesses; ${THIS_MACHINE}. Sizes are in MB. The history keeps every edit.\n`);
print(['Edits', 'RSS', 'Heap', 'Descriptors', 'Watches', 'Threads', 'History', 'Its log', 'Cache', 'CPU s']);
print(await sample(server, 0));
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, project] of projects.entries()) edit(project, index, round);
  const isGraded = async (): Promise<boolean> =>
    (await server.fleet()).harnesses.filter(({ dead_guards }) => dead_guards === deadGuardsIn(round)).length ===
    HARNESSES;
  await until(isGraded, 100);
  if ((round + 1) % Math.ceil(ROUNDS / SAMPLES) === 0) print(await sample(server, (round + 1) * HARNESSES));
}
await server.stop();
