/** Entry N takes a database from format N to N + 1. A released entry is never edited: add another. */
export const MIGRATIONS: readonly string[] = [
  `
  -- Deflated text, by its digest: files, and the JSON parts of snapshots.
  CREATE TABLE blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT;

  CREATE TABLE harnesses (
    id TEXT PRIMARY KEY,
    path TEXT NOT NULL,
    agent TEXT NOT NULL,
    scope TEXT NOT NULL,
    -- The latest point that was seen on disk, and the release of ours that last graded it.
    head INTEGER NOT NULL,
    release TEXT NOT NULL,
    -- The commit up to which its repository has been read, and what could not be had.
    git_head TEXT,
    git_notice TEXT
  ) STRICT;

  -- Times are milliseconds since 1970. Points are never altered or deleted.
  CREATE TABLE points (
    id INTEGER PRIMARY KEY,
    harness_id TEXT NOT NULL,
    at INTEGER NOT NULL,
    origin TEXT NOT NULL,
    grade TEXT,
    score REAL,
    is_sound INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    release TEXT NOT NULL,
    commit_json TEXT
  ) STRICT;
  CREATE INDEX points_of_harness ON points (harness_id, at);

  CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    harness_id TEXT NOT NULL,
    at INTEGER NOT NULL,
    first_at INTEGER NOT NULL,
    count INTEGER NOT NULL DEFAULT 1,
    direction TEXT NOT NULL,
    point_before INTEGER REFERENCES points,
    point_after INTEGER NOT NULL REFERENCES points,
    -- A digest of the changes, by which a repeat is known. Null for an event that is never grouped.
    signature TEXT,
    -- The event that this one keeps taking back, and under which it is shown.
    folded_into INTEGER REFERENCES events,
    reviewed_at INTEGER,
    note TEXT,
    commit_json TEXT,
    files_json TEXT NOT NULL,
    changes_json TEXT NOT NULL,
    search TEXT NOT NULL
  ) STRICT;
  -- Holds every column that the feed filters by, so that a search which finds nothing reads no row.
  CREATE INDEX events_by_time ON events (at, id, direction, reviewed_at, folded_into, harness_id, search);
  CREATE INDEX events_of_harness ON events (harness_id, at);
  CREATE INDEX events_by_signature ON events (harness_id, signature, at) WHERE signature IS NOT NULL;
  CREATE INDEX events_folded ON events (folded_into) WHERE folded_into IS NOT NULL;
  CREATE INDEX events_to_review ON events (harness_id) WHERE direction = 'weaker' AND reviewed_at IS NULL;

  -- The projects that an edit to a user harness reached.
  CREATE TABLE reaches (
    event_id INTEGER NOT NULL REFERENCES events,
    harness_id TEXT NOT NULL,
    point_before INTEGER NOT NULL REFERENCES points,
    point_after INTEGER NOT NULL REFERENCES points,
    score_change REAL NOT NULL,
    PRIMARY KEY (event_id, harness_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX reaches_of_harness ON reaches (harness_id);
  `,
  `
  -- Each run of \`mcp scan\` or \`mcp ci\`. Every text is redacted.
  CREATE TABLE verifications (
    id INTEGER PRIMARY KEY,
    -- The same for entries that start the same server; and one entry, whatever it starts.
    server_id TEXT NOT NULL,
    entry_id TEXT,
    event_id INTEGER REFERENCES events,
    summary_json TEXT NOT NULL,
    -- How the catalogue differed from the one before. Rows without this are dropped once they are not the last.
    change_json TEXT,
    -- What the server told the model. Null where its tools could not be listed.
    parts_json TEXT,
    report_json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX verifications_of_server ON verifications (server_id);
  CREATE INDEX verifications_of_entry ON verifications (entry_id) WHERE entry_id IS NOT NULL;
  CREATE INDEX verifications_of_event ON verifications (event_id) WHERE event_id IS NOT NULL;

  -- The latest result of \`verify\` for a harness, by itself and with the machine's other layers.
  CREATE TABLE testimonies (
    harness_id TEXT NOT NULL,
    effective INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- A digest of the files that the agent was given, and of what was predicted.
    fingerprint TEXT NOT NULL,
    testimony_json TEXT NOT NULL,
    PRIMARY KEY (harness_id, effective)
  ) STRICT;
  `,
];

export const FORMAT = MIGRATIONS.length;
