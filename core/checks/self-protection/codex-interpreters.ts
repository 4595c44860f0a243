import type { CodexHarness } from '../../harness/codex/load';
import { holdsAllowedCommands } from '../../harness/codex/sandbox';
import { asScript } from '../../harness/codex/script';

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
