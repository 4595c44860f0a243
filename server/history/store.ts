import type { Database } from './database';
import { Events } from './events';
import { Feed } from './feed';
import { Timeline } from './timeline';
import { Trends } from './trends';
import { Verifications } from './verifications';

export interface Store {
  readonly db: Database;
  readonly timeline: Timeline;
  readonly events: Events;
  readonly feed: Feed;
  readonly trends: Trends;
  readonly verifications: Verifications;
}

export function storeOn(db: Database): Store {
  const [timeline, events] = [new Timeline(db), new Events(db)];
  const verifications = new Verifications(db, timeline, events);
  return { db, timeline, events, verifications, feed: new Feed(db), trends: new Trends(db) };
}
