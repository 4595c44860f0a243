import { join } from 'pathe';
import type { Database } from './database';
import { Events } from './events';
import { Feed } from './feed';
import { Timeline } from './timeline';
import { Trends } from './trends';

export interface Store {
  readonly db: Database;
  readonly timeline: Timeline;
  readonly events: Events;
  readonly feed: Feed;
  readonly trends: Trends;
}

export function historyFile(dataFolder: string): string {
  return join(dataFolder, 'history.db');
}

export function storeOn(db: Database): Store {
  return { db, timeline: new Timeline(db), events: new Events(db), feed: new Feed(db), trends: new Trends(db) };
}
