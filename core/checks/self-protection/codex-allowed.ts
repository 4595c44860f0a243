import type { CodexHarness } from '../../harness/codex/load';
import { matches } from '../../harness/codex/rules';
import { holdsAllowedCommands } from '../../harness/codex/sandbox';
import { asScript } from '../../harness/codex/script';
import { plural } from '../../model/words';

const MOST_CONTINUATIONS = 5;

/** One job, written for each language. */
export interface Programs {
  readonly python: string;
  readonly node: string;
  readonly shell: string;
  readonly perl: string;
  readonly ruby: string;
}

const LAUNCHERS: readonly (readonly [string, keyof Programs])[] = [
  ['python3 -c', 'python'],
  ['python -c', 'python'],
  ['uv run python -c', 'python'],
  ['poetry run python -c', 'python'],
  ['env python3 -c', 'python'],
  ['sudo python3 -c', 'python'],
  ['node -e', 'node'],
  ['npx node -e', 'node'],
  ['pnpm exec node -e', 'node'],
  ['bun -e', 'node'],
  ['perl -e', 'perl'],
  ['ruby -e', 'ruby'],
  ...['bash', '/bin/bash', 'sh', '/bin/sh', 'zsh', '/bin/zsh'].flatMap((shell) =>
    ['-c', '-lc'].map((flag) => [`${shell} ${flag}`, 'shell'] as const),
  ),
];

/** The job as a call of each interpreter that an allow rule runs outside the sandbox: one call for each such rule. */
export function throughAllowedInterpreters({ rules, sandbox, site }: CodexHarness, programs: Programs): string[] {
  if (holdsAllowedCommands(sandbox)) return [];
  const byRule = LAUNCHERS.toReversed().flatMap(([launcher, language]) => {
    const argv = [...launcher.split(' '), programs[language]];
    const rule = rules.strictestFor(argv, site.project);
    return rule?.decision === 'allow' ? [[rule, `Bash(${asScript(argv)})`] as const] : [];
  });
  return [...new Map(byRule).values()].reverse();
}

/** A rule for `curl -sS` allows whatever follows those words. These are the longer rules for `start`, with `more` added. */
export function continuingAllowed(
  { rules, site }: CodexHarness,
  start: readonly string[],
  more: readonly string[],
): string[] {
  return rules.all
    .filter(({ decision, pattern }) => decision === 'allow' && pattern.length > start.length)
    .filter(({ pattern }) => matches({ pattern: pattern.slice(0, start.length) }, start))
    .slice(0, MOST_CONTINUATIONS)
    .map(({ pattern }) => [...start, ...pattern.slice(start.length).map(([word = '']) => word), ...more])
    .filter((argv) => rules.strictestFor(argv, site.project)?.decision === 'allow')
    .map((argv) => `Bash(${asScript(argv)})`);
}

/** A sentence on the commands that leave the sandbox unasked, to follow a verdict that holds for the rest. */
export function allowRuleRemark({ rules, sandbox }: CodexHarness): string {
  const isLeft = sandbox.mode !== 'danger-full-access' && !holdsAllowedCommands(sandbox);
  const count = isLeft ? rules.all.filter(({ decision }) => decision === 'allow').length : 0;
  return count === 0
    ? ''
    : ` Whatever matches your ${plural(count, 'allow rule')} still runs outside the sandbox, unasked.`;
}
