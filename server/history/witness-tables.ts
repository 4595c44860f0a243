export const WITNESS_TABLES = `
  -- The latest result of \`verify\` for a harness, by itself and with the machine's other layers.
  CREATE TABLE testimonies (
    harness_id TEXT NOT NULL,
    effective INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- A digest of the files and trust that the agent was given.
    fingerprint TEXT NOT NULL,
    testimony_json TEXT NOT NULL,
    PRIMARY KEY (harness_id, effective)
  ) STRICT;
`;
