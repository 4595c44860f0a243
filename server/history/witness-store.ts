import type { Testimony } from '../../core/model/witness';
import type { Database } from './database';

export interface KeptTestimony {
  readonly fingerprint: string;
  readonly testimony: Testimony;
}

export function keepTestimony(db: Database, id: string, { fingerprint, testimony }: KeptTestimony): void {
  db.run('INSERT OR REPLACE INTO testimonies VALUES (:id, :effective, :at, :fingerprint, :json)', {
    id,
    effective: Number(testimony.effective),
    at: Date.parse(testimony.witnessed_at),
    fingerprint,
    json: JSON.stringify(testimony),
  });
}

/** The newest first. */
export function testimoniesOf(db: Database, id: string): KeptTestimony[] {
  return db
    .all<{ fingerprint: string; testimony_json: string }>(
      'SELECT fingerprint, testimony_json FROM testimonies WHERE harness_id = :id ORDER BY at DESC',
      { id },
    )
    .map(({ fingerprint, testimony_json }) => ({ fingerprint, testimony: JSON.parse(testimony_json) }));
}
