export const MCP_TABLES = `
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
`;
