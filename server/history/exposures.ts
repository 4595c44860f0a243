import { exposuresOf } from '../../core/drift/changes';
import type { Commit, Exposure } from '../../core/model/drift';
import { changesIn, type EventRow } from './events';
import { knownHarness } from './lookups';
import type { Store } from './store';
import { commitIn, isoTime } from './timeline';

const MOST_EXPOSURES = 100;

/** What the harness exposes as things stand, each traced to the event that brought it. */
export function exposuresIn(store: Store, id: string): Omit<Exposure, 'is_tracked'>[] {
  const { timeline, events } = store;
  const head = timeline.headOf(knownHarness(store, id));
  const beginning = timeline.oldest(id) ?? head;
  const current = exposuresOf(timeline.snapshot(head).settings).slice(0, MOST_EXPOSURES);
  return current.map(({ kind, summary, file, line }) => {
    const event = events.lastWith(id, summary);
    return {
      ...{ kind, summary, file, line },
      since: isoTime((event ?? beginning).at),
      is_since_known: event !== undefined,
      commit: event ? commitOf(event, summary) : null,
    };
  });
}

function commitOf(event: EventRow, summary: string): Commit | null {
  const commit = commitIn(event.commit_json);
  const changes = changesIn(event);
  // An event that was seen on disk may mix several commits with edits that are in none.
  const isMixed = changes.some((change) => change.commit !== undefined);
  const own = changes.find((change) => change.summary === summary)?.commit;
  return !isMixed || own === commit?.hash ? commit : null;
}
