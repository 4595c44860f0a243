import { setTimeout as sleep } from 'node:timers/promises';
import { findTargets, requireTargets, type Target } from '../../core/harness/target';
import type { DriftEvent, DriftFeed } from '../../core/model/drift';
import { InputError } from '../../core/model/errors';
import { throughLinks } from '../../core/model/files';
import { AGENTS, type Agent, type Machine } from '../../core/model/machine';
import { toJson } from '../../core/report/json';
import { harnessId, idOf, userTargets } from '../files/discovery-places';
import { requestFor, thisMachine } from '../files/machine';
import { type Engine, inlineEngine, jobsOn } from '../fleet/jobs';
import { Answers } from '../history/answers';
import { History } from '../history/history';
import { type FeedFilter, START, timeFrom } from '../history/query';
import { everyHarness } from './every-harness';
import { storeAt } from './fleet-places';
import type { HistoryFlags } from './history';
import { consoleHistory } from './history-text';
import { note, showProgress } from './notices';
import { agentOf } from './options';
import { paint, print } from './output';

const SETTLE_POLL_MILLISECONDS = 20;
const MOST_EVENTS = 1_000_000;

type Targets = Map<string, Target>;

export async function history(path: string | undefined, flags: HistoryFlags): Promise<void> {
  const since = timeFrom(flags.since, '--since');
  if (!/^[1-9]\d{0,5}$/.test(flags.limit ?? '1')) throw new InputError('--limit must be a number from 1 to 999999');
  const machine = thisMachine();
  const agent = agentOf(flags.type);
  const preferences = storeAt(flags.dataDir, machine, process.env);
  const engine = inlineEngine(jobsOn(machine));
  const kept = new History({ machine, engine, dataFolder: preferences.folder });
  try {
    requireOn(kept);
    const asked = path === undefined ? undefined : targetsAt(path, agent, machine, kept);
    if (flags.scan) {
      const users = byId(machine, userTargets(machine));
      const wanted = asked ?? new Map([...(await everyHarness(machine, preferences)), ...kept.vanished()]);
      // A user harness goes first, so that its edits are not charged to the projects that inherit them.
      await bringUpToDate(kept, engine, new Map([...users, ...wanted, ...users]));
    }
    const answers = new Answers(kept, machine, () => preferences.hiddenIds);
    const filter: FeedFilter = { since, direction: flags.weaker ? 'weaker' : undefined };
    const all = eventsOf(answers, filter, asked && [...asked.keys()]);
    const events = all.filter(({ harness_type }) => harness_type === (agent ?? harness_type));
    const feed: DriftFeed = {
      events: events.slice(0, Number(flags.limit ?? MOST_EVENTS)),
      next_cursor: null,
      history: kept.status,
    };
    requireOn(kept);
    for (const notice of feed.history.state === 'on' ? feed.history.notices : []) note(notice, machine.home);
    print(flags.format === 'json' ? toJson(feed) : consoleHistory(feed.events, flags.since, paint));
  } finally {
    kept.close();
  }
}

function requireOn({ archive: { outage } }: History): void {
  if (outage) throw new InputError(outage.message);
}

function byId(machine: Machine, targets: readonly Target[]): Targets {
  return new Map(targets.map((target) => [harnessId(machine, target), target]));
}

/** Named as the dashboard names them, however the path was typed. A harness that is gone still has its history. */
function targetsAt(typed: string, agent: Agent | undefined, machine: Machine, kept: History): Targets {
  const request = { ...requestFor(typed, machine), agent };
  const place = throughLinks(machine.files, request.path);
  const recorded = (agent ? [agent] : AGENTS).flatMap(
    (one) => kept.read(({ timeline }) => timeline.harness(idOf(one, place))) ?? [],
  );
  const found = (recorded.length > 0 ? findTargets : requireTargets)(machine, request).map((target) => {
    const path = target.project ?? target.folder;
    return { ...target, path, label: path };
  });
  return new Map([...recorded.map((row) => [row.harness_id, kept.targetOf(row)] as const), ...byId(machine, found)]);
}

async function bringUpToDate(kept: History, engine: Engine, targets: Targets): Promise<void> {
  for (const [index, [id, target]] of [...targets].entries()) {
    showProgress(`Grading ${index + 1} of ${targets.size}`);
    kept.note(id, target, await engine.run('grade', id, target));
  }
  showProgress('Reading git');
  while (!kept.isSettled) await sleep(SETTLE_POLL_MILLISECONDS);
  showProgress('');
}

function eventsOf(answers: Answers, filter: FeedFilter, ids: readonly string[] | undefined): DriftEvent[] {
  const paging = { cursor: START, limit: MOST_EVENTS };
  const events = (ids ?? [undefined]).flatMap((harness) => answers.feed({ ...filter, harness }, paging).events);
  // A change in an MCP server may reach both of a project's harnesses.
  const distinct = new Map(events.map((event) => [event.id, event]));
  return [...distinct.values()].sort((one, other) => Date.parse(other.at) - Date.parse(one.at) || other.id - one.id);
}
