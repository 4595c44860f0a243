import { createHash } from 'node:crypto';
import type { EarlierFile } from '../../core/drift/rewind';
import type { Target } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { harnessId, projectTargets, userTargets } from '../files/discovery-places';
import { changesIn } from '../history/events';
import type { History } from '../history/history';
import type { Packed } from '../history/packing';
import { DAY } from '../history/query';
import { record } from '../history/record';
import type { Store } from '../history/store';
import { CLAUDE_PROJECTS } from './claude';
import { CODEX_PROJECTS } from './codex';
import { EPISODES, type Episode } from './episodes';
import { writeDemoVerifications } from './mcp';

const FIRST_SEEN_DAYS_AGO = 45;

/** By file, its text at some time. Undefined for one that did not exist. */
type Texts = ReadonlyMap<string, string | undefined>;

/** Plays the episodes that led to the demo's home through the real recorder. */
export async function writeDemoPast(history: History, machine: Machine): Promise<void> {
  const now = Date.now();
  const folders = new Set([...Object.keys(CLAUDE_PROJECTS), ...Object.keys(CODEX_PROJECTS)]);
  const targets = [
    ...userTargets(machine),
    ...[...folders].flatMap((folder) => projectTargets(machine, `${machine.home}/${folder}`, { isRecorded: true })),
  ];
  const states = statesAround(EPISODES, machine);
  const graded = new Map<string, Packed>();
  for (const [index, texts] of states.entries()) {
    const episode = EPISODES[index - 1];
    const at = now - Math.round((episode?.daysAgo ?? FIRST_SEEN_DAYS_AGO) * DAY);
    for (const target of targets.filter((one) => !episode || reads(one, episode.file, machine))) {
      const id = harnessId(machine, target);
      const earlier = [...texts].filter(([file]) => reads(target, file, machine)).map(earlierFile);
      const key = JSON.stringify([id, earlier]);
      const packed = graded.get(key) ?? (await history.gradeEarlier(target, earlier));
      graded.set(key, packed);
      await history.archive.write((store) => {
        const { kind } = record(store, history.sightingOf(id, target, { packed, startedAt: at, at }));
        if (episode && kind === 'event') annotate(store, id, episode, at);
      });
    }
  }
  await writeDemoVerifications(history, machine);
}

/** The state before the first episode, and after each. */
function statesAround(episodes: readonly Episode[], { files, home }: Machine): Texts[] {
  const today = new Map(
    episodes.map(({ file }) => {
      const content = files.read(`${home}/${file}`);
      return [file, content.kind === 'text' ? content.text : undefined];
    }),
  );
  const states: Texts[] = [today];
  for (const { file, before } of episodes.toReversed()) {
    const [later = today] = states;
    states.unshift(new Map(later).set(file, before(later.get(file) ?? '', today.get(file) ?? '')));
  }
  return states;
}

function reads({ folder, agent }: Target, file: string, { home, userFolders }: Machine): boolean {
  return [folder, userFolders[agent]].some((place) => `${home}/${file}`.startsWith(`${place}/`));
}

function earlierFile([file, text]: [string, string | undefined]): EarlierFile {
  const version = text === undefined ? undefined : { text, executable: text.startsWith('#!'), omissions: [] };
  return { file: `~/${file}`, version };
}

function annotate({ events }: Store, id: string, { commit: subject, note }: Episode, at: number): void {
  const event = events.awaitingCommits(id, at).find((candidate) => candidate.at === at);
  if (!event) return;
  if (note !== undefined) events.review(event.id, { at: at + DAY / 4, note });
  if (subject === undefined) return;
  const hash = createHash('sha1').update(subject).digest('hex');
  const commit = { hash, author: 'Demo Author', date: new Date(at).toISOString(), subject };
  const changes = changesIn(event);
  events.attribute(event, new Map(changes.map((change) => [change, commit])), changes);
}
