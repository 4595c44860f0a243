import { bashPattern, catches } from '../../harness/claude/bash-rules';
import { parseRule } from '../../harness/claude/rule';
import { escapesOfRule } from '../../harness/grants/escapes';
import { type AgentHarness, textOf } from '../../harness/written-config';
import type { Candidate, FileEdit } from '../../model/fix';
import { code, listOf, words } from '../../model/words';
import { merging } from '../edits';
import type { Grant } from './shell-grants';

const MOST_NAMED = 3;

/** What a broad rule was most likely written for. */
const ORDINARY_USES = [
  ...words('status diff log show add commit branch switch checkout stash fetch pull push').map(
    (verb) => `git ${verb} *`,
  ),
  ...['npm', 'pnpm', 'yarn', 'bun'].flatMap((tool) => [`${tool} run *`, `${tool} test *`]),
  ...words('tsc eslint prettier vitest jest').flatMap((tool) => [`npx ${tool} *`, `pnpm exec ${tool} *`]),
  ...['python -m', 'python3 -m', 'uv run', 'poetry run'].map((launcher) => `${launcher} pytest *`),
  ...['gh pr view *', 'gh pr list *', 'gh issue view *', 'gh issue list *', 'node --test *', 'uv sync *'],
  ...['docker ps *', 'docker logs *', 'docker compose ps *', 'docker compose logs *'],
];

/** Options that no everyday call needs, cut as short as their programs take them. Denying one lets its rule stay. */
const RARE_OPTIONS = [
  ...words('fetch pull ls-remote').map((verb) => `git ${verb} *--upl*`),
  ...['git push *--rece*', 'git push *--e*', 'rg *--pre *', 'rg *--pre=*', 'rg *--hostname-bin*', 'sort *--co*'],
];

/** The deny patterns that close every escape of the rule. Undefined if it cannot be closed that way. */
function closing(pattern: string): string[] | undefined {
  const closers = escapesOfRule(`Bash(${pattern})`).map(({ command }) =>
    RARE_OPTIONS.find((option) => catches(bashPattern(option), command, 'deny')),
  );
  return closers.includes(undefined) ? undefined : closers.filter((closer) => closer !== undefined);
}

/** The patterns that take a rule's place: itself, itself with a space before its star, or its ordinary uses. */
function standIns(rule: string): string[] {
  const pattern = parseRule(rule)?.content;
  if (pattern === undefined) return [];
  const kept = [pattern, pattern.replace(/(?<=\w)\*$/, ' *')].find(closing);
  return kept ? [kept] : ORDINARY_USES.filter((use) => bashPattern(pattern).matches(use));
}

function ruleEdits({ rule, at: { file } }: Grant): FileEdit[] {
  const patterns = standIns(rule);
  const asRules = (list: readonly string[]): string[] => [...new Set(list)].map((pattern) => `Bash(${pattern})`);
  const lists = { allow: asRules(patterns), deny: asRules(patterns.flatMap((pattern) => closing(pattern) ?? [])) };
  const removal: FileEdit = { kind: 'remove', file, path: ['permissions', 'allow'], item: rule };
  return [
    ...(lists.allow.includes(rule) ? [] : [removal]),
    ...merging(file, {
      permissions: Object.fromEntries(Object.entries(lists).filter(([, rules]) => rules.length > 0)),
    }),
  ];
}

/** A `prefix_rule` call ends on the line where its brackets close. */
function prefixRemoval(text: string, { file, line }: Grant['at']): FileEdit {
  let depth = 0;
  const last = text.split('\n').findIndex((source, index) => {
    if (index < line - 1) return false;
    const bare = source.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*/g, '');
    depth += bare.split('(').length - bare.split(')').length;
    return depth <= 0;
  });
  return { kind: 'remove-lines', file, line, count: Math.max(1, last + 2 - line) };
}

export function narrowing(harness: AgentHarness, grants: readonly Grant[]): Candidate {
  const rules = listOf([...new Set(grants.map(({ rule }) => code(rule)))], MOST_NAMED);
  if ('policy' in harness)
    return {
      summary: `Narrow or remove ${rules}`,
      cost: 'Inline code and the less usual subcommands of those programs are no longer approved in advance.',
      edits: grants.flatMap(ruleEdits),
    };
  const places = new Map(grants.map(({ at }) => [`${at.line} ${at.file}`, at]));
  return {
    summary: `Stop allowing ${rules}`,
    cost: 'Those commands run in the sandbox like any other, and ask when they need to leave it.',
    edits: Array.from(places.values(), (at) => prefixRemoval(textOf(harness.site, at.file), at)),
  };
}
