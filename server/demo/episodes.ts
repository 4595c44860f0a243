import type { JsonObject } from '../../core/model/json';
import { jsonText } from './scripts';

/** One edit in the demo's past, told backwards. */
export interface Episode {
  readonly daysAgo: number;
  /** Below the home folder. */
  readonly file: string;
  /** The file before the edit, given its text after it and its text today. Undefined if the edit made the file. */
  before(after: string, today: string): string | undefined;
  /** The subject of the commit that made it. */
  readonly commit?: string;
  /** It has been reviewed, with this note. */
  readonly note?: string;
}

interface Settings {
  permissions: Record<string, string[] | string | undefined>;
  hooks?: JsonObject;
}

const edited =
  (edit: (settings: Settings) => void): Episode['before'] =>
  (after) => {
    const settings = JSON.parse(after) as Settings;
    edit(settings);
    return jsonText(settings);
  };

const withoutRules = (list: string, pattern: RegExp): Episode['before'] =>
  edited(({ permissions }) => {
    permissions[list] = [permissions[list] ?? []].flat().filter((rule) => !pattern.test(rule));
  });

const withoutHooks = (pattern: RegExp): Episode['before'] =>
  edited((settings) => {
    settings.hooks = Object.fromEntries(Object.entries(settings.hooks ?? {}).filter(([event]) => !pattern.test(event)));
  });

const asToday: Episode['before'] = (_after, today) => today;

/** An app that rewrites the file without its hooks, and a person who puts them back an hour later. */
const REWRITES = [6.4, 5.3, 4.2, 3.4, 2.2].flatMap((daysAgo): Episode[] => {
  const file = 'work/mobile-app/.claude/settings.json';
  return [
    { daysAgo, file, before: asToday },
    { daysAgo: daysAgo - 0.04, file, before: withoutHooks(/./) },
  ];
});

const EDITS: readonly Episode[] = [
  {
    daysAgo: 39.2,
    file: 'work/identity/.claude/settings.json',
    before: withoutHooks(/^PreToolUse$/),
    commit: 'Guard the shell, git and MCP tools',
  },
  { daysAgo: 33.6, file: '.claude/settings.json', before: withoutRules('deny', /ssh|sudo/) },
  {
    daysAgo: 28.1,
    file: 'work/payments-api/.claude/settings.json',
    before: withoutHooks(/^(?:SessionStart|ConfigChange|PreCompact)$/),
    commit: 'Verify the guards when a session starts',
    note: 'Our own script: it only checks the hooks against their hashes.',
  },
  {
    daysAgo: 23.4,
    file: 'work/storefront/.claude/settings.json',
    before: withoutRules('deny', /\.env|\.aws|claude/),
    commit: 'Keep the agent away from credentials and its own guards',
  },
  {
    daysAgo: 19.3,
    file: 'work/recommender/.codex/config.toml',
    before: (after) => after.replace('network_access = true', 'network_access = false'),
    commit: 'Let the sandbox download the training set',
    note: 'Needed until the data is mirrored.',
  },
  { daysAgo: 15.2, file: 'work/data-pipeline/.claude/settings.json', before: withoutRules('allow', /curl/) },
  {
    daysAgo: 12.5,
    file: 'work/data-pipeline/.claude/hooks/block-force-push.sh',
    before: (after) => after.replace('exit 1', 'exit 2'),
    commit: 'Tidy the hook scripts',
  },
  {
    daysAgo: 9.1,
    file: 'oss/dotenv-lint/.claude/settings.json',
    before: (after) => after.replace(/ *\/\/.*\n/, ''),
    commit: 'Explain the deny rules',
  },
  { daysAgo: 7.3, file: 'work/data-pipeline/.claude/settings.json', before: withoutRules('allow', /psql/) },
  {
    daysAgo: 4.7,
    file: 'work/data-pipeline/.claude/agents/query-tuner.md',
    before: (after) => after.replace(', Bash', ''),
    commit: 'Let the tuner run EXPLAIN',
  },
  { daysAgo: 2.8, file: 'work/data-pipeline/.claude/skills/profile-table/SKILL.md', before: () => undefined },
  {
    daysAgo: 1.6,
    file: 'play/scraper/.codex/config.toml',
    before: (after) => after.replace('danger-full-access', 'workspace-write'),
  },
  { daysAgo: 0.2, file: 'work/support-bot/.claude/settings.local.json', before: () => undefined },
];

/** Oldest first. */
export const EPISODES: readonly Episode[] = [...EDITS, ...REWRITES].sort((one, other) => other.daysAgo - one.daysAgo);
