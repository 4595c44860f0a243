export const WITNESS_TABLES = `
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
`;
