import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

export type Driver = typeof Sqlite;

/** Version 13 ships its binaries, so it needs no install script. On an older Node it crashes the process. */
const FIRST_NODE_OF_13 = 22;

/** Loads the native module, which is left out of the bundle. Throws where it is missing or was built for another Node. */
export function loadDriver(): Driver {
  const require = createRequire(import.meta.url);
  const working = (name: string): Driver => {
    const Database = require(name) as Driver;
    // The binary is only sought when a database opens.
    new Database(':memory:').close();
    return Database;
  };
  if (Number.parseInt(process.versions.node, 10) < FIRST_NODE_OF_13) return working('better-sqlite3');
  try {
    return working('better-sqlite3-13');
  } catch {
    return working('better-sqlite3');
  }
}
