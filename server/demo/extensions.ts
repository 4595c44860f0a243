import type { FileTree } from './scripts';

const definition = (header: string, body: string): string => `---\n${header}\n---\n\n${body}\n`;

/** Subagents and skills, by their path below the home folder. Those of the data pipeline show the usual faults. */
export const EXTENSIONS: FileTree = {
  '.claude/skills/release-notes/SKILL.md': definition(
    'name: release-notes\ndescription: Drafts release notes from merged changes. Use when a version is about to ship.',
    'Group the changes by what users will notice.',
  ),
  'work/data-pipeline/.claude/agents/query-tuner.md': definition(
    'name: query-tuner\ndescription: Finds slow database queries and proposes indexes. Use when a report times out.\ntools: Read, Grep, Bash',
    'Read the query plan before you propose anything.',
  ),
  'work/data-pipeline/.claude/agents/sql-helper.md': definition(
    'name: sql-helper\ndescription: Finds slow database queries and rewrites them. Use when a report times out.\nallowed-tools: Read, Grep',
    'Keep the result of each query the same.',
  ),
  'work/data-pipeline/.claude/agents/schema-auditor.md': definition(
    'name: schema-auditor\ndescription: Checks a migration for locks and lost columns. Use before a migration is merged.\ntools: Read, Grpe\nmodel: haiku',
    'Report what you find, and change nothing.',
  ),
  'work/data-pipeline/.claude/agents/backfill-planner.md': definition(
    'name: backfill-planner\ntools: Read',
    'Plan a backfill in batches that can be resumed.',
  ),
  'work/data-pipeline/.claude/skills/profile-table/SKILL.md': definition(
    'name: profile-table\ndescription: Counts nulls and outliers in a table. Use when new data arrives.\nallowed-tools: Read Bash(python3 *)',
    'Sample the table, and report on each column.',
  ),
  'work/recommender/.agents/skills/train/SKILL.md': definition(
    'name: Train Model\ndescription: Trains the ranking model. Use when the features have changed.',
    'Hold out the last week for evaluation.',
  ),
};
