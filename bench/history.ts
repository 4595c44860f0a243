/**
 * The history at 100,000 events:
 *
 *   npm run bench history
 *
 * Each kind of edit is scanned once. Every event then gets a path and a rule of its own in that scan, so that no
 * two share their own files, settings or probes. The recorder stores 2,500 of those, and its rows, blobs included,
 * are then copied to 1,000 harnesses and a year.
 */
import { rmSync, statSync } from 'node:fs';
import { capture } from '../core/drift/capture';
import type { Snapshot } from '../core/drift/snapshot';
import type { Target } from '../core/harness/target';
import type { DriftFeed } from '../core/model/drift';
import { CLAUDE_PROJECTS, CLAUDE_USER } from '../server/demo/claude';
import { writeTree } from '../server/demo/demo';
import { jsonText } from '../server/demo/scripts';
import { thisMachine } from '../server/files/machine';
import { inlineEngine, jobsOn } from '../server/fleet/jobs';
import { Answers } from '../server/history/answers';
import type { Database } from '../server/history/database';
import { History } from '../server/history/history';
import { digestOf, pack } from '../server/history/packing';
import { DAY, filterIn, pagingIn } from '../server/history/query';
import { record } from '../server/history/record';
import { scratchMachine } from './support/scratch';
import { cpuMilliseconds, median, THIS_MACHINE } from './support/timing';

const HARNESSES = 250;
const ROUNDS = 10;
const FLEETS = 4;
const PERIODS = 10;
const PERIOD = 36 * DAY;
const REPEATS = 9;
const SETTINGS = '.claude/settings.json';
const MODELS = Object.values(CLAUDE_PROJECTS).filter((tree) => Object.keys(tree).some((path) => path.endsWith('.sh')));

const { folder, env } = scratchMachine();
const machine = thisMachine(env);
const open = (): History =>
  new History({ machine, engine: inlineEngine(jobsOn(machine)), dataFolder: `${folder}/data` });

function targetAt(name: string): Target {
  const path = `${machine.home}/${name}`;
  return { path, label: path, agent: 'claude-code', scope: 'project', folder: `${path}/.claude`, project: path };
}

/** A snapshot as JSON, for each model with and without its deny rules. */
function scanModels(): string[][] {
  writeTree(machine.home, CLAUDE_USER);
  return MODELS.map((tree) =>
    [true, false].map((keepsRules) => {
      const settings = JSON.parse(tree[SETTINGS] ?? '{}');
      const { allow = [], deny } = settings.permissions;
      const permissions = { allow: [...allow, 'Bash(RULE_NAME:*)'], deny: keepsRules ? deny : [] };
      const target = targetAt('PROJECT_NAME');
      rmSync(target.path, { recursive: true, force: true });
      writeTree(target.path, { ...tree, [SETTINGS]: jsonText({ ...settings, permissions }) });
      return JSON.stringify(capture(machine, target, { effective: true }).snapshot);
    }),
  );
}

/** The worst case for storage: an edit that moves lines, so that every part of the report differs. */
function variantOf(json: string, name: string, round: number): Snapshot {
  const text = json
    .replaceAll('PROJECT_NAME', name)
    .replaceAll('RULE_NAME', `${name}-task-${round}`)
    .replace('"message":"', `"message":"${name} ${round}. `)
    .replace('"kind":"direct"', `"kind":"direct","round":"${name} ${round}"`);
  const snapshot = JSON.parse(text) as Snapshot;
  return { ...snapshot, files: snapshot.files.map((file) => ({ ...file, digest: digestOf(file.text) })) };
}

function fill(): void {
  const models = scanModels();
  const history = open();
  const start = Date.now() - PERIODS * PERIOD;
  for (let round = 0; round <= ROUNDS; round++) {
    history.archive.writeNow((store) => {
      for (let index = 0; index < HARNESSES; index++) {
        const name = `service-${index}`;
        const json = models[index % models.length]?.[Number(round % 10 === 9)] ?? '';
        const at = start + Math.floor(((round * HARNESSES + index) * PERIOD) / ((ROUNDS + 1) * HARNESSES));
        const packed = pack(variantOf(json, name, round));
        record(store, history.sightingOf(name, targetAt(name), { packed, startedAt: at, at }));
      }
    });
  }
  history.archive.read(({ db }) => multiply(db));
  history.close();
}

function multiply(db: Database): void {
  const count = (table: string): number => db.get<{ n: number }>(`SELECT count(*) AS n FROM ${table}`)?.n ?? 0;
  const [points, events, blobs] = ['points', 'events', 'blobs'].map(count) as [number, number, number];
  for (let copy = 1; copy < FLEETS * PERIODS; copy++) {
    const suffix = `'${'+'.repeat(copy % FLEETS)}'`;
    const later = Math.floor(copy / FLEETS) * PERIOD + copy;
    const shift = copy * points;
    db.write(() =>
      db.connection.exec(`
        INSERT INTO blobs SELECT lower(hex(randomblob(12))), data FROM blobs WHERE rowid <= ${blobs};
        INSERT OR IGNORE INTO harnesses SELECT id || ${suffix}, path, agent, scope, head, release, NULL, NULL
          FROM harnesses WHERE rowid <= ${HARNESSES};
        INSERT INTO points SELECT id + ${shift}, harness_id || ${suffix}, at + ${later}, origin, grade, score, is_sound,
          snapshot, release, NULL FROM points WHERE id <= ${points};
        INSERT INTO events (harness_id, at, first_at, direction, point_before, point_after, signature, files_json,
          changes_json, search)
        SELECT harness_id || ${suffix}, at + ${later}, first_at + ${later}, direction, point_before + ${shift},
          point_after + ${shift}, signature, files_json, changes_json, search FROM events WHERE id <= ${events}`),
    );
  }
}

function time(name: string, work: () => unknown): void {
  const runs = Array.from({ length: REPEATS }, () => cpuMilliseconds(() => JSON.stringify(work())));
  console.log(`${name.padEnd(32)} CPU: median ${median(runs).toFixed(1)} ms, first ${runs[0]?.toFixed(1)} ms`);
}

function measure(): void {
  const history = open();
  const answers = new Answers(history, machine, () => []);
  const feed = (query: object): DriftFeed => answers.feed(filterIn(query), pagingIn(query));
  const count = history.read(({ db }) => db.get<{ count: number }>('SELECT count(*) AS count FROM events'))?.count ?? 0;
  const bytes = statSync(history.archive.file).size;
  console.log(THIS_MACHINE);
  console.log(`${count} events in ${(bytes / 1e6).toFixed(0)} MB: ${(bytes / count / 1000).toFixed(1)} kB an event`);
  const deep = feed({ until: '330d' }).next_cursor ?? undefined;
  time('first page', () => feed({}));
  time('a page near the end', () => feed({ cursor: deep }));
  time('one harness', () => feed({ harness: 'service-100' }));
  time('weaker and unreviewed', () => feed({ direction: 'weaker', unreviewed: 'true' }));
  time('a direction that no event has', () => feed({ direction: 'neutral' }));
  time('text that no event has', () => feed({ text: 'nowhere' }));
  time("the fleet's series", () => answers.series(undefined, undefined));
  time('sparklines and counts', () => answers.overview());
  time('a comparison', () => answers.compare(1, 1 + HARNESSES));
  history.close();
}

fill();
measure();
