import { expect, onTestFinished } from 'vitest';
import { requireTargets, type Target } from '../../core/harness/target';
import type { DriftEvent } from '../../core/model/drift';
import type { FileTree } from '../demo/scripts';
import { harnessId } from '../files/discovery-places';
import { inlineEngine, jobsOn } from '../fleet/jobs';
import { Answers } from '../history/answers';
import { History, type HistoryOptions, type Scanned } from '../history/history';
import { type FeedFilter, START } from '../history/query';
import { eventually } from './dashboard';
import type { TestHome } from './home';

export const SETTINGS = 'app/.claude/settings.json';

export interface TestHistory {
  readonly history: History;
  readonly answers: Answers;
  /** Paths are given from the home folder. */
  idOf(path: string): string;
  /** Scans a harness without recording it. */
  look(path: string): [id: string, target: Target, scanned: Scanned];
  /** Scans the harnesses in order, and waits until they are recorded and their repositories read. */
  scan(...paths: string[]): Promise<void>;
  /** Writes the files, then scans `app`. */
  edit(tree: FileTree): Promise<void>;
  events(filter?: FeedFilter): readonly DriftEvent[];
  /** For each event, its changes' directions and summaries. */
  told(): string[];
}

export function denying(...deny: string[]): string {
  return `${JSON.stringify({ permissions: { deny } }, null, 2)}\n`;
}

/** A history in the folder `data` beside the home. */
export function testHistory(home: TestHome, options: Partial<HistoryOptions> = {}): TestHistory {
  const { machine } = home;
  const jobs = jobsOn(machine);
  const history = new History({ machine, engine: inlineEngine(jobs), dataFolder: home.at('../data'), ...options });
  onTestFinished(() => history.close());
  const answers = new Answers(history, machine, () => []);
  const targetAt = (path: string): Target => requireTargets(machine, { path: home.at(path), label: home.at(path) })[0];
  const idOf = (path: string): string => harnessId(machine, targetAt(path));
  const look: TestHistory['look'] = (path) => [idOf(path), targetAt(path), jobs.grade(idOf(path), targetAt(path))];
  const scan = async (...paths: string[]): Promise<void> => {
    for (const path of paths) history.note(...look(path));
    await eventually(() => expect(history.read(() => history.isSettled) ?? true).toBe(true));
  };
  const events: TestHistory['events'] = (filter = {}) => answers.feed(filter, { cursor: START, limit: 100 }).events;
  return {
    ...{ history, answers, idOf, look, scan, events },
    edit(tree) {
      home.write(tree);
      return scan('app');
    },
    told: () => events().map(({ changes }) => changes.map((one) => `${one.direction}: ${one.summary}`).join('; ')),
  };
}
